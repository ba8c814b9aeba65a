"""The columns Event and Date, in a table that holds several events."""

from collections import Counter
from collections.abc import Mapping

import numpy as np
import pandas as pd

from scorebook.cells.dates import date_in, day_comes_first
from scorebook.cells.headers import columns_headed
from scorebook.core.arrays import (
    Ints,
    Objects,
    blanks,
    first_rows,
    group_ids,
    last_marked,
    map_rows,
    mapped,
    objects,
    present,
)
from scorebook.core.labels import board_label, label_key, round_label, round_title
from scorebook.core.language import Phrase, speaking
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold, name_key
from scorebook.core.wording import AS_GIVEN, say
from scorebook.model.fields import DATE, EVENT
from scorebook.model.kept import Occasions
from scorebook.model.rows import Column, Rows
from scorebook.model.seat_columns import ReadColumns
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.spec import Field, GameSpec

_MOST_DAYS_OF_AN_EVENT = 4
_DAYS_BETWEEN_EDITIONS = 180
GAME_TITLE = OwnColumn(Phrase("Game title"))


def filled_down(field: Field, own: Mapping[OwnColumn, Column]) -> Objects | None:
    column = next(iter(columns_headed(field, own).values()), None)
    return mapped(column.values, as_text)[np.maximum(last_marked(column.filled), 0)] if column else None


def tell_events_apart(rows: Rows, spec: GameSpec) -> None:
    """Relabels the rounds of a table that holds several events.

    Where each event numbers its games anew, a round gets its event's name or date: "Open, Round 1".
    """
    for field in (EVENT, DATE) if spec.has_powers else (EVENT,):  # `plays.py` sees to other games' dates.
        details = filled_down(field, rows.own)
        if details is None or not rows["board"].filled.any():
            continue
        rounds, boards = mapped(rows["round"].values, round_label), mapped(rows["board"].values, board_label)
        games = group_ids(mapped(rounds, label_key), mapped(boards, label_key))
        parts = group_ids(games, mapped(details, fold))
        # A word that differs from player to player names no event, and a board may go on past midnight.
        has_whole_games = np.median(np.bincount(parts)) > 1
        has_repeats = (
            not spec.has_powers or pd.Index(group_ids(games, rows["power"].coded.codes)).has_duplicates
        )
        if parts.max() > games.max() and has_whole_games and has_repeats:
            rows.fields["round"] = Column(map_rows(_joined, details, rounds), rows.at("round"))


def _joined(detail: str | None, round_: object) -> object:
    """Settings name a round by this label, so it is the same in every language."""
    with speaking(None):
        return f"{detail}, {round_title(round_)}" if detail and round_ is not None else detail or round_


def occasions_of(seats: Seats, settings: Settings, path: str, title: str) -> Occasions:
    """When and at what each seat's game was played. `path` and `title` are the file's."""
    events, typed = filled_down(EVENT, seats.own), filled_down(DATE, seats.own)
    texts = [*(set(typed.tolist()) - {None} if typed is not None else ()), settings.date or path]
    day_first, doubts = day_comes_first(texts), []
    if day_first is None:
        doubts.append(
            say(
                "Its dates were read with the day before the month. If that is wrong, type them as "
                "2025-03-01."
            )
        )

    def read(text: str) -> str | None:
        return date_in(text, day_first=day_first is not False)

    dates = blanks(len(seats)) if typed is None else mapped(typed, read)
    unread = [settings.date] if settings.date and not read(settings.date) else []
    if typed is not None and present(dates).any():  # With none, it is a column of weekdays or the like.
        unread += typed[present(typed) & ~present(dates)].tolist()
    if unread:
        doubts.append(say("{text:quoted} is not a date. Type one such as 2025-03-01.", text=unread[0]))
    if events is not None:
        if typed is not None:  # A blank date is as above only within its event.
            is_given = next(iter(columns_headed(DATE, seats.own).values())).filled
            dates[events != events[np.maximum(last_marked(is_given), 0)]] = None
        dates = np.where(present(dates), dates, mapped(events, read))
    file_date = read(settings.date or "") or _fuller(read(path.rpartition("/")[2]), read(path))
    first = first_rows(seats["game"])[seats["game"]]
    dates = np.where(present(dates), dates, np.array(file_date))[first]
    return Occasions(
        *_split(blanks(len(seats)) if events is None else events[first], dates, title), dates, doubts
    )


def with_occasions(seats: Seats, settings: Settings, file: str, title: str, log: Log) -> Seats:
    """The seats with `date` and `event`. An event that came back under one name gets its year."""
    if not len(seats):
        return seats
    event, titles, dates, doubts = occasions_of(seats, settings, file, title)
    for doubt in doubts if "month" in settings.standings_by else ():
        log.add("archive-date-unclear", AS_GIVEN, settings.at("standings_by"), text=doubt)
    times = Counter(titles)
    years = (f" {date[:4]}" if date else "" for date in dates[first_rows(event)])
    names = objects(name + year * (times[name] > 1) for name, year in zip(titles, years, strict=True))
    return seats.adding(ReadColumns, date=dates, event=names[event])


def _fuller(in_name: str | None, in_whole: str | None) -> str | None:
    """The fuller of two dates. The file's name outranks its folders', unless they only add to it."""
    return in_whole if in_whole and in_whole.startswith(in_name or "") else in_name


def _split(names: Objects, dates: Objects, title: str) -> tuple[Ints, list[str]]:
    """Each seat's event, and their titles. A yearly event may have the same name each time."""
    if not present(names).any() and len(set(dates.tolist())) < 2:
        return np.zeros(len(names), dtype=np.int64), [title]
    days = (pd.to_datetime(pd.Series(dates), format="ISO8601") - pd.Timestamp(0)).dt.days
    if present(names).any():
        names = np.where(present(names), names, title)
        keys = pd.Series(mapped(names, name_key))
        gaps = days.sort_values(kind="stable").groupby(keys).diff()
        editions = (gaps > _DAYS_BETWEEN_EDITIONS).groupby(keys).cumsum().sort_index()
        event = group_ids(keys.to_numpy(), editions.to_numpy())
        return event, names[first_rows(event)].tolist()
    if days.max() - days.min() <= _MOST_DAYS_OF_AN_EVENT:
        return np.zeros(len(names), dtype=np.int64), [title]
    event = group_ids(dates)
    return event, [f"{title}, {date}" if date else title for date in dates[first_rows(event)]]
