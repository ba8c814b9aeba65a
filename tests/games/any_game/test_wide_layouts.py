"""The layouts and headers of other games' logs, alone and beside the user's own tables."""

import pytest

from scorebook.cli.starter import templates
from tests.events import changed, csv_text, ranked, refusal, saved, score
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


def across(header=("Date",), labels=lambda g: [DATES[g]]):
    return [[*header, *PEOPLE], *([*labels(g), *SCORES[g]] for g in range(3))]


def pairs(words=("Player {}", "Score {}"), cells=lambda g, s: (PEOPLE[s], SCORES[g][s]), label="Game"):
    header = [label, *(word.format(n) for n in range(1, 5) for word in words)]
    return [header, *([g + 1, *(cell for s in range(4) for cell in cells(g, (s + g) % 4))] for g in range(3))]


def pad(g, corner="Game {}", total="Total", more=()):
    return [
        [corner and corner.format(g + 1), *PEOPLE],
        ["Birds", *(score - 12 for score in SCORES[g])],
        ["Eggs", 8, 9, 7, 5],
        ["Bonus cards", 4, 3, 5, 7],
        [total, *SCORES[g]],
        *more,
    ]


def pads(gap=([],), **options):
    return [row for g in range(3) for row in (*pad(g, **options), *gap)]


LAYOUTS = {
    "across, by date": across(),
    "across, by game": across(["Game"], lambda g: [g + 1]),
    "across, by round": across(["Round"], lambda g: [g + 1]),
    "across, all on one night": across(labels=lambda g: [DATES[0]]),
    "across, with titles": across(["Date", "Game"], lambda g: [DATES[g // 2], "Azul"]),
    "across, no corner": across([None], lambda g: [f"Game {g + 1}"]),
    "across, no labels": across([], lambda g: []),
    "across, with a title, gaps and sums": [
        ["Our club"],
        [],
        *across()[:2],
        [],
        *across()[2:],
        ["Total", *SUMS],
        ["Wins", 2, 1, 1, 0],
    ],
    "across, with a sum that has no label": [*across(), [None, *SUMS]],
    "across, with notes": [
        [*row, note] for row, note in zip(across(), ["Notes", "close", None, "late start"], strict=True)
    ],
    "across, a sheet for each month": {"March": across()[:3], "April": [across()[0], across()[3]]},
    "pairs": pairs(),
    "pairs, as P1 and P1 VP": pairs(("P{}", "P{} VP")),
    "pairs, with Player 1 score": pairs(("Player {}", "Player {} score"), label="Round"),
    "pairs, with plain Score": pairs(("Player {}", "Score")),
    "pairs, unnumbered": pairs(("Player", "Points")),
    "pairs, names first": [[row[0], *row[1::2], *row[2::2]] for row in pairs()],
    "pairs, with empty seats": [
        [*row, *more] for row, more in zip(pairs(), [("Player 5", "Score 5"), (), (None, 0), ()], strict=True)
    ],
    "pads": pads(),
    "pads, with no gaps": pads(gap=()),
    "pads, with no corner": pads(corner=None),
    "pads, titled": pads(corner="Wingspan", total="Final score"),
    "pads, under captions": [
        row for g in range(3) for row in ([f"Round 1 Table {g + 1}"], *pad(g, "Name"), [])
    ],
    "pads, side by side": [[*a, None, *b, None, *c] for a, b, c in zip(*map(pad, range(3)), strict=True)],
    "pads, a sheet each": {f"Game {g + 1}": pad(g, None) for g in range(3)},
    "VP and Pod": log(
        Game=None, Score=None, Round=lambda g, s: g + 1, Pod=lambda g, s: 1, VP=lambda g, s: SCORES[g][s]
    ),
    "Victory points": log(Score=None, Victory_points=lambda g, s: SCORES[g][s]),
    "VP of the user's own": log(VP=lambda g, s: 1, Pod=lambda g, s: "A"),
    "titles by date": log(Game=lambda g, s: "Azul", Date=lambda g, s: DATES[g]),
    "titles, dated once": log(
        Game=lambda g, s: None if s else "Azul", Date=lambda g, s: None if s else DATES[g]
    ),
    "titles, played again that night": log(Game=lambda g, s: "Azul", Date=lambda g, s: DATES[g // 2]),
    "titles by round": log(Game=lambda g, s: "Azul", Round=lambda g, s: g + 1),
    "titles beside tables": log(Game=lambda g, s: "Azul", Table=lambda g, s: g + 1),
    "numbered anew each night": log(Game=lambda g, s: 1 + g % 2, Date=lambda g, s: DATES[g // 2]),
    "past midnight": log(Date=lambda g, s: DATES[s // 2]),
}
SEVERAL = ["Several games in a round", "separate"]


@pytest.mark.parametrize("name", LAYOUTS)
def test_each_gives_the_same_three_games(name):
    output = league(LAYOUTS[name], SEVERAL, paid=True)
    assert (clean(output), each(output, "Recorded"), len(output["Boards"])) == (BY_SCORE, SUMS, 3)


@pytest.mark.parametrize("name", ["across, by date", "pairs", "pads", "titles by date"])
@pytest.mark.parametrize("separator", ",;")
def test_as_a_text_file(name, separator):
    output = score(csv_text(LAYOUTS[name], separator), "log.csv", official="recorded")
    assert (output.found(), each(output)) == ([], SUMS)


OWN = {
    "standings": [["Player", "Points"], *zip(PEOPLE, SUMS, strict=True)],
    "ranked standings": [
        ["Rank", "Player", "Final score"],
        *zip((3, 1, 2, 4), PEOPLE, (7, 9, 8, 2), strict=True),
    ],
    "fees": [["Date", *PEOPLE], *([day, 5, 5, 5, 5] for day in DATES)],
    "budget": [["Item", "Planned", "Actual"], ["Hall", 50, 45], ["Tea", 40, 52], ["Total", 90, 97]],
    "takings": [["Date", "Snacks", "Drinks"], *([day, 40 + n, 55 - n] for n, day in enumerate(DATES))],
    "plan by table": [
        ["Round", "Table", *(f"Player {n}" for n in range(1, 5))],
        *([r, 1, *p] for r, p in enumerate(PLACES, 2)),
    ],
    "plan by seat": [
        ["Round", "Table", *(f"Seat {n}" for n in range(1, 5))],
        *([r, 1, *p] for r, p in enumerate(PLACES, 2)),
    ],
    "plan by wind": [
        ["Round", "Table", "East", "South", "West", "North"],
        *([r, 1, *p] for r, p in enumerate(PLACES, 2)),
    ],
    "plan by player": [
        ["Player", "Round 1", "Round 2", "Round 3", "Round 4"],
        *([name, 1, 2, 1, 2] for name in PEOPLE),
    ],
    "plan with players across": [["Round", *PEOPLE], *([r, 1, 2, 1 + r % 2, 2 - r % 2] for r in range(1, 6))],
    "plan of numbered players": [
        ["Round", "Table", "Player", "Position"],
        *([r, 1, 11 + s, 1 + s] for r in range(1, 6) for s in range(4)),
    ],
    "plan in blocks": [
        row
        for r in range(1, 6)
        for row in ([f"Round {r}"], ["Table 1", 1, 2, 3, 4], ["Table 2", 5, 6, 7, 8], [])
    ],
    "plan with no headers": [[1, 2, 3, 4], [5, 6, 7, 8], [1, 5, 2, 6], [3, 7, 4, 8]],
}


@pytest.mark.parametrize("own", OWN)
@pytest.mark.parametrize("name", ["across, by date", "pairs", "pads", "VP and Pod", "titles by date"])
def test_the_users_own_tables_change_nothing(name, own):
    for sheets in ({"Mine": OWN[own], "Log": LAYOUTS[name]}, {"Log": LAYOUTS[name], "Mine": OWN[own]}):
        assert clean(league(sheets)) == SUMS


@pytest.mark.parametrize("own", ["fees", "budget", "takings", "plan by wind"])
def test_nor_beside_a_bare_list_of_scores(own):
    assert clean(league({"Mine": OWN[own], "Scores": OWN["standings"]})) == SUMS


def test_nor_beside_places_alone():
    rows = log(Score=None, Place=lambda g, s: PLACES[g][s])
    standings = [["Player", "Points"], *zip(PEOPLE, BY_PLACE, strict=True)]
    assert clean(league({"Table": standings, "Log": rows}, paid=True)) == BY_PLACE


def test_a_copy_with_the_players_across_is_no_further_game():
    assert clean(league({"Pivot": across(["Game"], lambda g: [g + 1]), "Log": log()})) == SUMS


def test_a_further_game_may_be_in_another_layout():
    assert clean(league({"Log": log()[:9], "Pad": pad(2)}, SEVERAL)) == SUMS
    later = log(Game=None, Round=lambda g, s: g + 1, Board=lambda g, s: 1)
    assert clean(league({"Log": pairs(label="Round")[:3], "Pasted": [later[0], *later[9:]]})) == SUMS


@pytest.mark.parametrize(
    "rows",
    [
        pairs(("Player {}", "Score {}", "Place {}"), lambda g, s: (PEOPLE[s], SCORES[g][s], PLACES[g][s])),
        pairs(("Player {}", "Place {}"), lambda g, s: (PEOPLE[s], PLACES[g][s])),
        [row for g in range(3) for row in (*pad(g, more=[["Place", *PLACES[g]]]), [])],
    ],
)
def test_they_have_places_too(rows):
    assert clean(league(rows, paid=True)) == BY_PLACE


def test_and_a_winners_name():
    rows = [[*row, name] for row, name in zip(across(), ["Winner", *PEOPLE[:3]], strict=True)]
    assert clean(league(rows), "Wins") == [1, 1, 1, 0]


def test_and_byes():
    rows = [
        ["Round", "Player 1", "Score 1", "Player 2", "Score 2"],
        [1, "Ana", 3, "Bo", 1],
        [1, "Cy", None, "BYE"],
    ]
    output = league(rows, ["Sit-out points", 2])
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 3, "Cy": 2, "Bo": 1})
    rows = changed(across(["Round"], lambda g: [g + 1]), E4="bye", D3="DNP")
    assert clean(league(rows, ["Sit-out points", 2])) == [*SUMS[:2], 47 + 55, 30 + 40 + 2]


@pytest.mark.parametrize(("rows", "cell"), [(across(), "C3"), (pairs(), "C3"), (pads(), "C5")])
def test_a_slip_is_reported_at_its_cell(rows, cell):
    assert league(changed(rows, **{cell: "4O"})).found() == [("bad-number", cell)]


def test_a_total_that_its_parts_dont_give_is_a_warning_and_an_empty_pad_is_in_progress():
    assert league(changed(pads(), B5=53)).found() == [("score-mismatch", "B5")]
    output = league([*pads(), ["Game 4", *PEOPLE], ["Birds"], ["Eggs"], ["Total", 0, 0, 0, 0]])
    assert (each(output, "Games"), [code for code, _ in output.found("error", "note")]) == (
        [3] * 4,
        ["in-progress"],
    )


def test_names_under_an_unknown_header_are_not_taken_for_a_row_per_game():
    rows = [["Game", "Member", "Birds", "Eggs"], *([1, name, 40 + n, n] for n, name in enumerate(PEOPLE))]
    assert refusal(sheets_of(rows)).severity == "error"


def progress(rows):
    book = templates.progress()
    del book["Results"]
    page = book.create_sheet("Results", 0)
    for row in rows:
        page.append(row)
    return score(saved(book))


def test_progress_has_a_score_pad_with_its_tracks_down_and_a_winner():
    """The published example's levels. With card points, the first two are level on 27."""
    lines = {
        "Population": (8, 5, 8, 4),
        "Prestige": (7, 7, 5, 7),
        "Army": (9, 5, 7, 7),
        "Board points": (0,) * 4,
    }
    rows = [
        ["Game 1", *PEOPLE],
        *([name, *levels] for name, levels in lines.items()),
        ["Card points", 0, 16, 0, 0],
    ]
    assert (clean(progress(rows)), each(progress(rows), "Wins")) == ([27, 27, 15, 13], [0.5, 0.5, 0, 0])
    assert clean(progress([*rows, ["Total", 27, 27, 15, 13], ["Winner", None, "x"]]), "Wins") == [0, 1, 0, 0]


def test_a_league_of_400_games_has_standings_that_can_be_read():
    rows = [
        ["Game", "Player", "Score"],
        *([g, name, (g * (s + 2)) % 17] for g in range(400) for s, name in enumerate(PEOPLE)),
    ]
    (first, *_) = ranked(sheets_of(rows, ["Divide by games plus", 0]))["Standings"]
    assert list(first) == ["Rank", "Player", "Total", "Games", "Wins", "Working", "Recorded"]
    assert " from 400 results) / 400 = " in first["Working"]


TWO = [["Ana", 50, "Bo", 60], ["Cy", 35, "Di", 30]]
AS_LEAGUES_TYPE_THEM = {
    "a pad with a line of factions": [
        ["Game 1", "Ana", "Bo"],
        ["Corporation", "Helion", "Ecoline"],
        ["TR", 40, 35],
        ["Cards", 10, 25],
        ["Total", 50, 60],
        [],
        ["Game 2", "Cy", "Di"],
        ["TR", 35, 30],
        ["Wonder", "Giza", "Rhodes"],
        ["Total", 35, 30],
    ],
    "games numbered under any word, and a sum": [
        ["Rubber", "Ana", "Bo", "Cy", "Di", "Together"],
        [1, 50, 60, None, None, 110],
        [2, None, None, 35, 30, 65],
    ],
    "hands of cards": [
        ["Hand", "Ana", "Bo"],
        [1, 45, 10],
        [2, 5, 50],
        ["Total", 50, 60],
        [],
        ["Hand", "Cy", "Di"],
        [1, 30, 2],
        [2, 5, 28],
        ["Total", 35, 30],
    ],
    "opponents": [["Round", "Player", "Score", "Opponent", "Opponent score"], *([1, *row] for row in TWO)],
    "opponents, from both sides": [
        ["Round", "Player", "Score", "Opponent", "Opponent score"],
        *([1, *side] for row in TWO for side in (row, row[2:] + row[:2])),
    ],
    "winds": [["Game", "East", "Score", "South", "Score"], [1, *TWO[0]], [2, *TWO[1]]],
    "winner and loser": [
        ["Game", "Winner", "Score", "Loser", "Score"],
        [1, "Bo", 60, "Ana", 50],
        [2, *TWO[1]],
    ],
}


@pytest.mark.parametrize("name", AS_LEAGUES_TYPE_THEM)
def test_two_games_as_leagues_type_them(name):
    output = league(AS_LEAGUES_TYPE_THEM[name])
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 50, "Bo": 60, "Cy": 35, "Di": 30})
    assert output.by_player("Wins") == {"Ana": 0, "Bo": 1, "Cy": 1, "Di": 0}


TIED = [["Game", "Player", "Score"], [1, "Ana Reid", 10], [1, "Bo Lind", 10]]


def tied(header, *cells):
    return [[*row, cell] for row, cell in zip(TIED, [header, *cells], strict=True)]


@pytest.mark.parametrize(
    ("rows", "wins"),
    [
        (tied("Winner", "Bo", None), [0, 1]),
        (tied("Winner", None, "x (tiebreak)"), [0, 1]),
        (tied("Place", "2nd (tiebreak)", "1st (tiebreak)"), [0, 1]),
        (tied("Result", "Loss", "Win"), [0, 1]),
        (tied("Winner", "draw", None), [0.5, 0.5]),
        (
            [["Game 1", "Ana Reid", "Bo Lind"], ["Birds", 10, 10], ["Total", 10, 10], ["Winner: Bo Lind"]],
            [0, 1],
        ),
        ([["Round", "Player", "Opponent", "Winner"], [1, "Ana Reid", "Bo Lind", "Bo Lind"]], [0, 1]),
        ([["Round", "Player", "Opponent", "Winner"], [1, "Ana Reid", "Bo Lind", "Tie"]], [0.5, 0.5]),
        ([["Date", "Winner", "Loser"], [DATES[0], "Bo Lind", "Ana Reid"]], [0, 1]),
    ],
)
def test_who_won_as_leagues_say_it(rows, wins):
    output = league(rows)
    assert (output.found(), output.by_player("Wins")) == (
        [],
        dict(zip(["Ana Reid", "Bo Lind"], wins, strict=True)),
    )


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (tied("Winner", "Boo", None), "column-passed-over"),
        (log(Score=lambda g, s: PLACES[g][s]), "place-against-score"),
        (
            log(
                Game=lambda g, s: 1,
                Player=lambda g, s: f"P{4 * g + s}",
                Winner=lambda g, s: PLACES[g][s] == 1,
            ),
            "place-against-score",
        ),
        (
            {"Log": across(), "Handicap": [["Week", *PEOPLE], [1, 0, 3, 7, 1], [2, 2, 0, 9, 4]]},
            "sheet-passed-over",
        ),
    ],
)
def test_what_may_be_misread_is_questioned(rows, code):
    assert {found for found, _ in league(rows, paid=True).found()} - {"table-size-odd"} == {code}


def test_a_pad_with_its_labels_elsewhere_is_not_added_up_line_by_line():
    rows = [[*row[1:3], *row[:1], *row[3:]] for row in pads()]
    assert clean(league(rows)) == SUMS


def test_a_space_after_a_header_doesnt_make_it_a_setting():
    assert clean(league(across(["Date "]))) == SUMS


@pytest.mark.parametrize("scores", [("Score 1", "Score 2"), ("Points A", "Points B")])
def test_numbered_scores_are_not_players(scores):
    rows = [["Game", scores[0], "Player 2", scores[1]], [1, 52, "Bo", 47], [2, 30, "Ana", 41]]
    assert "No table of results" in str(refusal(sheets_of(rows)))


@pytest.mark.parametrize(
    ("words", "slip", "cells"),
    [
        (("Player {}", "Score {}"), {"B1": "Plyer 1"}, ["C1"]),
        (("Player {}", "Score {}"), {"H1": "Fourth"}, ["I1"]),
        (("Player", "Score"), {"H1": "Plyer"}, ["I1"]),
    ],
)
def test_a_slip_in_a_seats_header_loses_no_score_in_silence(words, slip, cells):
    output = league(changed(pairs(words), **slip))
    assert (output.found(), output.provisional) == ([("column-missing", cell) for cell in cells], True)


def test_a_score_with_no_seat_can_be_ignored():
    rows = [[*row, 1] for row in pairs()]
    assert clean(league(changed(rows, J1="Score 5"), ["Ignore", "Score 5"])) == SUMS


def test_an_own_table_of_seats_may_have_any_headers():
    rows = changed(pairs(), B1="Plyer 1")
    assert clean(league({"Results": log(), "Notes": rows}, ["Results in", "Results"])) == SUMS


@pytest.mark.parametrize(
    ("rows", "cell"),
    [
        *((changed(across(), **{cell: None}), cell) for cell in ("B1", "C1", "D1", "E1")),
        (changed(pairs(), G1=None), "G1"),
        (changed(pairs(), H1=None, I1=None), "I1"),
        (changed(pads(), E7=None), "E7"),
    ],
)
def test_scores_under_a_blank_header_are_not_lost_in_silence(rows, cell):
    assert ("column-passed-over", cell) in league(rows).found()


@pytest.mark.parametrize("rows", [across(), pairs()])
@pytest.mark.parametrize("beside", [lambda g: [sum(SCORES[g])], lambda g: ["close"], lambda g: [None, 90]])
def test_a_sum_or_a_remark_needs_no_header(rows, beside):
    assert clean(league([rows[0], *([*row, *beside(g)] for g, row in enumerate(rows[1:]))])) == SUMS
