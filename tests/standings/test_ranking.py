import pytest

from tests.events import POWERS, event, ranked, score
from tests.standings.leagues import league


def test_sums_in_either_order_tie():
    assert league({"Ana": [0.1, 0.2, 0.3], "Bo": [0.3, 0.2, 0.1], "Cy": [0.6], "Di": [0.5]}).column(
        "Standings", "Rank"
    ) == [1, 1, 1, 4]


def test_an_unranked_player_takes_no_rank_and_makes_no_tie():
    players = [["Player", "Unranked"], ["Cy", "yes"]]
    assert league({"Ana": [50], "Bo": [40], "Cy": [30], "Di": [20]}, Players=players).column(
        "Standings", "Rank"
    ) == [1, 2, None, 3]
    level = league({"Ana": [30], "Cy": [20, 10]}, [["Tie-breaks", "games"]], Players=players)
    assert level.by_player("Rank") == {"Ana": 1, "Cy": None}
    assert "Tie-break" not in level["Standings"][0]


def test_best_game_goes_on_to_the_second_best_and_ignores_weights():
    output = league(
        {"Ana": [50, 20, 20], "Bo": [50, 30, 10], "Cy": [60, 15, 15]}, [["Tie-breaks", "best game"]]
    )
    assert output.by_player("Tie-break") == {
        "Cy": "best game: 60",
        "Bo": "best game: 50; 2nd best game: 30",
        "Ana": "best game: 50; 2nd best game: 20",
    }
    weighted = league(
        {"Ana": [10, 25], "Bo": [30, 15]}, [["Tie-breaks", "best game"]], Rounds=[["Round", "Weight"], [2, 2]]
    )
    assert weighted.by_player("Rank") == {"Bo": 1, "Ana": 2}


def boards(*games, **sheets):
    """Each game is its round, its seven players and their centres, and perhaps their overrides."""
    rows = [["Round", "Board", "Power", "Player", "Centres", "Override"]]
    for number, (round_, players, centres, *overrides) in enumerate(games, 1):
        rows += [[round_, number, *seat] for seat in zip(POWERS, players, centres, *overrides, strict=True)]
    return ranked({"Results": rows, **sheets})


LEVEL = [(1, "ABCDEFG", [18, 6, 4, 3, 3, 0, 0], [1] * 7), (2, "ABCDEFG", [0, 12, 12, 0, 0, 10, 0], [1] * 7)]


@pytest.mark.parametrize(
    ("tie_breaks", "ranks"),
    [
        ([], [1, 1, 1, 1, 1, 1, 1]),
        (["solos", "draws"], [1, 2, 2, 5, 5, 2, 5]),
        (["draws", "solos"], [4, 1, 1, 5, 5, 1, 5]),
        (["tops"], [1, 2, 2, 4, 4, 4, 4]),
        (["centres", "tops"], [1, 2, 3, 5, 5, 4, 7]),
    ],
)
def test_tie_breaks_stack(tie_breaks, ranks):
    output = boards(*LEVEL, Settings=[["Tie-breaks", *tie_breaks]])
    assert [output.by_player("Rank")[player] for player in "ABCDEFG"] == ranks


@pytest.mark.parametrize(("places", "order"), [(1, "BHCADEFG"), (3, "BACHDEFG")])
def test_the_top_board_decides_the_first_places_and_its_ties_go_to_the_higher_total(places, order):
    first = (1, "HBCDEFG", [5, 5, 5, 5, 5, 5, 4], [500, 2, 100, 4, 3, 2, 1])
    top = (2, "ABCDEFG", [10, 10, 6, 2, 2, 2, 2])
    output = boards(first, top, Settings=[["Top board", "Round 2 Board 2"], ["Top board places", places]])
    assert "".join(output.column("Standings", "Player")) == order
    assert output.column("Standings", "Rank") == list(range(1, 9))
    assert output.by_player("Tie-break")["B"].startswith("top board")


def test_an_unfinished_top_board_decides_nothing():
    output = boards(
        (1, "ABCDEFG", [10, 8, 6, 4, 3, 2, 1]),
        (2, "GFEDCBA", [None] * 7),
        Settings=[["Top board", 2, 2], ["Top board places", 1]],
    )
    assert (output.provisional, output["Standings"][0]["Player"]) == (True, "A")


def best(output, power):
    return [row["Player"] for row in output["Awards"] if row["Power"] == power]


def test_by_centres_topping_a_draw_beats_more_centres_in_a_loss_to_a_solo():
    games = (
        (1, "ABCDEFG", [14, 4, 4, 3, 3, 3, 3]),
        (1, "HIJKLMN", [15, 18, 1, 0, 0, 0, 0]),
        (1, "OPQRSTU", [13, 4, 4, 4, 3, 3, 3], [99] * 7),
    )
    assert best(boards(*games, Settings=[["Best country by", "centres"]]), "Austria") == ["A"]
    assert best(boards(*games), "Austria") == ["O"]


def test_equal_results_share_an_award_and_the_unranked_win_none():
    games = (1, "ABCDEFG", [14, 4, 4, 3, 3, 3, 3]), (1, "HIJKLMN", [14, 4, 4, 3, 3, 3, 3])
    output = boards(*games, Players=[["Player", "Unranked"], ["B", "x"]])
    assert (best(output, "Austria"), best(output, "England")) == (["A", "H"], ["I"])
    assert output["Awards"][0]["Award"] == "Best Austria (shared)"


TEAMS = [["Player", "Team"], ["Ana", "Red"], ["Bo", "red"], ["Cy", "Blue"], ["Di", "Green"], ["Ed"]]
PLAYED = {"Ana": [1, 6], "Bo": [100, 4], "Cy": [2, 10], "Di": [3, 5], "Ed": [9, 9]}


@pytest.mark.parametrize(
    ("settings", "rounds", "expected"),
    [
        ([], [[2, "yes"]], [(1, "Blue", 10), (1, "Red", 10), (3, "Green", 5)]),
        ([["Team best", 1]], [[2, "yes"]], [(1, "Blue", 10), (2, "Red", 6), (3, "Green", 5)]),
        ([["Best results", 1]], [], [(1, "Red", 111), (2, "Blue", 12), (3, "Green", 8)]),
    ],
)
def test_teams(settings, rounds, expected):
    output = league(PLAYED, settings, Players=TEAMS, Rounds=[["Round", "Team round"], *rounds])
    assert [(row["Rank"], row["Team"], row["Total"]) for row in output["Teams"]] == expected


def test_a_team_round_still_to_come_gives_no_team_standings():
    output = league(PLAYED, Players=TEAMS, Rounds=[["Round", "Team round"], [3, "yes"]])
    assert (output.found(), output["Teams"]) == ([], [])


def test_the_standings_are_provisional_until_the_top_board_is_played():
    assert boards(*LEVEL, Settings=[["Top board", 3, 1], ["Top board places", 1]]).provisional


def test_more_games_wins_the_games_tie_break():
    output = league({"Ana": [30], "Bo": [20, 10], "Cy": [10, 10, 10]}, [["Tie-breaks", "games"]])
    assert output.by_player("Rank") == {"Cy": 1, "Bo": 2, "Ana": 3}
    assert output.by_player("Tie-break")["Bo"] == "games: 2"


def test_totals_that_differ_however_little_are_not_tied():
    assert league({"Ana": [10], "Bo": [10.00000001]}).by_player("Rank") == {"Bo": 1, "Ana": 2}


def test_any_game_beats_none():
    output = league({"Ana": [10], "Bo": [10, 0]}, [["Tie-breaks", "best game"]])
    assert output.by_player("Tie-break") == {"Bo": "2nd best game: 0", "Ana": "2nd best game: none"}


@pytest.mark.parametrize(
    ("tie_break", "reason"), [("centres", "centres: 2.5"), ("draws", "draws: 0.25"), ("best game", None)]
)
def test_a_share_of_a_game_brings_that_share_of_its_facts(tie_break, reason):
    # A played 2 of 8 years, so has a quarter of 8 points and of 10 centres. B has 2 points and 6 centres.
    rows = [["Power", "Player", "Centres", "Override", "Final year"]]
    rows += zip(
        POWERS,
        ["A; Z in 1903", *"BCDEFG"],
        [10, 6, 5, 5, 4, 3, 1],
        [8, 2, 9, 10, 11, 12, 13],
        [1908] * 7,
        strict=True,
    )
    output = ranked({"Results": rows, "Settings": [["Replacements", "pro rata"], ["Tie-breaks", tie_break]]})
    assert (output.by_player("Rank")["B"], output.by_player("Rank")["A"]) == (7, 8 if reason else 7)
    assert output["Standings"][-1].get("Tie-break") == reason


def test_awards_ignore_weights():
    games = (1, "ABCDEFG", [14, 4, 4, 3, 3, 3, 3]), (2, "HIJKLMN", [13, 4, 4, 4, 3, 3, 3])
    award = boards(*games, Rounds=[["Round", "Weight"], [2, 10]])["Awards"][0]
    assert (award["Player"], award["Score"], award["Round"]) == ("A", pytest.approx(100 * 196 / 264), 1)


def test_centres_settle_an_award_between_equal_scores():
    games = (1, "ABCDEFG", [13, 4, 4, 4, 3, 3, 3], [5] * 7), (1, "HIJKLMN", [14, 4, 4, 3, 3, 3, 3], [5] * 7)
    assert best(boards(*games), "Austria") == ["H"]


def test_any_second_game_beats_none_under_best_game():
    output = league({"Ana": [30], "Bo": [30, 0]}, [["Tie-breaks", "best game"]])
    assert output.by_player("Rank") == {"Bo": 1, "Ana": 2}


def test_an_error_in_team_best_blanks_the_teams_totals():
    assert set(league(PLAYED, [["Team best", "lots"]], Players=TEAMS).column("Teams", "Total")) == {None}


def test_an_unranked_player_takes_no_place_under_a_compared_system():
    leader, second = ranked(event()).column("Standings", "Player")[:2]
    compared = score({"Results": event(), "Players": [["Player", "Unranked"], [leader, "yes"]]})["Compare"]
    assert [row["Player"] for row in compared if row["Sum of Squares"] == 1] == [second]


def test_only_the_players_of_an_unfinished_board_are_provisional():
    rows = [*event()[:22], *(row[:4] for row in event()[22:])]
    players = ranked(rows).event._event.players
    assert set(players["name"][players["is_provisional"]]) == {row[3] for row in rows[22:]}
