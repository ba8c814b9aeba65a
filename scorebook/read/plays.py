"""Gives each play of a game with no powers a label of its own, where the sheet's labels don't.

Date        Game      is read as
2027-03-01  Azul      Azul, 2027-03-01
2027-03-08  Azul      Azul, 2027-03-08
2027-03-08  Azul      Azul, 2027-03-08 (2), if the same players start again
"""

from itertools import chain

import numpy as np
import pandas as pd

from scorebook.cells.headers import columns_headed
from scorebook.cells.places import is_bye
from scorebook.core.arrays import (
    Array,
    Bools,
    Ints,
    Objects,
    group_ids,
    last_marked,
    map_rows,
    mapped,
    objects,
    present,
)
from scorebook.core.labels import board_label, label_key, round_label
from scorebook.core.language import Phrase
from scorebook.core.parsing import as_text
from scorebook.core.spelling import name_key
from scorebook.model.fields import DATE, NAMES, POD, TITLE, WHAT_WAS_PLAYED
from scorebook.model.rows import GAME_AT, Column, Rows
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import title_key
from scorebook.model.spec import Field
from scorebook.read.finishes import show_tables
from scorebook.read.occasions import GAME_TITLE, filled_down

_OPPONENT = Field("opponent", Phrase("Opponent"), synonyms="Against, Versus, Vs, Adversaire, Gegner")


def label_plays(rows: Rows, settings: Settings, *, is_headed_game: bool) -> None:
    """Also adds the field `title`. `is_headed_game` says that a column Game has words in it."""
    if not len(rows):
        return
    _take_titles(rows, settings, is_headed_game)
    whole_games = rows.fields.pop(GAME_AT, None)
    rounds = mapped(mapped(rows["round"].values, round_label), label_key)
    dates, pods = (filled_down(field, rows.own) for field in (DATE, POD))
    if whole_games is None and not rows["board"].filled.any():
        _take_for_tables(rows, rounds, dates, settings)
        return
    if whole_games is None and dates is None and pods is None and "title" not in rows.fields:
        return
    typed = labels = mapped(rows["board"].values, board_label)
    people = group_ids(*(mapped(mapped(rows[key].values, as_text), name_key) for key in NAMES))
    is_title = mapped(labels, lambda label: isinstance(label, str) and len(label) > 2).astype(bool)
    is_title |= rows["title"].filled & (rows["title"].at == rows["board"].at)
    if pods is not None and _spans(_games(rounds, labels), pods).any():
        labels = _joined(labels, pods)
    titles = mapped(rows["title"].values, as_text)[np.maximum(last_marked(rows["title"].filled), 0)]
    if (
        whole_games is None
        and _spans(_games(rounds, labels), mapped(titles, title_key)).any()
        and not present(rounds).any()
    ):
        labels = _joined(labels, titles)  # One table played several.
    if dates is not None:
        games = _games(rounds, labels)
        # A numbered game may have gone on past midnight.
        is_replayed = is_title | _is_repeated(games, people) | (whole_games is not None)
        if (_spans(games, dates) & is_replayed & present(labels)).any():
            labels = _joined(labels, dates)
    if whole_games is not None:
        labels = _numbered(rounds, labels, whole_games.values)
    elif dates is not None and is_title.any():
        labels = _numbered(rounds, labels, _rematches(_games(rounds, labels), people, is_title))
    if (changed := labels != typed).any():
        rows.fields["board"] = Column(np.where(changed, labels, rows["board"].values), rows.at("board"))


def _take_titles(rows: Rows, settings: Settings, is_headed_game: bool) -> None:
    """Under any other header than Game or its kin, only the Titles sheet shows that words are titles."""

    def has_listed(column: Column) -> bool:
        return any(title_key(as_text(value)) in settings.titles for value in column.coded.uniques[1:])

    is_in_labels = is_headed_game and GAME_TITLE not in rows.own
    others = columns_headed(TITLE, rows.own) if is_in_labels else rows.own
    listed = (column for key, column in others.items() if settings.titles and key.word and has_listed(column))
    if column := next(chain(columns_headed(WHAT_WAS_PLAYED, rows.own).values(), listed), None):
        rows.fields["title"] = column
        if not rows["board"].filled.any():
            rows.fields["board"] = column
            rows.fill_down("board")
    elif is_headed_game or (settings.titles and has_listed(rows["board"])):
        rows.fields["title"] = rows["board"]


def _take_for_tables(rows: Rows, rounds: Objects, dates: Objects | None, settings: Settings) -> None:
    """Labels the tables by their round or their date.

    With no column for the table, a round or a date is one if its places, its one winner or the place points
    show that.
    """
    if (tables := _tables_of_opponents(rows, rounds)) is not None:
        rows.fields["board"] = Column(tables, rows.source)
    elif present(rounds).all() and show_tables(rows, group_ids(rounds), settings):
        rows.fields["board"] = Column(objects([1] * len(rows)), rows.at("round"))
    elif dates is not None and present(dates).all() and show_tables(rows, group_ids(rounds, dates), settings):
        rows.fields["board"] = Column(dates, rows.source)


def _tables_of_opponents(rows: Rows, rounds: Objects) -> Objects | None:
    """The table of each row, in a row per player with an Opponent.

    Where each of two opponents has a row, they are a table. Its number is within its round.
    """
    column = next(iter(columns_headed(_OPPONENT, rows.own).values()), None)
    if column is None:
        return None
    one, other = (mapped(mapped(cells.values, as_text), name_key) for cells in (rows["player"], column))
    has_bye = mapped(column.values, is_bye).astype(bool)
    pairs = group_ids(rounds, map_rows(lambda *names: " and ".join(sorted(map(str, names))), one, other))
    games = group_ids(pairs, pd.Series(pairs).groupby(group_ids(pairs, one)).cumcount().to_numpy())
    if not ((np.bincount(games)[games] == 2) | has_bye).all():
        return None
    numbers = pd.Series(games).mask(has_bye).groupby(group_ids(rounds)).rank(method="dense")
    return objects("bye" if np.isnan(number) else int(number) for number in numbers)


def _games(rounds: Objects, labels: Objects) -> Ints:
    return group_ids(rounds, mapped(labels, label_key))


def _spans(games: Ints, values: Array) -> Bools:
    """For each row, whether its game has several of the values."""
    return np.asarray(pd.Series(values, dtype=object).groupby(games).transform("nunique") > 1)


def _is_repeated(games: Ints, people: Ints) -> Bools:
    return np.asarray(pd.Index(group_ids(games, people)).duplicated())


def _joined(labels: Objects, details: Objects) -> Objects:
    def join(label: object, detail: str | None) -> object:
        return label if label is None or is_bye(label) or detail in (None, label) else f"{label}, {detail}"

    return map_rows(join, labels, details)


def _rematches(games: Ints, people: Ints, is_title: Bools) -> Objects:
    """A number for each row of a title that was played again by the same people. One name that is there twice
    is likelier to be a slip."""
    times = pd.Series(people).groupby([games, people])
    sizes = times.transform("size").groupby(games)
    is_rematch = is_title & (sizes.transform("min") > 1) & (sizes.transform("min") == sizes.transform("max"))
    return np.where(is_rematch, times.cumcount().astype(object), None)  # type: ignore[call-overload,no-any-return]


def _numbered(rounds: Objects, labels: Objects, plays: Objects) -> Objects:
    """The plays' labels, made distinct.

    The second play under a label gets "(2)", and one with no label the next number in its round.
    """
    games, is_play = _games(rounds, labels), present(plays)
    nth = pd.Series(group_ids(games, plays)).where(is_play).groupby(games).rank(method="dense").to_numpy()
    numbers = pd.Series([label if isinstance(label, int) else 0 for label in labels])
    highest = numbers.groupby(group_ids(rounds)).transform("max").to_numpy()

    def label_of(label: object, nth: float, highest: int) -> object:
        if label is None:
            return None if np.isnan(nth) else highest + int(nth)
        return f"{label} ({nth:.0f})" if nth > 1 and not is_bye(label) else label

    return map_rows(label_of, labels, nth, highest)
