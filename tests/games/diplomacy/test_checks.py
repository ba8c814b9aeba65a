import datetime as dt

import pytest

from tests.events import DEFAULTS, EXPECTED, HEADER, POWERS, changed, event, ranked, score


def with_results(*results):
    return changed(H1="Result", **{f"H{row}": result for row, result in enumerate(results, 2)})


@pytest.mark.parametrize(
    ("rows", "code", "cell", "words"),
    [
        (changed(E4="9o"), "bad-count", "E4", '"9o"'),
        (changed(E4="1O"), "bad-count", "E4", "Did you mean 10?"),
        (changed(E4=8.5), "bad-count", "E4", "whole number from 0 to 34"),
        (changed(E4=-1), "bad-count", "E4", "0 to 34"),
        (changed(E4=35), "bad-count", "E4", "0 to 34"),
        (changed(E4=True), "bad-count", "E4", "TRUE"),
        (changed(E4=dt.date(2026, 1, 9)), "cell-date", "E4", "date"),
        (changed(F3=dt.date(1905, 3, 19)), "cell-date", "F3", "date"),
        (changed(E5="#REF!"), "cell-error", "E5", "#REF!"),
        (changed(F5="#N/A"), "cell-error", "F5", "#N/A"),
        (
            changed(E5="=3+4"),
            "formula-not-calculated",
            "E5",
            "Open and save the file in a spreadsheet program",
        ),
        (changed(E7=None), "value-missing", "E7", "Russia"),
        (changed(E2=5), "centres-over", "E2", "35"),
        (changed(C3="Austria"), "powers-wrong", "C3", "Austria twice and England missing"),
        (changed(C4="Frnace"), "power-unknown", "C4", "Did you mean France?"),
        (changed(C4=None), "value-missing", "C4", "no power"),
        (changed(D4="ANA  NÚÑEZ"), "player-twice", "D4", "twice"),
        (changed(F2=1906), "eliminated-with-centres", "F2", "1906"),
        (changed(F3=1900), "bad-year", "F3", "before 1901"),
        (changed(F3=2024), "bad-year", "F3", "year in the game"),
        (changed(F3=1909), "years-out-of-order", "F3", "after the final year"),
        (changed(G4=1907), "years-out-of-order", "G4", "two final years"),
        (with_results(None, "draw"), "result-contradicted", "H3", "can't have won or drawn"),
        (with_results(None, None, "win"), "result-contradicted", "H4", "only win"),
        (with_results("solo", None, "solo"), "result-contradicted", "H2", "more than one winner"),
        (with_results("draw", None, "concession"), "result-contradicted", "H2", "ended in a solo"),
        (with_results("loss", None, "draw", *["loss"] * 4), "result-contradicted", "H4", "fewer than two"),
        (with_results(None, None, "3-way draw"), "result-contradicted", "H4", "6 powers in its draw"),
        (with_results("eliminated"), "result-contradicted", "H2", "isn't eliminated"),
        (with_results("drwa"), "bad-value", "H2", "Did you mean draw?"),
    ],
)
def test_a_fault_is_reported_at_its_cell_and_costs_only_its_board(rows, code, cell, words):
    output = score(rows)
    assert output.found() == [(code, cell)]
    assert words in output.message(code)
    for system in DEFAULTS:
        assert output.column("Scores", system) == pytest.approx(
            [None] * 7 + EXPECTED[system].tolist()[7:], abs=1e-5
        )
    assert output.provisional


def test_a_missing_row_names_the_power():
    output = score([row for i, row in enumerate(event()) if i != 3])
    assert output.found() == [("powers-wrong", "C2")]
    assert "France missing" in output.message("powers-wrong")


def test_eighteen_centres_is_no_draw():
    assert score(changed(H1="Result", H24="draw")).found() == [("result-contradicted", "H24")]


def test_a_short_board_is_a_question_and_the_board_is_scored():
    output = score(changed(E2=3))
    assert output.found("warning") == [("centres-under", "E2")]
    assert output.column("Scores", "Sum of Squares")[0] == pytest.approx(100 * 9 / 213)
    assert output.provisional


def test_a_blank_count_with_an_elimination_year_is_0():
    output = score(changed(E3=None))
    assert (output.found(), output.column("Scores", "Centres")[1]) == ([], 0)


def test_a_board_in_progress_is_a_note_and_marks_its_players():
    output = score(changed(**{f"E{row}": None for row in range(2, 9)}))
    assert (output.found(), output.found("note")) == ([], [("in-progress", "E2")])
    assert output.provisional
    assert output.by_player("Games")["Ana Núñez"] == 1
    assert "Provisional" in output.by_player("Notes")["Ana Núñez"]
    assert output.by_player("Notes")["Ines Costa"] is None
    assert output.column("Boards", "Ending") == ["In progress", "3-way draw", "7-way draw", "Solo"]


@pytest.mark.parametrize(
    ("flags", "severity"),
    [({}, "note"), ({"systems": ("detour09",)}, "warning"), ({"official": "detour09"}, "error")],
)
def test_a_missing_year_is_as_grave_as_the_system_that_needs_it(flags, severity):
    output = score(changed(F3=None), **flags)
    assert [(p["Severity"], p["Code"], p["Cell"]) for p in output["Problems"]] == [
        (severity, "year-missing", "F3")
    ]
    assert [i for i, value in enumerate(output.column("Scores", "Detour09")) if value is None] == [1]
    assert output.provisional == (severity == "error")
    assert output.by_player("Detour09")["Björn Ek"] is None
    assert not any("Detour09" in (won or "") for won in output.column("Compare", "Would win under"))


def test_many_missing_years_are_one_note():
    assert score([row[:5] for row in event()]).found("note") == [("year-missing", "C3")]


def test_the_rounds_final_year_fills_only_drawn_boards_that_lack_one():
    rows = [HEADER, *([*row[:6], row[6] if row[:2] == [1, 2] else None] for row in event()[1:])]
    output = score({"Results": rows, "Rounds": [["Round", "Final year"], [1, 1911], [2, 1912]]})
    assert output.column("Boards", "Final year") == [1911, 1910, 1912, None]


CHART = [
    ["Power", 1901, 1902, 1903],
    *zip(POWERS, [5, 4, 5, 5, 4, 6, 5], [6, 0, 6, 6, 5, 6, 5], [7, None, 6, 6, 5, 5, 5], strict=True),
]


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        (CHART, []),
        (changed(CHART, D3=1, D2=6), [("counts-disagree", "C3")]),
        (changed(CHART, D4=None), [("value-missing", "D4")]),
        (changed(CHART, B2=6), [("centres-over", "B2")]),
        (changed(CHART, E1="Centres", E2=6), [("counts-disagree", "D2")]),
        (changed(CHART, E1="Eliminated", E3=1903), [("counts-disagree", "C3")]),
        (changed(CHART, E1="Eliminated", E3=1901), [("counts-disagree", "B3")]),
        (changed(CHART, E1="Final year", E2=1902), [("years-out-of-order", "D2")]),
        (changed(CHART, C4="x"), [("bad-count", "C4")]),
    ],
)
def test_yearly_counts_must_agree_with_everything_else(rows, found):
    assert score(rows).found() == found


def test_yearly_counts_that_stop_early_are_in_progress():
    output = score(changed(CHART, E1="Final year", E2=1907))
    assert (output.found(), output.found("note")) == ([], [("in-progress", "D2")])
    assert output.column("Scores", "Sum of Squares") == [None] * 7


def test_a_gap_in_the_yearly_counts_hides_the_elimination_year():
    assert score(CHART).column("Scores", "Eliminated")[1] == 1902
    assert score(changed(CHART, C3=None, D3=0)).column("Scores", "Eliminated")[1] is None


def test_without_a_board_column_every_seven_rows_must_be_a_board():
    rows = [row[2:] for row in event()]
    assert score(rows).column("Scores", "Board") == [n for n in (1, 2, 3, 4) for _ in range(7)]
    output = score(rows[:10] + rows[11:])
    assert output.found() == [("boards-unclear", "A9")]
    assert set(output.column("Scores", "Official")) == {None}


def test_a_power_with_no_player_is_scored_but_not_ranked():
    output = score(changed(D2=None))
    assert output.column("Scores", "Sum of Squares")[0] == pytest.approx(100 * 16 / 220)
    assert (output.by_player("Games")["Ana Núñez"], len(output["Standings"])) == (1, 14)


def test_a_forgotten_round_is_one_error():
    output = score(changed(**{f"A{row}": None for row in range(16, 30)}))
    assert output.found() == [("powers-wrong", "C16"), ("powers-wrong", "C23")]
    assert "type its label" in output.message("powers-wrong")


def test_a_gap_in_a_rounds_boards_is_a_warning():
    rows = [
        [1, board, power, f"{name} {board}", 4]
        for board in (1, 3)
        for power, name in zip(POWERS, "ABCDEFG", strict=True)
    ]
    assert "no board 2" in ranked([["Round", "Board", "Power", "Player", "Centres"], *rows]).message(
        "board-missing"
    )
