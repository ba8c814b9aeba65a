"""Warns of a column, a table or a sheet that was not counted, although it seems to bear on the result."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import says_no
from scorebook.core.problems import Severity
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.files.grid import Grid
from scorebook.model.fields import ADJUSTMENT
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.layouts.table import LayoutKind
from scorebook.read.survey import Survey
from scorebook.read.what_counts.overlooked import warn_of_overlooked, warn_of_unclear_captions
from scorebook.read.what_counts.remains import Remains

_ADJUSTING = (
    "penalt(?:y|ies)|penalites?|bonus(?:es)?|malus|straf(?:en?)?|sanctions?|deduct(?:ed|ions?)|abzuge?"
    "|handicaps?|adjustments?|corrections?|ajustements?|korrektur(?:en)?"
)
_ADJUSTMENT = Vocabulary([ADJUSTMENT])
_POINTS, _ROUND = "(?:scores?|points?|pts|punkte|punktzahl)", "(?:r|round|ronde|runde|game|partie)"
_NUMBERED_SCORE = re.compile(rf"(?:{_POINTS}{_ROUND}?|{_ROUND})\d{{1,2}}|{_ROUND}\d{{1,2}}{_POINTS}")


class Topic(NamedTuple):
    words: str
    """A pattern for a header or a sheet's name, folded."""
    advice: str
    sheets_only: bool = False
    severity: Severity = "warning"


ADJUSTMENTS = Topic(
    rf"(?:\w{{0,12}}(?:{_ADJUSTING})|adj|pen|extra(?=p)|minus(?=p)|discipline)"
    r"(?:points?|pts|punkte|log|list|(?:r|round)?\d+)?",
    Phrase(
        "To have it counted, put it under Adjustment, in the results or on the Players sheet. A penalty is "
        "negative."
    ),
)
DISQUALIFIED = Topic(
    r"(?:is)?(?:dq|dqd|dqed|dsq|disq|disqualifi(?:ed|cation|ee?s?|ziert|kation)|drop(?:ped)?(?:out)?|withdr(?:awn|ew|awal)|forfait)s?",
    Phrase("To leave a player out of the ranking, put yes under Unranked on the Players sheet."),
)
_TEAMS = Topic(
    r"(?:teams?|equipes?|mannschaft(?:en)?)(?:name|list|standings|wertung)?",
    Phrase("For team standings, fill in Team on the Players sheet."),
)


def topics_for(spec: GameSpec, settings: Settings) -> list[Topic]:
    """What an unused column or sheet may be about, that would matter."""
    has_teams = any(entry.team for entry in settings.players.values())
    topics = [ADJUSTMENTS, DISQUALIFIED] if has_teams else [ADJUSTMENTS, DISQUALIFIED, _TEAMS]
    for sheet in spec.extra_sheets:
        if sheet.lookalikes:
            advice = say("Put them all on one sheet, called {name}.", name=sheet.name)
            topics.append(Topic(sheet.lookalikes, advice, sheets_only=True, severity="error"))
    return topics


def warn_of_side_notes(
    remains: Remains, log: Log, topics: Sequence[Topic], counted: Collection[str] = ()
) -> None:
    """One problem for each topic, at the sheet or at its first header. `counted` has folded headers."""
    grid = remains.grid
    has_uncounted = remains.in_own_column.any() or remains.left_over.any()
    for topic in topics:
        pattern = re.compile(topic.words)
        if not remains.tables and pattern.fullmatch(fold(grid.name)) and grid.has_value.any(axis=1).sum() > 1:
            message = Phrase("The sheet {name:quoted} was not counted. {advice}")
            at = grid.address(*np.argwhere(grid.has_value)[0])
            log.add(
                "sheet-passed-over", message, at, severity=topic.severity, name=grid.name, advice=topic.advice
            )
        elif has_uncounted and not topic.sheets_only:
            words = set(filter(pattern.fullmatch, grid.words)) - set(counted)
            if words and (headers := _headers_of_uncounted(remains, words)):
                at, text = grid.address(*headers[0]), remains.sheet.text(*headers[0])
                message = Phrase("{text:quoted} was not counted. {advice}")
                log.add("column-passed-over", message, at, text=text, advice=topic.advice)


def warn_of_further_scores(remains: Remains, log: Log) -> None:
    """Warns of a column of the user's own, such as Score 2, that may hold more typed scores."""
    sheet = remains.sheet
    for table in remains.tables:
        if table.layout is not LayoutKind.BY_PLAYER or not table.rows["typed_score"].filled.any():
            continue
        top, has_numbers = (
            table.stack.top,
            (remains.in_own_column & sheet.numeric)[table.lines].any(axis=0),
        )
        for column in np.flatnonzero(has_numbers).tolist():
            if _NUMBERED_SCORE.fullmatch(fold(text := sheet.text(top, column))):
                message = Phrase(
                    "{text:quoted} was not counted. If it heads more results, give each a row of its own, "
                    "under Round, Player and Score."
                )
                log.add("column-passed-over", message, remains.grid.address(top, column), text=text)
                return


def _headers_of_uncounted(remains: Remains, words: set[str]) -> list[tuple[int, int]]:
    """The cells with one of the words, and with something but zeros under or beside them that was not
    used."""
    grid = remains.grid
    is_word = grid.each(lambda value: isinstance(value, str) and fold(value) in words, False)
    says_something = grid.each(lambda value: not says_no(value), False)
    uncounted = (remains.in_own_column | remains.left_over) & says_something & ~is_word
    return [
        (row, column)
        for row, column in np.argwhere(
            is_word & grid.has_value & ~remains.in_results & ~remains.in_own_column
        )[:100].tolist()
        if (uncounted[row:, column].any() and not remains.in_results[row:, column].any())
        or (uncounted[row, column + 1 :] & remains.sheet.numeric[row, column + 1 :]).any()
    ]


def warn_of_remains(remains: Remains, log: Log) -> None:
    """Warns of what is no result, but seems to bear on one."""
    sheet = remains.sheet
    in_formulas = {
        fold(h)
        for rule in sheet.settings.formulas.values()
        for line in rule.lines
        for h in re.findall(r"\[(.*?)\]", line.formula)
    }
    warn_of_side_notes(remains, log, topics_for(sheet.spec, sheet.settings), in_formulas)
    warn_of_unclear_captions(remains, log)
    if sheet.on:
        warn_of_overlooked(remains, log, sheet.on)
    if sheet.settings.has_recorded:
        warn_of_further_scores(remains, log)


def warn_of_notes_in_a_list(grid: Grid, spec: GameSpec, settings: Settings, log: Log) -> None:
    """Warns of a column about penalties or disqualifications on the Players or the Rounds sheet."""
    is_counted = grid.each(lambda value: bool(_ADJUSTMENT.field(value)), False).any(axis=0)
    others = Survey(grid.without(np.broadcast_to(is_counted, grid.codes.shape)), spec, settings)
    warn_of_side_notes(Remains(others, []), log, [ADJUSTMENTS, DISQUALIFIED])
