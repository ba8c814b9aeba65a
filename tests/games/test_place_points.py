"""The Place points sheet."""

import pytest

from tests.events import event, ranked, score

GAMES = [
    [1, "Ana", 50],
    [1, "Bo", 40],
    [1, "Cy", 40],
    *([2, name, n] for n, name in enumerate(["Ana", "Bo", "Cy", "Di", "Ed"])),
]
POINTS = [["Players", "1st", "2nd", "3rd", "4th"], [3, 6, 3, 0], [None, 10, 6, 3, 1]]
RECORDED = [["Official system", "Recorded"]]


def sheets(points=POINTS, header=("Game", "Player", "Score")):
    return {"Results": [header, *GAMES], "Place points": points, "Settings": RECORDED}


def test_a_game_is_worth_its_places_points_with_ties_shared():
    output = score(sheets())
    assert (output.by_player("Total"), output.found()) == (
        {"Ed": 10, "Ana": 6, "Di": 6, "Cy": 4.5, "Bo": 2.5},
        [],
    )
    assert "(3 + 0) / 2 for tied 2nd of 3, with a score of 40 = 1.5" in {
        v for line in output.lines("Working") for v in line
    }


def test_progress_is_paid_by_place():
    rows = [["Game", "Player", "Board points", "Card points"], *([*line, 1] for line in GAMES)]
    output = ranked({"Results": rows, "Place points": POINTS})
    assert (output.by_player("Total")["Cy"], output.column("Scores", "Progress")[0]) == (4.5, 51)


@pytest.mark.parametrize(
    ("given", "found"),
    [
        (sheets(POINTS[:2]), ("place-points-missing", "B5")),
        (sheets(header=("Round", "Player", "Score")), ("place-points-missing", "B2")),
        (sheets([*POINTS, [3, 1]]), ("listed-twice", "A4")),
        (sheets([POINTS[0], [None, 5, None, 1]]), ("value-missing", "C2")),
        (sheets([POINTS[0], [None, 5, "two"]]), ("bad-number", "C2")),
    ],
)
def test_what_cannot_be_paid_is_an_error_and_blank(given, found):
    output = ranked(given)
    assert (output.found("error"), output.provisional, output.column("Scores", "Official")[-1]) == (
        [found],
        True,
        None,
    )


def test_it_leaves_diplomacy_and_a_users_own_sheet_alone():
    assert ranked({"Results": event(), "Place points": POINTS}).found() == [("setting-unused", "A2")]
    assert ranked(sheets([["Winner gets a mug"]])).by_player("Total")["Ana"] == 50


def test_points_under_other_headers_are_never_dropped_in_silence():
    assert ("sheet-passed-over", "A1") in ranked(sheets([["Place", "Points"], [1, 6], [2, 3]])).found()
    assert ranked(sheets([["Players", "1st", "Last"], [None, 6, 1]])).found("error") == [
        ("column-misspelt", "C2")
    ]


def test_points_whose_place_has_lost_its_header():
    points = [["Players", "1st", "2nd", "3rd", None], [None, 10, 6, 3, 1]]
    assert ("column-misspelt", "E2") in ranked(sheets(points)).found()
