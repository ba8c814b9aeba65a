"""The page as a player uses it: key by key, and tap by tap."""

import pytest

from benchmarks.made_up import event as made_up
from scorebook import pipeline
from scorebook.cli.starter import examples
from scorebook.model.flags import Flags
from tests.events import POWERS, event, put, run, saved, source
from tests.report.html.pages import LAPTOP, PHONE, PROJECTOR, back, tap
from tests.seating.weekends import HEADER, names, play, roll_call

SIZES = pytest.mark.parametrize("size", [PHONE, LAPTOP, PROJECTOR], ids=["phone", "laptop", "projector"])
PEOPLE = ["Boris Stern", *names(42)]
TEAMS = [["Player", "Team"], *([name, "Night Owls"] for name in PEOPLE[:3]), [PEOPLE[3], "Hares"]]


@pytest.fixture(scope="module")
def weekend():
    settings = [["Top board", 2, 1], ["Top board places", 3], ["Team best", 2], ["Sit-out points", 5]]
    first = {PEOPLE[-1]: "sit out"}
    sheets = play(PEOPLE, first, Players=TEAMS, Settings=settings)
    return sheets | {"Roll call": roll_call(PEOPLE, first, {PEOPLE[-2]: "standby"})}


def listed(page):
    return page.locator("#standings tbody a:visible").all_inner_texts()


def open_player(page, name):
    page.locator("#standings").get_by_role("link", name=name).click()
    page.locator("#player h2").wait_for()
    return page.inner_text("#player")


@SIZES
def test_typing_keeps_the_focus_on_every_view_and_finds_words_in_any_order(visit, browser, weekend, size):
    with visit(weekend, viewport=size, has_touch=True) as page:
        for link, view in ((PEOPLE[0], "#player"), ("Awards", "#awards")):
            tap(page.get_by_role("link", name=link).first)
            page.locator(view).wait_for()
            page.locator("#find").fill("")
            tap(page.locator("#find"))
            page.keyboard.type("Stern Boris", delay=15)
            assert (page.input_value("#find"), listed(page)) == ("Stern Boris", ["Boris Stern"])
        if browser.browser_type.name == "chromium":
            page.emulate_media(media="print")
            assert len(listed(page)) == 43
            page.emulate_media(media="screen")
        page.locator("#find").press("Enter")
        tap(page.get_by_text("← Everyone"))
        page.locator("#standings").wait_for()
        assert (page.input_value("#find"), len(listed(page))) == ("", 43)


def test_a_team_is_found_with_its_members(visit, weekend):
    with visit(weekend) as page:
        page.locator("#find").press_sequentially("owls")
        assert sorted(listed(page)) == sorted(PEOPLE[:3])
        assert page.inner_text("#found").startswith("Night Owls: rank 1 among the teams, with ")
        page.get_by_role("link", name="Awards").click()
        page.locator("#teams").wait_for()
        assert page.locator("#best li:visible").count() >= 7
        team = page.locator("#teams li:visible").first.inner_text()
        assert ("Night Owls" in team, "Not counted: " in team) == (True, True)


@SIZES
def test_a_tab_lands_at_the_top_and_back_returns_to_the_readers_place(visit, weekend, size):
    with visit(weekend, viewport=size) as page:
        page.locator("#standings tbody a").nth(30).scroll_into_view_if_needed()
        place = page.evaluate("scrollY")
        open_player(page, listed(page)[30])
        back(page)
        page.locator("#standings").wait_for()
        assert page.evaluate("scrollY") == place > 500
        page.reload()
        assert page.evaluate("scrollY") == place
        page.get_by_role("link", name="Boards").click()
        page.locator("#games article").last.scroll_into_view_if_needed()
        page.get_by_role("link", name="Standings").click()
        page.locator("#standings").wait_for()
        assert page.evaluate("scrollY") == 0


def test_a_link_with_a_stray_percent_sign_shows_the_standings(visit, weekend):
    with visit(weekend) as page:
        page.goto(page.url + "#player-100%")
        page.reload()
        assert (len(listed(page)), page.locator("#games").is_hidden()) == (43, True)


def test_sit_outs_standbys_awards_and_the_top_board_are_shown(visit, weekend):
    with visit(weekend) as page:
        assert "The top board decides the first 3 places." in page.inner_text("header")
        winner = page.locator("#best li a").first.text_content()
        for name, words in (
            (PEOPLE[-1], ["Round 1: sat out\n5.00", "To make the top board"]),
            (PEOPLE[-2], ["Next: Round 2, standing by"]),
            (winner, ["Best Austria", "Next: Round 2, Board 1 (top board), Pick "]),
        ):
            text = open_player(page, name)
            assert ([word for word in words if word not in text], "To catch" in text) == ([], False)
            back(page)


def test_each_of_two_who_shared_a_seat_sees_their_own_share(visit):
    header = [*HEADER[:5], "Final year", "Replaced by", "Replaced in"]
    rows = [
        [r, 1, *seat, 1908]
        for r in (1, 2)
        for seat in zip(POWERS, PEOPLE, (10, 8, 6, 4, 3, 2, 1), strict=False)
    ]
    rows[0] += ["Zed", 1903]
    settings = [["Replacements", "pro rata"], ["Best results", 1]]
    with visit({"Results": [header, *rows], "Settings": settings}) as page:
        text = open_player(page, "Zed")  # 100 × 100 / 230 = 43.478, of which 6 years in 8.
        assert ("32.61" in text, "Share for Zed: 43.478 × 6 of the 8 years" in text) == (True, True)
        assert "ropped" not in text
        back(page)
        assert "2 of the 8 years played = 10.87 (dropped)" in open_player(page, PEOPLE[0])


@pytest.fixture(scope="module")
def league(tmp_path_factory):
    folder = tmp_path_factory.mktemp("league")
    people = [f"{name} Featherstone" for name in names(28)]
    put(folder, "input/settings.xlsx", {"Settings": [["Season", "League"], ["Also write", "html"]]})
    for week in range(20):
        seats = zip(POWERS, (people * 6)[week * 7 :], (10, 8, 6, 4, 3, 2, 1), strict=False)
        lines = "".join(f"{p},{n},{c - week % 2}\n" for p, n, c in seats)
        put(folder, f"input/Week {week + 1}.csv", "Power,Player,Centres\n" + lines)
    run(folder)
    return (folder / "output/League.html").read_bytes()


LINES_OF_EACH_WORD = """links => links.flatMap(link => [...link.textContent.matchAll(/\\S+/g)].map(word => {
    const range = new Range();
    range.setStart(link.firstChild, word.index);
    range.setEnd(link.firstChild, word.index + word[0].length);
    return range.getClientRects().length;
}))"""


@pytest.mark.parametrize("width", [360, 760, 900, 1400])
def test_a_leagues_table_breaks_no_name_keeps_its_total_and_names_each_results_event(visit, league, width):
    with visit(league, viewport={"width": width, "height": 700}) as page:
        total = page.locator("#standings td.total").first.bounding_box()
        assert total["x"] + total["width"] <= width
        lines = page.eval_on_selector_all(
            "#standings th a", "links => links.map(a => a.getClientRects().length)"
        )
        # On a phone, a long name may take a second line, but no word is cut.
        assert max(lines) <= (2 if width == 360 else 1)
        assert set(page.eval_on_selector_all("#standings th a", LINES_OF_EACH_WORD)) == {1}
        if width == 1400:
            assert "Week " in page.locator("#standings td.wide").first.inner_text()


def test_a_failure_to_copy_is_told_with_the_text_to_copy_by_hand(visit):
    with visit({"Results": event()}) as page:
        page.evaluate("() => { navigator.clipboard.writeText = () => Promise.reject() }")
        page.evaluate("() => { document.execCommand = () => false }")
        page.get_by_text("Copy the standings").click()
        page.get_by_text("The browser didn't allow that").wait_for()
        assert "1. " in page.get_by_label("The standings as text").input_value()


def test_a_large_events_page_has_no_fault(visit):
    with visit({"Results": made_up(40)}) as page:
        assert "Board" in open_player(page, listed(page)[0])


def test_back_returns_the_focus_and_copied_standings_say_what_the_top_board_decides(visit, weekend):
    with visit(weekend) as page:
        page.locator("#standings tbody a").nth(5).press("Enter")
        page.locator("#player h2").wait_for()
        assert page.title().startswith(name := page.inner_text("#player h2"))
        back(page)
        assert page.evaluate("document.activeElement.closest('#standings a').textContent") == name
        page.evaluate("() => { navigator.clipboard.writeText = async (text) => { window.copied = text } }")
        page.get_by_text("Copy the standings").click()
        assert "The top board decides the first 3 places." in page.evaluate("copied")


def test_tabs_that_wrap_leave_a_boards_title_in_sight(visit, weekend):
    with visit(weekend, viewport={"width": 240, "height": 500}) as page:
        open_player(page, PEOPLE[9])
        page.locator("#player li b a").first.click()
        title, tabs = (page.locator(part).bounding_box() for part in ("#games article:target h3", "nav"))
        assert title["y"] >= tabs["y"] + tabs["height"] > 120


def test_someone_whose_board_is_over_is_still_found_on_seats(visit):
    sheets = play(PEOPLE[:14], {})
    sheets["Results"][8:] = ([*row[:4], None] for row in sheets["Results"][8:])
    with visit(sheets) as page:
        page.get_by_role("link", name="Seats").click()
        page.locator("#seats").wait_for()
        page.locator("#find").fill(sheets["Results"][1][3])
        assert ("Game over" in page.inner_text("#seats tbody tr:visible"), page.inner_text("#found")) == (
            True,
            "",
        )


def test_a_progress_score_has_a_part_to_a_line(visit):
    with visit(
        pipeline.outputs(
            pipeline.score_event(source(saved(examples.progress())), None, Flags(also=("html",)))
        )[".html"]
    ) as page:
        open_player(page, listed(page)[0])
        lines = page.locator("#player li small").first.inner_text().splitlines()
        assert (len(lines) > 4, {line[0] for line in lines[1:-1]} <= {"+", "−"}, lines[-1][0]) == (
            True,
            True,
            "=",
        )
