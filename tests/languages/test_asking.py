"""Who says which language is spoken, and what stays English."""

import json
import os

import pandas as pd
import pytest

import scorebook
from scorebook.cli.starter import templates
from scorebook.core.language import speaking
from tests.events import Output, changed, event, put, run, score

STANDINGS = {
    "en": ("Standings", "Rank", "Player", "Total"),
    "fr": ("Classement", "Rang", "Joueur", "Total"),
    "de": ("Rangliste", "Rang", "Spieler", "Gesamt"),
}


def language_of(output):
    first = output.book.sheetnames[0]
    return next(code for code, words in STANDINGS.items() if words == (first, *output.lines(first)[3][:3]))


def written(folder, name="cup-scored.xlsx"):
    return Output((folder / "output" / name).read_bytes())


def asking(language, rows=None):
    return {"Results": rows or event(), "Settings": [["Language", language]]}


@pytest.mark.parametrize(
    ("line", "code"),
    [
        (["Language", "Français"], "fr"),
        (["language", "FR"], "fr"),
        (["Langue", "francais"], "fr"),
        (["Sprache", "Deutsch"], "de"),
        (["Language", "German"], "de"),
        (["Langue", "English"], "en"),
    ],
)
def test_the_setting(line, code):
    assert language_of(score({"Results": event(), "Settings": [line]})) == code


def test_the_flag_outranks_the_workbook_and_that_its_folder():
    folder = {"Paramètres": [["Langue", "de"]]}
    outputs = (
        score(event(), folder=folder),
        score(asking("fr"), folder=folder),
        score(asking("fr"), folder=folder, language="en"),
    )
    assert list(map(language_of, outputs)) == ["de", "fr", "en"]


def test_an_unknown_language_is_an_error_that_leaves_the_standings_final():
    output = score(asking("Klingon"))
    assert (output.found(), output.provisional) == ([("bad-value", "B1")], False)


def test_neither_the_machines_locale_nor_french_headers_change_the_language(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed(A1="Ronde", D1="Joueur"))
    done = run(tmp_path, env=os.environ | dict.fromkeys(("LANG", "LANGUAGE", "LC_ALL"), "fr_FR.UTF-8"))
    assert ("1 scored; no problems." in done.stdout, language_of(written(tmp_path))) == (True, "en")


def test_each_file_is_told_of_in_its_own_language_even_when_it_is_unchanged(tmp_path):
    put(tmp_path, "input/a.xlsx", asking("fr"))
    put(tmp_path, "input/b.xlsx", asking("de"))
    assert "input/b.xlsx: gewertet, in output/b-scored.xlsx" in run(tmp_path).stdout
    assert (
        run(tmp_path).stdout
        == "input/a.xlsx\xa0: inchangé\ninput/b.xlsx: unverändert\n2 unchanged; no problems.\n"
    )
    assert run(tmp_path, "input/b.xlsx").stdout.endswith("1 unverändert; keine Probleme.\n")
    assert run(tmp_path, "--language", "en").stdout.endswith("2 scored; no problems.\n")


def test_a_file_that_cant_be_read_is_refused_in_its_folders_language(tmp_path):
    put(tmp_path, "input/settings.xlsx", {"Einstellungen": [["Sprache", "Deutsch"]]})
    put(tmp_path, "input/cup.xlsx", b"")
    assert "cup.xlsx: konnte nicht gewertet werden" in run(tmp_path).stdout
    assert "konnte nicht gewertet" in (tmp_path / "output/cup-scored (problem).txt").read_text("utf-8-sig")


def test_a_season_speaks_its_folders_language_and_an_archive_its_own(tmp_path):
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Archive", "Club"], ["Language", "de"]]})
    put(tmp_path, "input/2026/settings.xlsx", {"Settings": [["Season", "League"], ["Language", "fr"]]})
    put(tmp_path, "input/2026/cup.xlsx", asking("en"))
    assert run(tmp_path).returncode == 0
    assert [language_of(written(tmp_path, f"2026/{name}.xlsx")) for name in ("cup-scored", "League")] == [
        "en",
        "fr",
    ]
    assert written(tmp_path, "Club.xlsx").book.sheetnames[0] == "Karrieren"


def test_what_programs_read_is_the_same_in_every_language(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    files = []
    for code in STANDINGS:
        report = json.loads(run(tmp_path, "--language", code, "--also", "json", "--json").stdout)
        files.append((report, (tmp_path / "output/cup-scored.json").read_bytes()))
    assert files[1:] == [files[0]] * 2


@pytest.mark.parametrize("as_frames", [False, True])
def test_the_frames_stay_english_and_the_problems_and_the_workbook_dont(tmp_path, as_frames):
    sheets = asking("Deutsch", changed(E2=3))
    source = (
        {name: pd.DataFrame(rows) for name, rows in sheets.items()}
        if as_frames
        else put(tmp_path, "cup.xlsx", sheets)
    )
    german, english = scorebook.score_event(source), scorebook.score_event(source, language="en")
    for name in ("standings", "scores", "boards", "awards", "checks"):
        pd.testing.assert_frame_equal(getattr(german, name), getattr(english, name))
    assert [(p.code, p.cell, "Zentren" in p.message) for p in german.problems] == [
        ("centres-under", "E2", True)
    ]
    german.to_excel(tmp_path / "out.xlsx")
    assert language_of(Output((tmp_path / "out.xlsx").read_bytes())) == "de"
    with pytest.raises(ValueError, match="language"):
        scorebook.score_event(source, language="xx")


def test_help_and_wrong_usage(tmp_path):
    assert "Par défaut" in run(tmp_path, "run", "--help", "--language", "fr").stdout
    assert "keinen Ordner" in run(tmp_path, "--language=Deutsch", "nowhere.xlsx").stderr
    done = run(tmp_path, "--language", "xx")
    assert (done.returncode, "en, fr or de" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("code", "sheet", "tracks"),
    [
        ("fr", "Pistes", {"Population", "Prestige", "Armée"}),
        ("de", "Leisten", {"Bevölkerung", "Ansehen", "Armee"}),
    ],
)
def test_the_tracks_in_the_progress_template(code, sheet, tracks):
    with speaking(code):
        assert {cell.value for cell in templates.progress()[sheet]["A"][1:]} == tracks
