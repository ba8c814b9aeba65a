"""What is not proved to count, or proved harmless, is asked; and a line on Settings answers it."""

import datetime as dt

import pytest

from tests.events import HEADER, POWERS, assert_is_the_event, changed, event, ranked, refusal, score, xlsx
from tests.layouts import A, B, C, D
from tests.read.test_additions import printed_lines

RECORDED = ["Official system", "Recorded"]
MAY = [dt.date(2027, 5, day) for day in (1, 8, 15)]


def recorded(sheets, *lines, points=None):
    sheets = sheets if isinstance(sheets, dict) else {"Results": sheets}
    paid = {"Place points": [["Players", "1st", "2nd", "3rd"], [None, *points]]} if points else {}
    return ranked(sheets | paid | {"Settings": [RECORDED, *lines]})


def final_totals(scored):
    assert (scored.found(), scored.provisional) == ([], False)
    return scored.by_player("Total")


def won_by(winner):
    return [
        ["Table", "Player", "Winner"],
        *([1, name, "x" if name == winner else None] for name in ("Ana", "Bo")),
    ]


def points(ana, bo):
    return [["Player", "Score"], ["Ana", ana], ["Bo", bo]]


ROUNDS = {"Round 1": points(5, 1), "Round 2": points(3, 4)}
QUIZ = [["Table", "Player", "Score"], [1, "Ana", 5], [1, "Bo", 9]]
ASKED = {
    "What if": (ROUNDS | {"What if": points(0, 9)}, {"Ana": 8, "Bo": 14}, {"Ana": 8, "Bo": 5}),
    "Round 2 (2)": (ROUNDS | {"Round 2 (2)": points(0, 9)}, None, {"Ana": 8, "Bo": 5}),
    "Other": ({"Results": points(5, 1), "Other": points(0, 9)}, {"Ana": 5, "Bo": 10}, {"Ana": 5, "Bo": 1}),
    "Quiz": ({"Round 1": won_by("Ana"), "Round 2": won_by("Ana"), "Quiz": QUIZ}, None, {"Ana": 2, "Bo": 0}),
    "Min": (
        [["Date", "Ana", "Min", "Bo"], [MAY[0], 5, 7, 6]],
        {"Ana": 5, "Min": 7, "Bo": 6},
        {"Ana": 5, "Bo": 6},
    ),
    "Turns": (
        [["Date", "Ana", "Bo", "Eras"], [MAY[0], 90, 80, 3], [MAY[1], 70, 95, 4]],
        {"Ana": 160, "Bo": 175, "Eras": 7},
        {"Ana": 160, "Bo": 175},
    ),
}


@pytest.mark.parametrize("name", ASKED)
def test_either_printed_line_answers_the_question(name):
    sheets, if_confirmed, if_ignored = ASKED[name]
    asked = recorded(sheets)
    (question,) = (problem for problem in asked.event.problems if problem.severity == "error")
    confirm, ignore = printed_lines(question)
    assert (asked.provisional, confirm[0], final_totals(recorded(sheets, ignore))) == (
        True,
        "Confirm",
        if_ignored,
    )
    if if_confirmed:
        assert final_totals(recorded(sheets, confirm)) == if_confirmed


@pytest.mark.parametrize(
    "name",
    [
        "Week 3",
        "Round 3 - Sat am",
        "Evening",
        "Sheet3",
        "Saturday",
        "March",
        "2027-05-01",
        "Final",
        "Top board",
    ],
)
def test_a_sheet_that_is_named_for_a_round_counts(name):
    assert final_totals(recorded(ROUNDS | {name: points(0, 9)})) == {"Ana": 8, "Bo": 14}


def test_a_year_is_a_label_only_if_every_sheet_is_named_for_one():
    assert final_totals(recorded({"2026": points(5, 1), "2027": points(3, 4)})) == {"Ana": 8, "Bo": 5}
    assert recorded({"Results": points(5, 1), "2026": points(3, 4)}).provisional


def test_the_same_winner_again_is_another_game_but_a_backup_is_not():
    sheets = {"Backup": won_by("Ana"), "Round 1": won_by("Ana"), "Round 2": won_by("Ana")}
    assert final_totals(recorded(sheets)) == {"Ana": 2, "Bo": 0}


def test_a_player_on_the_players_sheet_is_not_asked_about():
    sheets = {"Results": ASKED["Min"][0], "Players": [["Player"], ["Ana"], ["Min"], ["Bo"]]}
    assert final_totals(recorded(sheets))["Min"] == 7


def hide(book):
    book["First"].sheet_state = "hidden"


@pytest.mark.parametrize(("setting", "seats"), [("Confirm", 28), ("Ignore", 14)])
def test_a_hidden_round_is_asked_about(setting, seats):
    sheets = {"First": [HEADER, *A, *B], "Second": [HEADER, *C, *D]}
    asked = score(xlsx(sheets, hide))
    assert (asked.provisional, f'"{setting} | First"' in asked.message("sheet-passed-over")) == (True, True)
    answered = score(xlsx(sheets | {"Settings": [[setting, "First"]]}, hide))
    assert (answered.found(), len(answered["Scores"])) == ([], seats)


@pytest.mark.parametrize(("entry", "boards"), [("Round 2", 2), ("Round 2 Board 1", 3), ("R1 B2", 3)])
def test_a_round_or_a_game_can_be_ignored(entry, boards):
    assert len(ranked({"Results": event(), "Settings": [["Ignore", entry]]})["Boards"]) == boards


def test_so_can_one_that_is_named_in_words():
    rows = [["Round", "Player", "Score"], [1, "Ana", 500], ["Friendly", "Ana", 700], [None, "Bo", 100]]
    assert recorded(rows, ["Ignore", "Friendly"]).by_player("Total") == {"Ana": 500}


def test_ignoring_a_sheet_leaves_the_round_of_that_name():
    assert_is_the_event(
        ranked({"Results": event(), "Round 2": points(1, 2), "Settings": [["Ignore", "Round 2"]]})
    )


@pytest.mark.parametrize("setting", ["Ignore", "Confirm"])
def test_a_game_that_is_not_there_is_pointed_out(setting):
    assert ranked({"Results": event(), "Settings": [[setting, "Round 9"]]}).found() == [
        ("setting-unused", "B1")
    ]


def test_a_round_can_be_confirmed():
    trial = [["Round", "Player", "Score"], [3, "Ana", 1], [3, "Bo", 2]]
    assert recorded(ROUNDS | {"Test": trial}).provisional
    assert final_totals(recorded(ROUNDS | {"Test": trial}, ["Confirm", "Round 3"])) == {"Ana": 9, "Bo": 7}


def test_a_folders_entry_may_start_with_its_files_name():
    folder = {"Settings": [["Ignore", "june.xlsx Round 2"]]}
    assert [len(score(event(), name, folder)["Boards"]) for name in ("june.xlsx", "july.xlsx")] == [2, 4]


def test_read_as_takes_a_players_name_and_a_sheets():
    sheets = {
        "Round 1": points(5, 1),
        "Late": [["Player", "Score"], ["A. Marsh", 3], ["Bo", 4]],
        "Entrants": [["Player", "Adjustment"], ["A. Marsh", 10]],
    }
    scored = recorded(sheets, ["Read as", "A. Marsh = Ana", "Late = Round 2", "Entrants = Players"])
    assert "Late = Round 2" in next(row["Detail"] for row in scored["Checks"] if row["Check"] == "Read as")
    assert (final_totals(scored), scored.by_player("Round 2")) == ({"Ana": 18, "Bo": 5}, {"Ana": 3, "Bo": 4})


def test_a_name_that_is_like_another_can_be_confirmed():
    rows = [["Round", "Player", "Score"], [1, "Carla Diaz", 5], [2, "Carlo Diaz", 3]]
    assert [code for code, _ in recorded(rows).found()] == ["names-similar"]
    assert final_totals(recorded(rows, ["Confirm", "Carlo Diaz"])) == {"Carla Diaz": 5, "Carlo Diaz": 3}


ACROSS = [["Date", "Ana", "Bo"], [MAY[0], 5, 7], [MAY[1], 9, 1]]
LOG = [
    ["Round", "Table", "Player", "Score"],
    [1, 1, "Ana", 5],
    [1, 1, "Bo", 7],
    [2, 1, "Ana", 9],
    [2, 1, "Bo", 1],
]
ORDINARY = {
    "a sum with no label": [*ACROSS, [None, 14, 8]],
    "a sum with a slip": [*ACROSS, ["Totl", 14, 8]],
    "a best score": [*LOG, [], [None, None, "Max", 9]],
    "a mean": [*LOG, [None, None, None, 5.5]],
    "players down": [["Player", "Week 1", "Week 2", "Total"], ["Ana", 5, 9, 14], ["Bo", 7, 1, 8]],
    "both scores in a cell": [
        ["Round", "Home", "Away", "Score"],
        [1, "Ana", "Bo", "5-7"],
        [2, "Bo", "Ana", "1:9"],
    ],
    "halves": [
        ["Round", "White", "Black", "Result"],
        [1, "Ana", "Bo", "13½-7½"],
        [2, "Bo", "Ana", "1/2-1/2"],
    ],
    "sums": changed(LOG, D2="2+3", D3="10-3"),
    "money": changed(LOG, D2="$25.50", D3="18 €", D4="-$11.50", D5="($10)"),
}


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_sheet_is_read(name):
    assert final_totals(recorded(ORDINARY[name])) == {"Ana": 14, "Bo": 8}


def test_a_last_score_that_is_the_sum_of_the_others_by_chance_counts():
    rows = [["Game", "Player", "Score"], [1, "Ana", 10], [None, "Bo", 20], [None, "Cy", 30]]
    assert final_totals(recorded(rows)) == {"Ana": 10, "Bo": 20, "Cy": 30}


def test_a_column_of_pairs_of_scores_is_not_subtracted():
    assert {code for code, _ in recorded(changed(LOG, D2="3-1", D3="1-3", D4="2-0", D5="0-2")).found()} == {
        "bad-number"
    }


def test_a_game_with_no_scores_does_not_end_the_log():
    rows = [
        ["Date", "Winner", "Ana", "Bo"],
        [MAY[0], "Ana", 9, 7],
        [MAY[1], "Ana, Bo", "x", "x"],
        [MAY[2], "Bo", 1, 5],
    ]
    assert final_totals(recorded(rows, points=[2, 0])) == {"Ana": 3, "Bo": 3}


@pytest.mark.parametrize(
    "rows",
    [
        [["Game", "Player", "Result"], [1, "Ana", "Loss"], [1, "Bo", "Win"]],
        [["Game", "Players", "Winner"], [1, "Ana, Bo", "Bo"]],
    ],
)
def test_a_log_of_wins(rows):
    assert final_totals(recorded(rows)) == {"Ana": 0, "Bo": 1}


@pytest.mark.parametrize(
    ("games", "winners", "totals"),
    [
        ([1, 2, 3], ["Bo", "draw", "draw"], {"Ana": 0.5, "Bo": 1.5, "Cy": 1}),
        (["Go"] * 3, ["Bo", "draw", "draw"], {"Ana": 0.5, "Bo": 1.5, "Cy": 1}),
        ([1, 2, 3], ["draw"] * 3, {"Ana": 1, "Bo": 1, "Cy": 1}),
        ([1, 2, 3], ["Bo", None, None], {"Ana": 0, "Bo": 1, "Cy": None}),
    ],
)
def test_names_in_one_cell_with_few_winners(games, winners, totals):
    lines = zip(games, ["Ana, Bo", "Ana, Cy", "Bo, Cy"], winners, strict=True)
    assert recorded([["Game", "Players", "Winner"], *map(list, lines)]).by_player("Total") == totals


@pytest.mark.parametrize("labels", [(1, 1), (1, None)])
@pytest.mark.parametrize(
    ("winners", "totals"), [(("draw", "draw"), [0.5, 0.5]), ((None, "Lind, Bo"), [0, 1])]
)
def test_a_surname_first_is_one_name_whoever_won(labels, winners, totals):
    names = ["Reid, Ana", "Lind, Bo"]
    rows = [["Game", "Player", "Winner"], *map(list, zip(labels, names, winners, strict=True))]
    assert final_totals(recorded(rows)) == dict(zip(names, totals, strict=True))


def test_a_surname_first_is_one_name():
    rows = [["Game", "Player", "Winner"], [1, "Reid, Ana", "x"], [1, "Lind, Bo", None]]
    assert final_totals(recorded(rows)) == {"Reid, Ana": 1, "Lind, Bo": 0}


def test_a_date_is_a_table_if_its_places_are_paid():
    rows = [["Date", "Player", "Score"], *([MAY[row[0]], *row[2:]] for row in LOG[1:])]
    assert final_totals(recorded(rows, points=[3, 1])) == {"Ana": 4, "Bo": 4}


def test_a_tie_may_have_the_mean_of_its_places():
    rows = [["Game", "Player", "Place"], [1, "Ana", 1], [1, "Bo", 2.5], [1, "Cy", 2.5]]
    assert final_totals(recorded(rows, points=[6, 3, 1])) == {"Ana": 6, "Bo": 2, "Cy": 2}


def test_one_odd_place_costs_only_its_own_table():
    rows = [
        ["Table", "Player", "Score", "Rank"],
        [1, "Ana", 5, 2],
        [1, "Bo", 5, 1],
        [2, "Cy", 4, 1],
        [2, "Di", 3, 22],
    ]
    scored = recorded(rows, points=[3, 1])
    assert (scored.by_player("Total")["Bo"], scored.found()) == (3, [("place-unclear", "D5")])
    assert '"22" under Rank' in scored.message("place-unclear")


def test_a_row_that_has_slipped_sideways_is_asked_about():
    scored = recorded([*LOG, [3, 1, "Ana", 2], [3, "Bo", 4]])
    assert scored.found() == [("row-passed-over", "B7")]


def test_yearly_counts_may_have_the_newest_first():
    years = [
        [1905 - n, *counts] for n, counts in enumerate([(12, 1, 3, 5, 8, 1, 4), *[(5, 5, 5, 5, 5, 5, 4)] * 4])
    ]
    scored = ranked([[None, *POWERS], [None, *"ABCDEFG"], *years])
    assert (scored.found(), scored.column("Scores", "Centres")) == ([], [12, 1, 3, 5, 8, 1, 4])


def test_a_suggested_line_goes_by_what_the_column_holds():
    rows = [[1, row[2], row[3], "Drawn" if row[4] else "Defeated", row[4]] for row in A]
    rows = [["gameID", "Country", "username", "status", "supplyCenterNo"], *rows]
    (line,) = printed_lines(refusal(rows))
    assert line == ["Read as", "supplyCenterNo = Centres", "username = Player"]
    assert final_totals(ranked({"Results": rows, "Settings": [line]})).keys() == {row[3] for row in A}


def test_another_games_log_is_told_the_one_line_that_scores_it():
    assert '"Official system | Recorded"' in refusal(changed(LOG, D1="VP")).message


def test_the_sheets_that_numbers_exports_are_ours():
    sheets = {
        "Results - Table 1": LOG,
        "Settings - Table 1": [RECORDED],
        "Sheet 1 - Players": [["Player", "Adjustment"], ["Bo", 2]],
    }
    assert final_totals(score(sheets)) == {"Ana": 14, "Bo": 10}


PAD = [["Game 1", "Ana", "Bo"], ["Board points", 4, 6], ["Cards", 20, 22], ["Total", 24, 28]]


def test_a_progress_pad_has_a_line_for_cards():
    assert ranked(PAD).by_player("Total") == {"Ana": 24, "Bo": 28}


def test_a_progress_pad_in_points_can_be_taken_as_typed():
    assert final_totals(recorded([PAD[0], ["Population", 8, 3], ["Army", 1, 5], ["Total", 9, 8]])) == {
        "Ana": 9,
        "Bo": 8,
    }


def test_a_typed_total_of_progress_is_checked():
    rows = [
        ["Game", "Player", "Board points", "Card points", "Total"],
        [1, "Ana", 4, 20, 99],
        [1, "Bo", 6, 22, 28],
    ]
    scored = ranked(rows)
    assert (scored.by_player("Total")["Ana"], scored.found()[1:]) == (24, [("score-mismatch", "E2")])


def test_a_line_that_is_labelled_unlike_the_games_is_a_footer_or_is_asked_about():
    assert final_totals(recorded([*ACROSS, ["Season", 14, 8]])) == {"Ana": 14, "Bo": 8}
    rows = [*ACROSS, ["Carried over", 200, 300]]
    confirm, ignore = printed_lines(recorded(rows).event.problems[0])
    assert [final_totals(recorded(rows, line))["Bo"] for line in (confirm, ignore)] == [308, 8]


def test_with_the_rounds_across_a_slip_in_one_is_asked_about():
    assert recorded(
        [["Player", "Round 1", "Round 2", "Rond 3"], ["Ana", 5, 9, 2], ["Bo", 7, 1, 4]]
    ).found() == [("column-unclear", "D1")]


def test_standings_may_touch_the_results():
    standings = [["Name", "Points"], ["Ana", 14], ["Bo", 8], [], []]
    assert final_totals(recorded([[*row, *own] for row, own in zip(LOG, standings, strict=True)])) == {
        "Ana": 14,
        "Bo": 8,
    }


def test_a_total_that_is_not_the_sum_of_its_rounds_is_asked_about():
    """The club drops each player's worst week: Ana has 9 + 8 and Bo 7 + 7, but their sums are 18 and 21."""
    rows = [["Player", "Week 1", "Week 2", "Week 3", "Total"], ["Ana", 1, 9, 8, 17], ["Bo", 7, 7, 7, 14]]

    def with_line(*line):
        return ranked({"League": rows, "Settings": [["Official system", "Recorded"], list(line)]})

    (asked,) = with_line().event.problems
    assert (asked.code, asked.cell, asked.lines) == ("score-mismatch", "E2", ("Ignore | Total",))
    for line, totals in (
        (("Ignore", "Total"), {"Bo": 21, "Ana": 18}),
        (("Best results", 2), {"Ana": 17, "Bo": 14}),
    ):
        output = with_line(*line)
        assert (output.by_player("Total"), output.found(), output.provisional) == (totals, [], False)
