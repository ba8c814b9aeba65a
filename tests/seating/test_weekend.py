"""A whole event, run from the template through the command line as docs/first-event.md says."""

from scorebook.cli.starter import templates
from tests.events import POWERS, Output, run, score
from tests.seating.weekends import names, play, roll_call


class Director:
    def __init__(self, folder):
        self.folder, self.book, self.next_row = folder, templates.everything(), 2
        (folder / "input").mkdir()

    def set(self, name, *values):
        row = next(row for row in self.book["Settings"].iter_rows() if row[0].value == name)
        for cell, value in zip(row[1:], values, strict=False):
            cell.value = value

    def type(self, sheet, row, **cells):
        headers = [cell.value for cell in self.book[sheet][1]]
        for header, value in cells.items():
            self.book[sheet].cell(row, headers.index(header.replace("_", " ")) + 1).value = value

    def mark(self, round_, people, marks):
        for row, name in enumerate(people, 2):
            self.type("Roll call", row, Player=name, **{f"Round {round_}": marks.get(name, "yes")})

    def run(self):
        self.book.save(self.folder / "input/cup.xlsx")
        assert run(self.folder).returncode == 0
        return Output((self.folder / "output/cup-scored.xlsx").read_bytes())

    def paste(self, output, at=None):
        at = at or self.next_row
        rows = output.lines("Seating")[1:]
        for number, row in enumerate(rows, at):
            for column, value in enumerate(row, 1):
                self.book["Results"].cell(number, column).value = value or None
        self.rows, self.next_row = range(at, at + len(rows)), at + len(rows)

    def type_counts(self):
        for position, row in enumerate(self.rows):
            board, seat = divmod(position, 7)
            centres = (9 + board, 8, 7 - board, 4, 3, 2, 1)[seat]
            self.type("Results", row, Centres=centres, Final_year=1908)
            if not self.book["Results"].cell(row, 3).value:
                self.type("Results", row, Power=POWERS[seat])


def test_four_rounds_of_47_players(tmp_path):
    people, director = names(47), Director(tmp_path)
    director.set("Top board", "Round 4 Board 1")
    director.set("Top board places", 3)
    director.set("Several games in a round", "best")
    for row, name in enumerate(people[:12], 2):
        director.type("Players", row, Player=name, Team=("Owls", "Hares", "Crows", "Newts")[row % 4])
    director.type("Players", 14, Player=people[20], Keep_apart=people[21])
    director.type("Rounds", 2, Round=2, Team_round="yes")

    def board_of(output):
        return {seat["Player"]: seat["Board"] for seat in output["Seating"]}

    director.mark(1, people, {})
    assert "47 are present" in director.run().message("round-not-seated")
    director.mark(1, people, dict.fromkeys(people[-2:], "twice"))
    output = director.run()
    assert (len(output["Seating"]), board_of(output)[people[20]] != board_of(output)[people[21]]) == (
        49,
        True,
    )
    director.paste(output)
    director.type_counts()

    director.mark(2, people, dict.fromkeys(people[30:35], "no") | {people[40]: "standby"})
    output = director.run()
    assert output.lines("Standings")[1][0].startswith("Standings after round 1 of 4")
    assert (people[40] in board_of(output), len({board_of(output)[name] for name in people[:12:4]})) == (
        True,
        3,
    )
    director.paste(output)
    director.type_counts()

    director.mark(3, people, dict.fromkeys(people[13:18], "no"))
    announced = director.run()
    director.paste(announced)
    leaver = announced["Seating"][9]["Player"]
    director.type("Results", director.rows[9], Player=None)
    director.mark(3, people, dict.fromkeys(people[14:18], "no") | {leaver: "sit out"})
    director.type("Results", 2, Centres=8)  # A correction to round 1.
    director.type("Results", 3, Centres=9)
    output = director.run()
    assert [seat["Player"] for seat in output["Seating"]] == [
        people[13] if seat["Player"] == leaver else seat["Player"] for seat in announced["Seating"]
    ]
    director.paste(output, director.rows[0])
    director.type_counts()

    director.mark(4, people, dict.fromkeys(people[22:27], "no"))
    output = director.run()
    best = [row["Total"] for row in output["Standings"] if row["Player"] not in people[22:27]][:7]
    top = output["Seating"][:7]
    assert [output.by_player("Total")[seat["Player"]] for seat in top] == best
    assert [(seat["Pick"], seat["Power"]) for seat in top] == [(pick, None) for pick in range(1, 8)]
    director.paste(output)
    director.type_counts()

    output = director.run()
    assert (output.found(), "Seating" in output.book) == ([], False)
    assert output.lines("Standings")[1][0].startswith("Final standings")
    assert [line[2] for line in output.lines("Ceremony")[-3:]] == [seat["Player"] for seat in top[2::-1]]


def test_the_board_call_lists_wishes_that_cannot_be_met():
    people = names(7)
    output = score({"Roll call": roll_call(people, {}), "Players": [["Player", "Keep apart"], people[:2]]})
    assert "Broken wishes: 1." in {cell for line in output.lines("Board call") for cell in line}


def test_the_ceremony_reads_out_each_powers_runner_up_and_then_its_best():
    people = names(14)
    counts = [12, 0, 3, 6, 9, 0, 4, 10, 8, 2, 5, 1, 7, 1]
    seats = zip([1] * 7 + [2] * 7, POWERS * 2, people, counts, strict=True)
    results = [["Round", "Board", "Power", "Player", "Centres"], *([1, *seat] for seat in seats)]
    ceremony = score({"Results": results, "Roll call": roll_call(people, {})}).lines("Ceremony")
    assert [list(line[1:3]) for line in ceremony if line[0] in ("Best Austria", "Best England")] == [
        ["Runner-up", people[7]],
        ["Best", people[0]],
        ["Runner-up", people[1]],
        ["Best", people[8]],
    ]


def test_each_slip_has_a_page_and_the_ceremony_waits_for_the_last_round():
    people = names(21)
    output = score(play(people, {}) | {"Roll call": roll_call(people, {}, {})})
    assert (len(output.book["Slips"].row_breaks.brk), "Ceremony" in output.book) == (3, False)
