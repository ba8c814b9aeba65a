"""Warns of cells beside the results that were not used, although they seem to complete a board."""

import re

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.labels import read_caption, round_title
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.model.fields import NAMES
from scorebook.model.maps import Map
from scorebook.model.spec import is_year
from scorebook.read.powers import powers_of
from scorebook.read.survey import could_be_a_name
from scorebook.read.what_counts.remains import Remains

_LAST_COUNT = re.compile(r"(?i)\d{4}\b\D.*|(?:final|end|last|fin|finale|ende|endstand)(?: (?:count|\d{4}))?")
_CONCESSION = re.compile(
    r"(?i)\b(?:conce(?:de[ds]?|ssion) to |concession à (?:la |l['’])?"
    r"|(?:aufgabe|konzession) an (?:die )?)(\w+)"
    r"|(\w+) (?:(?:won|wins) by concession|gagne par concession|gewinnt durch (?:aufgabe|konzession))"
)


def warn_of_overlooked(remains: Remains, log: Log, on: Map) -> None:
    grid, left = remains.grid, remains.left_over | remains.in_own_column
    if not left.any():
        return
    concessions = _concessions(remains, on)
    findings = (
        (
            _later_counts(remains, left),
            Phrase(
                "{text:quoted} seems to head the last counts, but they were not used. Head them with their "
                "year alone, or Centres."
            ),
        ),
        (
            concessions,
            Phrase(
                "{text:quoted} was not used. If that is how a board ended, type concession under Result, "
                "beside its winner."
            ),
        ),
        (
            _facts_of_boards(remains) & ~concessions.any(),
            Phrase(
                "{text:quoted} was not used. If the results don't say the same, give them a column with "
                "this header."
            ),
        ),
        (
            _names(remains, on),
            Phrase(
                "{text:quoted} may be a player, but was not read as one. Put the names in a column or a row "
                "headed Player."
            ),
        ),
    )
    for cells, message in findings:
        if cells.any():
            row, column = np.argwhere(cells)[0].tolist()
            at, text = grid.address(row, column), remains.sheet.text(row, column)
            log.add("column-passed-over", message, at, text=text)


def _later_counts(remains: Remains, left: Bools) -> Bools:
    """A word such as "Final" among yearly counts, with numbers under or beside it."""
    grid = remains.grid
    if not any(is_year(name) for table in remains.tables for name in table.rows.fields):
        return np.zeros_like(left)
    words = grid.each(lambda value: isinstance(value, str) and bool(_LAST_COUNT.fullmatch(value)), False)
    numbers = np.pad(left & remains.sheet.numeric, ((0, 1), (0, 1)))
    return words & ~remains.in_results & (numbers[1:, :-1] | numbers[:-1, 1:])


def _concessions(remains: Remains, on: Map) -> Bools:
    """The cells that name who won by concession.

    `alternative_columns.py` sees to those in the user's own columns.
    """
    powers = powers_of(on)

    def names_a_winner(value: object) -> bool:
        found = _CONCESSION.search(value) if isinstance(value, str) else None
        return found is not None and powers.find(found[1] or found[2], initials=False) >= 0

    if any(table.rows["result"].filled.any() for table in remains.tables):
        return np.zeros_like(remains.left_over)
    return remains.left_over & remains.grid.each(names_a_winner, False)


def _facts_of_boards(remains: Remains) -> Bools:
    """A header such as Result in a list of the boards that stands apart from their results."""
    sheet = remains.sheet
    is_header = (remains.left_over & sheet.cells_naming(lambda name: name == "board")).any(
        axis=1, keepdims=True
    )
    is_header &= ~sheet.cells_naming(lambda name: name == "power").any(axis=1, keepdims=True)
    has_values = np.pad(remains.left_over, ((0, 1), (0, 0)))[1:]
    facts = sheet.cells_naming(lambda name: name in ("result", "final_year", "eliminated"))
    return np.logical_and(remains.left_over & facts & has_values, is_header)


def _names(remains: Remains, on: Map) -> Bools:
    """A board's worth of names in a line, or one for most seats under a header of the user's own, where the
    results have none."""
    if not remains.tables or any(table.rows[key].filled.any() for table in remains.tables for key in NAMES):
        return np.zeros_like(remains.left_over)
    names = remains.left_over & remains.grid.each(could_be_a_name, False) & ~remains.sheet.headings
    least = max(len(on.powers), 5)
    found: Bools = np.logical_and(names, names.sum(axis=1, keepdims=True) >= least)
    for column in (column for table in remains.tables for column in table.rows.own.values()):
        own = list(filter(could_be_a_name, column.values))
        if len(set(own)) >= least and 2 * len(own) > len(column.values):
            found[remains.grid.cells_at(column.at[column.filled])] = True
    return found


def warn_of_unclear_captions(remains: Remains, log: Log) -> None:
    """Warns of a few words that stand where a round's caption would, but name no round."""
    sheet, grid = remains.sheet, remains.grid
    alone = remains.left_over & (remains.left_over.sum(axis=1, keepdims=True) == 1) & ~sheet.totals
    for table in remains.tables:
        rounds = table.rows["round"]
        if "round" in table.label_columns or not rounds.filled.any():
            continue
        for row, column in np.argwhere(alone[:, : table.stack.columns.stop]).tolist():
            text, after = sheet.text(row, column), int(np.searchsorted(table.lines, row))
            is_between = 0 < after < len(table.lines) and table.lines[after] != row
            is_short = len(text.split()) <= 3 and text[0].isalnum() and ":" not in text
            if (
                is_between
                and is_short
                and not read_caption(text)
                and rounds.at[after] == rounds.at[after - 1]
            ):
                message = Phrase(
                    "{text:quoted} names no round, so the results under it were taken to be in {round} too. "
                    'If they are not, give them a caption such as "Round 5".'
                )
                title = round_title(rounds.values[after])
                log.add("caption-unclear", message, grid.address(row, column), text=text, round=title)
