"""Reads the Titles sheet.

A user may have had a sheet of that name for their own purposes, so nothing on it is an error.
"""

import re
from dataclasses import replace

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import BrokenListing, ListingLine, find_headers, lines_of, read_listing
from scorebook.core.addresses import cell_name
from scorebook.core.language import Keyword, Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import Parser, as_text, looks_numeric, yes_or_no
from scorebook.files.grid import Grid
from scorebook.model.fields import TITLE
from scorebook.model.setting import Given
from scorebook.model.settings import SETTINGS, Settings
from scorebook.model.side_sheets import TitleEntry, title_key
from scorebook.model.spec import Field

_BEST_SCORE = SETTINGS["best_score"]
_HEADERS = Vocabulary(
    [
        TITLE._replace(synonyms=f"{TITLE.synonyms}, Game, Jeu, Spiel"),
        Field("best_score", _BEST_SCORE.name),
        Field("cooperative", Keyword("Co-operative", "Coopératif; Kooperativ"), synonyms="Co-op"),
    ]
)
_SEEMS_A_RULE = re.compile(r"(?i)\b(?:low(?:est)?|plus bas|niedrigste)\b")
_RULES: dict[str, Parser[object]] = {"best_score": _BEST_SCORE.read, "cooperative": yes_or_no}


def _lines(grid: Grid, log: Log) -> list[ListingLine]:
    return lines_of(read_listing(grid, _HEADERS, ["title"], log), _HEADERS, log)


def holds_titles(grid: Grid) -> bool:
    """Whether it has a column for a rule, and that isn't one of the club's record scores."""
    fields, is_header = find_headers(grid, _HEADERS, ["title"])
    if not is_header.any() or set(fields[is_header.argmax()]).isdisjoint(_RULES):
        return False
    try:
        lines = _lines(grid, Log([""] * (grid.number + 1)))
    except BrokenListing:
        return False
    return not any(looks_numeric(line.value("best_score") or "") for line in lines)


def read_titles(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    """The settings with each title's rules. A workbook's line replaces its folder's."""
    if not holds_titles(grid):
        return settings
    found: dict[str, TitleEntry] = {}
    lines = _lines(grid, log)
    for key, column in lines[0].rows.own.items() if lines else ():
        if (
            not key.is_ignored
            and column.filled.any()
            and _SEEMS_A_RULE.search(" ".join([key.name, *map(as_text, column.coded.uniques)]))
        ):
            message = Phrase(
                "{header:quoted} was not used. If it says which score wins, head it Best score, over "
                "highest or lowest."
            )
            log.add("column-passed-over", message, column.at[0], header=key.name, if_own=key.name)
    for line in (replace(line, severity="question") for line in lines):
        if not (name := as_text(line.value("title"))):
            line.lacks("title")
            continue
        line.subject = name
        best_score, is_cooperative = (line.get(key, parse) for key, parse in _RULES.items())
        entry = TitleEntry(Given(name, line.at("title"), origin), best_score, bool(is_cooperative))
        if (first := found.setdefault(title_key(name), entry))[1:] != entry[1:]:
            message = Phrase("{file} is also listed at {cell}. Keep one line.")
            cell = cell_name(first.name.at)
            log.add("listed-twice", message, entry.name.at, severity="question", file=name, cell=cell)
    return replace(settings, titles={**settings.titles, **found})
