"""Penalties for teams, and for their members."""

from tests.events import ranked
from tests.games.any_game.tables import PEOPLE, league, log

PLAYERS = [
    ["Player", "Team", "Adjustment"],
    *zip(PEOPLE, ["Owls", "Owls", "Hares", "Hares"], [-10, None, None, 1], strict=True),
]
HEADER = ["Team", "Adjustment", "Reason"]


def teams(*settings, **sheets):
    output = league(log(), *settings, Players=PLAYERS, **sheets)
    return {team["Team"]: team["Total"] for team in output["Teams"]}, output.found()


def test_a_teams_lines_are_added_and_its_members_own_only_on_request():
    lines = [HEADER, ["owls", -4, "late"], ["Owls", -2, "late again"]]
    assert teams(Team_adjustments=lines) == ({"Owls": 145 + 149 - 6, "Hares": 146 + 119}, [])
    assert teams(["Adjustments count for teams", "yes"], Team_adjustments=lines)[0] == {
        "Owls": 278,
        "Hares": 266,
    }


def test_nothing_on_that_sheet_is_an_error():
    totals, found = teams(Team_adjustments=[HEADER, ["Owls", "lots"], ["Hairs", -1], [None, -3]])
    assert totals == {"Hares": 265, "Owls": None}
    assert found == [("player-unknown", "A3"), ("bad-number", "B2"), ("value-missing", "A4")]
    assert league(log(), Players=PLAYERS, Team_adjustments=[HEADER, ["Owls", "lots"]]).found("error") == []


def test_a_sheet_of_that_name_with_other_headers_is_the_users_own():
    totals, found = teams(Team_adjustments=[["Who", "What"], ["Owls", "swapped a player"]])
    assert (totals["Owls"], [code for code, _ in found]) == (294, ["sheet-passed-over"])


def red_and_blue(*settings, adjustment=None):
    """Cy, of Red, sits out the team round."""
    seats = [
        [1, "Ana", 10],
        [1, "Bo", 11],
        [1, "Cy", 12],
        [1, "Di", 13],
        [2, "Ana", 10],
        [2, "Bo", 11],
        [2, "Di", 15],
    ]
    players = [["Ana", "Red"], ["Bo", "Red"], ["Cy", "Red", adjustment], ["Di", "Blue"]]
    return ranked(
        {
            "Results": [["Round", "Player", "Score"], *seats],
            "Players": [["Player", "Team", "Adjustment"], *players],
            "Rounds": [["Round", "Team round"], [2, "yes"]],
            "Settings": [["Official system", "Recorded"], *settings],
        }
    )


def test_the_adjustment_of_a_member_who_played_no_team_round():
    output = red_and_blue(["Adjustments count for teams", "yes"], adjustment=-20)
    assert [(team["Team"], team["Total"], team["Reason"]) for team in output["Teams"]] == [
        ("Blue", 15, None),
        ("Red", 1, "Cy"),
    ]
    assert red_and_blue(adjustment=-20)["Teams"][0]["Total"] == 21


def test_a_team_that_has_the_lowest_total_from_fewer_games_is_a_question():
    lowest = ["Best score", "lowest"], ["Minimum games", 2]
    output = red_and_blue(*lowest)
    assert (output.found(), output.provisional) == ([("lead-from-absence", None)], True)
    assert "Blue has the lowest total, but from 1 game, where others have 2" in output.message(
        "lead-from-absence"
    )
    assert (
        red_and_blue(*lowest, ["Confirm", "Blue"]).found()
        == red_and_blue(*lowest, ["Team best", 1]).found()
        == []
    )
