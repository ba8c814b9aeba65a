"""A real browser."""

import shutil
from contextlib import contextmanager

import pytest

from tests.events import put
from tests.report.html.pages import outputs

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@pytest.fixture(scope="session")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture
def visit(browser, tmp_path):
    @contextmanager
    def opened(sheets, **options):
        path = put(tmp_path, "page.html", sheets if isinstance(sheets, bytes) else outputs(sheets)[".html"])
        context = browser.new_context(**{"viewport": {"width": 360, "height": 700}, **options})
        page, faults = context.new_page(), []
        page.on("request", lambda r: r.url.startswith((path.as_uri(), "data:")) or faults.append(r.url))
        page.on("pageerror", faults.append)
        page.on("dialog", faults.append)
        page.goto(path.as_uri())
        yield page
        context.close()
        assert faults == []

    return opened
