"""Lays a round's seats out as rows of the results, and says where they go.

A row that is in the results keeps its place and its cells, so pasting a round again changes only its
empty seats. The range to copy ends at the last column that we fill, to spare any formulas beyond it.
What we fill in is in the language spoken, since the reader understands them all.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.addresses import address, column_letters, row_of, sheet_of
from scorebook.core.arrays import Objects
from scorebook.core.labels import Label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold
from scorebook.core.wording import counted, listed, say
from scorebook.model.event import Pasting
from scorebook.model.fields import FINISH_HEADERS, PLAYER, POWER, ROUND
from scorebook.model.maps import power_name
from scorebook.model.scored import ScoredGames
from scorebook.model.seats import TypedTable

Record = Mapping[Any, Any]
_MOST_TO_TYPE = 3
_TURNS = {Phrase("Pick"): "pick", Phrase("Seat"): "seat"}


class _Line(NamedTuple):
    """A row of Seating."""

    entered: Record | None
    """The seat that the results have there, which may be nobody's."""
    seat: Record | None
    """As `NextSeats` declares."""

    @property
    def is_new(self) -> bool:
        return self.seat is not None and (self.entered is None or self.entered["player"] is None)


def pasting_of(
    scored: ScoredGames,
    round_: Label,
    entered: pd.DataFrame,
    seats: pd.DataFrame,
    byes: Sequence[str],
    log: Log,
) -> Pasting:
    """How a round's seats get into the director's table.

    `entered` are the round's seats in the results, and `seats` all of them as they were drawn.
    """
    lines = _lines(entered.assign(row=entered.index).to_dict("records"), seats.to_dict("records"))
    bye = {"board": say("bye"), "power": None, "pick": np.nan, "seat": np.nan}
    lines += (_Line(None, bye | {"player": name}) for name in byes)
    table = _table_for(scored.tables, entered["row_at"].tolist())
    who = [POWER.header, PLAYER.header] if scored.powers else [PLAYER.header]
    ours = [ROUND.header, scored.spec.board_header, *who]
    turns = [header for header, key in _TURNS.items() if seats[key].notna().any()]
    headers = list(table.headers if table else ())
    headers += [header for header in (*ours, *scored.to_fill_in, *turns) if _position(header, headers) < 0]
    begun = set(entered["board"][entered["player"].notna()])
    cells = np.full((len(lines), len(headers)), None, dtype=object)
    for row, line in zip(cells, lines, strict=True):
        if line.entered and (typed := _typed_row(table, line.entered["row_at"])) is not None:
            row[: len(typed)] = typed
        elif line.entered:
            _fill(row, headers, _as_read(scored, line.entered))
        if line.seat:
            _fill(row, headers, _as_drawn(scored, round_, line, is_begun=line.seat["board"] in begun))
    if table:
        filled = (_position(header, table.headers) for header in (*ours, *turns))
        steps = list(_steps(table, lines, cells, max(filled) + 1, log))
    else:
        steps = list(_steps_without_table(lines, log))
    return Pasting(tuple(headers), cells, [line.is_new for line in lines], " ".join(steps))


def _lines(entered: Sequence[Record], seats: Sequence[Record]) -> list[_Line]:
    """The rows of the results in their order, and then the seats that have none."""
    found: dict[int, Record] = {}
    left = list(seats)
    # A seat takes its player's row, or else an empty one with its power, or else any empty one.
    for key, is_empty in (("player", False), ("power", True), ("board", True)):
        rows: dict[tuple[object, object], list[int]] = {}
        for position, row in enumerate(entered):
            if position not in found and (row["player"] is None) == is_empty:
                rows.setdefault((row["board"], row[key]), []).append(position)
        seats, left = left, []
        for seat in seats:
            if free := rows.get((seat["board"], seat[key])):
                found[free.pop(0)] = seat
            else:
                left.append(seat)
    lines = [_Line(row, found.get(position)) for position, row in enumerate(entered)]
    return lines + [_Line(None, seat) for seat in left]


def _table_for(tables: Sequence[TypedTable], rows_at: Sequence[int]) -> TypedTable | None:
    """The one that has the round's last row, or else the last of the main workbook's."""
    holding = (table for table in tables if rows_at and _typed_row(table, rows_at[-1]) is not None)
    return next(chain(holding, (table for table in reversed(tables) if not table.is_fixed)), None)


def _typed_row(table: TypedTable | None, at: int) -> Any:
    if table is None or sheet_of(at) != table.sheet:
        return None
    is_within = 0 <= at - address(table.sheet, row_of(at), table.first_column) < len(table.headers)
    return table.rows.get(row_of(at)) if is_within else None


def _position(header: str, headers: Sequence[str]) -> int:
    """Where the column is, or -1. A column of the user's own stands only for Place or Winner."""
    if header in FINISH_HEADERS:
        return next((n for n, other in enumerate(headers) if fold(other) in FINISH_HEADERS[header]), -1)
    is_ours = isinstance(header, Phrase)
    return next(
        (n for n, other in enumerate(headers) if other == header and isinstance(other, Phrase) == is_ours), -1
    )


def _fill(row: Any, headers: Sequence[str], values: Mapping[str, object]) -> None:
    for header, value in values.items():
        if (position := _position(header, headers)) >= 0:
            row[position] = value


def _as_read(scored: ScoredGames, entered: Record) -> dict[str, object]:
    """The values of a seat that is typed in some other layout."""
    typed: dict[str, object] = {key: column.values[entered["row"]] for key, column in scored.cells.items()}
    typed |= {"round": entered["round"], "board": entered["board"], "power": _power(scored, entered["power"])}
    return {header: typed[key] for key, header in scored.shown.items() if key in typed}


def _as_drawn(scored: ScoredGames, round_: Label, line: _Line, *, is_begun: bool) -> dict[str, object]:
    assert line.seat
    values: dict[str, object] = {
        header: line.seat[key] for header, key in _TURNS.items() if not np.isnan(line.seat[key])
    }
    if line.is_new:
        values |= {
            ROUND.header: round_,
            scored.spec.board_header: line.seat["board"],
            PLAYER.header: line.seat["player"],
        }
    # A power that was chosen stays. One that a template filled in goes, where the players are to choose.
    if scored.powers and (line.seat["power"] is not None or (line.is_new and not is_begun)):
        is_as_typed = line.entered is not None and line.entered["power"] == line.seat["power"]
        values |= {} if is_as_typed else {POWER.header: _power(scored, line.seat["power"])}
    return values


def _power(scored: ScoredGames, power: object) -> object:
    return power_name(power) if scored.powers and isinstance(power, str) else power


def _steps(table: TypedTable, lines: Sequence[_Line], cells: Objects, width: int, log: Log) -> Iterator[str]:
    entered = [line.entered["row_at"] for line in lines if line.entered]
    added = len(lines) - len(entered)
    rows = [*map(row_of, entered), *range(table.next_row, table.next_row + added)]
    # Others may be typing in a round's file, so a paste could wipe out what they have just typed.
    is_in_one_piece = (
        not table.is_fixed
        and all(_typed_row(table, at) is not None for at in entered)
        and (np.diff(rows) == 1).all()
    )
    if not is_in_one_piece:
        yield from _names_to_type(lines, log)
        yield from _turns_to_type(table, lines, log)
    if added and table.next_taken_row and (lacking := table.next_row + added - table.next_taken_row) > 0:
        message = Phrase("Insert {rows} above row {row} of {sheet}, to make room.")
        yield say(
            message, rows=counted(lacking, "row"), row=table.next_taken_row, sheet=log.sheets[table.sheet]
        )
    if table.is_fixed and 0 < added <= _MOST_TO_TYPE:
        for row, values in zip(rows[len(entered) :], cells[len(entered) :, :width].tolist(), strict=True):
            at = log.cell_reference(address(table.sheet, row, table.first_column))
            yield say("Type this row from {cell} on: {row}.", cell=at, row=" | ".join(map(as_text, values)))
    elif is_in_one_piece or added:
        first = 0 if is_in_one_piece else len(entered)
        yield say(
            "Copy A{top}:{column}{bottom} of Seating, and paste at {cell}.",
            top=first + 2,
            column=column_letters(width),
            bottom=len(lines) + 1,
            cell=log.cell_reference(address(table.sheet, rows[first], table.first_column)),
        )


def _steps_without_table(lines: Sequence[_Line], log: Log) -> Iterator[str]:
    yield from _names_to_type(lines, log)
    entered = sum(line.entered is not None for line in lines)
    if not entered:
        yield say("Copy all of Seating, with its header, and paste at A1 of a new sheet of the input.")
    elif entered < len(lines):
        message = Phrase(
            "Copy row 1 and rows {top} to {bottom} of Seating, and paste at A1 of a new sheet of the input."
        )
        yield say(message, top=entered + 2, bottom=len(lines) + 1)


def _names_to_type(lines: Sequence[_Line], log: Log) -> Iterator[str]:
    """Instructions for empty seats in rows that a paste can't reach."""
    names = [
        say("{name} at {cell}", name=line.seat["player"], cell=log.cell_reference(line.entered["player_at"]))
        for line in lines
        if line.is_new and line.entered and line.seat
    ]
    if names:
        yield say("Type {names}.", names=listed(names, most=len(names)))


def _turns_to_type(table: TypedTable, lines: Sequence[_Line], log: Log) -> Iterator[str]:
    """Instructions for each Pick or Seat in the results that a new player has changed."""
    for header, key in _TURNS.items():
        if (position := _position(header, table.headers)) < 0:
            continue
        changes = []
        for entered, seat in lines:
            if not (entered and seat and seat[key] > 0):
                continue
            typed = _typed_row(table, entered["row_at"])
            if typed is not None and typed[position] != seat[key]:
                at = address(table.sheet, row_of(entered["row_at"]), table.first_column + position)
                changes.append(say("{name} at {cell}", name=int(seat[key]), cell=log.cell_reference(at)))
        if changes:
            yield say(
                "Under {header}, type {turns}.", header=header, turns=listed(changes, most=len(changes))
            )
