"""`To catch the leader`, in an event that is under way."""

import pytest

from tests.events import ranked

PEOPLE = ["Ana", "Bo", "Cleo", "Dev", "Eva", "Femi", "Gus"]


def typed(*rounds, to_come=1, settings=()):
    """Each round is Ana's, Bo's and Cleo's score."""
    rows = [
        [n, name, points]
        for n, scores in enumerate(rounds, 1)
        for name, points in zip(PEOPLE, scores, strict=False)
    ]
    return {
        "Results": [["Round", "Player", "Score"], *rows],
        "Rounds": [["Round", "Weight"], *([n + 1, 1] for n in range(len(rounds) + to_come))],
        "Settings": [["Official system", "Recorded"], *settings],
    }


@pytest.mark.parametrize(
    ("settings", "weight", "needed"),
    [
        ([], 1, [None, 20, 55]),  # The totals are 70, 50 and 15.
        ([], 2, [None, 10, 27.5]),
        ([["Best results", 2]], 1, [None, 40, 60]),  # Bo keeps his 30, and Cleo her 10.
        ([["Best results", 1]], 1, [None, 40, 40]),
    ],
)
def test_what_it_takes_to_catch_the_leader(settings, weight, needed):
    sheets = typed((40, 30, 10), (30, 20, 5), settings=settings)
    sheets["Rounds"][3][1] = weight
    output = ranked(sheets)
    assert output.column("Standings", "To catch the leader") == pytest.approx(needed)
    assert (output.provisional, output.found()) == (False, [])


def test_there_is_nobody_to_catch_once_the_event_is_over():
    assert "To catch the leader" not in ranked(typed((40, 30, 10), to_come=0))["Standings"][0]


def test_no_score_catches_a_leader_who_is_more_than_first_places_points_ahead():
    sheets = {
        "Results": [
            ["Round", "Game", "Player", "Score"],
            *([n, 1, name, 30 - seat] for n in (1, 2) for seat, name in enumerate(PEOPLE[:3])),
        ],
        "Rounds": [["Round", "Weight"], [1, 1], [2, 1], [3, 1]],
        "Settings": [["Official system", "Recorded"]],
        "Place points": [["Players", "1st", "2nd", "3rd"], [3, 5, 3, 0]],
    }
    # The totals are 10, 6 and 0, and a game pays 5 at most.
    assert ranked(sheets).column("Standings", "To catch the leader") == [None, 4, None]
