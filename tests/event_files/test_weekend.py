"""A whole weekend under `scorebook watch`, as docs/first-event.md tells it. Everyone is made up."""

import re

from tests.cli.test_watch import watching
from tests.event_files.test_round_files import rows_of, totals, type_in
from tests.events import POWERS, Output, csv_text, put, ranked
from tests.seating.weekends import HEADER, names, roll_call

PEOPLE = names(37)
RULES = [["Top board", "Round 4 Board 1"], ["Top board places", 3], ["Best results", 3]]


def counts(round_, board):
    return [9 + board, 8 + round_, 8 - board, 5 - round_, 2, 1, 1]


class Director:
    def __init__(self, folder):
        self.folder, self.marks, self.fixed, self.confirmed = folder, [None] * 4, [], []
        self.responses = [["Timestamp", "Round", "Board", *(f"Centres [{power}]" for power in POWERS)]]

    def save(self):
        settings = [["Entries in", "Slips*"], ["Fixed seats", *self.fixed], ["Confirm", *self.confirmed]]
        sheets = {"Results": [HEADER], "Roll call": roll_call(PEOPLE, *self.marks)}
        put(self.folder, "input/cup.xlsx", sheets | {"Settings": RULES + settings})

    def call(self, round_, **marks):
        self.marks[round_ - 1] = {name: mark for mark, people in marks.items() for name in people}
        self.fixed.append(f"Round {round_}")
        self.save()

    def download(self, round_, boards=(1, 2, 3, 4, 5)):
        self.responses += [["2027-03-06 12:00", round_, board, *counts(round_, board)] for board in boards]
        put(self.folder, "input/Slips (Responses).csv", csv_text(self.responses))

    def confirm(self, round_):
        self.confirmed.append(f"Round {round_}")
        self.save()

    def file(self, round_):
        return self.folder / f"input/cup - Round {round_}.xlsx"


def test_a_weekend_with_its_mishaps_equals_the_same_event_in_one_workbook(tmp_path):
    director = Director(tmp_path)
    director.save()
    with watching(tmp_path) as until:
        director.call(1, standby=PEOPLE[35:])
        until("cup - Round 1.xlsx has been made")
        director.download(1)
        until("Confirm | Round 1")
        director.confirm(1)
        until("(after round 1 of 4)")

        # A late arrival, for whom someone makes room. Then a board is sent twice, with different counts.
        director.call(2, no=PEOPLE[:2])
        until("cup - Round 2.xlsx has been made")
        director.marks[1] = {PEOPLE[1]: "no", rows_of(director.file(2))[10][3]: "sit out"}
        director.save()
        type_in(director.file(2), D11=None)
        assert re.search(rf"{PEOPLE[0]}.*Round 2\.xlsx\]Results!D11", until("!D11"))
        type_in(director.file(2), D11=PEOPLE[0])
        director.responses.append(["2027-03-06 17:00", 2, 1, *counts(2, 4)])
        director.download(2)
        until("The entries for Round 2 Board 1 differ")
        type_in(director.file(2), **{f"E{2 + n}": count for n, count in enumerate(counts(2, 1))})
        until("Confirm | Round 2")
        director.confirm(2)
        until("(after round 2 of 4)")

        # A correction to round 1. Then a leaver, whose seat a standby takes, and a substitute.
        type_in(director.file(1), E2=9, E3=10)
        until("Centres: was 10, now 9")
        director.call(3, standby=PEOPLE[2:4])
        until("cup - Round 3.xlsx has been made")
        leaver, starter = (rows_of(director.file(3))[row][3] for row in (20, 30))
        director.marks[2][leaver] = "no"
        director.save()
        type_in(director.file(3), D21=None)
        assert re.search(rf"{PEOPLE[2]}.*Round 3\.xlsx\]Results!D21", until("!D21"))
        type_in(director.file(3), D21=PEOPLE[2], D31=f"{starter}; {PEOPLE[3]} in 1905")
        director.download(3)
        until("Confirm | Round 3")
        director.confirm(3)
        until("(after round 3 of 4)")

        # The top board chooses its powers, from Turkey back to Austria.
        director.call(4, no=[leaver, starter])
        until("cup - Round 4.xlsx has been made")
        assert [row[2::3] for row in rows_of(director.file(4))[1:8]] == [[None, n] for n in range(1, 8)]
        type_in(director.file(4), **{f"C{8 - n}": power for n, power in enumerate(POWERS)})
        director.download(4)
        until("Confirm | Round 4")
        director.confirm(4)
        until("(final)")

    rows = [row for round_ in (1, 2, 3, 4) for row in rows_of(director.file(round_))[1:]]
    rows = [[*row[:4], row[4] or counts(*row[:2])[POWERS.index(row[2])], row[5]] for row in rows]
    one = ranked(
        {"Results": [HEADER, *rows], "Roll call": roll_call(PEOPLE, *director.marks), "Settings": RULES}
    )
    several = Output((tmp_path / "output/cup-scored.xlsx").read_bytes())
    assert (len(totals(tmp_path)), one.provisional) == (37, False)
    for column in ("Rank", "Total"):
        assert several.by_player(column) == one.by_player(column)
    assert len(list((tmp_path / "output").glob("*.xlsx"))) == 1
