"""The Formulas sheet. FUZZ=20000 makes a long run of the generated cases."""

import io
import os
import random

import numpy as np
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import scorebook
from scorebook.core.formulas.functions import FUNCTIONS
from scorebook.games.diplomacy.formulas import WORDS
from tests.events import (
    DATA,
    board_frame,
    changed,
    event,
    needs_libreoffice,
    put,
    ranked,
    resaved,
    run,
    score,
    xlsx,
)

CASES = int(os.environ.get("FUZZ", "300"))
HEADER = ["System", "Part", "Formula", "Counts in"]
COPIES = pd.read_csv(DATA / "systems-as-formulas.csv")
BOARDS = pd.read_csv(DATA / "diptv-scores.csv").iloc[:, :6]
BOARD = [12, 1905, 3, 6, 9, 1907, 4]
NAN = float("nan")
CLUB = [
    HEADER,
    ["Club", "surviving", "10 * alive", "draw"],
    [None, "dots", "2 * centres", "draw"],
    [None, "kills", "5 * alive * (powers - survivors)", "draw"],
    [None, "winning", "100 * winner", "solo"],
]


def values(formula, centres=BOARD, errors="raise", **columns):
    formulas = pd.DataFrame([["X", "all", formula]], columns=HEADER[:3])
    return scorebook.score(board_frame(centres, **columns), ["X"], formulas=formulas, errors=errors)[
        "X"
    ].tolist()


def with_formulas(*lines, results=None, **options):
    return ranked({"Results": results or event(), "Formulas": [HEADER, *lines]}, **options)


@pytest.mark.parametrize("copy", COPIES["System"].dropna())
def test_a_built_in_system_written_as_formulas_scores_the_same(copy):
    scores = scorebook.score(BOARDS, [copy, copy[3:]], formulas=COPIES)
    assert scores[copy].notna().all()
    np.testing.assert_allclose(scores[copy], scores[copy[3:]], rtol=0, atol=1e-9)


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("-2^2", 4),
        ("2^3^2", 64),
        ("2^-1", 0.5),
        ("1 + 2 * 3 = 7", 1),
        ("50% * centres", 6),
        ("=Centers + TRUE", 13),
        ("0.1 + 0.2 = 0.3", 1),
        ("ROUND(2.675, 2) + ROUND(-0.5, 0)", 1.68),
        ("ROUNDDOWN(4.35 * 100, 0) + ROUNDUP(0.1 * 3, 1)", 435.3),
        ("max(0,5; 0,25)", 0.5),
        ("MAX(0,5)", 5),
        ("0,5 * centres", 6),
        ("IF(leaders > 1, 1 / (leaders - 1), 7)", 7),
        ("PLACES(centres, top, 1)", 12),
        ('SYSTEM("c-diplo 100") / 3', 17),
        ("(" * 50 + "1" + ")" * 50, 1),
        ("+".join("1" * 1000), 1000),
        ("-(1+1*1^" * 50 + "1" + ")" * 50, -2),
    ],
    ids=lambda formula: str(formula)[:30],
)
def test_arithmetic(formula, value):
    assert values(formula)[0] == pytest.approx(value)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("IF(alive, centres, years_played)", [12, NAN, 3, 6, 9, 7, 4]),
        ("NOT(alive) * years_played", [0, NAN, 0, 0, 0, 7, 0]),
        ("AND(alive = 0, years_played > 5)", [0, NAN, 0, 0, 0, 1, 0]),
        ("PLACES(standing, 7, 6, 5, 4, 3, 2, 1)", [7, NAN, 3, 5, 6, NAN, 4]),
        ("PLACES(standing, 3, 2, 1)", [3, 0, 0, 1, 2, 0, 0]),
        ("BOARDSUM(IF(alive, 0, years_played))", [NAN] * 7),
    ],
)
def test_a_missing_year_blanks_only_what_depends_on_it(formula, expected):
    assert values(formula, [12, 0, 3, 6, 9, 1907, 4]) == pytest.approx(expected, nan_ok=True)


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ("2 * centrs", 'character 5: nothing is called "centrs". Did you mean centres?'),
        ("2 centres", "character 3"),
        ("IF(alive, 2", "Add a closing bracket"),
        ("ROUNDE(1)", "Did you mean ROUND?"),
        ("SQRT(1, 2)", "SQRT takes at most 1 argument, not 2"),
        ("1,000 * winner", "thousands or decimals"),
        ('SYSTEM("Tribut")', "Did you mean"),
        ('SYSTEM("X")', "earlier lines"),
        ("__import__('os')", "has no meaning"),
        ("(" * 51 + "1" + ")" * 51, "over 50 deep"),
        ("1+" * 1000 + "1", "over 2,000 characters"),
        (
            "1 / (centres - 12)",
            "divides by 0, or has no value for another reason, for Austria in Round 1 Board 1",
        ),
        ("0 * CHOOSE(centres, 1)", "has no value"),
        ("[Best move]", 'column of your own is called "Best move"'),
    ],
    ids=lambda text: text[:20],
)
def test_a_mistake_is_an_error_at_its_cell(formula, words):
    first = [[*row[:4], count] for row, count in zip(event()[1:8], [12, 0, 3, 6, 9, 0, 4], strict=True)]
    output = with_formulas(["X", "all", formula], results=[event()[0], *first], official="X")
    assert (("formula-wrong", "C2") in output.found("error"), output.provisional) == (True, True)
    assert words in output.message("formula-wrong")
    with pytest.raises(scorebook.InvalidResults):
        values(formula)


def test_a_formula_is_official_explained_and_audited_like_any_system():
    rows = board_frame(BOARD, player=list("ABCDEFG"), score=[44, 0, 26, 32, 38, 0, 29])
    results = [list(rows), *rows.astype(object).where(rows.notna(), None).to_numpy().tolist()]
    output = score({"Results": results, "Formulas": CLUB, "Settings": [["Official system", "club"]]})
    assert output.by_player("Total")["A"] == 44
    assert "10 for surviving + 24 for dots + 10 for kills = 44" in {
        v for line in output.lines("Working") for v in line
    }
    assert "dots = 2 * centres (in a draw)" in output.about["Club (official)"]
    assert output.found() == [("score-mismatch", "E8")]
    assert "fit Club" in ranked({"Results": results, "Formulas": CLUB}).message("score-system-found")


def test_a_column_of_ones_own_is_counted_without_a_warning():
    results = [[*event()[0], "Bonus"], *([*row, 3 if n == 1 else None] for n, row in enumerate(event()[1:]))]
    output = with_formulas(["X", "extra", "2 * [bonus]"], results=results, official="X")
    assert (output.column("Scores", "X")[:3], output.found()) == ([0, 6, 0], [])
    results[3][-1] = "lots"
    assert with_formulas(["X", "extra", "2 * [bonus]"], results=results, official="X").found() == [
        ("bad-number", "H4")
    ]
    assert values("[Best move]", best_move=[1, 2, 3, 4, 5, 6, 7])[2] == 3


def test_systems_that_name_each_other_take_no_longer_than_their_lines():
    lines = [[f"S{n}", "twice", f'SYSTEM("S{n - 1}") + SYSTEM("S{n - 1}")' if n else "1"] for n in range(41)]
    assert with_formulas(*lines, official="S40").column("Scores", "S40")[0] == 2**40


@pytest.mark.parametrize(
    "form", ["xlsx", *(pytest.param(f"saved as {e}", marks=needs_libreoffice) for e in ("xlsx", "ods"))]
)
def test_a_formula_that_the_spreadsheet_tried_to_calculate_is_read(form, tmp_path):
    content = xlsx(
        {"Results": event(), "Formulas": [HEADER, ["X", "dots", "=IF(centres<>0,2.5*centres,-1)"]]}
    )
    content = content if form == "xlsx" else resaved(tmp_path, content, form.split()[-1])
    scores = score(content, official="X")["Scores"]
    assert [row["X"] for row in scores] == [2.5 * row["Centres"] or -1 for row in scores]


@pytest.mark.parametrize(
    "own",
    [
        [["Sum of squares", "c² / total"]],
        [["System", "Formula"], ["Tribute", "see page 2"], ["Ours", "n² ÷ Σ"]],
    ],
)
def test_a_users_own_sheet_called_formulas_is_no_error(own):
    output = ranked({"Results": event(), "Formulas": own, "Settings": [["Official system", "Tribute"]]})
    assert (output.found("error"), output.provisional) == ([], False)


def test_the_lookups_take_a_workbooks_rules(tmp_path):
    put(tmp_path, "rules.xlsx", {"Formulas": CLUB, "Settings": [["Map", "Ancient Mediterranean"]]})
    done = run(tmp_path, "board", 12, 10, 12, "0:5", 0, "--rules", "rules.xlsx", "--systems", "club")
    assert (done.returncode, done.stdout.splitlines()[1].split()[:2]) == (0, ["Carthage", "44"])
    assert (
        "Club" in (listed := run(tmp_path, "systems", "--rules", "rules.xlsx").stdout)
        and "dixie" not in listed
    )
    assert "for dots" in run(tmp_path, "systems", "club", "--rules", "rules.xlsx").stdout


def test_any_text_gives_a_value_or_a_problem_at_its_cell():
    chance = random.Random(1)
    pieces = [
        *WORDS,
        *(f"{name}(" for name in FUNCTIONS),
        *'+-*/^%=<>(),;.[]"0123 é\\\x00²٣',
        *")))),,,",
        "1e999",
        "SYSTEM(",
    ]
    formulas = []
    for _ in range(CASES):
        text = expression(chance, 3, [*WORDS, "0", "2.5", "1e300"], [*FUNCTIONS])
        for _ in range(chance.choice([0, 0, 1, 1, 5])):
            at = chance.randrange(len(text) + 1)
            text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 2) :]
        formulas.append(text)
    for start in range(0, CASES, 100):
        lines = [[f"F{n}", "all", text, "both"] for n, text in enumerate(formulas[start : start + 100])]
        results = [event()[0], *([*row[:5], row[5] or None, 1912] for row in event()[1:8])]
        output = with_formulas(*lines, results=results, systems="all")
        faulty = {cell for code, cell in output.found() if code == "formula-wrong"}
        scores = output.event.scores
        for n, line in enumerate(lines):
            assert (f"C{n + 2}" in faulty) != (f"F{n}" in scores and scores[f"F{n}"].notna().all()), line


def expression(chance, depth, leaves, functions):
    def inner():
        return expression(chance, depth - 1, leaves, functions)

    kind = chance.randrange(8) if depth else 0
    if kind == 0:
        return chance.choice(leaves)
    if kind < 4:
        sign = chance.choice([*"++--**//^=<>", "<=", ">=", "<>"])
        # One comparison straight after another is refused, and LibreOffice takes 0^0 for 1.
        form = "({}{}{})" if sign[0] in "<=>" else "{}{}(0.5+ABS({}))" if sign == "^" else "{}{}{}"
        return form.format(inner(), sign, inner())
    if kind < 6:
        return chance.choice(["({})", "({})", "-{}", "({})%"]).format(inner())
    name = chance.choice(functions)
    if name.startswith("ROUND"):
        return f"{name}({inner()},{chance.randint(-1, 3)})"
    return f"{name}({','.join(inner() for _ in range(min(FUNCTIONS[name].most, 3)))})"


@needs_libreoffice
def test_arithmetic_precedence_and_rounding_agree_with_libreoffice(tmp_path):
    chance = random.Random(2)
    leaves, functions = (
        ["0", "1", "2", "3", "7", "0.1", "0.5", "2.5", "1.005", "12"],
        [name for name, f in FUNCTIONS.items() if not f.of_board and name != "POWER"],
    )
    formulas = [expression(chance, 3, leaves, functions) for _ in range(CASES)]
    saved = resaved(tmp_path, xlsx([[f'=IFERROR(1*({text}),"error")'] for text in formulas]), "xlsx")
    theirs = (
        CalamineWorkbook.from_filelike(io.BytesIO(saved))
        .get_sheet_by_index(0, load_merged_cells=False)
        .to_python()
    )
    differences = []
    for text, (expected,) in zip(formulas, theirs, strict=True):
        found = values(text, errors="blank")[0]
        if found != pytest.approx(NAN if expected == "error" else expected, rel=1e-9, abs=1e-12, nan_ok=True):
            differences.append((text, found, expected))
    assert differences == []


def test_counts_in_is_known_by_its_words_and_a_remark_hides_no_part():
    sheets = {"Results": event(), "Formulas": [[*HEADER[:3], "When"], *CLUB[1:]]}
    expected = with_formulas(*CLUB[1:], official="Club")["Standings"]
    assert ranked(sheets, official="Club")["Standings"] == expected
    output = with_formulas(CLUB[1], ["# a remark"], CLUB[2], official="Club")
    assert (output.found(), output.provisional) == ([("formula-wrong", "A4")], True)


def test_columns_and_parts_whose_names_differ_in_a_sign_are_told_apart():
    assert values("[Votes +] - [votes-]", **{"Votes +": 5, "Votes -": 2}) == [3] * 7
    output = with_formulas(
        ["X", "a+", "5", "neither"], [None, "a-", "2", "neither"], [None, "b", "[a+] - [a-]"], official="X"
    )
    assert set(output.column("Scores", "X")) == {3}


def test_a_column_with_another_sign_is_not_taken_for_the_one_named():
    with pytest.raises(scorebook.InvalidResults, match=r"Did you mean Votes \+"):
        values("[Votes -]", **{"Votes +": 5})


@pytest.mark.parametrize("second", ["Votes", "VOTES"])
def test_two_columns_of_one_name_are_an_error(second):
    results = [[*event()[0], "Votes", second], *([*row, 5, 2] for row in event()[1:])]
    output = with_formulas(["X", "all", "[Votes]"], results=results, official="X")
    assert (output.found(), set(output.column("Scores", "X"))) == ([("formula-wrong", "C2")], {None})


def test_two_sheets_may_spell_a_columns_header_differently():
    header, *rows = event()
    sheets = {
        "Round 1": [[*header, "Votes"], *([*row, 5] for row in rows[:14])],
        "Round 2": [[*header, "votes"], *([*row, 2] for row in rows[14:])],
        "Formulas": [HEADER, ["X", "all", "[Votes]"]],
    }
    assert ranked(sheets, official="X").column("Scores", "X") == [5] * 14 + [2] * 14


@pytest.mark.parametrize(
    ("second", "total", "found"),
    [("Club+", None, [("formula-wrong", "A3")]), ("CLUB.", 3, [])],
)
def test_systems_whose_names_differ_only_in_a_sign_are_not_added_together(second, total, found):
    output = with_formulas(["Club", "a", "1"], [second, "b", "2"], systems=["sum-of-squares"])
    assert output.found("error") == found
    if total:
        assert set(
            with_formulas(["Club", "a", "1"], [second, "b", "2"], official="Club").column("Scores", "Club")
        ) == {total}


def test_ordinary_punctuation_in_a_header_does_not_matter():
    assert (
        values("[Votes] + [Votes 2] + [Bonus pts]", **{"Votes:": 5, "Votes 2": 2, "Bonus (pts)": 1})
        == [8] * 7
    )


def test_a_cell_that_cannot_be_read_under_a_header_with_a_sign():
    results = changed(H1="Vote %", H2="x")
    assert with_formulas(["X", "all", "[Vote %]"], results=results, official="X").found() == [
        ("bad-number", "H2")
    ]


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        ("INT(-2.5) + INT(0.1 * 3 * 10)", 0),
        ("MOD(-7, 3) * 10 + MOD(7, -3)", 18),
        ("SUM(1, 2, 3) + POWER(2, 3)", 14),
        ("IFERROR(1 / 0, 4) + IFERROR(0 ^ 0, 2) + IFERROR(MOD(1, 0), 1) + IFERROR(8, 1 / 0)", 15),
        ("(5 < 3) < 10", 1),
    ],
)
def test_more_of_excels_functions(formula, expected):
    assert values(formula)[0] == expected


@pytest.mark.parametrize(
    ("formula", "said", "not_said"),
    [
        ("IF(5 < centres < 10, 1, 0)", "AND(", "divides"),
        ("POWER(0, 0)", "no value", "too large"),
        ("10 ^ (400 + centres)", "too large", "divides"),
    ],
)
def test_a_formula_that_would_mislead_says_why(formula, said, not_said):
    message = with_formulas(["X", "all", formula], official="X").message("formula-wrong")
    assert (said in message, not_said in message) == (True, False)
