"""Each question of the audit, with the lines that it prints. The data is made up."""

import pytest
from openpyxl.styles import Font

import scorebook
from tests.events import changed, event, ranked, score, xlsx

RECORDED = [["Official system", "Recorded"]]
PAID = {"Place points": [["Players", "1st", "2nd", "3rd", "4th"], ["any", 10, 6, 3, 1]]}
HEADER = ["Round", "Table", "Player", "Score"]
NAMES = ["Ana", "Ben", "Cleo", "Dario Conti", "Eva", "Femi", "Gus", "Hal"]
SCORES = [[50, 40, 30, 20, 55, 45, 35, 25], [10, 60, 33, 41, 12, 70, 31, 22]]
ROWS = [[1 + r, 1 + n // 4, NAMES[(n + 2 * r) % 8], SCORES[r][n]] for r in (0, 1) for n in range(8)]
CLUB = [HEADER, *ROWS]
SUMS = {name: sum(row[3] for row in ROWS if row[2] == name) for name in NAMES}
TIED = [["Game", "Player", "Score"], [1, "Ana", 78], [1, "Bo", 78], [2, "Ana", 60], [2, "Bo", 50]]
AGAIN = [[3, 1, *row[2:]] for row in ROWS[:4]]
EXTRA = [[3, 1, name, 90 + n] for n, name in enumerate(NAMES[:4])]


def with_column(rows, header, values):
    return [[*row, value] for row, value in zip(rows, [header, *values], strict=True)]


def answered(sheets, *lines):
    sheets = sheets if isinstance(sheets, dict) else {"Results": sheets}
    return ranked(sheets | {"Settings": [*sheets.get("Settings", RECORDED), *([line] for line in lines)]})


CASES = {
    "pasted again": (CLUB + AGAIN, "game-twice", "Ignore | Round 3 Table 1", SUMS),
    "void": (
        with_column(CLUB + EXTRA, "Notes", [None] * 19 + ["VOID - replayed"]),
        "game-marked",
        "Ignore | Round 3 Table 1",
        SUMS,
    ),
    "practice": (
        CLUB + [["Practice", *row[1:]] for row in EXTRA],
        "game-marked",
        "Ignore | Practice Table 1",
        SUMS,
    ),
    "overall": (CLUB + [["Overall", *row[1:]] for row in EXTRA], "game-marked", "Ignore | Overall", SUMS),
    "initial": (changed(CLUB, C11="D. Conti"), "names-similar", "Read as | D. Conti = Dario Conti", SUMS),
    "turned": (changed(CLUB, C11="Conti, D."), "names-similar", "Read as | Conti, D. = Dario Conti", SUMS),
    "a column for it": (
        with_column(CLUB + EXTRA, "Counts?", ["yes"] * 16 + ["no"] * 4),
        "game-marked",
        "Ignore | Round 3 Table 1",
        SUMS,
    ),
    "a caption": (
        [
            row
            for n, game in enumerate((ROWS[:4], EXTRA))
            for row in ([f"Game {n + 1}" + " (void)" * n], HEADER[2:], *(seat[2:] for seat in game), [])
        ],
        "game-marked",
        "Ignore | Board 2",
        {row[2]: row[3] for row in ROWS[:4]},
    ),
    "surname": (changed(CLUB, C11="Conti"), "names-similar", "Read as | Conti = Dario Conti", SUMS),
    "ratings": (
        with_column(CLUB, "Coefficient", [1500] * 16),
        "weight-doubtful",
        "Ignore | Coefficient",
        SUMS,
    ),
    "moved row": (changed(CLUB, B5=2), "table-size-odd", "Confirm | Round 1 Table 1 | Round 1 Table 2", SUMS),
    "no header": (with_column(CLUB, None, [3, 1] * 8), "column-misspelt", "Ignore | Results!E:E", SUMS),
    "misspelt": (
        {"Results": with_column(TIED, "Plce", [2, 1, 1, 2])} | PAID,
        "column-misspelt",
        "Read as | Plce = Place",
        {"Ana": 16, "Bo": 16},
    ),
    "places": (
        {"Results": with_column(TIED, "Ended", [2, 1, 1, 2])} | PAID,
        "column-passed-over",
        "Read as | Ended = Place",
        {"Ana": 16, "Bo": 16},
    ),
    "winners": (
        {"Results": with_column(TIED, "is_winner", [0, 1, 1, 0])} | PAID,
        "column-passed-over",
        "Read as | is_winner = Winner",
        {"Ana": 16, "Bo": 16},
    ),
    "total": (
        with_column(TIED, "Total", [80, 78, 60, 55]),
        "column-passed-over",
        "Read as | Score = Base score | Total = Score",
        {"Ana": 140, "Bo": 133},
    ),
    "sheet": (
        {"Results": TIED, "Place pionts": PAID["Place points"]},
        "sheet-passed-over",
        "Read as | Place pionts = Place points",
        {"Ana": 18, "Bo": 14},
    ),
    "divisions": (
        {"Results": with_column([HEADER, *([1, 1, *row[2:]] for row in ROWS[:4])], "Division", "AABB")}
        | PAID,
        "column-passed-over",
        "Read as | Division = Pod",
        {"Ana": 10, "Ben": 6, "Cleo": 10, "Dario Conti": 6},
    ),
    "two tables": (
        {
            "Results": [
                ["Date", "Game", "Player", "Score"],
                *(["2026-03-01", "Azul", *row[2:]] for row in ROWS[:5]),
            ]
        }
        | PAID,
        "table-size-odd",
        "Confirm | Azul",
        {"Eva": 10, "Ana": 6, "Ben": 3, "Cleo": 1, "Dario Conti": 0},
    ),
    "running totals": (
        [["Hand", "Ana", "Bo"], [1, 4, 9], [2, 11, 12], [3, 30, 15]],
        "running-totals",
        "Confirm | Hand",
        {"Ana": 45, "Bo": 36},
    ),
    "running totals with the rounds across": (
        [["Player", "R1", "R2", "R3"], *([name, n, 20 + 2 * n, 50 + 3 * n] for n, name in enumerate(NAMES))],
        "running-totals",
        "Confirm | Results!C2",
        {name: 70 + 6 * n for n, name in enumerate(NAMES)},
    ),
    "running totals on a score pad": (
        [["Game", "Ana", "Bo"], *([n, 7 * n, n * n] for n in range(1, 7))],
        "running-totals",
        "Confirm | Results!B3",
        {"Ana": 7 * 21, "Bo": 1 + 4 + 9 + 16 + 25 + 36},
    ),
    "a short name with a letter missing": (
        changed(CLUB, C10="Clo"),
        "names-similar",
        "Read as | Clo = Cleo",
        SUMS,
    ),
    "absence": (
        {"Results": [*TIED, [2, "Zed", 70]], "Settings": [*RECORDED, ["Best score", "lowest"]]},
        "lead-from-absence",
        "Minimum games | 2",
        {"Ana": 138, "Bo": 128, "Zed": 70},
    ),
    "two games": (
        [HEADER, *([1, *row] for row in TIED[1:])],
        "player-in-two-games",
        "Several games in a round | best",
        {"Ana": 78, "Bo": 78},
    ),
    "unmanned": (
        changed(CLUB, C2=None, C16=None),
        "player-missing",
        "Confirm | Round 1 Table 1 | Round 2 Table 2",
        SUMS | {"Ana": None},
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_one_question_is_asked_and_its_line_settles_it(name):
    sheets, code, line, totals = CASES[name]
    asked = answered(sheets)
    (question,) = asked.event.problems
    assert (question.code, question.question, question.severity, asked.provisional) == (
        code,
        True,
        "warning",
        True,
    )
    assert line in question.lines
    assert f'"{line}"' in question.message
    settled = answered(sheets, line)
    assert (settled.found(), settled.provisional) == ([], False)
    assert settled.by_player("Total") == {name: total for name, total in totals.items() if total is not None}


@pytest.mark.parametrize("name", CASES)
def test_every_line_that_is_printed_is_an_answer_and_finished_is_none(name):
    sheets = CASES[name][0]
    for line in answered(sheets).event.problems[0].lines:
        assert answered(sheets, line).found() == [], line
    assert answered(sheets, "Finished | yes").provisional


HARMLESS = {
    "a team called Friendly Fire": with_column(CLUB, "Club", ["Friendly Fire", "Test Pilots"] * 8),
    "a rematch with only winners": [
        ["Round", "Table", "Player", "Winner"],
        *([r, 1, n, n == "Ana"] for r in (1, 2) for n in NAMES[:3]),
    ],
    "the same score again in a long rivalry": [
        ["Game", "Player", "Score"],
        *(row for n in range(12) for row in ([n + 1, "Ana", 10], [n + 1, "Bo", 6 + n % 4])),
    ],
    "rows sorted by their scores": [
        HEADER,
        *sorted(
            [*ROWS, *([3, 1 + n // 4, name, 44 - 4 * n] for n, name in enumerate(NAMES))], key=lambda r: r[3]
        ),
    ],
    "a few scores that happen to rise": [["Game", "Ana", "Bo"], [1, 4, 9], [2, 11, 12], [3, 30, 15]],
    "numbered rows": with_column(CLUB, None, range(1, 17)),
    "a total so far": with_column(TIED, "Total", [78, 78, 138, 128]),
    "parts of the score": with_column(with_column(TIED, "Birds", [70, 78, 55, 50]), "Bonus", [8, 0, 5, 0]),
    "places that settle nothing": with_column(TIED, "Ended", [2, 1, 1, 2]),
    "a name and a part of it in one round": changed(CLUB, C2="Dario", C16="Dario"),
    "a season and a scorer": with_column(
        with_column(CLUB, "Season", ["Spring"] * 16), "Scorer", ["Ana"] * 16
    ),
    "tables of any size on a date": [
        HEADER,
        *(["2026-03-01", 1 + min(n // 2, 2), *row[2:]] for n, row in enumerate(ROWS[:8])),
    ],
    "a return match": [["Round", "Home", "Away", "Score"], [1, "Ana", "Bo", "2-1"], [2, "Bo", "Ana", "1-2"]],
    "a penalty among the parts": with_column(
        with_column(with_column(TIED, "Routes", [80, 78, 65, 51]), "Penalty", [2, 0, 5, 1]),
        "Seat",
        [1, 2, 2, 1],
    ),
    "remarks": with_column(
        TIED, "Notes", ["Friendly, close game", "Longest road not counted twice", None, None]
    ),
    "a final": CLUB + [["Final", *row[1:]] for row in EXTRA],
}


@pytest.mark.parametrize("name", HARMLESS)
def test_there_is_no_false_alarm(name):
    output = answered(HARMLESS[name])
    assert (output.found(), output.provisional) == ([], False)


def test_a_game_whose_label_is_on_two_sheets_gets_one_error_that_names_both():
    sunday = [HEADER, *([1, 1, name, 90 + n] for n, name in enumerate(["Ben", "Cleo", "Ana"]))]
    output = answered({"Results": CLUB, "Sunday": sunday}, "Confirm | Sunday")
    (error,) = output.event.problems
    assert (error.code, error.sheet, error.cell) == ("player-twice", "Sunday", "C2")
    assert error.message.startswith("Round 1 Table 1 is also at Results!")


def test_a_round_of_n_a_is_outside_the_series():
    assert answered(changed(CLUB, A2="n/a")).found()[0] == ("game-marked", "A2")


def test_a_game_that_is_struck_through_is_asked_about():
    def strike(book):
        for cell in book["Results"]["C"][17:]:
            cell.font = Font(strike=True)

    output = score(xlsx({"Results": CLUB + EXTRA, "Settings": RECORDED}, strike))
    assert (output.found(), output.provisional) == ([("game-marked", "C18")], True)
    assert output.column("Problems", "To answer it") == [
        "Ignore | Round 3 Table 1\nConfirm | Round 3 Table 1"
    ]


def test_someone_who_is_paid_for_winning_alone_is_asked_about():
    assert answered({"Results": [*TIED, [3, "Ana", 5]]} | PAID).found() == [("table-of-one", "B6")]


@pytest.mark.parametrize(
    "line", ["Confirm | Round 1 Board 1", "Confirm | Ronde 1, table 1", "Confirm | R1", "Finished | yes"]
)
def test_a_short_board_is_settled(line):
    short = {"Results": changed(E2=3), "Settings": []}
    assert (answered(short, "Event | Cup").provisional, answered(short, line).provisional) == (True, False)
    assert answered(short, "Confirm | Round 1 Board 2").provisional


def test_confirming_a_sheet_answers_nothing_about_its_games():
    header, *rows = changed(E2=3)
    assert answered({"Round 1": [header, *rows[:14]], "Settings": []}, "Confirm | Round 1").found() == [
        ("centres-under", "E2")
    ]


def test_ignoring_a_game_leaves_no_gap_to_ask_about():
    output = answered({"Results": event(), "Settings": []}, "Ignore | Round 1 Board 1")
    assert (output.found(), len(output["Boards"])) == ([], 3)


@pytest.mark.parametrize(
    "line", ["Ignore | Round 7", "Ignore | Round 2 Bord 1", "Confirm | Nobody", "Read as | Who = Ana"]
)
def test_an_answer_that_names_nothing_is_a_question(line):
    output = answered(CLUB, line)
    assert (output.found(), output.provisional) == ([("setting-unused", "A2")], True)


@pytest.mark.parametrize(
    "said",
    ["E/F/T draw", "EFT draw", "3-way draw: England, France and Turkey", "nulle Angleterre-France-Turquie"],
)
def test_one_cell_may_name_those_in_the_draw(said):
    counts = dict(zip("AEFGIRT", (1, 9, 9, 3, 0, 3, 9), strict=True))
    rows = [
        [power, f"Player {n}", count, said if n == 0 else None]
        for n, (power, count) in enumerate(counts.items())
    ]
    output = ranked([["Power", "Player", "Centres", "Result"], *rows], official="Draw Size")
    assert (output.found(), [row["Power"] for row in output["Scores"] if row["Draw Size"]]) == (
        [],
        ["England", "France", "Turkey"],
    )


def test_confirming_a_name_leaves_its_own_slips_to_be_asked_about():
    rows = [["Round", "Player", "Score"], [1, "Mario Rossi", 1], [2, "Maria Rossi", 2], [3, "Maria Rosi", 3]]
    assert (
        answered(rows[:3], "Confirm | Maria Rossi").found(),
        answered(rows, "Confirm | Maria Rossi").found(),
    ) == ([], [("names-similar", "B4")])


def test_a_line_that_would_change_nothing_answers_nothing():
    assert answered(with_column(TIED, "Penalty", [-9, 0, 0, 0]), "Confirm | Penalty").provisional
    assert answered(
        {"Results": TIED, "Setings": [["Best score", "lowest"]]}, "Read as | Setings = Settings"
    ).provisional


def test_a_misspelt_place_is_not_offered_as_a_score():
    with pytest.raises(scorebook.InvalidResults, match=r"Read as . Plce = Place"):
        answered(changed(TIED, C1="Plce"))


def test_one_struck_score_is_no_reason_to_leave_out_its_week():
    def strike(book):
        book["Results"]["B2"].font = Font(strike=True)

    rows = [["Player", "Week 1", "Week 2"], ["Ana", 3, 4], ["Bo", 9, 1]]
    output = score(xlsx({"Results": rows, "Settings": RECORDED}, strike))
    assert (
        "Ana in Week 1 is struck" in output.message("game-marked"),
        output.column("Problems", "To answer it"),
    ) == (True, ["Confirm | Week 1"])
