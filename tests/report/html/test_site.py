"""The club's site, from a plain folder, on the made-up club."""

from urllib.parse import unquote

import pytest

from tests.events import Output, put, run
from tests.report.html.pages import back, fits_the_screen
from tests.report.html.test_browsing import LINES_OF_EACH_WORD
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
        games = page.locator("#player table:first-of-type tbody td:first-of-type").all_inner_texts()
        assert sum(map(int, games)) == 4
        for section in ("player", "careers", "powers", "records", "events"):
            if section != "player":
                page.click(f"nav a[href='#{section}']")
            assert page.locator("section:visible").get_attribute("id") == section
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        back(page)
        assert page.locator("section:visible").get_attribute("id") == "records"


def test_it_links_to_the_events_pages_and_names_stay_text(site, visit):
    with visit(site.read_bytes(), java_script_enabled=False) as page:
        links = [unquote(link.get_attribute("href")) for link in page.locator("#events th a").all()]
        assert [(site.parent / link).exists() for link in links] == [True, True]
        assert (page.get_by_text(HOSTILE).first.is_visible(), page.locator("img").count()) == (True, 0)


def test_the_events_pages_are_in_its_language_and_link_back(tmp_path):
    put(tmp_path, "input/2025/cup.xlsx", boards("cup", PEOPLE[:14]))
    run(tmp_path)
    put(tmp_path, "input/settings.xlsx", {"Settings": [ARCHIVE, ["Also write", "html"], ["Language", "fr"]]})
    run(tmp_path)
    page = (tmp_path / "output/2025/cup-scored.html").read_text("utf-8")
    assert ('<html lang="fr">' in page, '<a href="./../Club.html">← Club</a>' in page) == (True, True)
    assert "Standings" in Output((tmp_path / "output/2025/cup-scored.xlsx").read_bytes()).book
    put(tmp_path, "input/settings.xlsx", {"Settings": [ARCHIVE]})
    run(tmp_path)
    assert not list(tmp_path.rglob("*.html"))


NIGHTS = [
    ["Date", "Game", "Player", "Score"],
    *(
        [date, title, name, points]
        for date, title, scores in (
            ("2025-01-02", "Azul", (60, 50, 40)),
            ("2025-02-06", "Azul", (70, 55, 0.36496)),
            ("2026-01-08", "Golf", (30, 12, 66)),
        )
        for name, points in zip(("Seán O’Neill", "Søren Wolfeschlegelstein", "Łukasz"), scores, strict=True)
    ),
]


@pytest.fixture(scope="module")
def log(tmp_path_factory):
    sheets = {
        "Log": NIGHTS,
        "Titles": [["Title", "Best score"], ["Golf", "lowest"]],
        "Players": [["Player", "Also known as"], ["Łukasz", "Luke Old"]],
        "Settings": [["Official system", "Recorded"], ARCHIVE, ["Also write", "html"]],
    }
    put(folder := tmp_path_factory.mktemp("log"), "input/log.xlsx", sheets)
    run(folder)
    return (folder / "output/Club.html").read_bytes()


def test_the_search_forgives_accents_and_knows_former_names(log, visit):
    with visit(log) as page:
        for typed, name in (
            ("o'neill", "Seán"),
            ("soren", "Søren"),
            ("lukasz", "Łukasz"),
            ("luke", "Łukasz"),
        ):
            page.locator("#find").fill(typed)
            assert page.inner_text("#careers tbody tr:visible a").startswith(name)
        page.locator("#find").fill("zzz")
        assert page.inner_text("#found") == "Nobody here has that name."
        page.click("nav a[href='#events']")
        page.locator("#events").wait_for()
        assert (page.inner_text("#found"), page.inner_text("nav [aria-current=page]")) == ("", "Events")
        page.evaluate("location.hash = 'player-luke-old'")
        assert (page.inner_text("#player h2"), page.title()) == ("Łukasz", "Łukasz · Club")


def test_a_career_has_rivals_titles_games_and_dots_to_tap(log, visit):
    with visit(log, viewport={"width": 320, "height": 700}) as page:
        assert set(page.eval_on_selector_all("#careers th a", LINES_OF_EACH_WORD)) == {1}
        page.locator("#careers").get_by_text("Seán").click()
        page.locator("#player h2").wait_for()
        rows = [row.split() for row in page.locator("#player tbody tr").all_inner_texts()]
        assert ["Søren", "Wolfeschlegelstein", "2", "0", "1"] in rows
        assert ["Azul", "2", "2", "70"] in rows
        assert (page.locator("#player .award").all_inner_texts(), page.locator("#player li").count()) == (
            ["Champion of 2025"],
            3,
        )
        assert fits_the_screen(page)
        page.locator("#player circle").last.click(force=True)
        assert page.inner_text("p.picked") == "log, 2026-01-08 · Golf · 30"


def test_a_night_of_a_long_table_opens_with_its_own_winner(log, visit):
    with visit(log, viewport={"width": 320, "height": 700}) as page:
        page.click("nav a[href='#events']")
        page.get_by_role("link", name="log, 2026-01-08").click()
        page.locator("#event h2").wait_for()
        assert page.locator("#event tbody tr").first.inner_text().split()[:2] == ["1", "Søren"]
        back(page)
        page.get_by_role("link", name="log, 2025-02-06").click()
        assert page.locator("#event li data").last.inner_text() == "0.36"
