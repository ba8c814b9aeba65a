"""The workbook, the JSON file, the page and the site in French and German."""

import json
import re

import pytest

from scorebook.core.language import speaking
from tests.events import Output, changed, event, put, run
from tests.report.html.pages import outputs
from tests.standings.test_archive import ARCHIVE, PEOPLE, boards

MARKUP = "<img src=x onerror=alert(1)>"


def written(language, rows=None, **sheets):
    with speaking(language):
        return outputs({"Results": rows or event(), **sheets})


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_links_highlights_and_print_headers_follow_the_translated_names():
    book = Output(written("de", changed(E4="9o"))[".xlsx"]).book
    scores = book["Punkte"]
    assert book["Probleme"]["D2"].hyperlink.location == "'Punkte'!E4"
    assert (book["Probleme"]["A2"].value, scores["C1"].value, scores["C2"].value) == (
        "Fehler",
        "Großmacht",
        "Österreich",
    )
    assert (scores.oddHeader.right.text, scores.oddFooter.center.text) == (
        "Punkte (VORLÄUFIG)",
        "Seite &P von &N",
    )
    assert any(
        '="Erster"' in rule.formula[0] for cells in scores.conditional_formatting for rule in cells.rules
    )


@pytest.mark.parametrize("language", ["fr", "de"])
def test_the_json_file_and_the_anchors_are_the_english_ones(language):
    players = [["Player", "Round 1", "Ronde 1", "Runde 1"], [event()[1][3], "a", "b", "c"]]
    english, other = (
        written(code, Players=players, Settings=[["Event", "Cup"]]) for code in ("en", language)
    )
    assert "Round 1 (input)" in json.loads(english[".json"])["standings"][0]
    assert other[".json"] == english[".json"]
    assert re.findall(rb' id="[^"]*"', other[".html"]) == re.findall(rb' id="[^"]*"', english[".html"])


@pytest.mark.parametrize("language", ["en", "fr", "de"])
@pytest.mark.parametrize("official", ["Sum of Squares", "No such system"])
def test_the_page_never_points_to_problems(language, official):
    page = written(language, changed(E4="9o"), Settings=[["Official system", official]])[".html"].decode()
    assert re.findall(".{20}Probl[eè]m", page) == []


def test_the_scripts_speak_the_pages_language_and_names_stay_text(visit):
    with visit(written("fr", changed(D2=MARKUP))[".html"]) as page:
        assert page.get_attribute("html", "lang") == "fr"
        assert re.fullmatch(r"\d+,\d\d", page.locator("#standings td.total").first.inner_text())
        page.get_by_label("Chercher un nom").fill("zzz")
        assert page.inner_text("#found") == "Personne ne porte ce nom ici."
        page.get_by_label("Chercher un nom").fill("onerror")
        page.keyboard.press("Enter")
        page.get_by_text("← Tous").wait_for()
        assert ("Autriche" in page.inner_text("#player"), fits(page)) == (True, True)
        page.get_by_text("Mode projecteur").click()
        page.get_by_text("Page 1 sur").wait_for()


@pytest.mark.parametrize("language", ["fr", "de"])
def test_the_site_has_decimal_commas_and_fits_a_phone(language, visit, tmp_path):
    put(
        tmp_path,
        "input/settings.xlsx",
        {"Settings": [ARCHIVE, ["Also write", "html"], ["Language", language]]},
    )
    put(tmp_path, "input/2025/cup.xlsx", boards("cup", PEOPLE[:14]))
    run(tmp_path)
    with visit((tmp_path / "output/Club.html").read_bytes()) as page:
        page.locator("#careers tbody a").first.click()
        assert re.fullmatch(r"\d+,\d\d", page.locator("#player td:last-child").first.inner_text())
        assert fits(page)
        for section in ("careers", "powers", "records", "events"):
            page.click(f"nav a[href='#{section}']")
            assert fits(page), section
