"""Tries each entry on a copy of its game's seats, so that an unsound one spoils nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from scorebook.core.arrays import first_rows
from scorebook.core.labels import board_label, game_title
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.games.registry import game_with
from scorebook.games.scoring import check_seats, score_games
from scorebook.model.fields import PLACE, WINNER
from scorebook.model.maps import Map
from scorebook.model.rows import Column, Rows
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.entries import SentEntry
from scorebook.read.extra_sheets import Extras
from scorebook.read.extract import Reader
from scorebook.read.seat_cells import (
    SEAT_NUMBER,
    ColumnKey,
    SeatCells,
    TypedCell,
    cells_of_seat,
    differs,
    pair_seats,
    with_blanks_filled,
)

_SAY_WHICH = ("player", "power", SEAT_NUMBER)
_OWN = {"place": PLACE, "winner": WINNER}


@dataclass
class Trial:
    """A game's seats with one entry's cells in their blanks. With no entry, it is the game as it is typed."""

    rows: list[int]
    entry: SentEntry | None = None
    cells: dict[int, SeatCells] = field(default_factory=dict)
    """What it would fill in, by row."""
    overruled: list[TypedCell] = field(default_factory=list)
    """The cells of the results that say otherwise."""
    fault: str = ""

    @property
    def values(self) -> dict[tuple[int, ColumnKey], object]:
        """What it would fill in, by row and column. Identical entries have the same."""
        return {
            (row, key): fold(c.value) if isinstance(c.value, str) else c.value
            for row, cells in self.cells.items()
            for key, c in cells.items()
        }


def trial_of(entry: SentEntry, rows: Rows, game: list[int], spec: GameSpec, on: Map) -> Trial:
    found = Trial(game, entry, fault=entry.fault)
    ours = [cells_of_seat(rows, row) for row in game]
    pairs = pair_seats(ours, entry.seats, on if spec.has_powers else None)
    if len(pairs) < len(entry.seats) and not found.fault:
        found.fault = say("It has a seat that its game lacks.")
        if spec.has_powers and any("power" not in seat for seat in ours):
            found.fault = say("Its board's powers are not in the results yet. Type them.")
    sent = {pairs[n]: dict(seat) for n, seat in enumerate(entry.seats) if n in pairs}
    of_game = dict(entry.of_game)
    if winner := of_game.pop("winner", None):
        won = pair_seats(
            ours,
            [{"player": winner, SEAT_NUMBER: winner._replace(value=re.sub(r"\D", "", str(winner.value)))}],
            None,
        )
        found.fault = found.fault or ("" if won else say("Its Winner is none of the seats."))
        sent.setdefault(won.get(0, 0), {})["winner"] = winner._replace(value="x")
    # Whatever is typed once for a game outranks the entry's, on any of its rows.
    if any(_key_among(rows, "winner") in seat for seat in ours):
        sent = {n: {key: cell for key, cell in seat.items() if key != "winner"} for n, seat in sent.items()}
    sent.setdefault(0, {}).update(
        {
            key: cell
            for key, cell in of_game.items()
            if all(_key_among(rows, key) not in seat for seat in ours)
        }
    )
    for position, cells in sent.items():
        typed, fills = ours[position], found.cells.setdefault(game[position], {})
        for key, cell in ((_key_among(rows, key), cell) for key, cell in cells.items()):
            if key not in typed and (key not in _SAY_WHICH or key == "power"):
                fills[key] = cell
            elif key in typed and key not in _SAY_WHICH and differs(typed[key], cell):
                found.overruled.append(typed[key])
    return found


def _key_among(rows: Rows, key: ColumnKey) -> ColumnKey:
    """Place, Winner and Neutral are the user's own columns, under whichever header the results have."""
    if key == "neutral":
        return next((own for own in rows.own if own.word.startswith("neutr")), OwnColumn("Neutral"))
    if not isinstance(key, str) or key not in _OWN:
        return key
    words = set(map(fold, _OWN[key].spellings))
    return next((own for own in rows.own if own.word in words), OwnColumn(_OWN[key].header))


def try_out(
    trials: Sequence[Trial],
    rows: Rows,
    spec: GameSpec,
    extra: Extras,
    settings: Settings,
    sheets: list[str],
) -> None:
    """Gives each its fault, if it has one. They are all checked at once, as so many games."""
    log, sizes = Log(sheets), [len(one.rows) for one in trials]
    copies = rows.take(np.concatenate([one.rows for one in trials]))
    copies = with_blanks_filled(
        copies, dict(enumerate(one.cells.get(row, {}) for one in trials for row in one.rows))
    )
    numbers = np.repeat(np.arange(len(trials)), sizes)
    copies.fields["board"] = Column((numbers + 1).astype(object), copies["board"].at)
    game = game_with(spec)(replace(settings, roll_call=None, compare=()), log)
    tables = {
        sheet.key: extra[sheet.key]
        for sheet in spec.extra_sheets
        if sheet.key in extra and not sheet.belongs_to_seats
    }
    seats = replace(Reader(spec, game.settings, game.own_columns, log).parse(copies, spec), extra=tables)
    scored = score_games(game, check_seats(game, seats)).seats
    # A year that only the system needs can be typed later.
    has_result = scored["is_sound_board"] | scored["score" if spec.has_powers else "place"].notna()
    is_sound = has_result.groupby(numbers).all()
    errors = {
        entry.at: entry.problem.message
        for entry in reversed(log.entries)
        if entry.problem.severity == "error"
    }
    for one, row, is_whole in zip(trials, first_rows(numbers).tolist(), is_sound, strict=True):
        if not is_whole:
            said = (
                errors[cell.at]
                for cells in one.cells.values()
                for cell in cells.values()
                if cell.at in errors
            )
            title = game_title(spec.word, seats["round"][row], board_label(rows["board"].values[one.rows[0]]))
            one.fault = next(said, say("It lacks a result for some seat.")).replace(seats.title(row), title)
