"""Seating is pasted as its instruction says, and nothing that was typed is lost."""

import re

import pytest
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from tests.events import POWERS, padded, put, ranked, run, score
from tests.seating.weekends import names, roll_call

PEOPLE, LATE = names(14), "Olga Reyes"
HEADER = ["Round", "Board", "Power", "Player", "Centres", "Eliminated", "Final year"]


def under_way():
    """Board 1 is finished. Board 2 has an elimination, and an empty seat."""
    first = [[1, 1, *seat, None, 1908] for seat in zip(POWERS, PEOPLE, (9, 7, 6, 5, 4, 2, 1), strict=False)]
    second = [[1, 2, *seat, None, None, None] for seat in zip(POWERS, PEOPLE[7:], strict=True)]
    second[2][3], second[5][4:6] = None, (0, 1904)
    return [HEADER, *first, *second]


def with_late_arrival(rows):
    return {"Results": rows, "Roll call": roll_call([*PEOPLE, LATE], {PEOPLE[9]: "sit out"}, None)}


def instruction(sheets):
    return ranked(sheets).event._event.seating.pasting.instruction


def pasted(sheets, *, whole_rows=False):
    cells, cell = re.search(
        r"Copy (\S+) of Seating, and paste at Results!(\w+)", instruction(sheets)
    ).groups()
    _, top, width, bottom = range_boundaries(cells)
    row, column = coordinate_to_tuple(cell)
    rows = padded([*sheets["Results"], *[[]] * 30, [None] * 30])
    for n, line in enumerate(score(sheets).lines("Seating")[top - 1 : bottom], row - 1):
        values = [None if value == "" else value for value in (line if whole_rows else line[:width])]
        rows[n][column - 1 : column - 1 + len(values)] = values
    return rows


def cells_of(rows):
    return {(r, c): value for r, row in enumerate(rows) for c, value in enumerate(row) if value is not None}


def with_own_columns(rows):
    own = [["Notes", "Adjustment", "Votes"], *([f"note {n}", -n, n] for n in range(1, len(rows)))]
    return [[*row[:2], extra[0], *row[2:], *extra[1:]] for row, extra in zip(rows, own, strict=True)]


def with_a_substitute(rows):
    rows[1][3] += "; Zed in 1905"
    return rows


WAYS = {
    "as the template": lambda rows: rows,
    "columns in another order": lambda rows: [row[::-1] for row in rows],
    "own columns": with_own_columns,
    "under a title, and indented": lambda rows: [["Cup"], [], *([None, *row] for row in rows)],
    "labels only once": lambda rows: [
        r if n % 7 < 2 and n % 7 == (n > 0) else [None, None, *r[2:]] for n, r in enumerate(rows)
    ],
    "sorted by power": lambda rows: [rows[0], *sorted(rows[1:], key=lambda row: row[2])],
    "a substitute in the player's cell": with_a_substitute,
    "in French": lambda rows: [
        ["Ronde", "Table", "Puissance", "Joueur", "Centres", "Éliminé", "Dernière année"],
        *rows[1:],
    ],
}


@pytest.mark.parametrize("whole_rows", [False, True])
@pytest.mark.parametrize("way", WAYS)
def test_pasting_again_adds_the_late_arrival_and_erases_nothing(way, whole_rows):
    sheets = with_late_arrival(WAYS[way](under_way()))
    before, rows = cells_of(sheets["Results"]), pasted(sheets, whole_rows=whole_rows)
    assert before.items() <= cells_of(rows).items()
    assert {value for at, value in cells_of(rows).items() if at not in before} <= {LATE, 1, 2}
    after = ranked(sheets | {"Results": rows})
    assert [seat["Power"] for seat in after["Scores"] if seat["Player"] == LATE] == ["France"]
    assert (after.found(), after["Seating"]) == ([], [])


def test_the_terminal_and_the_board_call_say_where(tmp_path):
    sheets = with_late_arrival(under_way())
    put(tmp_path, "input/cup.xlsx", sheets)
    words = "Copy A2:D15 of Seating, and paste at Results!A2."
    assert words in run(tmp_path).stdout
    assert f"For the director: {words}" in [line[0] for line in score(sheets).lines("Board call")]


def test_a_new_round_goes_under_the_last_and_spares_what_is_below():
    rows = [*under_way()[:8], [], [], ["Fees"], ["Hall", 120], ["Tea", 15]]
    sheets = {"Results": rows, "Roll call": roll_call(PEOPLE[:7], {}, {})}
    expected = (
        "Insert 5 rows above row 11 of Results, to make room. Copy A2:D8 of Seating, and paste at Results!A9."
    )
    assert instruction(sheets) == expected
    assert instruction(sheets | {"Settings": [["Results in", "Results!A1:G10"]]}) == expected


def test_where_a_rounds_rows_lie_apart_the_name_is_typed():
    rows = under_way()
    assert instruction(with_late_arrival([*rows[:8], [], *rows[8:]])) == f"Type {LATE} at Results!D12."


def test_a_further_board_goes_after_a_round_that_has_gaps():
    rows = under_way()
    rows[10][3] = PEOPLE[9]
    sheets = {"Results": [*rows[:8], [], *rows[8:]], "Roll call": roll_call(names(21), {})}
    assert instruction(sheets) == "Copy A16:D22 of Seating, and paste at Results!A17."
    assert len(ranked(sheets | {"Results": pasted(sheets)})["Scores"]) == 21


def test_beside_another_layout_it_goes_on_a_new_sheet():
    header = ["Round", "Board", *(f"{power} player" for power in POWERS), *POWERS]
    sheets = {
        "Results": [header, [1, 1, *PEOPLE[:7], 9, 7, 6, 5, 4, 2, 1]],
        "Roll call": roll_call(PEOPLE[:7], {}, {}),
    }
    assert (
        instruction(sheets)
        == "Copy all of Seating, with its header, and paste at A1 of a new sheet of the input."
    )
    sheets["Sheet2"] = [[value or None for value in line] for line in score(sheets).lines("Seating")]
    assert (ranked(sheets).found(), ranked(sheets).column("Boards", "Ending")[1]) == ([], "In progress")


def test_one_note_names_every_board_in_progress():
    rows = [[round_, board, power] for round_, board in ((1, 1), (1, 2), (2, 1)) for power in POWERS]
    output = ranked([HEADER, *rows])
    notes = [found["Message"] for found in output["Problems"] if found["Code"] == "in-progress"]
    assert notes == ["In progress, with no scores yet: Round 1 Board 1, Board 2 and Round 2 Board 1."]
