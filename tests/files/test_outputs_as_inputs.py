"""A workbook that scorebook wrote is never scored, whatever its language."""

import pytest

import scorebook
from scorebook.core.language import LANGUAGES, Phrase, speaking, translated
from scorebook.files.book import OUTPUT_WORDS
from tests.events import all_resaved, event, needs_libreoffice, put, refusal, score


@pytest.fixture(scope="module")
def outputs(tmp_path_factory):
    """In each language: an event's workbook, its calculator, a circuit's workbook and an archive's."""
    folder = tmp_path_factory.mktemp("outputs")
    cup = put(folder, "cup.xlsx", event())
    for kind in ("Circuit", "Archive"):
        put(folder, f"{kind}/cup.xlsx", event())
        put(folder, f"{kind}/settings.xlsx", {"Settings": [[kind, "All"]]})
    for language in LANGUAGES:
        scorebook.score_event(cup, language=language).to_calculator(folder / f"{language}-calculator.xlsx")
        for path in (cup, folder / "Circuit", folder / "Archive"):
            scorebook.score_event(path, language=language).to_excel(folder / f"{language}-{path.stem}.xlsx")
    return [path.read_bytes() for path in sorted(folder.glob("??-*.xlsx"))]


def test_each_is_refused(outputs):
    assert [refusal(content).code for content in outputs] == ["file-already-scored"] * 12


@needs_libreoffice
@pytest.mark.parametrize("extension", ["xlsx", "ods"])
def test_each_is_refused_after_it_was_saved_again(outputs, tmp_path, extension):
    codes = [refusal(content).code for content in all_resaved(tmp_path, outputs, extension)]
    assert codes == ["file-already-scored"] * 12


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_translation_is_listed(language):
    with speaking(language):
        assert all(translated(Phrase(word)) in (word, *forms) for word, forms in OUTPUT_WORDS.items())


def test_the_users_own_sheets_may_have_those_names():
    own = {name: [["Texte"]] for name in ("Scores", "Problèmes", "À propos", "Règles", "Info")}
    assert score({"Parties": event(), **own}).found("error") == []
