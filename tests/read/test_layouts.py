"""One event, laid out in every way that people keep it."""

import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorebook.model.settings import SETTINGS
from tests.arbitrary import CELLS, survives
from tests.events import (
    HEADER,
    POWERS,
    assert_is_the_event,
    changed,
    csv_text,
    event,
    refusal,
    score,
    xlsx,
)
from tests.layouts import LAYOUTS, A, B, C, D, beside


@pytest.mark.parametrize("name", LAYOUTS)
def test_layout(name):
    assert_is_the_event(score(LAYOUTS[name]))


@pytest.mark.parametrize("name", [name for name, rows in LAYOUTS.items() if isinstance(rows, list)])
def test_layout_as_text(name):
    width = max(map(len, LAYOUTS[name]))
    assert_is_the_event(
        score(csv_text([[*row, *[None] * (width - len(row))] for row in LAYOUTS[name]], "\t"), "cup.tsv")
    )


def test_blocks_side_by_side_come_out_block_by_block_with_their_addresses():
    sources = score(LAYOUTS["blocks side by side"]).column("Scores", "Source")
    assert sources[::7] == ["Results!A3", "Results!G3", "Results!A14", "Results!G14"]


def test_merged_labels_and_hidden_rows_are_read_and_hidden_sheets_are_listed():
    def edit(book):
        for cells in ("A2:A15", "A16:A29", "B2:B8", "G2:G8"):
            book["Results"].merge_cells(cells)
        book["Results"].row_dimensions[5].hidden = True
        book["Old"].sheet_state = "hidden"

    output = score(xlsx({"Results": event(), "Old": event(), "Notes": [["Hello"]]}, edit))
    assert_is_the_event(output)
    assert {"Old: the sheet is hidden.", "Notes!A1: it holds no results."} <= set(
        output.column("Checks", "Detail")
    )


def test_the_users_own_columns_keep_their_values_and_types():
    own = [
        ["Paid?", "Official", "Detour09", "When", "Code", None],
        [True, "Bob", 1.25, dt.datetime(2026, 3, 1, 9, 30), "007", "no header"],
    ]
    row = score(beside(event(), own, 0))["Scores"][0]
    assert row["Paid?"] is True
    assert [row[h] for h in ("Official (input)", "Detour09 (input)", "When", "Code", "Column M")] == own[1][
        1:
    ]


def test_a_boards_own_column_is_repeated_on_its_rows():
    rows = beside(LAYOUTS["row per board"], [["Room"], ["Attic"], ["Cellar"]], 0)
    assert score(rows).column("Scores", "Room") == ["Attic"] * 7 + ["Cellar"] * 7 + [None] * 14


@pytest.mark.parametrize(
    ("result", "austria", "found"),
    [
        ("Concession to Austria", 100, []),
        ("draw", 100 * 16 / 220, []),
        ("solo", None, [("result-contradicted", "Y2")]),
        ("Austria", None, [("result-contradicted", "Y2")]),
    ],
)
def test_a_result_for_a_whole_board(result, austria, found):
    output = score(changed(LAYOUTS["row per board"], Y1="Result", Y2=result))
    assert (output.found(), output.column("Scores", "Official")[0]) == (found, pytest.approx(austria))


@pytest.mark.parametrize(
    ("rows", "code", "cell", "words"),
    [
        (changed(H1="SCs"), "column-twice", "H1", '"Centres" (E1) and "SCs"'),
        (changed(H1="Country"), "column-twice", "H1", "Power"),
        (changed(H1="Name"), "column-twice", "H1", "Player"),
        (changed(E1="Stuff"), "column-missing", "C1", '"Player", "Stuff"'),
        (event()[1:], "column-missing", "C1", "no headers"),
        (changed(LAYOUTS["row per board"], E1="Austira"), "column-missing", "E1", "Did you mean Austria"),
        ([["Player", "Score"], ["Ana", 3]], "no-results", "A1", "Official system | Recorded"),
        ([["Player", "VP"], ["Ana", 3]], "no-results", "A1", "Official system | Recorded"),
        ([HEADER], "no-results", "", "no results yet"),
    ],
)
def test_a_table_that_cannot_be_read_says_why(rows, code, cell, words):
    problem = refusal(rows)
    assert (problem.code, problem.cell) == (code, cell)
    assert words in problem.message


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        (
            {"Round 1": [HEADER, *A, *B], "Round 2": changed([HEADER, *C, *D], E1="Stuff")},
            [("column-missing", "C1")],
        ),
        (changed(J40="Italy", K40="Ana", L40=7), [("row-passed-over", "J40")]),
        (changed(J40="Centres", K40=5, L40=5, M40=5, N40=5, O40=5), [("row-passed-over", "K40")]),
        (
            {"R1": [HEADER, *A], "R2": changed([HEADER, *C], D1="Username")},
            [("column-missing", "C1")],
        ),
        (
            {"Results": [HEADER, *A, *C], "Sheet2": [row[2:5] for row in [HEADER, *B]]},
            [("sheet-passed-over", "A1")],
        ),
        (changed(E40=7), [("row-passed-over", "E40")]),
        (changed(H1="Adjustmnet", H2=5), [("column-misspelt", "H1")]),
        (changed(LAYOUTS["as above"], A2=None), [("label-missing", "A2")]),
        (changed(LAYOUTS["across"], B2="Asutria"), [("power-unknown", "B2")]),
        (changed(LAYOUTS["across"], H2="Turky"), [("power-unknown", "H2")]),
        (changed(LAYOUTS["across"], A4="Stuff"), [("board-missing", "A8"), ("column-missing", "B2")]),
        ({"Round 1": [HEADER, *A], "Round 3": [HEADER, *C]}, [("label-conflict", "A2")]),
    ],
)
def test_nothing_that_looks_like_a_result_is_dropped_in_silence(rows, found):
    assert score(rows).found() == found


SPELLINGS = {
    "Round": ["ROUND", " ronde ", "Runde"],
    "Board": ["Game", "table", "Brett"],
    "Power": ["Country", "Pays", "LAND"],
    "Player": ["name", "Joueur", "Spieler"],
    "Centres": ["SC", "SCs", "Dots", "Supply  Centers", "Nb centres", "Zentren"],
    "Eliminated": ["Year out", "Éliminé en", "ausgeschieden"],
    "Final year": ["final_year", "Dernière année", "Letztes Jahr"],
    "Austria": ["A", "aus", "Austria-Hungary", "Autriche", "Österreich"],
    "England": ["E", "ENG", "Britain", "Angleterre"],
    "France": ["f", "FRA", "Frankreich"],
    "Germany": ["G", "GER", "Allemagne", "Deutschland"],
    "Italy": ["I", "ITA", "Italie", "Italien"],
    "Russia": ["R", "RUS", "Russie", "Russland"],
    "Turkey": ["T", "TUR", "Ottoman", "Turquie", "Türkei"],
}


@given(st.randoms(use_true_random=True), st.sampled_from([None, ";", "\t"]))
def test_no_mix_of_spellings_changes_a_score(random, separator):
    def pick(*forms):
        return random.choice(forms)

    def year(y):
        return (
            pick(None, "-", " ")
            if y is None
            else pick(y, str(y), f"{y % 100:02}", f"'{y % 100:02}", f"F{y % 100:02}", f"S{y}", f"Fall {y}")
        )

    rows = [
        [
            pick(r, f"Round {r}", f"R{r}"),
            pick(b, str(b), f"Board {b}"),
            pick(p, *SPELLINGS[p]),
            pick(name, f" {name} "),
            pick(c, str(c), f"{c} c.", f"{c} centres", f"{c}.0", f"{c},0"),
            year(out),
            year(final),
        ]
        for r, b, p, name, c, out, final in event()[1:]
    ]
    random.shuffle(rows)
    order = random.sample(range(7), 7)
    table = [[row[i] for i in order] for row in [[pick(h, *SPELLINGS[h]) for h in HEADER], *rows]]
    assert_is_the_event(score(csv_text(table, separator), "cup.csv") if separator else score(table))


@given(st.lists(st.lists(CELLS, max_size=9), max_size=10), st.sampled_from([None, "recorded"]))
def test_no_grid_of_arbitrary_cells_is_a_traceback(grid, official):
    assert survives(grid, official=official)


@settings(max_examples=120)
@given(
    st.sampled_from([rows for rows in LAYOUTS.values() if isinstance(rows, list)]),
    st.lists(st.tuples(st.sampled_from("ABCDEFGHIJ"), st.integers(1, 12), CELLS), max_size=5),
)
def test_no_damage_to_a_layout_is_a_traceback(rows, edits):
    assert survives(changed(rows, **{f"{column}{row}": value for column, row, value in edits}))


@given(
    st.sampled_from(["Settings", "Rounds", "Players", "Systems"]),
    st.lists(st.lists(CELLS, max_size=7), max_size=4),
)
def test_no_settings_sheet_of_arbitrary_cells_is_a_traceback(name, grid):
    headers = {
        "Settings": [
            [s.name, *row] for s, row in zip([*SETTINGS.values()][len(str(grid)) % 16 :], grid, strict=False)
        ],
        "Rounds": [["Round", "System", "Weight", "Always counts", "Team round", "Final year"]],
        "Players": [["Player", "Also known as", "Team", "Unranked", "Sat out", "Adjustment", "Reason"]],
        "Systems": [["Name", "Based on", "Parameter", "Value"]],
    }
    assert survives({"Results": event(), name: headers[name] + grid})


@pytest.mark.parametrize(
    "cells",
    [
        {"B2": "Total War"},
        {"D2": "Average Joe"},
        {"D2": "Sum"},
        {"D2": "Round"},
        {"Y1": "Notes", "Y2": "Neutral"},
    ],
)
def test_a_result_is_not_taken_for_a_total_or_a_caption(cells):
    assert len(score(changed(LAYOUTS["row per board"], **cells))["Boards"]) == 4


def test_sheets_that_share_a_rounds_number_are_separate_rounds():
    output = score(
        {
            "Day 1 Round 1": [row[1:] for row in [HEADER, *A]],
            "Day 2 Round 1": [row[1:] for row in [HEADER, *C]],
        }
    )
    assert (output.found(), output.column("Boards", "Round")) == ([], ["Day 1 Round 1", "Day 2 Round 1"])


def test_rounds_in_the_corners_of_a_row_per_board_are_labels_and_not_columns():
    rows = [line for n in (1, 2, 3) for line in ([f"Round {n}", *POWERS], [None, 5, 5, 5, 5, 5, 5, 4], [])]
    output = score(rows)
    assert (output.column("Boards", "Round"), output.found()) == ([1, 2, 3], [])
    assert not [header for header in output["Scores"][0] if header.startswith("Round ")]
