"""The projector view, left to itself on a wall."""

import os
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from tests.events import put
from tests.report.html.pages import LAPTOP, PHONE, PROJECTOR, outputs, tap
from tests.seating.weekends import names, play, roll_call


def board_call(count):
    return outputs({"Roll call": roll_call(names(count), {})})[".html"]


def start(page):
    page.clock.install()
    page.get_by_text("Projector view").click()
    page.get_by_text("Page 1 of 2").wait_for()
    page.evaluate("window.isNotReloaded = true")


def wait_for_a_turn(page, words):
    page.clock.fast_forward(10_500)
    page.get_by_text(words).wait_for()


def test_it_outlives_a_missing_file_and_picks_up_a_new_one_without_reloading(visit, tmp_path):
    with visit(board_call(28), viewport=PROJECTOR) as page:
        start(page)
        (tmp_path / "page.html").unlink()
        wait_for_a_turn(page, "Page 2 of 2")
        wait_for_a_turn(page, "Page 1 of 2")
        put(tmp_path, "page.html", board_call(42))
        wait_for_a_turn(page, "Page 2 of 3")
        assert (page.locator("#projector tbody tr").count(), page.evaluate("window.isNotReloaded")) == (
            14,
            True,
        )


def test_on_a_site_it_goes_on_turning_while_a_fetch_hangs(browser, tmp_path):
    if browser.browser_type.name != "chromium":
        pytest.skip("Only there does Playwright tell of a request that was given up")
    put(tmp_path, "page.html", board_call(28))
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    page = browser.new_page(viewport=PROJECTOR)
    try:
        page.goto(f"http://127.0.0.1:{server.server_port}/page.html")
        start(page)
        page.route("**/page.html", lambda route: None)
        with page.expect_event("requestfailed"):
            wait_for_a_turn(page, "Page 2 of 2")
            page.clock.fast_forward(5_500)
        page.unroute("**/page.html")
        put(tmp_path, "page.html", board_call(42))
        os.utime(tmp_path / "page.html", (2**31, 2**31))  # The server tells files apart by the second.
        wait_for_a_turn(page, " of 3")
    finally:
        page.close()
        server.shutdown()
        server.server_close()


@pytest.fixture(scope="module")
def long_names():
    people = [f"{name} Maximiliana Featherstonehaugh-Cholmondeley" for name in names(42)]
    sheets = play(people, {}, Settings=[["Event", "The Long-Winded Invitational Championship of the North"]])
    return outputs(sheets | {"Roll call": roll_call(people, {}, {})})[".html"]


@pytest.mark.parametrize(
    "size", [PHONE, LAPTOP, PROJECTOR, {"width": 700, "height": 360}, {"width": 1920, "height": 1080}]
)
def test_no_name_or_row_is_cut_and_a_tap_leaves(visit, long_names, size):
    is_whole = """cells => cells.every(cell => cell.scrollWidth <= cell.clientWidth + 1
        && cell.getBoundingClientRect().bottom <= innerHeight
        && cell.getBoundingClientRect().right <= innerWidth)"""
    with visit(long_names, viewport=size, has_touch=True) as page:
        tap(page.get_by_text("Projector view"))
        for _ in range(6):
            tap(page.get_by_label("Previous page"))
            assert page.eval_on_selector_all("#projector tbody :is(th, td):visible", is_whole)
        tap(page.get_by_role("link", name="Leave"))
        page.locator("#standings").wait_for()


def test_printing_it_gives_the_ordinary_tables(visit, browser):
    if browser.browser_type.name != "chromium":
        pytest.skip("Only there can Playwright show a page as it is printed")
    with visit(board_call(28), viewport=PROJECTOR) as page:
        start(page)
        page.emulate_media(media="print")
        assert (page.locator("#seats tbody tr:visible").count(), page.locator("#projector").is_hidden()) == (
            28,
            True,
        )
        assert page.evaluate("parseFloat(getComputedStyle(document.documentElement).fontSize)") < 14
