"""Ordinary files that are easy to misread: each is scored rightly, or its problem names the cause."""

import pandas as pd
import pytest

import scorebook
from tests.events import (
    HEADER,
    POWERS,
    assert_is_the_event,
    board_frame,
    changed,
    event,
    ranked,
    refusal,
    score,
    xlsx,
)
from tests.layouts import LAYOUTS, A, B, C, D, beside

NAMES = ["Ana", "Ben", "Cleo", "Dev", "Eva", "Femi", "Gus"]
COUNTS = [12, 0, 3, 6, 9, 0, 4]
SQUARES = [100 * count**2 / 286 for count in COUNTS]
BY_BOARD = LAYOUTS["row per board"]
TYPED = {"Settings": [["Official system", "Recorded"]]}


CHANGES_NO_RANK = ("Team on the Players sheet", "Club is not used", "60, more than the 46")


def board(**columns):
    columns = {"Power": POWERS, "Player": NAMES, "Centres": COUNTS} | columns
    columns = {header: values for header, values in columns.items() if values}
    return [list(columns), *map(list, zip(*columns.values(), strict=True))]


def totals(scored):
    assert scored.found() == []
    return pytest.approx([scored.by_player("Total")[name] for name in NAMES])


@pytest.mark.parametrize(
    "rows",
    [
        board(Power=["0AU", "0EN", "0FR", "0GE", "0IT", "0RU", "0TU"]),
        board(Power=[*POWERS[:3], "Deutsches Reich", "Italien", "Russisches Reich", "Osmanisches Reich"]),
        *(
            board(Power=list(map(form.format, POWERS, NAMES)), Player=None)
            for form in ("{} ({})", "{1} ({0})", "{} - {}")
        ),
        [[None, *map("{} ({})".format, POWERS, NAMES)], ["Centres", *COUNTS]],
        *(
            board(Centres=list(map(form.format, COUNTS)))
            for form in ("({})", "[{}]", "{} supply-centers", "{} supply centre(s)")
        ),
        board(Centres=[count or "Eliminated" for count in COUNTS]),
        board(
            Centres=[count or None for count in COUNTS],
            Result=["draw", "Defeated", *["draw"] * 3, "Eliminated", "draw"],
        ),
        board(Status=["paid", "won a prize", *["unpaid"] * 5]),
        board(
            Colour=["red", "blue", "cyan", "black", "green", "white", "yellow"],
            Email=[f"{n}@example.org" for n in NAMES],
        ),
        board(Penalty=[0] * 7, Army=[1] * 7),
        [
            ["Game R1B1"],
            [None, *POWERS, "Neutrals"],
            [None, *NAMES],
            [1900, *[3] * 7, 13],
            [1901, *[4] * 7, 6],
            [1902, *COUNTS, 0],
        ],
    ],
)
def test_a_board_in_another_form(rows):
    assert totals(ranked(rows)) == SQUARES


THREE = [100 / 3, 0, 0, 100 / 3, 100 / 3, 0, 0]
FIVE = [20, 0, 20, 20, 20, 0, 20]


@pytest.mark.parametrize(
    ("columns", "expected", "noted"),
    [
        (
            {"Result": ["Draw", "Eliminated", "Survived", "Draw", "Draw", "Eliminated", "Survived"]},
            THREE,
            True,
        ),
        ({"Result": ["win", None, None, "win", "win", None, None]}, THREE, True),
        (
            {"Status": ["Drawn", "Defeated", "Resigned", "Drawn", "Drawn", "Defeated", "Survived"]},
            THREE,
            True,
        ),
        ({"Result": ["draw", *[None] * 6]}, FIVE, False),
        ({"Result": [None, None, "Resigned", None, None, None, "Defeated"]}, THREE, False),
        ({"DRAW": [3, 0, 0, 3, 3, 0, 0]}, THREE, False),
        ({"Draw": ["x", None, None, "x", "x", None, None]}, THREE, True),
        ({"DRAW": [1, 0, 0, 0, 0, 0, 0]}, [100, 0, 0, 0, 0, 0, 0], False),
        ({"DRAW": [0] * 7}, FIVE, False),
    ],
)
def test_who_is_in_the_draw(columns, expected, noted):
    rows = board(**columns)
    scored = ranked(rows, official="draw-size")
    assert (totals(scored), "draw-members" in dict(scored.found("note"))) == (expected, noted)
    assert set(columns) <= set(scored["Scores"][0])
    frame = pd.DataFrame(rows[1:], columns=rows[0])
    assert scorebook.score(frame, ["draw-size"])["draw-size"].tolist() == pytest.approx(expected)


@pytest.mark.parametrize(
    ("header", "form"),
    [
        ("Round / Board", "R{} B{}"),
        ("Round─Game", "{}─{}"),
        ("Round", "Round {} Board {}"),
        ("Board", "R{}B{}"),
    ],
)
def test_round_and_board_in_one_column(header, form):
    rows = sorted(([*row[2:], form.format(*row)] for row in event()[1:]), key=lambda row: row[0])
    assert_is_the_event(ranked([[*HEADER[2:], header], *rows]))


@pytest.mark.parametrize(
    "sheets",
    [
        [*LAYOUTS["two-row header"][:3], LAYOUTS["two-row header"][1], *LAYOUTS["two-row header"][3:]],
        [*LAYOUTS["two-row header"][:3], LAYOUTS["two-row header"][0], *LAYOUTS["two-row header"][3:]],
        [HEADER, *A, [None, None, None, "Player", "Centres"], *B, *C, *D],
        {
            "Round {} Board {}".format(*b[0]): [["Table 1"], *(row[2:] for row in [HEADER, *b])]
            for b in (A, B, C, D)
        },
        {
            f"R{n}": [["Table 1"], *(row[2:] for row in [HEADER, *games])]
            for n, games in ((1, A + B), (2, C + D))
        },
        {
            "Results": event(),
            "Standings": [["Rank", "Player", "Games", "Solos", "Centres"], [1, "Ines Costa", 2, 1, 30]],
        },
        {"Results": event(), "Schedule": [["Round", "Starts", "Minutes"], [1, 9, 15], [2, 14, 20]]},
    ],
)
def test_headers_titles_and_other_tables_that_change_nothing(sheets):
    assert_is_the_event(ranked(sheets))


@pytest.mark.parametrize(
    ("caption", "label"), [("Round 1000", 1000), ("Playoff", "Playoff"), ("Tie-break game", "Tie-break")]
)
def test_a_caption_starts_a_round(caption, label):
    scored = ranked([["Round 999"], *board(), [], [caption], *board(Centres=COUNTS[::-1])])
    assert (scored.found(), scored.column("Boards", "Round")) == ([], [999, label])


@pytest.mark.parametrize(
    ("sheets", "sheet", "cell"),
    [
        ([BY_BOARD[1], BY_BOARD[0], *BY_BOARD[2:]], "Results", "A1"),
        ({"R1": BY_BOARD[:3], "R2": BY_BOARD[3:]}, "R2", "A1"),
        ({"R1": [HEADER, *A], "More": C[:2]}, "More", "C1"),
        (beside([HEADER, *A], [[], *(row[2:5] for row in B)]), "Results", "I2"),
        ({"R1": [["Player", "Score"], ["Ana", 1], ["Bo", 2]], "More": [["Bo", 5]], **TYPED}, "More", "A1"),
        ({"R1": [["Player", "Score"], ["Ana", 1]], "R2": [["Cy", 5]], **TYPED}, "R2", "A1"),
    ],
)
def test_a_line_that_may_be_a_result_is_an_error(sheets, sheet, cell):
    scored = ranked(sheets)
    assert [(p["Severity"], p["Sheet"], p["Cell"]) for p in scored["Problems"]] == [("error", sheet, cell)]
    assert scored.provisional


PLAYERS = [["Player", "Team"], *zip(NAMES, ["Lions", "Lions", "Tigers", *[None] * 4], strict=True)]
CLUB = [["Name", "Based on", "Parameter", "Value"], ["Club", "Base 3", "centre_points", 4]]


@pytest.mark.parametrize(
    ("sheets", "code", "cell", "words"),
    [
        ({"Results": board(Penalty=[10, *[None] * 6])}, "column-passed-over", "D1", "under Adjustment"),
        ({"Results": board(**{"Bonus points": [2] * 7})}, "column-passed-over", "D1", "under Adjustment"),
        ({"Results": board(Team=["Red"] * 7)}, "column-passed-over", "D1", "Team on the Players sheet"),
        ({"Results": board(Winner=["x", *[None] * 6])}, "column-passed-over", "D2", "under Result"),
        ({"Results": board(Draw=[7, 6, 5, 4, 3, 2, 1])}, "column-passed-over", "D2", "under Result"),
        (
            {"Results": board(Notes=[None, "conceded to Austria", *[None] * 5])},
            "column-passed-over",
            "D3",
            "under Result",
        ),
        (
            {"Results": [[None, *POWERS], ["Centres", *COUNTS], ["Penalty", 5]]},
            "column-passed-over",
            "A3",
            "Adjustment",
        ),
        (
            {"Players": [["Player", "Adjustment", "Penalty"], ["Ana", 1, 5]]},
            "column-passed-over",
            "C1",
            "Adjustment",
        ),
        (
            {"Penalties": [["Player", "Round", "Points"], ["Ana", 1, -30]]},
            "sheet-passed-over",
            "A1",
            "under Adjustment",
        ),
        (
            {"Teams": [["Team", "Player 1"], ["Red", "Ana"]]},
            "sheet-passed-over",
            "A1",
            "Team on the Players sheet",
        ),
        ({"Players": changed(PLAYERS, A3="Benjamin")}, "player-not-listed", "B3", "is on it"),
        ({"Players": changed(PLAYERS, B5="Lion")}, "names-similar", "A5", "Lion may be Lions"),
        ({"Systems": CLUB}, "setting-unused", "A2", "Club is not used"),
        (
            {"Systems": CLUB, "Settings": [["Official system", "Club"]]},
            "house-rule-solo",
            "A2",
            "60, more than the 46",
        ),
        (
            {
                "Results": board(Adjustment=[-48, *[None] * 6]) + board()[1:],
                "Settings": [["Best results", 1]],
            },
            "adjustment-dropped",
            "D2",
            "penalty of 48",
        ),
    ],
)
def test_what_seems_to_count_but_does_not_is_a_warning(sheets, code, cell, words):
    scored = ranked({"Results": board()} | sheets)
    assert (scored.found("warning")[:1], scored.found("error")) == ([(code, cell)], [])
    assert scored.provisional == scored.event.problems[0].question == (words not in CHANGES_NO_RANK)
    assert words in scored.message(code)


def test_a_lone_win_under_status_is_an_error():
    assert ranked(board(Status=["Won", *["Defeated"] * 6])).found() == [("result-contradicted", "D2")]


@pytest.mark.parametrize("typed", ["-10%", -0.1])
def test_a_percentage_is_not_points(typed):
    def as_percentage(book):
        book.active["D2"].number_format = book.active["E2"].number_format = "0%"

    rows = board(Adjustment=[typed, -0.1, *[None] * 5], Weight=[1.5, *[None] * 6])
    output = score(xlsx(rows, as_percentage))
    assert (output.found(), output.column("Scores", "Official")[:2]) == ([("bad-number", "D2")], [None, -0.1])
    assert "Weight of 90%" in output.message("bad-number")


def test_a_blank_count_breaks_no_tie():
    rows = [[1, *row] for row in board(Score=[40, 1, 2, 3, 4, 5, 6])[1:]]
    rows += [
        [2, *row]
        for row in board(Player=list("HIJKLMN"), Centres=[None] * 7, Score=[40, 6, 7, 8, 9, 10, 11])[1:]
    ]
    rows[2][4] = 1
    settings = [["Official system", "Recorded"], ["Tie-breaks", "centres"]]
    scored = ranked({"Results": [["Board", *board(Score=[0] * 7)[0]], *rows], "Settings": settings})
    ranks = scored.by_player("Rank")
    assert (ranks["Ana"], ranks["H"], ranks["Cleo"], ranks["Ben"]) == (1, 1, 13, 14)
    assert set(scored.found()) == {("tie-unsettled", "B2")}


def test_one_word_does_not_make_it_another_game():
    rows = [["Round", "Player", "Score", "Club"], [1, "Ana", 10, "Army"], [2, "Ana", 3, "Army"]]
    assert ranked({"Results": rows, **TYPED}).by_player("Total") == {"Ana": 13}
    assert scorebook.score(board_frame(COUNTS, army=[1] * 7))["sum-of-squares"].tolist() == pytest.approx(
        SQUARES
    )


def test_the_alphabet_is_not_the_powers():
    assert refusal([list("abcdefghijklmnopqrstu"), range(21), range(21)]).code == "no-results"


def test_a_system_is_recognised_from_the_scores_that_can_be_worked_out():
    scored = ranked(board(Centres=[0, 0, 11, 0, 10, 13, 0], Score=[7, 8, 130, 8, 120, 176, 8]))
    assert (scored.found(), "fit Whipping (3 of the 3" in scored.message("score-system-found")) == (
        [("score-system-found", "D2")],
        True,
    )


def test_spaces_may_be_left_out_of_a_name_but_not_moved():
    rows = [
        ["Round", "Player", "Score"],
        [1, "Ann Aly", 1],
        [1, "Anna Ly", 2],
        [1, "De Vries", 4],
        [2, "DeVries", 8],
    ]
    assert ranked({"Results": rows, **TYPED}).by_player("Total") == {
        "Ann Aly": 1,
        "Anna Ly": 2,
        "DeVries": 12,
    }


@pytest.mark.parametrize(
    "rows",
    [
        [["Name", "Country", "Fee"], ["Ana", "France", 10], *([name, "Spain", 10] for name in NAMES[1:])],
        [["Name", "Country", "Fee"], *([name, power, 15] for name, power in zip(NAMES, POWERS, strict=True))],
        [["Round 1", "Saturday", "morning", "Room", 12], ["Round 2", "Sunday", "morning", "Room", 14]],
        [["Power", "Colour", "Home centres"], *([power, "red", 3] for power in POWERS)],
    ],
)
def test_a_sheet_about_something_else_is_passed_over(rows):
    assert ranked({"Results": event(), "Organisation": rows}).found() == []


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        (
            [
                ["Power", "Player", 1901, "End"],
                *([p, n, c, c] for p, n, c in zip(POWERS, NAMES, COUNTS, strict=True)),
            ],
            ("column-passed-over", "D1"),
        ),
        ([*board(), [], ["Game conceded to Austria"]], ("column-passed-over", "A10")),
        ([[None, *NAMES], ["Year", *POWERS], [1901, *COUNTS]], ("player-missing", "B1")),
        (
            [
                ["Power", "Centres", None, "Pwr", "Cnt"],
                *([p, c, None, p, d] for p, c, d in zip(POWERS, COUNTS, COUNTS[::-1], strict=True)),
            ],
            ("column-missing", "D1"),
        ),
        ([*board(), [], *([f"{power} Ben 4"] for power in POWERS)], ("row-passed-over", "A10")),
    ],
)
def test_what_seems_to_complete_a_board_is_named(rows, found):
    assert found in ranked(rows).found()


def test_typed_totals_are_known_by_their_sums_whatever_their_sheet_is_called():
    days = {"Saturday": (5, 3, 1), "Sunday": (4, 4, 2), "Final": (9, 7, 3)}
    sheets = {day: [["Player", "Score"], *zip(NAMES, points, strict=False)] for day, points in days.items()}
    output = ranked(sheets, official="recorded")
    assert (output.column("Standings", "Total"), output.found()) == ([9, 7, 3], [])


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ({"Score 2": 9}, [("column-passed-over", "C1")]),
        ({"Round 2": 9}, [("column-passed-over", "C1")]),
        ({"Player 2": "Hal", "R2 points": 9}, [("column-passed-over", "D1")]),
        ({"Club": "Owls", "Age": 39, "Rating 2026": 1500}, []),
    ],
)
def test_further_typed_scores_beside_the_first(more, found):
    rows = [["Player", "Score", *more], *([name, 10, *more.values()] for name in NAMES)]
    assert ranked({"Results": rows, **TYPED}).found() == found


@pytest.mark.parametrize(
    ("header", "value", "found"),
    [
        ("Result", "3-way draw", [("column-passed-over", "C1")]),
        ("Final year", 1907, [("column-passed-over", "C1")]),
        ("Room", "Library", []),
    ],
)
def test_a_list_of_the_boards_on_a_sheet_of_its_own(header, value, found):
    assert (
        ranked({"Results": event(), "Boards": [["Round", "Board", header], [1, 1, value]]}).found() == found
    )


def test_a_list_of_best_countries_is_no_further_board():
    best = [HEADER[:5], *(row[:5] for row in event()[1::4])]
    scored = ranked({"Results": event(), "Best countries": best})
    assert (scored.found(), len(scored["Scores"])) == ([], 28)


def test_games_on_a_sheet_that_also_has_best_countries_are_read():
    assert_is_the_event(score({"Round 1": [HEADER, *A, *B], "Round 2 and best countries": [HEADER, *C, *D]}))


def web_page(rows):
    lines = "".join(f"<tr><td>{'</td><td>'.join(map(str, row))}</td></tr>" for row in rows)
    return score(f"<table>{lines}</table>", "cup.xls")


def test_a_footnotes_mark_is_no_digit():
    assert ranked(board(Centres=["1²", *COUNTS[1:]])).found() == [("bad-count", "C2")]
    assert web_page(board(Centres=["1<sup>2</sup>", *COUNTS[1:]])).found() == [("bad-count", "C2")]
    marked = board(Player=["Ana<sup>[1]</sup>", *NAMES[1:]], Centres=["12<sup>*</sup>", *COUNTS[1:]])
    assert totals(web_page(marked)) == SQUARES


def test_a_raised_number_after_a_name_is_pointed_out():
    rows = [["" if cell is None else cell for cell in row] for row in changed(D16="Ines Costa<sup>1</sup>")]
    assert web_page(rows).found() == [("names-similar", "D16")]


def test_totals_are_not_counted_again_beside_games_on_a_sheet_called_overall():
    games = [["Round", "Player", "Score"], [1, "Al", 5], [1, "Bo", 4], [2, "Al", 1], [2, "Bo", 3]]
    scored = ranked({"Overall": games, "Standings": [["Player", "Score"], ["Bo", 7], ["Al", 6]], **TYPED})
    assert (scored.by_player("Total"), scored.found()) == ({"Bo": 7, "Al": 6}, [])
