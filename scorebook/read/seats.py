"""Parses the rows of results, which ends the reading."""

import re
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import cast

import numpy as np
import pandas as pd

from scorebook.cells.headers import columns_headed
from scorebook.cells.parsing import Subject, parse_column
from scorebook.cells.scores import score_parser
from scorebook.core.addresses import NOWHERE, sheet_of
from scorebook.core.arrays import Array, Ints, frame_of, group_max, mapped, objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.numbers import decimal_number
from scorebook.core.own_columns import columns_called, own_key
from scorebook.core.parsing import Flawed, as_text, attempt
from scorebook.core.wording import say
from scorebook.model.fields import BOARD_RESULT, NAMES, PICK, POWER, SCORE, SEAT
from scorebook.model.maps import Map
from scorebook.model.roster import one_title_spelling
from scorebook.model.rows import Column, Rows, absent
from scorebook.model.seat_columns import ReadColumns
from scorebook.model.seats import Seats, on_board
from scorebook.model.settings import Settings
from scorebook.model.spec import Field, GameSpec, Kind, is_year
from scorebook.read.alternative_columns import adopt_results, spell_out_draws
from scorebook.read.factions import adopt_factions
from scorebook.read.finishes import read_finishes
from scorebook.read.grouping import form_games
from scorebook.read.players import read_players
from scorebook.read.powers import powers_of
from scorebook.read.results import draw_sizes, parse_board_result
from scorebook.read.survey import names_among
from scorebook.read.turns import parse_turn, turn_field, turns_in
from scorebook.read.values import count_parser, parse_field

# A formula's full value has more decimals than a float can be trusted to.
_MOST_DECIMALS = 6
_NEUTRAL = re.compile("(?:neutral|neutre)[se]?(?:centres|centers|zentren|scs?|dots)?")


def parse_seats(
    rows: Rows, spec: GameSpec, settings: Settings, formulas_read: Iterable[str], log: Log
) -> Seats:
    """The seats that the rows hold.

    `formulas_read` are the headers of the user's own columns that are wanted as numbers.
    """
    on = settings.map
    games = form_games(rows, spec, on, log)
    if spec.has_factions:
        adopt_factions(rows)
        games["power"] = rows["power"].values
        games |= _titles(rows, games["game"], settings)
    seats = Seats(
        frame_of(games | {"row_at": rows.source, "table_at": rows.table}),
        rows.fields,
        _with_years(spec, rows),
        rows.own,
        log.sheets,
    )
    if spec.has_powers:
        adopt_results(rows, games["game"])
        spell_out_draws(rows, games["game"], powers_of(on))
        seats = seats.adding(ReadColumns, **_powers(rows, on, seats.title, log))
    seats = seats.adding(
        ReadColumns, **read_players(rows, settings, seats.subject if spec.has_powers else seats.title, log)
    )

    scores_count = settings.has_recorded or "typed_score" in spec.results
    columns = _typed_scores(rows, seats.subject, log, counts=scores_count) | _picks(seats, settings, log)
    if spec.has_powers:
        columns |= _neutral_centres(rows, games["game"], on)
    for field in seats.spec.fields:
        is_read = field.key in seats or field.key in columns or field.key in NAMES
        if not is_read and field.kind is not Kind.WORKED_OUT:
            columns[field.key] = parse_field(field, rows, on, seats.subject, log)
    if spec.highest_score_wins:
        columns |= read_finishes(seats.adding(ReadColumns, **columns), settings, log) | _order_of_sitting(
            rows, seats, settings
        )
    seats = with_own_numbers(seats.adding(ReadColumns, **columns), formulas_read, log)
    advice, names_at = _names_unread(rows)
    return replace(seats, cells=_cells(rows, seats), name_advice=advice, names_at=names_at)


def with_own_numbers(seats: Seats, headers: Iterable[str], log: Log) -> Seats:
    """The seats with those of the user's own columns that formulas read."""
    columns = {}
    for header in headers:
        if own_key(header) not in seats and (column := _own_column(header, seats)):
            parsed = parse_column(column, decimal_number(column.coded.uniques), log, header, seats.subject)
            columns[own_key(header)] = np.where(column.filled, parsed.numbers, 0)  # As in a spreadsheet.
    return seats.adding(ReadColumns, **columns)


def _titles(rows: Rows, games: Ints, settings: Settings) -> dict[str, Array]:
    """Each game's title, from any of its rows."""
    if "title" not in rows.fields:
        return {}
    codes, values = rows["title"].coded
    titles = mapped(values, as_text)[group_max(games, codes.astype(np.float64)).astype(np.intp)]
    return {"title": one_title_spelling(titles, (entry.name.text for entry in settings.titles.values()))}


def _with_years(spec: GameSpec, rows: Rows) -> GameSpec:
    """Yearly counts are shown before what the director adds."""
    keys = sorted(filter(is_year, rows.fields), key=int)
    years = [Field(year, cast(Phrase, year), Kind.CENTRES) for year in keys]  # A year needs no translation.
    cut = spec.fields.index(SCORE)
    return spec._replace(fields=(*spec.fields[:cut], *years, *spec.fields[cut:]))


def _powers(rows: Rows, on: Map, title: Subject, log: Log) -> dict[str, Array]:
    positions = parse_field(POWER, rows, on, title, log)
    parser = partial(parse_board_result, powers=powers_of(on))
    codes, results = parse_column(rows["board_result"], parser, log, BOARD_RESULT.header, title)
    board_result, named_power = np.array([result or (np.nan, np.nan) for result in results], dtype=float).T
    return {
        "power": objects([*on.powers, None])[np.nan_to_num(positions, nan=-1).astype(np.intp)],
        "power_id": positions,
        "board_result": board_result[codes],
        "named_power": named_power[codes],
        "draw_size": draw_sizes(rows["result"]),
        "board_draw_size": draw_sizes(rows["board_result"]),
    }


def _typed_scores(rows: Rows, subject: Subject, log: Log, *, counts: bool) -> dict[str, Array]:
    if "typed_score" not in rows.fields:
        return dict.fromkeys(("typed_score", "typed_decimals"), np.broadcast_to(np.nan, len(rows)))
    column = rows["typed_score"]
    parser = score_parser(column.coded.uniques)
    scores = parse_column(column, parser, log, SCORE.header, subject, harmless=not counts)
    decimals = np.array([0 if score is None else -score.as_tuple().exponent for score in scores.uniques])
    most = pd.Series(decimals[scores.codes]).groupby(sheet_of(rows.source)).transform("max")
    return {
        "typed_score": scores.numbers,
        "typed_decimals": most.clip(0, _MOST_DECIMALS).to_numpy(dtype=float),
    }


def _picks(seats: Seats, settings: Settings, log: Log) -> dict[str, Array]:
    """Pick is one of the user's own columns. It must be readable only where it breaks a tie."""
    if not (settings.top_board or settings.roll_call):
        return {}
    found = [key for key, column in seats.own.items() if key.word and turn_field(key.name, column) is PICK]
    if not found:
        return {}
    fullest = max(found, key=lambda key: seats.own[key].filled.sum())
    column = seats.own[fullest]
    # A column headed Choix or Wahl may be another of the user's. There, a pick that is missing leaves a tie.
    if settings.top_board and settings.top_board_ties == "last pick" and fullest.word == "pick":
        rows = on_board(seats["round_key"], seats["board"], settings.top_board)
        parse_column(column[rows], parse_turn, log, PICK.header, lambda row: Phrase("This row"))
    return {"pick": turns_in(column)}


def _order_of_sitting(rows: Rows, seats: Seats, settings: Settings) -> dict[str, Array]:
    """Seat is one of the user's own columns, which only the seating looks at.

    Entries go by the numbers on the slips. So where there are any, seats with none are counted as they come.
    """
    # Without its accent, Siège is German for wins.
    columns = (c for key, c in columns_headed(SEAT, rows.own).items() if key.name.casefold() != "siege")
    numbers = turns_in(next(columns, absent(len(rows))))
    if settings.entries_in:
        numbers = np.where(np.isnan(numbers), seats.by_game(numbers).cumcount() + 1, numbers)
    return {"seat_number": numbers}


def _neutral_centres(rows: Rows, boards: Ints, on: Map) -> dict[str, Array]:
    """Neutral is one of the user's own columns. It counts only if it holds one count at most for each
    board."""
    columns = [column for key, column in rows.own.items() if _NEUTRAL.fullmatch(key.word)]
    if not columns:
        return {}
    counts = np.full(len(rows), np.nan)
    for column in columns:
        parsed = mapped(column.values, lambda value: attempt(count_parser(on), value)[0]).astype(float)
        if (np.isnan(parsed) & column.filled).any():
            return {}
        counts = np.fmax(counts, parsed)
    # Formulas that fill the column may give 0 for a board's other rows.
    is_once = pd.Series(counts).where(counts > 0).groupby(boards).nunique().max() <= 1
    return {"neutral": counts} if is_once else {}


def _names_unread(rows: Rows) -> tuple[str, int]:
    """For rows with no column of players: how to give them one, and the first cell of any that holds
    names."""
    lacking = ~np.logical_or.reduce([rows[key].at > 0 for key in NAMES])
    if not np.any(lacking):
        return "", NOWHERE
    names = {
        key: len(names_among(cells[lacking].coded.uniques))
        for key, cells in rows.own.items()
        if not key.is_ignored
    }
    likeliest, advice = (
        max(names, key=names.__getitem__, default=None),
        say("Put the names in a column headed Player."),
    )
    if likeliest is None or names[likeliest] < 2:
        return advice, NOWHERE
    column = rows.own[likeliest]
    if not likeliest.letters:
        message = Phrase(
            'If the names are under {header:quoted}, add this line to the settings: "Read as | {header} = '
            'Player".'
        )
        advice = say(message, header=likeliest.name)
    is_full = names[likeliest] > 4 and 2 * column.filled.sum() > len(rows)
    return advice, int(column.at[column.filled][0]) if is_full else NOWHERE


def _own_column(header: str, seats: Seats) -> Column | None:
    """The user's column with that header. None unless each row has one column of that name at most."""
    found = [seats.own[key] for key in columns_called(header, seats.own)]
    has_cell = np.array([column.at > 0 for column in found])
    if not found or (has_cell.sum(axis=0) > 1).any():
        return None
    chosen = has_cell.argmax(axis=0), np.arange(len(seats))
    return Column(np.array([c.values for c in found])[chosen], np.array([c.at for c in found])[chosen])


def _cells(rows: Rows, seats: Seats) -> dict[str, Column]:
    """Names are kept as they were understood, to be shown even where a seat turns out to be nobody's."""
    cells = {key: _showable(column) for key, column in rows.fields.items() if key not in NAMES}
    names = seats["player"]
    for key in filter(rows.fields.__contains__, NAMES):
        if (is_unread := rows[key].filled & (seats["player_id"] == 0)).any():
            names = np.where(is_unread, _showable(rows[key]).values, names)
    cells["player"] = Column(names, seats["player_at"])
    if (is_replaced := seats["substitute_id"] > 0).any():
        names = np.where(is_replaced, seats["substitute"], _showable(rows["substitute"]).values)
        cells["substitute"] = Column(names, rows["substitute"].at)
    return cells


def _showable(column: Column) -> Column:
    """The column, with a cell that can't be trusted as its text."""
    values = column.coded.uniques
    if not any(isinstance(value, Flawed) for value in values):
        return column
    return Column(
        column.coded.recoded(objects(as_text(v) if isinstance(v, Flawed) else v for v in values)), column.at
    )
