"""The club's site, from a plain folder, on the made-up club."""

from urllib.parse import unquote

import pytest

from tests.events import put, run
from tests.standings.test_archive import ARCHIVE, PEOPLE, boards

HOSTILE = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, page = tmp_path_factory.mktemp("club"), {"Settings": [["Also write", "html"]]}
    header, *rows = boards("open", [HOSTILE, *PEOPLE[1:14]])
    noted = [
        [*header, "Phone", "Adjustment", "Reason"],
        *([*row, "555 0100", -1, "Was rude"] for row in rows),
    ]
    players = [["Player", "Email"], [PEOPLE[1], "someone@example.org"]]
    put(
        folder,
        "input/settings.xlsx",
        {"Settings": [ARCHIVE, ["Also write", "html", "json"]], "Players": players},
    )
    put(folder, "input/2024/open #1.xlsx", {"Results": noted, **page})
    put(folder, "input/2025/cup.xlsx", boards("cup", PEOPLE[:14]))
    put(folder, "input/2025/secret draft.xlsx", b"not a workbook")
    run(folder)
    return folder / "output/Club.html"


def test_it_holds_nothing_private(site):
    text = site.read_text("utf-8")
    assert [
        word for word in ("555 0100", "Was rude", "example.org", "secret", "PROVISIONAL") if word in text
    ] == ["PROVISIONAL"]


def test_a_players_view_has_their_games_and_powers_and_fits_a_phone(site, visit):
    with visit(site.read_bytes()) as page:
        page.locator("#find").press_sequentially(PEOPLE[1][:5].lower())
        page.locator("#careers tbody tr:visible a").click()
        assert page.locator("#player h2").inner_text() == PEOPLE[1]
        assert page.locator("#player circle").count() == 4
        games = page.locator("#player tbody td:first-of-type").all_inner_texts()
        assert sum(map(int, games)) == 4
        for section in ("player", "careers", "powers", "records", "events"):
            if section != "player":
                page.click(f"nav a[href='#{section}']")
            assert page.locator("section:visible").get_attribute("id") == section
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.go_back()
        assert page.locator("section:visible").get_attribute("id") == "records"


def test_it_links_to_the_events_that_have_a_page_and_names_stay_text(site, visit):
    with visit(site.read_bytes(), java_script_enabled=False) as page:
        (link,) = page.locator("#events th a").all()
        assert (site.parent / unquote(link.get_attribute("href"))).exists()
        assert (page.get_by_text(HOSTILE).first.is_visible(), page.locator("img").count()) == (True, 0)
