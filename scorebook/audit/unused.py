"""The checks on what was not counted, although its words say that it bears on the result."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.audit.context import Audit
from scorebook.cells.foreign_powers import FOREIGN_NAMES
from scorebook.cells.headers import is_a_slip
from scorebook.core.answers import READ_AS, Way
from scorebook.core.arrays import mapped
from scorebook.core.language import Phrase
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text, says_no
from scorebook.core.problems import Level
from scorebook.core.spelling import by_every_form, fold
from scorebook.core.wording import say
from scorebook.model.fields import ELIMINATED, FINAL_YEAR, RESULT
from scorebook.model.seats import LooseText
from scorebook.model.spec import GameSpec, is_year
from scorebook.settings.side_sheets import LISTS

_ADJUSTING = (
    "penalt(?:y|ies)|penalites?|bonus(?:es)?|malus|straf(?:en?)?|sanctions?|deduct(?:ed|ions?)|abzuge?"
    "|handicaps?|adjustments?|corrections?|ajustements?|korrektur(?:en)?"
)
_POINTS, _ROUND = "(?:scores?|points?|pts|punkte|punktzahl)", "(?:r|round|ronde|runde|game|partie)"
_CONCESSION = re.compile(r"(?i)\b(?:conce(?:de[ds]?|ssion)|aufgabe|konzession)\b")
_HOW_IT_ENDED = re.compile(
    rf"{_CONCESSION.pattern}|\b[2-9][ -]?way\b|\A(?:draw|drawn|solo|won|survived|defeated|nulle|remis)\Z"
)
_ENDING_HEADERS = re.compile(
    r"(?:in)?(?:the)?draw(?:n|size|members?)?|solo|winners?|won|victor|conce(?:ded|ssion)(?:to)?|ending|howended"
    r"|nulle|remis|unentschieden|sieger|gewinner|vainqueur|gagnant|wdl|wl"
)
_UNDER_RESULT = Phrase(
    """If the counts don't show how it ended, type "concession", "draw" or "loss" under Result."""
)


class Topic(NamedTuple):
    words: str
    """A pattern for a header or a sheet's name, folded."""
    advice: str
    applies: Callable[[Audit, LooseText], bool] = lambda audit, text: True
    level: Level = "question"


def _is_own_column(audit: Audit, text: LooseText) -> bool:
    return OwnColumn(text.text) in audit.own and text.at not in audit.reported


_TOPICS = (
    Topic(
        rf"(?:\w{{0,12}}(?:{_ADJUSTING})|adj|pen|extra(?=p)|minus(?=p)|discipline)"
        r"(?:points?|pts|punkte|log|list|(?:r|round)?\d+)?",
        Phrase(
            "To have it counted, put it under Adjustment, in the results or on the Players sheet. A penalty "
            "is negative."
        ),
    ),
    Topic(
        r"(?:is)?(?:dq|dqd|dqed|dsq|disq|disqualifi(?:ed|cation|ee?s?|ziert|kation)|drop(?:ped)?(?:out)?"
        r"|withdr(?:awn|ew|awal)|forfait)s?",
        Phrase("To leave a player out of the ranking, put yes under Unranked on the Players sheet."),
    ),
    Topic(
        r"(?:teams?|equipes?|mannschaft(?:en)?)(?:name|list|standings|wertung)?",
        Phrase("For team standings, fill in Team on the Players sheet."),
        lambda audit, text: not any(entry.team for entry in audit.settings.players.values()),
        "warning",
    ),
    Topic(
        rf"(?:{_POINTS}{_ROUND}?|{_ROUND})\d{{1,2}}|{_ROUND}\d{{1,2}}{_POINTS}",
        Phrase("If it heads more results, give each a row of its own, under Round, Player and Score."),
        lambda audit, text: bool(audit.seats["is_recorded"].any()) and _is_own_column(audit, text),
    ),
    Topic(
        r"19\d\d\D+|(?:final|end|last|fin|finale|ende|endstand)(?:count|\d{4})?",
        Phrase("If it heads the last counts, head them with their year alone, or Centres."),
        lambda audit, text: not text.is_sheet and any(map(is_year, audit.seats.cells)),
    ),
    Topic(
        "|".join(fold(word) for field in (RESULT, FINAL_YEAR, ELIMINATED) for word in field.spellings),
        Phrase("If the results don't say the same, give them a column with this header."),
        lambda audit, text: (
            audit.seats.spec.has_powers
            and {"board", "power"}.intersection(text.fields_on_line or ()) == {"board"}
        ),
    ),
)


def unused_topics(audit: Audit) -> None:
    """One question for each topic, at the first header or sheet that has its words."""
    seats, taken = audit.seats, _counted_headers(audit)
    headers = {text: fold(text.text) for text in seats.texts if text.heads_unused and len(text.text) < 40}
    for topic in (*_TOPICS, *_further_lists(seats.spec)):
        pattern = re.compile(topic.words)
        found = (text for text, word in headers.items() if pattern.fullmatch(word) and word not in taken)
        for text in (text for text in found if topic.applies(audit, text)):
            code = "sheet-passed-over" if text.is_sheet else "column-passed-over"
            message = Phrase("{text:quoted} was not counted. {advice}")
            own = "" if topic.level == "warning" else text.text
            audit.log.add(
                code, message, text.at, severity=topic.level, text=text.text, advice=topic.advice, if_own=own
            )
            break


def _counted_headers(audit: Audit) -> set[str]:
    """The folded headers of the columns that a formula reads, or that are the parts of the typed score."""
    lines = (line.formula for rule in audit.settings.formulas.values() for line in rule.lines)
    taken = {fold(header) for formula in lines for header in re.findall(r"\[(.*?)\]", formula)}
    if not (audit.own and audit.seats["is_recorded"].any()):
        return taken
    scores = np.nan_to_num(audit.seats["typed_score"])
    own = {key.word: pd.to_numeric(pd.Series(c.values), errors="coerce") for key, c in audit.own.items()}
    parts = pd.DataFrame(own, audit.seats.frame.index).astype(float).replace([np.inf, -np.inf], 0).fillna(0)
    # Each column is added, is taken off, or is no part.
    for signs in (np.ones(len(own)), np.linalg.lstsq(parts, scores)[0].round().clip(-1, 1)):
        if np.isclose(parts @ signs, scores).mean() >= 0.5:
            return taken | set(parts.columns[signs != 0])
    return taken


def _further_lists(spec: GameSpec) -> Iterator[Topic]:
    for sheet in (sheet for sheet in spec.extra_sheets if sheet.lookalikes):
        advice = say("Put them all on one sheet, called {name}.", name=sheet.name)
        yield Topic(sheet.lookalikes, advice, lambda audit, text: text.is_sheet, "error")


def misspelt_sheets(audit: Audit) -> None:
    names = (*(sheet.name for sheet in LISTS), *(sheet.name for sheet in audit.seats.spec.extra_sheets))
    ours = by_every_form(name for name in names if name not in audit.seats.sheets)
    message = Phrase("The sheet {name:quoted} was not used, and may be meant for {meant}.")
    for text in (text for text in audit.seats.texts if text.is_sheet and fold(text.text) not in ours):
        meant = next((name for form, name in ours.items() if is_a_slip(fold(text.text), form)), None)
        if meant:
            ways = [Way(Phrase("If so"), READ_AS, f"{text.text} = {meant}")]
            audit.log.add(
                "sheet-passed-over",
                message,
                text.at,
                name=text.text,
                meant=meant,
                ways=ways,
                if_own=text.text,
            )


def unread_endings(audit: Audit) -> None:
    """Asks about a column or a remark that says how a board ended, where no Result does."""
    seats = audit.seats
    if not seats.spec.has_powers:
        return
    has_no_result = ~seats.anywhere(seats.filled("result") | seats.filled("board_result"))
    for key, column in list(audit.own.items()):
        if _ENDING_HEADERS.fullmatch(key.word):
            says_how = mapped(
                column.values, lambda value: not (says_no(value) or as_text(value) in ("n", "N"))
            )
        else:
            says_how = mapped(column.values, lambda value: bool(_HOW_IT_ENDED.search(as_text(value))))
        if (rows := says_how.astype(bool) & has_no_result & (column.at != seats.at("result"))).any():
            row = int(rows.argmax())
            message = Phrase("{header:quoted} seems to say how {game} ended, but was not used. {advice}")
            about = audit.log.answers.here(seats.title(row)) if key.letters else ""
            audit.log.add(
                "column-passed-over",
                message,
                column.at[row],
                header=key.label,
                game=seats.title(row),
                advice=_UNDER_RESULT,
                if_own="" if key.letters else key.header,
                about=about,
            )
    powers = {
        fold(name) for power in audit.settings.map.powers for name in (power, *FOREIGN_NAMES.get(power, ()))
    }
    for text in seats.texts if has_no_result.all() else ():
        if _CONCESSION.search(text.text) and powers & {*map(fold, re.split(r"\W", text.text))}:
            about = audit.log.answers.here(audit.log.cell_reference(text.at))
            message = Phrase("{text:quoted} was not counted. {advice}")
            audit.log.add(
                "column-passed-over", message, text.at, text=text.text, advice=_UNDER_RESULT, about=about
            )
