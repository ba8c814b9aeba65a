import random

import pytest

from tests.events import EXPECTED, changed, event, ranked
from tests.standings.leagues import league

SOS = dict(
    zip(zip(EXPECTED["Round"], EXPECTED["Player"], strict=True), EXPECTED["Sum of Squares"], strict=True)
)


@pytest.mark.parametrize(
    ("settings", "total"),
    [
        ([], 10 + 50 + 30 + 20 + 4),
        ([["Best results", 3]], 50 + 30 + 20),
        ([["Best results", "all"]], 114),
        ([["Result weights", 1, 1, 0.5]], 50 + 30 + 20 / 2),
        ([["Result weights", "1, 1, 0.5"]], 90),
        ([["Result weights", "100%", "100%", "80%", "40%"]], 50 + 30 + 0.8 * 20 + 0.4 * 10),
        ([["Best results", 2], ["Rest average weight", 0.5]], 50 + 30 + 0.5 * (20 + 10 + 4) / 3),
        ([["Divide by games plus", 3]], 114 / (5 + 3)),
        ([["Divide by games plus", 0]], 114 / 5),
    ],
)
def test_formats(settings, total):
    output = league({"Ana": [10, 50, 30, 20, 4]}, settings)
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": pytest.approx(total)})


@pytest.mark.parametrize(
    ("several", "total"), [("separate", 80 + 70 + 60), ("sum", 150 + 60 + 6), ("best", 80 + 60 + 6)]
)
def test_best_three_with_two_games_in_a_round(several, total):
    output = league({"Ana": [[70, 80], 60, 6]}, [["Best results", 3], ["Several games in a round", several]])
    assert (output.found(), output.by_player("Total"), output.by_player("Games")) == (
        [],
        {"Ana": total},
        {"Ana": 4},
    )


def test_two_games_in_a_round_are_a_warning_while_the_setting_is_unset():
    assert league({"Ana": [[70, 80]]}).found() == [("player-in-two-games", "B3")]


def test_the_dropped_round_is_shown():
    output = league({"Ana": [50, 10, 30]}, [["Best results", 2]])
    assert output.by_player("Total") == {"Ana": 80}
    assert output.by_player("Working")["Ana"] == "50 (Round 1) + 30 (Round 3) = 80. Dropped: 10 (Round 2)"


def test_best_two_plus_a_round_that_always_counts_and_is_weighted_for_some():
    rows = [
        ["Round", "Player", "Score", "Weight"],
        [1, "Ana", 30],
        [2, "Ana", 10],
        [3, "Ana", 20],
        [4, "Ana", 8, "150%"],
        [1, "Bo", 5],
        [4, "Bo", 8],
        [1, "Cy", 7],
        [2, "Cy", 1],
        [3, "Cy", 2],
    ]
    output = ranked(
        {
            "Results": rows,
            "Settings": [["Official system", "Recorded"], ["Best results", 2]],
            "Rounds": [["Round", "Always counts"], ["R4", "yes"]],
        }
    )
    assert output.by_player("Total") == {"Ana": 30 + 20 + 1.5 * 8, "Bo": 13, "Cy": 9}
    assert "1.5 × 8 (Round 4)" in output.by_player("Working")["Ana"]


def test_minimum_games():
    output = league({"Ana": [100], "Bo": [10, 15]}, [["Divide by games plus", 3], ["Minimum games", 2]])
    assert [(row["Rank"], row["Player"], row["Total"]) for row in output["Standings"]] == [
        (1, "Bo", 5),
        (None, "Ana", 25),
    ]


def test_a_sit_out_is_a_result_but_not_a_game():
    players = [["Player", "Sat out"], ["Ana", 3], ["Absent", 1]]
    results = {"Ana": [40, 10], "Bo": [1, 1, 1]}
    output = league(results, [["Best results", 2], ["Sit-out points", 20]], Players=players)
    assert (output.by_player("Total"), output.by_player("Games")) == (
        {"Ana": 60, "Bo": 2},
        {"Ana": 2, "Bo": 3},
    )
    assert output.by_player("Recorded")["Ana"] == 50
    assert (
        league(results, [["Divide by games plus", 0], ["Sit-out points", 20]], Players=players).by_player(
            "Total"
        )["Ana"]
        == 70 / 2
    )


def test_sitting_out_a_round_that_one_played_is_an_error():
    output = league(
        {"Ana": [40, 10]}, [["Sit-out points", 20]], Players=[["Player", "Sat out"], ["Ana", "Round 2"]]
    )
    assert (output.found(), output.by_player("Total"), output.provisional) == (
        [("sat-out-but-played", "B2")],
        {"Ana": 50},
        True,
    )


def test_each_game_is_rounded_a_half_upward_before_adding():
    assert league({"Ana": [2.675, 0.125]}, [["Score decimals", 2]]).by_player("Total") == {
        "Ana": pytest.approx(2.68 + 0.13)
    }


def test_overrides_and_adjustments_reach_the_total_in_order_and_show_their_reasons():
    rows = changed(H1="Override", I1="Adjustment", J1="Weight", K1="Reason", H2=10.26, I2=-2, J2=2, K2="late")
    output = ranked(
        {
            "Results": rows,
            "Settings": [["Score decimals", 1]],
            "Rounds": [["Round", "Weight"], [1, 1.5]],
            "Players": [["Player", "Adjustment", "Reason"], ["Ana Núñez", 3, "hosted"]],
        }
    )
    assert output.column("Scores", "Official")[0] == pytest.approx((10.3 - 2) * 2 * 1.5)
    ana = next(row for row in output["Standings"] if row["Player"] == "Ana Núñez")
    assert ana["Total"] == pytest.approx(24.9 + 12.1 + 3)
    assert ana["Sum of Squares"] == pytest.approx(7.3 * 3 + 12.1)
    assert "(late)" in ana["Notes"] and "(hosted)" in ana["Notes"]


def test_an_unreadable_adjustment_blanks_that_game_alone():
    output = ranked(changed(H1="Adjustment", H2="two"))
    assert [value is None for value in output.column("Scores", "Official")] == [True] + [False] * 27
    assert output.provisional


def test_a_system_for_each_round():
    sheets = {"Results": event(), "Rounds": [["Round", "System"], [2, "C-Diplo de Namur (18centres)"]]}
    assert ranked(sheets).by_player("Total")["Ana Núñez"] == pytest.approx(SOS[1, "Ana Núñez"] + 19.5)
    assert ranked(sheets, official="c-diplo-100").by_player("Total")["Ana Núñez"] == (1 + 4) + (1 + 5 + 3.5)


@pytest.mark.parametrize(
    ("rule", "starter", "substitute"),
    [("starter", 1, 0), ("finisher", 0, 1), ("nobody", 0, 0), ("pro rata", 2 / 8, 6 / 8)],
)
@pytest.mark.parametrize(
    "typed",
    [
        {"D4": "Chloé Marchal; Zed in Spring 1903"},
        {"D4": "Chloé Marchal; Zed, S03"},
        {"H1": "Replaced by", "H4": "Zed 1903"},
        {"H1": "Replaced by", "H4": "Zed", "I1": "Replaced in", "I4": 1903},
    ],
)
def test_replacements(rule, starter, substitute, typed):
    output = ranked({"Results": changed(**typed), "Settings": [["Replacements", rule]]})
    totals, game = output.by_player("Total"), SOS[1, "Chloé Marchal"]
    assert output.found() == []
    assert (totals["Chloé Marchal"], totals["Zed"]) == pytest.approx(
        (starter * game + SOS[2, "Chloé Marchal"], substitute * game)
    )


@pytest.mark.parametrize(
    ("cell", "code"),
    [("Chloé Marchal; Zed", "value-missing"), ("Chloé Marchal; Zed in 1909", "years-out-of-order")],
)
def test_pro_rata_needs_a_possible_year(cell, code):
    output = ranked({"Results": changed(D4=cell), "Settings": [["Replacements", "pro rata"]]})
    assert (output.found(), output.by_player("Total")["Zed"]) == ([(code, "D4")], None)


def test_the_players_sheet_neither_adds_nor_removes_anyone():
    output = league({"Ana": [1], "Bo": [2]}, Players=[["Player"], ["Ana"], ["Never Came"]])
    assert output.column("Standings", "Player") == ["Bo", "Ana"]


def test_a_blank_recorded_score_is_never_0():
    output = ranked([["Round", "Player", "Score"], [1, "Ana", 5], [1, "Bo", None]], official="recorded")
    assert (output.found(), output.by_player("Total")) == ([("value-missing", "C3")], {"Ana": 5, "Bo": None})


def test_recorded_scores_with_powers_need_no_boards():
    rows = [
        ["Round", "Player", "Power", "Score"],
        [1, "Ana", "Italy", 5],
        [1, "Bo", "Italy", 9],
        [2, "Ana", "France", 1],
    ]
    output = ranked(rows, official="recorded")
    assert (output.found(), output.column("Awards", "Player")) == ([], ["Ana", "Bo"])


def test_a_summary_beside_recorded_games_is_not_counted_again():
    output = league({"Ana": [1, 2]}, Table=[["Player", "Points"], ["Ana", 3]])
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 3})


@pytest.mark.parametrize("seed", range(3))
def test_the_order_of_the_rows_changes_nothing(seed):
    header, *rows = event()
    sheets = {"Settings": [["Result weights", 1, 0.3], ["Tie-breaks", "tops", "best game"]]}
    shuffled = ranked({"Results": [header, *random.Random(seed).sample(rows, 28)], **sheets})
    original = ranked({"Results": event(), **sheets})
    assert (shuffled["Standings"], shuffled["Awards"]) == (original["Standings"], original["Awards"])


@pytest.mark.parametrize(
    ("name", "rows", "found"),
    [
        ("Standings", [["Player", "Score"], ["Ana", 2]], [("sheet-passed-over", "A1")]),
        ("Round 2", [["Player", "Scor"], ["Ana", 1]], [("column-missing", "A1")]),
    ],
)
def test_a_sheet_of_typed_scores_that_is_not_counted_is_pointed_out(name, rows, found):
    output = ranked(
        {"Round 1": [["Player", "Score"], ["Ana", 1], ["Sum-Yi Lee", 2]], name: rows}, official="recorded"
    )
    assert (output.found(), output.by_player("Total")) == (found, {"Ana": 1, "Sum-Yi Lee": 2})


def test_sit_outs_typed_along_the_row_are_pointed_out():
    assert league({"Ana": [1], "Bo": [1, 1, 1]}, Players=[["Player", "Sat out"], ["Ana", 2, 3]]).found() == [
        ("column-misspelt", "C2")
    ]


def test_of_two_equal_games_in_a_round_only_one_is_the_best():
    output = league({"Ana": [[10, 10], 5]}, [["Several games in a round", "best"]])
    assert output.by_player("Total") == {"Ana": 15}


def test_one_result_can_be_averaged():
    assert league({"Ana": [30], "Bo": [30, 10]}, [["Divide by games plus", 0]]).by_player("Total") == {
        "Ana": 30,
        "Bo": 20,
    }
    assert league({"Ana": [30, 10]}, [["Best results", 1], ["Rest average weight", 1]]).by_player(
        "Total"
    ) == {"Ana": 40}


def test_a_gap_in_the_result_weights_is_pointed_out():
    output = league({"Ana": [30, 20, 10]}, [["Result weights", 1, None, 0.5]])
    assert (output.found(), output.by_player("Total")) == ([("value-missing", "C2")], {"Ana": 40})
