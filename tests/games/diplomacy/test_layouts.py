"""One event, laid out in every way that people keep it."""

import datetime as dt

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scorebook.reading.settings.catalogue import SETTINGS
from tests.arbitrary import CELLS, survives
from tests.events import (
    EXPECTED,
    HEADER,
    POWERS,
    assert_is_the_event,
    boards,
    changed,
    csv_text,
    event,
    refusal,
    score,
    xlsx,
)


def beside(left, right, gap=1):
    width = max(map(len, left)) + gap
    height = max(len(left), len(right))
    left, right = ([*rows, *[[]] * (height - len(rows))] for rows in (left, right))
    return [[*a, *[None] * (width - len(a)), *b] for a, b in zip(left, right, strict=True)]


def down(board, caption="Round {} Board {}", header=HEADER[2:], total=("Total", None, 34)):
    return [[caption.format(*board[0])], header, *(row[2:] for row in board), total, []]


def across(board, corner=False):
    caption = "R{} B{}".format(*board[0])
    lines = [
        [name, *(row[i] for row in board)]
        for i, name in ((3, "Player"), (4, "Centres"), (5, "Elimination year"))
    ]
    return [
        *([[caption, *POWERS]] if corner else [[caption], [None, *POWERS]]),
        *lines,
        ["Final year", board[0][6]],
        [],
    ]


def stack(blocks):
    return [row for block in blocks for row in block]


def by_board(header):
    return [*header, *([*b[0][:2], b[0][6], *(v for row in b for v in row[3:6])] for b in boards())]


def as_above(rows):
    return [[*(v if i % 7 == 1 or i == 0 else None for v in row[:2]), *row[2:]] for i, row in enumerate(rows)]


def yearly(row):
    end = row[5] or row[6]
    return [*(1 if year < end else row[4] if year == end else None for year in range(1901, 1911))]


A, B, C, D = boards()
LABELS = ["Round", "Board", "Final year"]
WDD = [
    "FIRST NAME",
    "NAME",
    "HOMONYME",
    "ROUND",
    "BOARD",
    "COUNTRY",
    "SCORE",
    "NB_CENTRE",
    "YEAR_ELIMINATION",
    *(f"CT_{n:02}" for n in range(1, 11)),
]
LAYOUTS = {
    "row per player": event(),
    "titles, offset and footnotes": [
        ["Winter Cup 2026"],
        ["Standings after round 2"],
        [],
        *([None, None, *row] for row in event()),
        [None, None, "Total", None, None, None, 136],
        [],
        [None, None, "* Italy was replaced in round 1, board 2"],
        [None, None, "Scored by Ana"],
    ],
    "blank rows and columns": [
        [row[0], None, *row[1:4], None, None, *row[4:]] if row else []
        for row in [HEADER, [], *A, [], [], *B, *C, [], *D]
    ],
    "repeated headers": [HEADER, *A, HEADER, *B[:3], [h.upper() for h in HEADER], *B[3:], *C, *D],
    "a column headed by a power's initial": beside(event(), [["R"]], 0),
    "as above": as_above(event()),
    "as above, with a footnote between": [
        *as_above(event())[:11],
        ["Late start, as in round 2 last year"],
        *as_above(event())[11:],
    ],
    "unlabelled totals": [HEADER, *stack([*board, [None, None, None, None, 34]] for board in boards())],
    "totals in the label column": [
        HEADER,
        *stack([*board, ["Total", None, None, None, 34]] for board in boards()),
    ],
    "reversed columns": [row[::-1] for row in event()],
    "rounds as lines": [
        HEADER[1:],
        ["Round 1"],
        *(row[1:] for row in A + B),
        ["Round 2"],
        *(row[1:] for row in C + D),
    ],
    "labels on lines of their own": [
        HEADER,
        *stack([board[0][:2], *([None, None, *row[2:]] for row in board)] for board in boards()),
    ],
    "standings beside": beside(event(), [["Rank", "Player", "Points"], [1, "Ines Costa", 65]]),
    "standings under": [
        *event(),
        [],
        ["Rank", "Player", "Points"],
        [1, "Ines Costa", 65],
        [2, "Ana Núñez", 19],
    ],
    "blocks stacked": stack(map(down, boards())),
    "blocks side by side": stack([beside(down(A), down(B)), beside(down(C), down(D))]),
    "blocks touching": stack([beside(down(A), down(B), 0), beside(down(C), down(D), 0)]),
    "blocks four abreast": beside(beside(down(A), down(B)), beside(down(C), down(D))),
    "blocks out of line": beside(down(A) + down(B), [[], [], [], *down(C), *down(D)]),
    "rounds over blocks": [
        ["Round 1"],
        *beside(down(A, "Board {1}"), down(B, "Board {1}")),
        ["Round 2"],
        *beside(down(C, "Board {1}"), down(D, "Board {1}")),
    ],
    "a column of blocks per round": beside(
        [["Round 1"], *down(A, "Board {1}"), *down(B, "Board {1}")],
        [["Round 2"], *down(C, "Board {1}"), *down(D, "Board {1}")],
    ),
    "blocks numbered by us": [
        ["Round 1"],
        *down(A, ""),
        *down(B, ""),
        ["Round 2"],
        *down(C, ""),
        *down(D, ""),
    ],
    "caption in the corner": stack(
        down(b, "", ["Round {} Board {}".format(*b[0]), *HEADER[3:]]) for b in boards()
    ),
    "caption in cells": stack([["Round", b[0][0], "Board", b[0][1]], *down(b)[1:]] for b in boards()),
    "French blocks": stack(
        down(b, "Ronde {} - Table {}", ["Pays", "Joueur", "Nb centres", "Éliminé en", "Dernière année"])
        for b in boards()
    ),
    "across": stack(map(across, boards())),
    "across, caption in the corner": stack(across(board, corner=True) for board in boards()),
    "across, side by side": stack([beside(across(A), across(B)), beside(across(C), across(D))]),
    "across, under one header": [
        [None, *POWERS],
        *stack([block[0], *block[2:]] for block in map(across, boards())),
    ],
    "rounds in Roman numerals": stack(down(b, f"Round {'I' * b[0][0]}, Board {{1}}") for b in boards()),
    "a title with a year": {
        f"Round {n}": [["European Tour 2024"], *(r[1:] for r in [HEADER, *x, *y])]
        for n, x, y in ((1, A, B), (2, C, D))
    },
    "name and surname": [
        [*HEADER[:3], "Name", "Surname", *HEADER[4:]],
        *([*row[:3], *row[3].split(), *row[4:]] for row in event()[1:]),
    ],
    "other sheets that mention the game": {
        "Results": changed(H1="Notes", H23="Top board"),
        "Seating": [["Round", "Board", *POWERS], *([*b[0][:2], *(row[3] for row in b)] for b in boards())],
        "Rules": [["Units"], ["Army"], ["Fleet"]],
        "Ratings": [["Player", "Country", "Rating"], ["x", "France", 1500], ["y", "Italy", 1400]],
    },
    "across and down": stack([across(A), down(B), across(C), down(D)]),
    "row per board": by_board(
        [[*LABELS, *(h for p in POWERS for h in (f"{p} player", p, f"{p} eliminated"))]]
    ),
    "row per board, names under powers": by_board(
        [[*LABELS, *(h for p in POWERS for h in (p, f"SCs {p[:3]}", f"{p} elim"))]]
    ),
    "row per board, recurring headers": by_board(
        [[*LABELS, *(h for p in POWERS for h in (p, "Centres", "Eliminated"))]]
    ),
    "row per board, with an average": [
        *by_board([[*LABELS, *(h for p in POWERS for h in (f"{p} player", p, f"{p} eliminated"))]]),
        ["Average", None, None, None, 2.25, None, None, 11],
    ],
    "two-row header": by_board(
        [
            [*LABELS, *(h for p in POWERS for h in (p, None, None))],
            [None] * 3 + ["Player", "Centres", "Year out"] * 7,
        ]
    ),
    "two-row header, labels below": by_board(
        [
            [None] * 3 + [h for p in POWERS for h in (p, None, None)],
            LABELS + ["Player", "Centres", "Year out"] * 7,
        ]
    ),
    "yearly": [[*HEADER[:4], *range(1901, 1911)], *([*row[:4], *yearly(row)] for row in event()[1:])],
    "yearly, powers across": stack(
        [
            ["Round {} Board {}".format(*b[0])],
            ["Year", *POWERS],
            ["Player", *(r[3] for r in b)],
            *zip(range(1901, 1911), *map(yearly, b), strict=True),
            [],
        ]
        for b in boards()
    ),
    "World Diplomacy Database": [
        WDD,
        *(
            [*row[3].split(" "), 1, *row[:3], round(s, 2), *row[4:6], *yearly(row)]
            for row, s in zip(event()[1:], EXPECTED["Sum of Squares"], strict=True)
        ),
    ],
    "sheet per round": {
        "Read me": [["Doors open at nine."]],
        "Round 1": [r[1:] for r in [HEADER, *A, *B]],
        "R2": [r[1:] for r in [HEADER, *C, *D]],
    },
    "sheet per board": {"R{}B{}".format(*b[0]): [row[2:] for row in [HEADER, *b]] for b in boards()},
    "results on a sheet called Rounds": {"Rounds": event()},
    "a list of nationalities": {
        "Results": event(),
        "Entrants": [
            ["Name", "Country", "Paid"],
            *(["x", c, 20] for c in ("France", "USA", "Italy", "Belgium", "Germany")),
        ],
    },
}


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
    assert output.about['Sheet "Old"'] == "passed over: hidden"
    assert output.about['Sheet "Notes"'] == "passed over: no results"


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
        ([["Player", "Score"], ["Ana", 3]], "no-results", "A1", "Recorded"),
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
        (changed(J40="Centres", K40=5, L40=5, M40=5, N40=5, O40=5), [("row-passed-over", "J40")]),
        ({"R1": [HEADER, *A], "R2": changed([HEADER, *C], D1="Username")}, [("column-missing", "C1")]),
        (
            {"Results": event(), "Best country": [row[2:5] for row in [HEADER, *B]]},
            [("sheet-passed-over", "A1")],
        ),
        (changed(E40=7), [("row-passed-over", "E40")]),
        (changed(H1="Adjustmnet", H2=5), [("column-misspelt", "H1")]),
        (changed(LAYOUTS["as above"], A2=None), [("label-missing", "A2")]),
        (changed(LAYOUTS["across"], B2="Asutria"), [("power-unknown", "B2")]),
        (changed(LAYOUTS["across"], H2="Turky"), [("power-unknown", "H2")]),
        (changed(LAYOUTS["across"], A4="Stuff"), [("column-missing", "B2")]),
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
        "Settings": [[s.name, *row] for s, row in zip(SETTINGS[len(str(grid)) % 16 :], grid, strict=False)],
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
