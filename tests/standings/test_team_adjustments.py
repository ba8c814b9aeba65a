"""Penalties for teams, and for their members."""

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
