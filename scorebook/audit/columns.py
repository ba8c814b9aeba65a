"""The checks on columns: the user's own that may be ours, and a Weight that may be the user's own."""

import re
from collections.abc import Callable
from itertools import takewhile

import numpy as np
import pandas as pd

from scorebook.audit.context import Audit
from scorebook.cells.headers import Vocabulary, columns_headed
from scorebook.cells.places import parse_place, parse_won
from scorebook.core.arrays import Floats, group_ids, group_sum, mapped
from scorebook.core.language import Phrase, translated
from scorebook.core.numbers import decimal_number
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import Parser, as_text, attempt
from scorebook.core.wording import say
from scorebook.model.fields import OTHER_SCORE, PLACE, POD, SCORE, SEAT, WEIGHT, WINNER
from scorebook.model.rows import Column
from scorebook.model.spec import Field

_OF_NO_RESULT = ("reason", "first_name", "last_name")
_OF_A_POWER = ("player", "centres", "eliminated", "typed_score", "override", "substitute")
_SIDES = re.compile(
    r"team|side|faction|role|colou?r|date|partner|pair|club|equipe|camp|mannschaft|gender|sex"
)
"""Such a column may split a table that is one."""
_TOTALS = ("total", "totalscore", "totalpoints", "totalvp", "sum", "gesamt", "summe", "finalscore")
_CLOSE = 0.051


def misspelt_headers(audit: Audit) -> None:
    seats = audit.seats
    soft = (PLACE, WINNER, OTHER_SCORE._replace(key="other")) if seats.spec.highest_score_wins else ()
    vocabulary = Vocabulary(
        (*(field for field in seats.spec.fields if field.key not in _OF_NO_RESULT), *soft)
    )
    has = {field: bool(columns_headed(field, seats.own)) for field in soft}
    for key, column in list(audit.own.items()):
        meant = vocabulary.field(key.name) or vocabulary.nearly(key.name)
        field = SCORE if meant == "other" else vocabulary.fields.get(meant or "")
        if field is None or key.letters or has.get(field) or seats.filled(field.key)[column.at > 0].any():
            continue
        if not vocabulary.field(key.name):
            text = say(
                "The column {header:quoted} was not used, and may be meant for {meant}.",
                header=key.header,
                meant=field.header,
            )
            audit.ask_about_column(key, "column-misspelt", text, _means(key, field))
            if field.key in ("round", "board"):  # Any game may be two.
                audit.is_open = np.zeros(len(seats), dtype=bool)
        elif seats.spec.has_powers and field.key in _OF_A_POWER:
            message = Phrase(
                'The column {text:quoted} was not used. It needs a power in its header, as in "Austria '
                '{text}".'
            )
            audit.ask_about_column(key, "column-misspelt", say(message, text=key.header))


def columns_like_ours(audit: Audit) -> None:
    if audit.seats.spec.has_powers:
        return
    likenesses: tuple[tuple[Callable[[Audit, OwnColumn, Column], bool], Phrase, Field], ...] = (
        (
            _is_another_total,
            Phrase("{header:quoted} was not used, but differs from the score that was."),
            SCORE,
        ),
        (
            _breaks_a_tie,
            Phrase("{header:quoted} was not used, but holds places that would settle a tie."),
            PLACE,
        ),
        (
            _marks_winners,
            Phrase("{header:quoted} was not used, but marks winners who would settle a tie."),
            WINNER,
        ),
        (_splits_tables, Phrase("{header:quoted} was not used, but seems to tell tables apart."), POD),
    )
    for key, column in list(audit.own.items()):
        for fits, message, field in likenesses:
            if fits(audit, key, column):
                meanings = [*(_set_score_aside(audit) if field is SCORE else ()), _means(key, field)]
                audit.ask_about_column(key, "column-passed-over", say(message, header=key.label), *meanings)
                audit.is_open = audit.is_open & (field is not POD)
                break


def _means(key: OwnColumn, field: Field) -> str:
    return f"{key.header} = {translated(field.header)}"


def _set_score_aside(audit: Audit) -> list[str]:
    """What Read as needs first, since a table has only one Score."""
    header = audit.seats.header(SCORE)
    return [f"{header.text} = {say('Base score')}"] if header else []


def _read(column: Column, parser: Parser[float]) -> Floats | None:
    """The column's values, or None if any can't be read so."""
    codes, values = column.coded
    parsed = list(
        takewhile(lambda found: found is not None, (attempt(parser, value)[0] for value in values[1:]))
    )
    return np.array([np.nan, *parsed], dtype=float)[codes] if len(parsed) == len(values) - 1 else None


def _is_another_total(audit: Audit, key: OwnColumn, column: Column) -> bool:
    seats = audit.seats
    totals = _read(column, decimal_number()) if key.word in _TOTALS and seats["is_recorded"].any() else None
    if totals is None or not seats.filled("typed_score")[column.filled].any():
        return False
    for ours in (pd.Series(seats[name]) for name in ("typed_score", "official")):
        by_player = ours.groupby(seats["player_id"])
        figures = (
            ours,
            by_player.cumsum(),
            by_player.transform("sum"),
            ours.groupby(seats["game"]).transform("sum"),
        )
        if any(not ((figure - totals).abs() > _CLOSE).any() for figure in figures):
            return False
    places = seats.by_game(totals * seats["score_sign"]).rank(method="min", ascending=False)
    return not audit.places_matter or bool(((places - seats["place"]).abs() > 0).any())


def _breaks_a_tie(audit: Audit, key: OwnColumn, column: Column) -> bool:
    if (
        not audit.places_matter
        or SEAT.header.casefold() == key.word
        or (typed := _read(column, parse_place)) is None
    ):
        return False
    seats, ours = audit.seats, audit.seats["place"]
    tied = np.bincount(ties := group_ids(seats["game"], ours))[ties]
    agrees = (typed >= ours) & (typed < ours + tied) | np.isnan(typed + ours)
    return bool(agrees.all() and (typed > ours).any())


def _marks_winners(audit: Audit, key: OwnColumn, column: Column) -> bool:
    if not audit.places_matter or (won := _read(column, parse_won)) is None:
        return False
    seats, marked = audit.seats, won == 1
    is_one_winner = (group_sum(seats["game"], marked) <= 1).all() and not (seats["place"][marked] > 1).any()
    return bool(is_one_winner and (seats["top"][marked] < 1).any())


def _splits_tables(audit: Audit, key: OwnColumn, column: Column) -> bool:
    """Whether it cuts most tables into runs of rows, and leaves nobody alone."""
    if not audit.tables_matter or not column.filled.all() or _SIDES.search(key.word):
        return False
    games = audit.seats["game"]
    parts = group_ids(games, column.coded.codes)
    is_cut = audit.seats.first(np.bincount(parts)[parts] < audit.seats.sizes)
    is_in_runs = np.count_nonzero(np.diff(parts)) == parts.max()
    return bool(is_in_runs and np.bincount(parts).min() > 1 and 2 * is_cut.sum() > games.max())


def columns_with_no_header(audit: Audit) -> None:
    """Remarks are harmless, as are a column that counts the rows and one that adds up each game."""
    seats = audit.seats
    results = seats[seats.spec.results[0]]
    for key, column in [(key, column) for key, column in audit.own.items() if key.letters]:
        numbers = mapped(column.values, lambda value: attempt(decimal_number(), value)[0]).astype(float)
        is_short = mapped(column.values, lambda value: len(as_text(value)) < 4).astype(bool)
        may_be_ours = ~np.isnan(numbers) | is_short | (column.values == seats["player"]) & column.filled
        is_filled = (
            2 * seats.first(may_be_ours).sum() >= seats.first(column.at > 0).sum() or (numbers < 0).any()
        )
        counts_rows = len(numbers) > 2 and (np.diff(numbers[column.at > 0]) == 1).all()
        adds_up = (numbers == seats.by_game(results).transform("sum").to_numpy())[column.filled].all()
        if is_filled and not (counts_rows or adds_up):
            audit.ask_about_column(
                key, "column-misspelt", say("This column has no header, so it was not used.")
            )


def odd_weights(audit: Audit) -> None:
    seats = audit.seats
    weights = seats["weight"]
    is_constant = (weights == weights[0]).all() and weights[0] != 1
    if (
        is_constant or ((weights >= 100) | (np.abs(weights * 20 - np.round(weights * 20)) > 0.01)).any()
    ) and (header := seats.header(WEIGHT)):
        message = Phrase("{header:quoted} was read as a weight, so scores were multiplied by up to {most}.")
        audit.log.add(
            "weight-doubtful",
            message,
            header.at,
            header=header.text,
            most=np.nanmax(weights),
            if_own=header.text,
            about=header.text,
        )
