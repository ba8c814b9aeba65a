"""Workbooks in which a block of the director's own looks like results, or results look like one."""

import re

import pytest

from tests.events import HEADER, POWERS, changed, event, ranked, refusal
from tests.layouts import A, B, C, D

RECORDED = [["Official system", "Recorded"]]
NAMES = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus"]
FIRST, SECOND = [38, 14, 7, 5, 3, 2, 1], [2, 40, 11, 6, 9, 1, 4]
TOTALS = {name: a + b for name, a, b in zip(NAMES, FIRST, SECOND, strict=True)}
BOARDS = [
    ["Power", "Player", "Score"],
    *(seat for scores in (FIRST, SECOND) for seat in map(list, zip(POWERS, NAMES, scores, strict=True))),
]
ROUNDS = {
    f"Round {n}": [["Player", "Score"], *zip(NAMES, scores, strict=True)]
    for n, scores in enumerate((FIRST, SECOND), 1)
}
LABELLED = [["Round", "Board", *BOARDS[0]], *([1 + n // 7, 1, *row] for n, row in enumerate(BOARDS[1:]))]
RANKED = [["Rank", "Player", "Score"], *zip(range(1, 8), NAMES, [39, 38, 12, 8, 8, 3, 2], strict=True)]

OWN = {
    "prizes before unlabelled boards": {
        "Prizes": [["Name", "Score"], ["Ada", 100], ["Bo", 50]],
        "Results": BOARDS,
    },
    "standings before them": {"Table": RANKED, "Results": BOARDS},
    "each power's average": {
        "Results": LABELLED,
        "Stats": [["Power", "Centres"], *zip(POWERS, [4.5, 6, 5.5, 4, 3, 5, 6], strict=True)],
    },
    "a list of tables under the results": {
        "Results": [*LABELLED, [], ["Table", "Player"], [1, "Ada"], [1, "Bo"], [2, "Cy"]]
    },
}


@pytest.mark.parametrize("name", OWN)
def test_it_is_left_alone(name):
    scored = ranked(OWN[name] | {"Settings": RECORDED})
    assert (scored.by_player("Total"), scored.found(), scored.provisional) == (TOTALS, [], False)
    assert len(scored["Scores"]) == 14


def test_a_pivot_with_the_powers_across_is_left_alone():
    pivot = [["Sum of Centres", "Column Labels"], ["Row Labels", *POWERS, "Grand Total"]]
    pivot += [
        [n, *(a[4] + b[4] for a, b in zip(*pair, strict=True)), 68] for n, pair in ((1, (A, B)), (2, (C, D)))
    ]
    scored = ranked([*event(), [], *pivot])
    assert (scored.by_player("Total"), scored.found()) == (ranked(event()).by_player("Total"), [])


LAST_YEAR = [HEADER, *([*row[:3], f"Old {row[3]}", *row[4:]] for row in (*B, *D))]
DOUBTED = {
    "ranks on a sheet called Final": ROUNDS | {"Final": RANKED, "Settings": RECORDED},
    "other names and headers under a round": ROUNDS
    | {
        "Round 2": [*ROUNDS["Round 2"], [], ["Name", "Points"], ["Reds", 33], ["Blues", 20]],
        "Settings": RECORDED,
    },
    "a round whose figure is headed Total": ROUNDS
    | {
        "Round 3": [["Player", "Total"], *zip(NAMES, [5, 1, 30, 2, 8, 8, 0], strict=True)],
        "Settings": RECORDED,
    },
    "a round with no powers": {
        "Results": event(),
        "Round 3": [["Board", "Player", "Centres"], *([1, row[3], row[4]] for row in A)],
    },
    "last year's sheet, with a further round": {
        "Results": event(),
        "2025": [*LAST_YEAR, *([3, 1, *row[2:]] for row in LAST_YEAR[1:8])],
    },
}


@pytest.mark.parametrize("name", DOUBTED)
def test_it_is_doubted_and_the_printed_line_settles_it(name):
    sheets = DOUBTED[name]
    doubted = ranked(sheets)
    (error,) = (problem for problem in doubted.event.problems if problem.severity == "error")
    line = re.search(r'"(Ignore \| .*?)"', error.message)[1].split(" | ")
    ignored = ranked(sheets | {"Settings": [*sheets.get("Settings", []), line]})
    assert (ignored.found(), ignored["Scores"]) == ([], doubted["Scores"])


def test_a_round_typed_across_is_counted():
    across = {"Round 3": [["Player", *NAMES], ["Score", *SECOND[::-1]]], "Settings": RECORDED}
    scored = ranked(ROUNDS | across)
    assert (scored.found(), scored.by_player("Round 3")) == ([], dict(zip(NAMES, SECOND[::-1], strict=True)))


def test_a_sheet_whose_rows_have_slipped_sideways_is_not_passed_over():
    slipped = [HEADER, *([*row[:2], None, *row[2:]] for row in C), *([3, *row[1:]] for row in D)]
    assert ranked({"Round 1": [HEADER, *A, *B], "More": slipped}).found("error")


def test_a_refusal_prints_the_line_that_reads_their_header():
    sheets = {"Results": [["Round", "Player", "Total"], [1, "Ada", 5], [1, "Bo", 3]], "Settings": RECORDED}
    assert '"Read as | Total = Score"' in refusal(sheets).message
    sheets["Settings"] = [*RECORDED, ["Read as", "Total = Score"]]
    assert ranked(sheets).by_player("Total") == {"Ada": 5, "Bo": 3}


def test_a_refusal_names_a_range_under_results_in_as_a_cause():
    assert (
        "Results in" in refusal({"Results": event(), "Settings": [["Results in", "Results!A1:D29"]]}).message
    )


def test_read_as_the_wrong_way_round_is_turned():
    scored = ranked({"Results": changed(D1="Member"), "Settings": [["Read as", "Player = Member"]]})
    assert any('"Member = Player"' in problem.message for problem in scored.event.problems)


def test_links_to_empty_cells_are_no_rows_and_no_rounds():
    players = [["Player", "Sat out", "Team"], [A[0][3], 0, 0], [0, 0, 0]]
    scored = ranked({"Results": [*event(), [0] * 7, [0] * 7], "Players": players})
    assert (scored.by_player("Total"), scored.found()) == (ranked(event()).by_player("Total"), [])


def test_the_ids_of_online_games_have_no_gaps():
    rows = [[row[0], 48210 + 4 * row[0] + 2 * row[1], *row[2:]] for row in event()[1:]]
    assert not ranked([HEADER, *rows]).provisional


def test_a_gap_in_the_rounds_is_one_to_look_at():
    scored = ranked([HEADER, *A, *B, *([3, *row[1:]] for row in (*C, *D))])
    (check,) = (row for row in scored["Checks"] if row["Check"] == "Round numbers")
    assert (check["Result"], check["Detail"], scored.provisional) == ("look", "There is no round 2.", False)


def test_names_under_an_unknown_header_are_pointed_out():
    (found,) = ranked({"Results": changed(D1="Member")}).event.problems
    assert (found.severity, found.cell) == ("warning", "D2")
    assert "Read as | Member = Player" in found.message
