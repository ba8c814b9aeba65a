"""Real browsers."""

import shutil
from contextlib import contextmanager

import pytest

from tests.events import put
from tests.report.html.pages import outputs

BROWSERS = {
    "chromium": (shutil.which("chromium") or shutil.which("chromium-browser"), None),
    "firefox": (shutil.which("firefox-esr") or shutil.which("firefox"), "moz-firefox"),
}
"""Each one's program, and the channel by which Playwright drives a build that isn't its own."""


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session", params=BROWSERS)
def browser(request):
    program, channel = BROWSERS[request.param]
    if not program:
        pytest.skip(f"{request.param} is not installed")
    return request.getfixturevalue("playwright")[request.param].launch(
        executable_path=program, channel=channel
    )


@pytest.fixture
def visit(browser, tmp_path):
    @contextmanager
    def opened(sheets, **options):
        path = put(tmp_path, "page.html", sheets if isinstance(sheets, bytes) else outputs(sheets)[".html"])
        context = browser.new_context(**{"viewport": {"width": 360, "height": 700}, **options})
        page, faults = context.new_page(), []
        page.on("request", lambda r: r.url.startswith((path.as_uri(), "data:")) or faults.append(r.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: faults.append(dialog))
        page.goto(path.as_uri())
        yield page
        context.close()
        assert faults == []

    return opened
