"""`scorebook init` in French and German writes what it does in English, and all of it is read back."""

import os
import subprocess
from functools import cache

import openpyxl
import pytest

import scorebook
from scorebook.cli.starter import FILES, initialise, templates
from scorebook.cli.starter.launchers import MESSAGES, launchers
from scorebook.core.language import LANGUAGES, speaking, translated
from scorebook.inputs import language_of
from scorebook.model.flags import Flags
from scorebook.model.maps import MAPS, power_name
from tests.events import assert_is_the_event, boards, event, put, refusal, saved, score, source

pytestmark = pytest.mark.parametrize("code", ["fr", "de"])
EXAMPLES = [
    *(f"examples/{name}-example.xlsx" for name in ("diplomacy", "progress", "other-game", "weekend")),
    "examples/circuit",
    "club",
]


scored_once = cache(scorebook.score_event)


@pytest.fixture(scope="module")
def folders(tmp_path_factory):
    made = {code: tmp_path_factory.mktemp(code) for code in LANGUAGES}
    for code, folder in made.items():
        with speaking(code):
            list(initialise(folder, with_club=True))
    return made


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_gives_the_same_numbers_and_problems(folders, code, name):
    english, found = (scored_once(folders[key] / "input" / name) for key in ("en", code))
    assert [p.code for p in found.problems] == [p.code for p in english.problems]
    assert found.standings["Player"].equals(english.standings["Player"])
    assert found.standings.select_dtypes("number").equals(english.standings.select_dtypes("number"))


def test_each_workbook_or_its_folder_asks_for_the_language(folders, code):
    for name in FILES:
        path = folders[code] / name
        beside = source(path.with_name("settings.xlsx").read_bytes()) if "circuit" in name else None
        assert language_of(source(path.read_bytes()), beside, Flags()) == code


def test_no_help_is_cut_short_or_left_in_english(folders, code):
    def prompts(key, name):
        pages = openpyxl.load_workbook(folders[key] / name)
        return {rule.prompt for page in pages for rule in page.data_validations.dataValidation} - {None}

    for name in (name for name in FILES if name.startswith("templates")):
        assert [text for text in prompts(code, name) if not text.endswith(".")] == []
        assert prompts(code, name).isdisjoint(prompts("en", name))


def test_the_templates_of_rows_per_player_filled_in(code):
    with speaking(code):
        rows = [[*row[:2], power_name(row[2]), *row[3:]] for row in event()[1:]]
        full, simple, folder = templates.everything(rows), templates.simple(), templates.folder_settings()
    assert_is_the_event(score(saved(full), folder=saved(folder), language="en"))
    for cells, row in zip(simple.worksheets[0].iter_rows(min_row=2), rows, strict=False):
        for cell, value in zip(cells, row, strict=False):
            cell.value = value
    output = score(saved(simple), language="en")
    assert (output.found(), output.by_player("Total")) == ([], score(event()).by_player("Total"))


def test_the_row_per_board_template_filled_in(code):
    with speaking(code):
        book = templates.row_per_board()
    for board in boards():
        book.worksheets[0].append(
            [*board[0][:2], *(row[field] for field in (3, 4, 5) for row in board), board[0][6]]
        )
    assert_is_the_event(score(saved(book), language="en"))


@pytest.mark.parametrize("on", MAPS, ids=lambda on: on.name)
def test_every_maps_powers_and_concessions_are_read_back(code, on):
    size = len(on.powers)
    with speaking(code):
        book = templates.row_per_board(on)
    page = book.worksheets[0]
    listed = page.data_validations.dataValidation[-1].formula1
    if "!" in listed:
        sheet, cells = listed.split("!")
        choices = [cell.value for (cell,) in book[sheet][cells]]
    else:
        choices = listed.strip('"').split(",")
    for winner, concession in enumerate(choices[1:]):
        centres = [on.centres // size + (seat == winner) * (on.centres % size) for seat in range(size)]
        names = [f"Player {chr(0x4E00 + seat)}" for seat in range(size)]
        page.append([winner + 1, 1, *names, *centres, *[None] * size, on.first_year + 7, concession])
    output = score(saved(book), language="en", official="Draw Size")
    assert (output.found("error"), set(output.column("Scores", "Power"))) == ([], set(on.powers))


@pytest.mark.parametrize(
    "build",
    [
        templates.simple,
        templates.row_per_player,
        templates.row_per_board,
        templates.progress,
        templates.other_games,
    ],
)
def test_a_blank_template_is_refused_as_in_english(code, build):
    with speaking(code):
        book = build()
    assert refusal(saved(book), language="en").code == refusal(saved(build())).code


def test_the_launchers_speak_it_and_the_bat_file_has_no_accents(code):
    english = b"".join(launchers().values()).decode()
    with speaking(code):
        bat, command = launchers().values()
    assert [text for text in MESSAGES if text not in english or text in (bat + command).decode()] == []
    assert bat.isascii()


@pytest.mark.skipif(os.name != "posix", reason="It needs sh")
def test_a_launcher_that_was_moved_says_so(tmp_path, code):
    with speaking(code):
        script = put(tmp_path, "start", launchers()["Start scorebook.command"])
        expected = [translated(text) for text in MESSAGES if text.startswith(("This file", "Press"))]
    done = subprocess.run(["/bin/sh", script], input="\n", capture_output=True, encoding="utf-8", timeout=60)
    assert [text for text in expected if text not in done.stdout] == []
