"""A French or a German calculator reads in its language, and gives the English one's figures."""

import io
import re
from functools import partial

import numpy as np
import openpyxl
import pytest

from scorebook import pipeline
from scorebook.calculator.diplomacy import PARAMETER_MEANINGS
from scorebook.calculator.expressions.expression import Groups, LiveSheet, Model, sheet_reference
from scorebook.calculator.expressions.layout import Layout
from scorebook.calculator.expressions.operations import first_fault
from scorebook.cli.starter import FILES
from scorebook.core.language import Phrase, looked_up, speaking
from scorebook.games.diplomacy.systems import BUILT_IN
from tests.calculators import (
    HEADER_ROWS,
    Sheets,
    assert_is_as_saved,
    close,
    in_ironcalc,
    in_libreoffice,
    scored,
    stripped,
)
from tests.events import event, needs_libreoffice
from tests.random_events import diplomacy_event, table_event
from tests.report.xlsx.test_calculator import varied_boards, with_formulas

FOREIGN = ("fr", "de")
AGREE = "All totals agree with the published ones."
SYSTEMS = ("sum-of-squares", "c-diplo-100", "detour09", "bangkok", "base-3", "tribute", "maxonian")
FIGURES = {
    "Standings": ("Rank", "Player", "Total", "Published", "Difference"),
    "Games": ("Player", "Score", "Official"),
    "Totals": ("Player", "Result", "Total"),
}


def example(name):
    return {
        page.title: list(map(list, page.values)) for page in FILES[f"input/examples/{name}-example.xlsx"]()
    }


def under(system):
    return {"Results": varied_boards(1), "Settings": [["Official system", system]]}


EVENTS = {
    **{system: partial(under, system) for system in SYSTEMS},
    **{f"diplomacy {seed}": partial(diplomacy_event, seed, 0) for seed in range(4)},
    **{f"tables {seed}": partial(table_event, seed, 0) for seed in range(4)},
    "formulas": partial(with_formulas, 1),
    "progress": partial(example, "progress"),
    "another game": partial(example, "other-game"),
}


def calculator(sheets):
    return pipeline.calculator(scored(sheets))


def figures(sheets):
    return {
        (sheet, header): sheets.columns(sheet)[looked_up(header)]
        for sheet, headers in FIGURES.items()
        for header in headers
    }


def repeated_headers(sheets):
    return [
        header
        for sheet in HEADER_ROWS
        for header in sheets.columns(sheet)
        if re.search(r"\([2-9]\)$", header)
    ]


@pytest.mark.parametrize("name", EVENTS)
def test_the_figures_are_the_english_ones(tmp_path, name):
    sheets = EVENTS[name]()
    english = in_ironcalc(tmp_path, stripped(calculator(sheets)))
    expected = {key: close(values) for key, values in figures(english).items()}
    for language in FOREIGN:
        with speaking(language):
            content = calculator(sheets)
            recalculated = in_ironcalc(tmp_path, stripped(content))
            assert figures(recalculated) == expected
            assert_is_as_saved(recalculated, content)
            assert recalculated.verdict == looked_up(AGREE) != AGREE


@needs_libreoffice
@pytest.mark.parametrize("language", FOREIGN)
def test_libreoffice_gives_them_too(tmp_path, language):
    events = [EVENTS[name]() for name in ("detour09", "diplomacy 1", "progress", "another game")]
    english = [figures(Sheets.as_saved(calculator(sheets))) for sheets in events]
    with speaking(language):
        recalculated = in_libreoffice(tmp_path, [stripped(calculator(sheets)) for sheets in events])
        for sheets, expected in zip(recalculated, english, strict=True):
            assert figures(sheets) == {key: close(values) for key, values in expected.items()}


@pytest.mark.parametrize("word", ["solo", "concession", "draw", "loss", "not played", "no such word"])
def test_a_result_from_the_list_does_what_the_english_one_does(tmp_path, word):
    def edited():
        edit = (0, looked_up("Result"), looked_up(word))
        sheets = in_ironcalc(tmp_path, stripped(calculator(under("draw-size")), [edit]))
        games = sheets.columns("Games")
        return games[looked_up("Score")], games[looked_up("Check")]

    scores, checks = edited()
    for language in FOREIGN:
        with speaking(language):
            assert edited() == (close(scores), [check and looked_up(check) for check in checks])


@pytest.mark.parametrize(
    ("language", "names", "words", "austria", "to_win"),
    [
        (
            "fr",
            "Classement Parties Totaux Règles",
            "solo,concession,nulle,défaite,non joué",
            "Autriche",
            "pour_gagner",
        ),
        (
            "de",
            "Rangliste Partien Summen Regeln",
            "Solo,Konzession,Remis,Niederlage,nicht gespielt",
            "Österreich",
            "zum_sieg",
        ),
    ],
)
def test_sheets_lists_powers_and_names_are_translated(language, names, words, austria, to_win):
    with speaking(language):
        book = openpyxl.load_workbook(io.BytesIO(calculator({"Results": event()})))
    games = book.worksheets[1]
    assert book.sheetnames == names.split()
    assert f'"{words}"' in [rule.formula1 for rule in games.data_validations.dataValidation]
    assert games["C2"].value == austria
    assert {to_win, "solo_others"} <= set(book.defined_names)


@pytest.mark.parametrize("language", FOREIGN)
@pytest.mark.parametrize("name", ["bangkok", "diplomacy 1", "progress", "another game"])
def test_headers_stay_apart_and_names_stay_plain(name, language):
    sheets = EVENTS[name]()
    in_english = repeated_headers(Sheets.as_saved(calculator(sheets)))
    with speaking(language):
        content = calculator(sheets)
        assert len(repeated := repeated_headers(Sheets.as_saved(content))) <= len(in_english), repeated
    for defined in openpyxl.load_workbook(io.BytesIO(content)).defined_names:
        assert re.fullmatch(r"[a-z]{3,}(_[a-z0-9]+)*", defined)


def test_every_parameter_has_a_meaning_to_translate():
    assert set(PARAMETER_MEANINGS) == {name for system in BUILT_IN.systems for name in system.parameters}


def test_any_translation_can_go_into_a_formula():
    sheet = LiveSheet(Model(), Phrase("Games"), Groups(Phrase("game"), np.zeros(1, dtype=int)))
    first_fault({'100% "{sure}"': sheet.value("A", np.ones(1))}).named("Check", is_kept=True)
    *_, check = Layout(sheet.model).columns(sheet)
    assert check.formulas == ['IF(A2,"100% ""{sure}""","")']
    assert sheet_reference("Vue d'ensemble") == "'Vue d''ensemble'!"
