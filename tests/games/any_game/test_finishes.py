"""Place, Winner, Best score, byes and factions."""

import pytest

from scorebook.core.wording import ordinal
from tests.events import changed, score
from tests.games.any_game.tables import (
    BY_PLACE,
    BY_SCORE,
    DATES,
    PEOPLE,
    PLACES,
    SCORES,
    SUMS,
    clean,
    each,
    league,
    log,
    sheets_of,
)


def place(g, s):
    return PLACES[g][s]


def winner(mark, otherwise=None):
    return lambda g, s: mark if PLACES[g][s] == 1 else otherwise


@pytest.mark.parametrize(
    "column",
    [
        {"Place": place},
        {"RANK": lambda g, s: ordinal(PLACES[g][s])},
        {"Position": lambda g, s: f"{PLACES[g][s]}."},
        {"Place": lambda g, s: PLACES[g][s] if SCORES[g].count(SCORES[g][s]) > 1 else None},
        {"Place": place, "Winner": winner("x")},
        {"Rank": lambda g, s: 10 + 7 * s, "Place": place},
    ],
)
def test_a_place_splits_equal_scores(column):
    output = league(log(**column), paid=True)
    assert (clean(output), each(output, "Wins")) == (BY_PLACE, [1, 1, 1, 0])
    assert output.column("Scores", "Finish").count("Top") == 3


@pytest.mark.parametrize(
    "column",
    [
        winner("x"),
        winner(True, False),
        winner(1, 0),
        winner("✓"),
        winner("W", "L"),
        lambda g, s: PEOPLE[PLACES[g].index(1)],
    ],
)
def test_a_winner_comes_first_and_the_rest_go_by_score(column):
    assert clean(league(log(Winner=column), paid=True)) == [10 + 1 + 6, 4.5 + 10 + 1, 4.5 + 6 + 10, 7]


def test_with_neither_a_win_is_shared():
    output = league(log(), paid=True)
    assert (clean(output), each(output, "Wins")) == (BY_SCORE, [1.5, 1, 0.5, 0])


@pytest.mark.parametrize("tie", [(1, 2, 2, 4), (1, 2, 2, 3), (1, "=2", "=2", 4), (1, 3, 3, 4)])
def test_a_tie_is_typed_in_any_of_the_usual_ways(tie):
    assert clean(league(log(Place=lambda g, s: (tie, *PLACES[1:])[g][s]), paid=True))[1:3] == [15.5, 20.5]


def test_a_worse_place_with_a_better_score_is_a_warning():
    output = league(changed(log(Place=place), D2=4, D5=1), paid=True)
    assert (output.found(), each(output)[3]) == ([("place-against-score", "D2")], 10 + 3 + 3)


def test_places_that_all_go_against_the_scores_suggest_best_score():
    rows = log(Place=lambda g, s: 5 - PLACES[g][s])
    assert "Best score | lowest" in league(rows, paid=True).message("place-against-score")
    assert league(rows, ["Best score", "lowest"], paid=True).found() == []


@pytest.mark.parametrize("slip", [7, "top", 0])
def test_a_place_that_doesnt_fit_leaves_its_table_unpaid(slip):
    rows = changed(log(Place=place), D5=slip)
    output = league(rows, paid=True)
    assert ([code for code, _ in output.found("error")], each(output)[0]) == (["place-unclear"], 1 + 6)
    assert (league(rows).found("error"), each(league(rows))) == ([], SUMS)


def test_a_winner_who_isnt_placed_first_is_an_error():
    output = league(changed(log(Place=place, Winner=winner("x")), E2=None, E3="x"), paid=True)
    assert output.found() == [("place-unclear", "D3")]


@pytest.mark.parametrize(
    "column",
    [
        {"Rank": lambda g, s: (3, 1, 2, 4)[s]},
        {"Rank": lambda g, s: (12, 3, 40, 1)[s]},
        {"Place": lambda g, s: "Library"},
        {"Winner": lambda g, s: "x" if s == 1 else None},
    ],
)
def test_a_column_of_that_name_that_holds_something_else_stays_the_users_own(column):
    assert clean(league(log(**column), paid=True)) == BY_SCORE


def test_a_position_that_is_the_order_of_sitting_is_questioned():
    output = league(log(Position=lambda g, s: 1 + (s + 2 + 2 * g + g // 2) % 4), paid=True)
    assert ([code for code, _ in output.found()], each(output)) == (["column-passed-over"], BY_SCORE)


def test_places_alone_need_place_points_and_the_message_has_a_sheet_that_works():
    rows = log(Score=None, Place=place)
    assert clean(league(rows, paid=True)) == BY_PLACE
    output = league(rows)
    assert (output.found(), output.provisional) == ([("place-points-missing", "C2")], True)
    lines = [text.split(" | ") for text in output.message("place-points-missing").split('"')[1::2]]
    assert clean(league(rows, Place_points=lines)) == [4 + 1 + 3, 2 + 4 + 1, 3 + 3 + 4, 1 + 2 + 2]


def test_with_places_alone_a_missing_one_is_an_error_and_a_game_with_none_is_in_progress():
    rows = log(Score=None, Place=place)
    assert league(changed(rows, C3=None), paid=True).found() == [("place-unclear", "C3")]
    output = league(changed(rows, C2=None, C3=None, C4=None, C5=None), paid=True)
    assert (output.found("error", "note"), output.provisional) == ([("in-progress", "B2")], True)


def test_winners_alone_count_wins():
    rows = log(Score=None, Winner=winner("x"))
    assert clean(league(rows)) == [1, 1, 1, 0]
    assert clean(league(rows, paid=True)) == pytest.approx([10 + 20 / 3] * 3 + [10])


@pytest.mark.parametrize("label", [{"Round": lambda g, s: g + 1}, {"Date": lambda g, s: DATES[g]}])
def test_a_round_or_a_date_is_one_table_if_its_places_show_that(label):
    assert clean(league(log(Game=None, Place=place, **label), paid=True)) == BY_PLACE


def test_the_lowest_score_wins_everywhere():
    lowest = ["Best score", "lowest"]
    assert clean(league(log(), lowest), "Rank") == [2, 4, 3, 1]
    assert clean(league(log(), lowest, ["Best results", 1])) == [38, 41, 44, 30]
    paid = league(log(), lowest, paid=True)
    assert (clean(paid), each(paid, "Rank")) == (
        [1 + 10 + 2, 4.5 + 1 + 10, 4.5 + 3 + 2, 10 + 6 + 6],
        [3, 2, 4, 1],
    )
    teams = [["Player", "Team"], *zip(PEOPLE, "XXYY", strict=True)]
    assert league(log(), lowest, ["Team best", 1], Players=teams).column("Teams", "Total") == [119, 145]


@pytest.mark.parametrize(
    ("settings", "ranks", "reason"),
    [
        ([["Tie-breaks", "wins"]], [1, 2], "wins: 2"),
        ([["Tie-breaks", "wins"], ["Best score", "lowest"]], [2, 1], "wins: 1"),
        ([["Tie-breaks", "best game"], ["Best score", "lowest"]], [1, 2], "best game: 1"),
    ],
)
def test_tie_breaks(settings, ranks, reason):
    games = [(5, 4), (5, 4), (1, 3)]
    rows = [
        ["Game", "Player", "Score"],
        *([n, *seat] for n, game in enumerate(games) for seat in zip(["Ana", "Bo"], game, strict=True)),
    ]
    output = league(rows, *settings)
    assert (
        [output.by_player("Rank")[name] for name in ("Ana", "Bo")],
        output.by_player("Tie-break")["Ana"],
    ) == (ranks, reason)


def test_the_score_tie_break_adds_up_the_typed_scores():
    rows = [["Game", "Player", "Score"], [1, "Ana", 9], [1, "Bo", 2], [2, "Ana", 5], [2, "Bo", 6]]
    assert league(rows, ["Tie-breaks", "score"], paid=True).by_player("Tie-break") == {
        "Ana": "score: 14",
        "Bo": "score: 8",
    }


def by_round(*last):
    return [*log(Game=None, Round=lambda g, s: g + 1, Table=lambda g, s: 1)[:-1], *last]


@pytest.mark.parametrize(
    "bye",
    [
        [[PEOPLE[3], 0, 3, "bye"]],
        [[PEOPLE[3].lower(), None, 3, "BYE"]],
        [[PEOPLE[3], "bye", 3, 2]],
        [[PEOPLE[3], None, 3, 2], ["Bye", None, 3, 2]],
    ],
)
def test_a_bye_is_a_sit_out(bye):
    output = league(by_round(*bye), ["Sit-out points", 5], paid=True)
    assert (clean(output), each(output, "Games")) == ([19, 17.5, 18.5, 1 + 3 + 5], [3, 3, 3, 2])
    assert (len(output["Standings"]), len(output["Boards"]), each(output, "Wins")[3]) == (4, 3, 0)


@pytest.mark.parametrize(("mark", "rows"), [("bye", []), ("yes", [[PEOPLE[3], None, 3, "bye"]])])
def test_a_bye_and_the_roll_call(mark, rows):
    roll_call = [
        ["Player", 1, 2, 3],
        *([name, "yes", "yes", "yes"] for name in PEOPLE[:3]),
        [PEOPLE[3], "yes", "yes", mark],
    ]
    assert clean(league(by_round(*rows), ["Sit-out points", 5], paid=True, Roll_call=roll_call))[3] == 9


def test_where_each_game_is_a_round_each_bye_counts_and_one_alone_lists_a_player():
    rows = [*log(), ["bye", PEOPLE[3]], ["bye", PEOPLE[3]], ["bye", "Zoe"]]
    output = league(rows, ["Sit-out points", 5])
    assert (clean(output)[3], output.by_player("Total")["Zoe"]) == (119 + 10, 5)


def test_a_score_on_a_bye_and_a_table_of_one_are_questioned():
    assert league(by_round([PEOPLE[3], 49, 3, "bye"])).found() == [("column-passed-over", "B13")]
    assert league(by_round([PEOPLE[3], 49, 3, 2]), paid=True).found() == [("table-of-one", "A13")]


def test_someone_called_bye_plays():
    assert league([["Game", "Player", "Score"], [1, "Bye", 7], [1, "Ana", 5]]).by_player("Wins") == {
        "Bye": 1,
        "Ana": 0,
    }


@pytest.mark.parametrize("header", ["Power", "Faction", "Country"])
def test_any_faction_gets_its_award(header):
    colours = ["Red", "blue", "Green", "Yellow"]
    rows = log(**{header: lambda g, s: colours[(g + s) % 4].capitalize() if g else colours[s]})
    output = league(rows, paid=True)
    assert clean(output) == BY_SCORE
    awards = {award["Power"]: award["Player"] for award in output["Awards"]}
    assert awards == {"Red": PEOPLE[0], "Blue": PEOPLE[1], "Green": PEOPLE[1], "Yellow": PEOPLE[2]}


@pytest.mark.parametrize(
    "countries", [("France", "Spain", "France", "Poland"), ("France", "Germany", "Italy", "Austria")]
)
def test_a_country_may_be_a_nationality(countries):
    output = league(log(Country=lambda g, s: countries[s], Place=place), paid=True)
    assert (clean(output), output["Awards"]) == (BY_PLACE, [])


def test_nothing_that_can_be_seen_speaks_of_diplomacy():
    roll_call = [["Player", 1, 2, 3, 4], *([name, *["yes"] * 4] for name in PEOPLE)]
    sheets = sheets_of(
        by_round([PEOPLE[3], "x", 3, 1]), ["Tie-breaks", "score"], paid=True, Roll_call=roll_call
    )
    seen = [
        str(cell.value).lower()
        for page in score(sheets).book
        for row in page.iter_rows()
        for cell in row
        if cell.value and not page.column_dimensions[cell.column_letter].hidden
    ]
    assert len(seen) > 300
    assert [
        text for text in seen if any(word in text for word in ("power", "centre", "solo", "eliminat"))
    ] == []
