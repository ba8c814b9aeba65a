"""The choices of the command line, or of a calling program, that change a workbook's contents."""

from typing import NamedTuple

EXTRA_FORMATS = ("html", "json", "calculator")
CALCULATOR = "calculator.xlsx"
"""The calculator's key among the outputs, where the others go by their suffixes."""
EXTRA_KEYS = dict(zip((".html", ".json", CALCULATOR), EXTRA_FORMATS, strict=True))
MOST_SEATS_TO_REVIEW = 20_000
"""Past these, an event has no calculator and no Changes."""


class Flags(NamedTuple):
    official: str | None = None
    systems: tuple[str, ...] | None = None
    also: tuple[str, ...] | None = None
    encoding: str | None = None
    language: str | None = None
    settings: tuple[tuple[str, tuple[object, ...]], ...] = ()
    """A program's lines of settings: each one's key, and its values as they would be typed."""
