"""Builds the page."""

import pandas as pd

from scorebook import pipeline
from scorebook.model.flags import Flags
from tests.events import padded

PHONE, LAPTOP, PROJECTOR = ({"width": w, "height": h} for w, h in ((360, 700), (900, 620), (1024, 768)))


def outputs(sheets):
    sheets = {
        name: pd.DataFrame(padded(rows), dtype=object) if isinstance(rows, list) else rows
        for name, rows in sheets.items()
    }
    return pipeline.outputs(pipeline.score_event(sheets, None, Flags(also=("html", "json"))))


def back(page):
    """Playwright's own `go_back` waits for ever in Firefox, when only the fragment changes."""
    page.evaluate("new Promise(done => { addEventListener('hashchange', () => done()); history.back() })")


def tap(locator):
    """Playwright can't touch Firefox's screen."""
    is_firefox = "Firefox" in locator.page.evaluate("navigator.userAgent")
    locator.click() if is_firefox else locator.tap()


def fits_the_screen(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")
