"""The calculator's formulas give scorebook's numbers, in two spreadsheet engines, before and after edits.

CALCULATORS=300 pytest tests/report/xlsx/test_calculator.py runs many more random events, and all
the reference boards.
"""

import io
import os
import random
import re
import subprocess
import sys

import openpyxl
import pandas as pd
import pytest

import scorebook
from scorebook import pipeline
from scorebook.cli.starter import FILES
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.model.flags import Flags
from tests.calculators import (
    Sheets,
    assert_agrees,
    assert_is_as_saved,
    in_ironcalc,
    in_libreoffice,
    scored,
    stripped,
)
from tests.events import DATA, HEADER, POWERS, changed, event, needs_libreoffice, put, refusal, run, saved
from tests.games import test_titles
from tests.games.diplomacy.test_formulas import expression
from tests.random_events import diplomacy_event, random_board, table_event

COLUMNS = [*HEADER, "Result"]
CASES = int(os.environ.get("CALCULATORS", 8))


def varied_boards(seed):
    """Draws, solos, concessions, ties and missing years."""
    chance = random.Random(seed)
    boards = [
        random_board(chance, kind)
        for kind in ("draw", "tie", "solo", "concession", "undated", "left out", "no final year")
    ]
    return [
        COLUMNS,
        *(
            [1, n + 1, POWERS[p], f"Player {n}.{p}", *seat]
            for n, board in enumerate(boards)
            for p, seat in enumerate(board)
        ),
    ]


def edits_between(before, after, headers):
    return [
        (
            n,
            {"Score": "Typed score", "Winner": "Winner (1)"}.get(header, header),
            new[before[0].index(header)],
        )
        for n, (old, new) in enumerate(zip(before[1:], after[1:], strict=True))
        for header in headers
        if header in before[0] and old[before[0].index(header)] != new[before[0].index(header)]
    ]


def proved(folder, sheets, edited=None, **flags):
    """Its calculator, once IronCalc has agreed with scorebook on it and on the same edits to both."""
    ranked = scored(sheets, **flags)
    content = pipeline.calculator(ranked)
    recalculated = in_ironcalc(folder, stripped(content))
    assert_agrees(recalculated, ranked)
    assert_is_as_saved(recalculated, content)
    assert recalculated.verdict.startswith("All totals agree")
    if edited:
        edits = edits_between(
            sheets["Results"], edited, [h for h in edited[0] if h not in ("Round", "Board", "Game", "Player")]
        )
        assert edits
        assert_agrees(
            in_ironcalc(folder, stripped(content, edits)), scored(sheets | {"Results": edited}, **flags)
        )
    return content


@pytest.mark.parametrize("system", [system.id for system in BUILT_IN.systems])
def test_every_system_before_and_after_edits(tmp_path, system):
    needs_yearly_counts = system in ("maxonian", "seven-eleven")
    content = proved(
        tmp_path,
        {"Results": varied_boards(1)},
        None if needs_yearly_counts else varied_boards(2),
        official=system,
    )
    assert (
        any("(value)" in header for header in Sheets.as_saved(content).columns("Games"))
        == needs_yearly_counts
    )


DIPTV = pd.read_csv(DATA / "diptv-scores.csv")
REFERENCE = DIPTV[DIPTV["Board"] <= CASES]


@pytest.mark.parametrize("system", [system.id for system in BUILT_IN.systems if system.id in DIPTV])
def test_the_reference_boards_get_the_reference_scores(tmp_path, system):
    facts = REFERENCE.loc[:, :"1912"]
    content = pipeline.calculator(pipeline.score_event({"Results": facts}, None, Flags(system)))
    scores = in_ironcalc(tmp_path, stripped(content)).columns("Games")["Score"]
    assert scores == pytest.approx(REFERENCE[system].tolist(), abs=1e-5)


@pytest.mark.parametrize("seed", range(CASES))
@pytest.mark.parametrize("make", [diplomacy_event, table_event])
def test_random_events_under_random_settings(tmp_path, make, seed):
    proved(tmp_path, make(seed, 0), make(seed, 1)["Results"])


WORDS = [
    "centres",
    "alive",
    "years_played",
    "lead",
    "members",
    "winner",
    "0",
    "2",
    "0.5",
    "[Votes]",
    "PLACES(standing,9,4,4,1,1,1,1)",
    "LOWPLACES(years_survived,top,2)",
    "BOARDMAX(years_played)",
    'SYSTEM("Carnage")',
]


def with_formulas(seed):
    chance = random.Random(seed)
    functions = [
        "IF",
        "AND",
        "OR",
        "NOT",
        "MIN",
        "MAX",
        "ABS",
        "SQRT",
        "ROUND",
        "INT",
        "SUM",
        "IFERROR",
        "CHOOSE",
        "BOARDSUM",
    ]
    lines = [
        ["X", f"part {n}", expression(chance, 2, WORDS, functions), chance.choice(["draw", "both", "solo"])]
        for n in range(3)
    ]
    rows = [[*row, "Votes" if n == 0 else n % 4] for n, row in enumerate(varied_boards(seed))]
    return {
        "Results": rows,
        "Formulas": [["System", "Part", "Formula", "Counts in"], *lines],
        "Settings": [["Official system", "X"]],
    }


ERROR_AFTER_TRUE = 88
"""IronCalc takes OR(TRUE,1/0) for TRUE, which is an error in LibreOffice, so only that is given this seed."""


@pytest.mark.parametrize("seed", [seed for seed in range(CASES) if seed != ERROR_AFTER_TRUE])
def test_random_formulas_sheets(tmp_path, seed):
    proved(tmp_path, with_formulas(seed), with_formulas(seed + 1)["Results"])


def test_powers_of_a_missing_year(tmp_path):
    lines = [
        ["System", "Part", "Formula"],
        ["X", "a", "[Votes]^years_played"],
        ["X", "b", "years_played^[Votes]"],
    ]
    for line in lines[1:]:
        proved(tmp_path, with_formulas(0) | {"Formulas": [lines[0], line]})


def test_a_house_rule_on_another_map(tmp_path):
    def results(*counts):
        return [["Power", "Player", "Centres"], *zip(["NATO", "USSR"], ["Ana", "Bo"], counts, strict=True)]

    rule = [["Name", "Based on", "Parameter", "Value"], ["Club", "C-Diplo 100", "places", 20, 5]]
    proved(
        tmp_path,
        {
            "Results": results(15, 12),
            "Systems": rule,
            "Settings": [["Map", "Cold War"], ["Official system", "Club"]],
        },
        results(10, 17),
    )


@needs_libreoffice
def test_libreoffice_agrees_too(tmp_path):
    rounds = [["Round", "System"], *([n + 1, system.id] for n, system in enumerate(BUILT_IN.systems))]
    cases = [
        {"Results": varied_boards(3), "Settings": [["Official system", system]]} for _, system in rounds[1:]
    ]
    cases += [make(seed, 0) for seed in range(CASES // 2) for make in (diplomacy_event, table_event)]
    cases += [with_formulas(seed) for seed in (*range(CASES // 2), ERROR_AFTER_TRUE)]
    events = list(map(scored, cases))
    contents = [stripped(pipeline.calculator(ranked)) for ranked in events]
    edited = diplomacy_event(1, 1)
    edits = edits_between(diplomacy_event(1, 0)["Results"], edited["Results"], COLUMNS[4:])
    contents.append(stripped(pipeline.calculator(scored(diplomacy_event(1, 0))), edits))
    for recalculated, ranked in zip(
        in_libreoffice(tmp_path, contents), [*events, scored(edited)], strict=True
    ):
        assert_agrees(recalculated, ranked)


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ((0, "Centres", 5), "Too many centres"),
        ((0, "Centres", None), "Type a count"),
        ((0, "Eliminated", 1904), "Eliminated, but has centres"),
        ((1, "Eliminated", 1909), "Years out of order"),
        ((1, "Result", "concession"), "Result contradicts the counts"),
        ((0, "Result", "resigned"), "Choose a Result from the list"),
    ],
)
def test_a_board_that_is_edited_to_be_impossible_says_so(tmp_path, edit, said):
    sheets = in_ironcalc(tmp_path, stripped(pipeline.calculator(scored({"Results": event()})), [edit]))
    games = sheets.columns("Games")
    assert (games["Check"][edit[0]], games["Score"][:7], games["Check"][7]) == (said, [None] * 7, None)
    assert sheets.verdict == "Totals that differ from the published ones: 6"


def test_a_board_whose_places_go_by_yearly_counts_has_no_score_once_it_is_edited(tmp_path):
    content = pipeline.calculator(
        pipeline.score_event({"Results": REFERENCE.loc[:, :"1912"]}, None, Flags("maxonian"))
    )
    before = Sheets.as_saved(content).columns("Games")
    row = before["Centres"].index(max(before["Centres"][:7]))
    edit = (row, "Centres", before["Centres"][row] - 1)
    games = in_ironcalc(tmp_path, stripped(content, [edit])).columns("Games")
    assert games["Check"][row] == "Needs yearly counts: edit the input"
    assert games["Score"] == [None] * 7 + before["Score"][7:]


@pytest.mark.parametrize(
    ("edit", "said"),
    [
        ((0, "Army", None), "A number is missing, or not on Rules"),
        ((0, "Board points", 99), "Board points disagree with the skills"),
    ],
)
def test_a_progress_game_says_why_it_has_no_score(tmp_path, edit, said):
    path = put(tmp_path, "cup.xlsx", saved(FILES["input/examples/progress-example.xlsx"]()))
    scorebook.score_event(path).to_calculator(tmp_path / "out.xlsx")
    games = in_ironcalc(tmp_path, stripped((tmp_path / "out.xlsx").read_bytes(), [edit])).columns("Games")
    assert (games["Check"][0], games["Score"][0], games["Check"][-1]) == (said, None, None)


def test_a_board_in_progress_or_with_a_wrong_count_can_be_filled_in(tmp_path):
    waiting = changed(E9=30, **{f"{column}{row}": None for column in "EFG" for row in range(2, 9)})
    proved(tmp_path, {"Results": waiting}, changed(**{f"G{row}": None for row in range(3, 9)}))


def test_a_fault_that_no_edit_can_mend_keeps_its_board_blank(tmp_path):
    content = proved(tmp_path, {"Results": changed(C3="Austria", D10="Hugo Weiß")})
    assert Sheets.as_saved(content).columns("Games")["Check"][0] == "An error in the input: see Problems"


def test_a_rules_numbers_are_named_cells_that_the_formulas_use(tmp_path):
    sheets = {"Results": event(), "Settings": [["Official system", "C-Diplo 100"]]}
    edited = in_ironcalc(
        tmp_path, stripped(pipeline.calculator(scored(sheets)), [("places", 50), ("solo_others", 3)])
    )
    rule = [
        ["Name", "Based on", "Parameter", "Value"],
        ["Club", "C-Diplo 100", "places", 50, 14, 7],
        [None, None, "solo_others", 3],
    ]
    assert_agrees(edited, scored({"Results": event(), "Systems": rule}, official="Club"))


def test_a_name_stays_text_and_matches_only_itself(tmp_path):
    content = proved(tmp_path, {"Results": changed(D2="=1+1", D3="*", D4="Ann?", D5="Anna", D6="#N/A")})
    names = Sheets.as_saved(content).columns("Standings")["Player"]
    assert {"=1+1", "*", "Ann?", "#N/A"} <= set(names)


def test_a_tie_stays_a_tie_and_says_how_it_was_broken():
    rows = [["Round", "Player", "Score"], [1, "Ana", 5], [2, "Ana", 5], [1, "Bo", 9], [2, "Bo", 1]]
    sheets = {"Results": rows, "Settings": [["Official system", "Recorded"], ["Tie-breaks", "best game"]]}
    standings = Sheets.as_saved(pipeline.calculator(scored(sheets))).columns("Standings")
    assert (standings["Rank"], standings["Published rank"]) == ([1, 1], [1, 2])
    assert standings["How the published standings broke a tie"][0] == "best game: 9"


@pytest.mark.parametrize("system", ["sum-of-squares", "namur-18centres", "detour09", "progress"])
def test_it_is_written_as_a_careful_modeller_would(tmp_path, system):
    example = "progress" if system == "progress" else "diplomacy"
    path = put(tmp_path, "cup.xlsx", saved(FILES[f"input/examples/{example}-example.xlsx"]()))
    scorebook.score_event(path, official=system).to_calculator(tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert book.sheetnames == ["Standings", "Games", "Totals", "Rules"]
    assert [cell.value for cell in book["Standings"][4]][:5] == [
        "Rank",
        "Player",
        "Total",
        "Published",
        "Difference",
    ]
    for name, top in (("Standings", 5), ("Games", 2), ("Totals", 2)):
        for column in book[name].iter_cols(min_row=top):
            formulas = [cell.value for cell in column if cell.data_type == "f"]
            assert len(formulas) in (0, len(column))
            assert max(map(len, formulas), default=0) <= 160
            assert len({re.sub(r"(?<=[A-Z$])\d+", "", formula) for formula in formulas}) <= 1
    assert book["Games"].data_validations.count >= 4


def test_it_is_written_kept_and_withdrawn_like_any_output(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    assert "and cup-calculator.xlsx" in run(tmp_path, "--also", "calculator").stdout
    assert "unchanged" in run(tmp_path, "--also", "calculator").stdout
    path = tmp_path / "output/cup-calculator.xlsx"
    assert refusal(path.read_bytes()).code == "file-already-scored"
    path.write_bytes(edit := stripped(path.read_bytes(), [(0, "Centres", 3)]))
    with pytest.raises(FileExistsError):
        scorebook.score_event(tmp_path / "input/cup.xlsx").to_calculator(path)
    put(tmp_path, "input/cup.xlsx", changed(D2="Zed"))
    run(tmp_path, "--also", "calculator")
    assert [kept.read_bytes() for kept in path.parent.glob("cup-calculator (kept*")] == [edit]
    run(tmp_path)
    assert not path.exists()


def test_past_its_limit_there_is_a_note_and_no_file(tmp_path, monkeypatch):
    monkeypatch.setattr("scorebook.report.tables.contents.MOST_SEATS_TO_REVIEW", 27)
    put(tmp_path, "input/cup.xlsx", event())
    assert "no calculator for more than 27 seats" in run(tmp_path, "--also", "calculator").stdout
    assert not (tmp_path / "output/cup-calculator.xlsx").exists()


def test_an_event_that_does_not_ask_for_it_imports_none_of_it(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    code = (
        "import sys, scorebook; scorebook.score_event('input/cup.xlsx').to_excel('a.xlsx'); "
        "print(*sys.modules)"
    )
    modules = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True, check=True
    )
    unasked = r"lark|jinja2|scorebook.*\.(calculator|formulas|entries|json_file|seating)\b"
    assert [name for name in modules.stdout.split() if re.match(unasked, name)] == []


@pytest.mark.parametrize(
    "sheets",
    [
        {},
        {"Place points": [["Players", "1st", "2nd", "3rd"], [3, 5, 2, 1]]},
        {
            "Formulas": [["System", "Formula"], ["Ours", "PLACES(place, 5, 2, 1) + winner"]],
            "Settings": [["Official system", "Ours"]],
        },
        {"Settings": [["Official system", "Recorded"], ["Shared wins", "whole"]]},
    ],
)
def test_titles_before_and_after_edits(tmp_path, sheets):
    def log(golf, pandemic, coup):
        return [
            test_titles.HEADER,
            *test_titles.play("2025-01-02", "Azul", (60, 60, 40)),
            *test_titles.play("2025-01-02", "Golf", golf),
            *test_titles.play("2025-02-06", "Pandemic", (3, 2, 1), pandemic),
            *test_titles.play("2026-01-08", "Coup", won=coup),
        ]

    club = {"Results": log((66, 12, 30), (1, 1, 1), (0, 0, 0)), "Titles": test_titles.TITLES}
    proved(
        tmp_path,
        club | {"Settings": [["Official system", "Recorded"]]} | sheets,
        log((5, 12, 5), (0, 0, 0), (0, 1, 1)),
    )


def test_standings_by_year_follow_an_edit(tmp_path):
    def club(log):
        players = [["Player", "Adjustment"], ["Ana", 5]]
        return scored(
            test_titles.club(["Standings by", "year"], ["Best results", 3], log=log, Players=players)
        )

    content = stripped(pipeline.calculator(club(test_titles.LOG)), [(2, "Typed score", 99)])
    live = in_ironcalc(tmp_path, content).columns("Standings by year")
    right = club(changed(test_titles.LOG, D4=99)).groups["year"].players
    assert sorted(
        zip(*(live[header] for header in ("Year", "Player", "Total", "Rank")), strict=True)
    ) == sorted(right[["group", "name", "total", "rank"]].itertuples(index=False))
    assert live["Difference"] == [-1, 0, 1, 0, 0, 0]


def test_games_shows_its_inputs_parts_and_score_and_folds_the_steps():
    page = openpyxl.load_workbook(io.BytesIO(pipeline.calculator(scored({"Results": event()}))))["Games"]
    columns = {cell.value: page.column_dimensions[cell.column_letter] for cell in page[1]}
    shown = [header for header, column in columns.items() if not column.hidden]
    assert (len(shown) <= 16, {"Centres", "Check", "Score"} < {*shown}, shown[-1]) == (True, True, "Official")
    assert {column.outlineLevel for column in columns.values() if column.hidden} == {1}


@pytest.mark.parametrize(
    "formula",
    [f"CHOOSE({index}, {', '.join(map(str, range(300)))})" for index in ("centres + 1", "290")]
    + [f"{name}({','.join(['centres', *'123456789' * 40])})" for name in ("AND", "OR", "MAX", "MIN")],
    ids=lambda formula: formula[:9],
)
def test_a_long_formula_stays_within_excels_levels_and_arguments(tmp_path, formula):
    content = proved(
        tmp_path,
        {"Results": event()[:8], "Formulas": [["System", "Formula"], ["Ours", formula]]},
        official="Ours",
    )
    for cell in openpyxl.load_workbook(io.BytesIO(content))["Games"][2]:
        arguments = []
        for sign in re.findall("[(,)]", str(cell.value) if cell.data_type == "f" else ""):
            arguments[-1:] = {"(": [*arguments[-1:], 1], ",": [n + 1 for n in arguments[-1:]], ")": []}[sign]
            assert (len(arguments) <= 64, max(arguments, default=0) <= 255) == (True, True)
