"""Reads Place and Winner. A column of such a name that doesn't fit the tables stays the user's own."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.cells.columns import OWN_COLUMN, column_subject
from scorebook.cells.headers import columns_headed
from scorebook.cells.places import is_draw, names_in, parse_place, parse_won, says_everyone, says_nobody
from scorebook.core.addresses import sheet_of
from scorebook.core.answers import IF_OWN, IGNORE, READ_AS, Way
from scorebook.core.arrays import Array, Bools, Floats, Ints, group_any, group_sum, mapped, present
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn, own_key
from scorebook.core.parsing import Parser, as_text, attempt
from scorebook.core.places import against_scores
from scorebook.core.spelling import name_key
from scorebook.core.wording import say
from scorebook.model.fields import PLACE, RESULT, SURELY_WINNER, WINNER
from scorebook.model.rows import Column, Rows
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.spec import Field


class _Finish(NamedTuple):
    """A column of places or of winners, as it was read."""

    own: OwnColumn
    values: Floats
    is_bad: Bools


def read_finishes(seats: Seats, settings: Settings, log: Log) -> dict[str, Array]:
    """The columns of `Seats` that they give. The user's column stays on Scores as it was typed."""
    places, winners = (_first_to_fit(seats, field, settings, log) for field in (PLACE, WINNER))
    if places and winners and _disagree(seats, places, winners):
        _ask_which_is_right(seats, places.own, winners.own, log)
        places = None
    columns: dict[str, Array] = {}
    for field, key, found in ((PLACE, "typed_place", places), (WINNER, "is_winner", winners)):
        columns |= {key: np.full(len(seats), np.nan), f"{key}_at": seats["row_at"]}
        columns[f"has_bad_{field.key}"] = np.zeros(len(seats), dtype=bool)
        if found:
            at, header = seats.own[found.own].at, found.own.name
            columns |= {key: found.values, f"{key}_at": np.where(at > 0, at, seats["row_at"])}
            columns |= {f"has_bad_{field.key}": found.is_bad, own_key(header): np.nan_to_num(found.values)}
            subject = column_subject(log.sheets[sheet_of(int(at.max()))], found.own.as_typed or header)
            log.readings.pop((subject, say(OWN_COLUMN)), None)
            log.understood(subject, translated(field.header))
    return columns


def _first_to_fit(seats: Seats, field: Field, settings: Settings, log: Log) -> _Finish | None:
    """The first column with one of the field's headers that fits any table. Odd cells are left as
    problems."""
    is_at_a_table = (seats.sizes > 1) | seats.has_titles
    has_scores = np.any([seats.filled(result) for result in seats.spec.results], axis=0)
    candidates = columns_headed(field, seats.own) | (_outcomes(seats.own) if field is WINNER else {})
    for own, column in candidates.items():
        values, is_bad = (_winners if field is WINNER else _places)(column, seats["game"], seats["player"])
        if field is WINNER:  # In a draw, the scores say who shares it, if there are any.
            is_drawn = mapped(column.values, is_draw).astype(bool)
            values = np.where(is_drawn, np.where(has_scores, np.nan, 1), values)
            is_bad &= ~is_drawn
        is_used = seats.anywhere(column.filled) & is_at_a_table
        fits = is_used & ~seats.anywhere(is_bad)
        if not is_used.any():
            continue
        if not has_scores.any():  # It is all that there is.
            return _Finish(own, values, is_bad & is_used)
        if not fits.any() and own.word in SURELY_WINNER:
            _warn_of_no_winners(own.name, column, is_bad & is_used, log)
        is_mostly_bad = 2 * fits.sum() < is_used.sum()
        if fits.any() and not _is_overall(
            seats, values if field is PLACE else 2 - values, own, is_mostly_bad, settings, log
        ):
            return _Finish(own, values, is_bad & is_used)
    return None


def _disagree(seats: Seats, places: _Finish, winners: _Finish) -> bool:
    """Whether the winner is not placed first at most tables, and at more than one."""
    won = (winners.values == 1) & ~np.isnan(places.values)
    astray = seats.first(
        won & (places.values > seats.by_game(places.values).transform("min").to_numpy())
    ).sum()
    return bool(astray > max(seats.first(won).sum() / 2, 1))


def _ask_which_is_right(seats: Seats, places: OwnColumn, winners: OwnColumn, log: Log) -> None:
    one, other = (own.as_typed or own.name for own in (places, winners))
    message = Phrase("{one:quoted} doesn't agree with {other:quoted} at most tables, so it was not used.")
    ways = [Way(Phrase("If it holds no places"), IGNORE, one), Way(Phrase("If it does"), IGNORE, other)]
    at = seats.own[places].at[seats.own[places].filled][0]
    log.add("place-unclear", message, at, one=one, other=other, ways=ways)


def _outcomes(own: Mapping[OwnColumn, Column]) -> dict[OwnColumn, Column]:
    """The columns headed Result that hold words, such as Win, Loss and Draw."""
    columns = columns_headed(RESULT, own).items()
    return {
        header: column
        for header, column in columns
        if all(isinstance(v, str) and not v.isdecimal() for v in column.coded.uniques[1:])
    }


def _warn_of_no_winners(header: str, column: Column, is_bad: Bools, log: Log) -> None:
    message = Phrase(
        "{header} was not used, since {text:quoted} is neither a mark such as x nor a name from its "
        "table. Correct it."
    )
    text = as_text(column.values[is_bad][0])
    log.add("column-passed-over", message, column.at[is_bad][0], header=header, text=text, if_own=header)


def show_tables(rows: Rows, groups: Ints, settings: Settings) -> bool:
    """Whether each group of rows has places from the first on, one winner, or no more seats than are paid."""
    names = mapped(rows["player"].values, as_text)
    if pd.DataFrame({"group": groups, "name": names}).dropna().duplicated().any():
        return False
    paid = settings.place_points.tables.values() if settings.place_points else ()
    if 1 < np.bincount(groups).max() <= max(map(len, paid), default=0):
        return True
    places = (_places(column, groups, names) for column in columns_headed(PLACE, rows.own).values())
    winners = (
        _winners(column, groups, names)
        for column in (columns_headed(WINNER, rows.own) | _outcomes(rows.own)).values()
    )
    return any(not is_bad.any() for _, is_bad in places) or any(
        (group_sum(groups, values == 1) == 1).all() for values, _ in winners
    )


def _parsed(column: Column, parser: Parser[float]) -> Floats:
    return mapped(column.values, lambda value: attempt(parser, value)[0]).astype(np.float64)


def _places(column: Column, games: Ints, names: Array) -> tuple[Floats, Bools]:
    """Each row's place, and the rows that can't be places at their table.

    A tie may be 1, 1, 3 or 1, 1, 2 or 2, 2, 3 or 1.5, 1.5, 3.
    """
    places, size = _parsed(column, parse_place), np.bincount(games)[games]
    is_bad = (column.filled & np.isnan(places)) | (places > size)
    by_game = pd.Series(places).groupby(games)
    differences = [
        by_game.rank(method=method).to_numpy() != places for method in ("min", "dense", "max", "average")
    ]
    is_no_order = np.all([group_any(games, differs) for differs in differences], axis=0)
    is_no_order &= ~group_any(games, np.isnan(places) | is_bad)
    return places, is_bad | (is_no_order & differences[0])


def _winners(column: Column, games: Ints, names: Array) -> tuple[Floats, Bools]:
    """Which rows won, and the rows that can't be read.

    A cell has a mark, the names of those who won its game, or a word for all or none of them. Where nobody
    won, only those who are marked as losing have lost.
    """
    won = _parsed(column, parse_won)
    is_bad = column.filled & np.isnan(won)
    seats = pd.DataFrame({"game": games, "name": mapped(names, name_key)})
    # A first name will do, where only one at the table has it.
    short = seats.assign(name=mapped(names, lambda name: name_key(name.partition(" ")[0])))
    seats = pd.concat([seats, short[~short.duplicated(keep=False)]])
    named = pd.DataFrame({"game": games, "name": mapped(column.values, _names_in)})[is_bad].explode("name")
    is_seated = pd.MultiIndex.from_frame(named).isin(pd.MultiIndex.from_frame(seats))
    is_bad[named.index[is_seated]] = False
    # A name such as "Ana and Bo" is tried whole, and in its pieces.
    is_named = np.zeros(len(games), dtype=bool)
    is_named[
        seats.index[pd.MultiIndex.from_frame(seats).isin(pd.MultiIndex.from_frame(named[is_seated]))]
    ] = True
    by_all, by_none = (
        mapped(column.values, says).astype(bool) & is_bad for says in (says_everyone, says_nobody)
    )
    has_won = is_named | (won == 1) | group_any(games, by_all)
    is_known = group_any(games, has_won | by_none) | column.filled
    return np.where(is_known, has_won, np.nan), is_bad & ~by_all & ~by_none


def _names_in(value: object) -> tuple[str, ...]:
    return tuple(map(name_key, (as_text(value), *names_in(value))))


def _is_overall(
    seats: Seats, places: Floats, own: OwnColumn, is_mostly_bad: bool, settings: Settings, log: Log
) -> bool:
    """Whether it only looks like places: the rank in the event, or the order of sitting."""
    by_player = pd.Series(places).groupby(seats["player_id"])
    is_constant = bool((by_player.nunique() <= 1).all())
    if is_constant and is_mostly_bad:
        return True
    if not present(seats["typed_score"]).any():
        return is_constant and by_player.count().min() > 2
    tables = seats.first(seats.anywhere(present(places))).sum()
    against = seats.first(
        against_scores(seats["game"], places, seats["typed_score"] * seats.score_signs(settings))
    ).sum()
    if own.word in ("position", "pos") and tables > 2 and against > tables / 2:
        message = Phrase("{header:quoted} doesn't follow the scores, so it was not taken for the places.")
        ways = [
            Way(Phrase("If it holds them"), READ_AS, f"{own.name} = Place"),
            Way(IF_OWN, IGNORE, own.name),
        ]
        log.add("column-passed-over", message, seats.own[own].at.max(), header=own.name, ways=ways)
        return True
    return is_constant and bool(against) and by_player.count().min() > 1
