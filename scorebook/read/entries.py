"""Reads results as they were sent in. They come from strangers, so only labels and results are taken.

Timestamp  Round  Board  Centres [Austria]  Centres [England] …    a row for each game
Round  Table  Score 1  Score 2 …  Winner                           the same, by seat
Round  Board  Power  Centres                                       a row for each seat
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.places import parse_place, parse_won
from scorebook.core.addresses import row_of
from scorebook.core.arrays import objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import Parser, Unreadable, as_text, attempt, unreadable
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.fields import BOARD, OTHER_SCORE, PLACE, PLAYER, ROUND, SEAT, WINNER
from scorebook.model.settings import Settings
from scorebook.model.spec import Field, GameSpec, Kind
from scorebook.read.powers import powers_of
from scorebook.read.results import parse_result
from scorebook.read.seat_cells import SEAT_NUMBER, SeatCells, TypedCell, game_key
from scorebook.read.values import parser_of

MOST_ROWS = 20_000
_LONGEST_CELL, _HEADER_WITHIN = 60, 20
_NEUTRAL = Field(
    "neutral", Phrase("Neutral"), Kind.CENTRES, "Neutrals, Neutral centres, Neutral centers, Neutres"
)
_SAY_WHICH = ("power", "seat", "player")
_OF_A_GAME = ("final_year", "neutral")
_OF_A_GAME_OR_A_SEAT = ("result", "winner")
_OF_DIPLOMACY = ("power", "eliminated", "final_year", "result")
_SEAT_IN_HEADER = re.compile(
    r"(?i)(\D*?)[\s\[(#:-]*(?:(?:seat|player|si[eè]ge|joueur|sitz|spieler)\s*)?(\d{1,2})[\s\]):-]*(\D*)"
)
_IN_BRACKETS = re.compile(r".*\[(.+)\]")


@dataclass
class SentEntry:
    """What one sender says of one game."""

    round: object
    board: object
    at: int
    """The address of its board's label."""
    last_row: int
    seats: list[SeatCells] = field(default_factory=list)
    """Each has what tells which seat it is. Their numbers are parsed already."""
    of_game: SeatCells = field(default_factory=dict)
    fault: str = ""
    """Why it can't be used, if that shows without its game."""


class EntryReader:
    def __init__(self, spec: GameSpec, settings: Settings, log: Log) -> None:
        self.spec, self.on, self.log = spec, settings.map, log
        keys = {
            *spec.results,
            *(_OF_DIPLOMACY if spec.has_powers else ()),
            *(["typed_score"] * settings.has_recorded),
        }
        others = (_NEUTRAL,) if spec.has_powers else (PLACE, WINNER, SEAT, OTHER_SCORE)
        labels = (ROUND, BOARD, PLAYER)
        self.vocabulary = Vocabulary(
            [*others, *labels, *(field for field in spec.fields if field.key in keys)]
        )

    def read(self, grid: Grid) -> list[SentEntry] | None:
        """A sheet's entries. None if it lacks their headers."""
        for top in range(min(grid.height, _HEADER_WITHIN)):
            headers = {
                c: self._header(as_text(grid.value(top, c))[:200])
                for c in np.flatnonzero(grid.has_value[top]).tolist()
            }
            first = {meaning: column for column, meaning in reversed(headers.items()) if meaning[1]}
            columns = dict(reversed(first.items()))
            by_seat = {seat for seat, key in columns if seat is not None}
            lists_seats = not {(None, key) for key in _SAY_WHICH}.isdisjoint(columns)
            has_results = any(key not in ("round", "board", *_SAY_WHICH) for _, key in columns)
            if (None, "board") in columns and has_results and (len(by_seat) > 1 or lists_seats):
                rows = np.flatnonzero(grid.has_value[top + 1 :, list(columns.values())].any(axis=1)) + top + 1
                return list(self._entries(grid, rows.tolist(), columns, is_by_seat=len(by_seat) < 2))
        return None

    def _header(self, text: str) -> tuple[str | int | None, str | None]:
        """Its power or its seat's number, if it has one, and its field's key."""
        if key := self.vocabulary.field(text):
            return None, key
        if not self.spec.has_powers:
            found = _SEAT_IN_HEADER.fullmatch(text)
            word = found[1] + found[3] if found else ""
            is_bare = found and not word and not re.search("(?i)player|joueur|spieler", text)
            return (
                (int(found[2]), "typed_score" if is_bare else self.vocabulary.field(word))
                if found
                else (None, None)
            )
        power, key = powers_of(self.on).split_header(text)
        if power < 0 and (found := _IN_BRACKETS.fullmatch(text)) and re.search("(?i)cent(re|er)|zentr", text):
            power = powers_of(self.on).find(found[1])
        return (None, None) if power < 0 else (self.on.powers[power], key or "centres")

    def _entries(
        self, grid: Grid, rows: list[int], columns: Mapping[Any, int], *, is_by_seat: bool
    ) -> Iterator[SentEntry]:
        entry: SentEntry | None = None
        listed: set[str | None] = set()
        for row in rows:
            cells = {
                meaning: TypedCell(grid.value(row, column), grid.address(row, column))
                for meaning, column in columns.items()
                if grid.codes[row, column] and meaning[1] in self.vocabulary.fields
            }
            round_, board = (cells.pop((None, key), TypedCell(None, 0)).value for key in ("round", "board"))
            seat = next(
                (fold(as_text(cells[None, key].value)) for key in _SAY_WHICH if (None, key) in cells), None
            )
            labels = (
                zip(game_key(round_, board), game_key(entry.round, entry.board), strict=True) if entry else ()
            )
            # In a row for each seat, a blank label is as above, and a seat that comes again starts an entry.
            if not (
                entry
                and is_by_seat
                and seat not in listed
                and all(own in (None, above) for own, above in labels)
            ):
                at, above = grid.address(row, columns[None, "board"]), entry and is_by_seat and round_ is None
                listed.clear()
                yield (entry := SentEntry(entry.round if entry and above else round_, board, at, row_of(at)))
            listed.add(seat)
            entry.last_row = int(grid.row_numbers[row])
            self._take(entry, cells, is_by_seat=is_by_seat)

    def _take(self, entry: SentEntry, cells: Mapping[Any, TypedCell], *, is_by_seat: bool) -> None:
        """Adds a row's cells to its entry."""
        seats: dict[object, SeatCells] = {}
        for (seat, key), cell in cells.items():
            is_of_game = seat is None and key in (*_OF_A_GAME, *(() if is_by_seat else _OF_A_GAME_OR_A_SEAT))
            if seat is None and not (is_by_seat or is_of_game):  # Such as the sender's Name.
                continue
            value, fault = attempt(self._parser(key, is_of_game=is_of_game), cell.value)
            if fault:
                entry.fault = entry.fault or unreadable(
                    Phrase("This line"), cell.value, self.vocabulary.header(key), fault
                )
            elif is_of_game:
                entry.of_game["board_result" if key == "result" else key] = cell._replace(value=value)
            else:
                which: SeatCells = (
                    {}
                    if seat is None
                    else {"power" if isinstance(seat, str) else SEAT_NUMBER: cell._replace(value=seat)}
                )
                seats.setdefault(seat, which)[SEAT_NUMBER if key == "seat" else key] = cell._replace(
                    value=value
                )
        entry.seats += seats.values()

    def _parser(self, key: str, *, is_of_game: bool) -> Parser[object]:
        """Each cell is parsed by itself, so that none can change how another is read."""
        known = self.vocabulary.fields[key]
        others: dict[str, Parser[Any]] = {
            "place": parse_place,
            "winner": as_text if is_of_game else parse_won,
        }
        parse = others.get(key) or parser_of(known, objects(()), self.on)

        def parsed(value: object) -> object:
            if len(text := as_text(value)) > _LONGEST_CELL:
                raise Unreadable("bad-value", Phrase("is too long."))
            if key == "result":  # The words stay, for its game's check to judge.
                return text if re.fullmatch(r"[\w\s/,:'’&+-]*", text) else parse_result(value)
            return self.on.powers[int(parse(value))] if key == "power" else parse(value)

        return parsed
