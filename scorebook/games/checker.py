"""Reads and checks the rows of any game, and remembers which games can't be scored."""

from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from scorebook.cells.parsing import Numbers, Parser, Subject, as_text, parse_numbers
from scorebook.core.arrays import Array, Bools, Floats, Ints, Objects, distinct, first_rows, objects, present
from scorebook.core.log import Log
from scorebook.files.grid import Flawed
from scorebook.games.grouping import Grouping
from scorebook.games.players import find_players_twice, read_occupants
from scorebook.model.rows import Column, Rows
from scorebook.model.settings import RECORDED, Settings


class Official(NamedTuple):
    """The names of the official systems. RECORDED and UNKNOWN may be among them."""

    usual: str
    by_round: dict[str, str]
    is_named: bool
    """False if the default is in force."""


class Checker:
    """Every array here has a value for each row."""

    def __init__(self, rows: Rows, games: Grouping, official: Official, settings: Settings, log: Log) -> None:
        self.rows, self.games, self.settings, self.log = rows, games, settings, log
        self._official = official
        self.has_error = games.has_error.copy()
        self.not_played = np.zeros(len(rows), dtype=bool)
        """The seats that were left out of their game. They are nobody's."""
        self.occupants = read_occupants(rows, settings, self.position, log)
        self.twice = find_players_twice(self.occupants, games, log)
        self.has_error |= self.twice

    def position(self, row: int) -> str:
        """Names a row in a message, without its player."""
        return self.games.title(row)

    def subject(self, row: int) -> str:
        """Names a row in a message: "Ana in Game 2"."""
        return f"{self.occupants.players.at(row) or 'A player'} in {self.games.title(row)}"

    def by_round(self, function: Callable[[str], object]) -> Objects:
        """The function of each row's round key."""
        games = self.games
        return objects(map(function, games.round_keys[first_rows(games.round_ids)]))[games.round_ids]

    @cached_property
    def official(self) -> Objects:
        return self.by_round(lambda key: self._official.by_round.get(key, self._official.usual))

    @cached_property
    def recorded(self) -> Bools:
        """The rows whose typed score counts, so that they need no result of their own."""
        if RECORDED not in (self._official.usual, *self._official.by_round.values()):
            return np.zeros(len(self.rows), dtype=bool)
        return np.asarray(self.official == RECORDED)

    @property
    def sound(self) -> Bools:
        """Rows of games with no error so far."""
        return ~self.games.anywhere(self.has_error)

    @property
    def reportable(self) -> Bools:
        """The rows whose game is known. Any further problem on the others would only follow from that."""
        return ~self.games.unclear

    def read(self, name: str, parser: Parser[float], subject: Subject | None = None) -> Numbers:
        if name not in self.rows.fields:
            return Numbers(np.full(len(self.rows), np.nan), np.zeros(len(self.rows), dtype=bool))
        return parse_numbers(self.rows[name], parser, self.log, name, subject or self.subject)

    def report(self, mask: Bools, code: str, at: str | Ints, message: Subject) -> None:
        """A problem at each row of the mask, in the named field or at the given addresses."""
        if mask.any():
            addresses = self.rows.at(at) if isinstance(at, str) else at
            self.log.add_each(mask & self.reportable, code, addresses, message)

    def report_same(self, mask: Bools, code: str, at: str | Ints, complaint: str) -> None:
        """As `report`, where the message is the row's subject and then the same words for each."""
        self.report(mask, code, at, lambda row: f"{self.subject(row)} {complaint}")

    def display_column(self, name: str, values: Floats | Objects) -> Column:
        """A field's parsed values, or the text that was typed where there are none."""
        column = self.rows[name]
        # A number that many rows have is one object, and not one for each row.
        shown: Array = values if values.dtype == object else distinct(values).values
        if len(unread := np.flatnonzero(column.filled & ~present(values))):
            shown = shown.copy()
            shown[unread] = [as_text(v) if isinstance(v, Flawed) else v for v in column[unread].values]
        return Column(shown, column.at)

    def display_players(self) -> Column:
        return Column(self.display_column("Player", self.occupants.players.values).values, self.occupants.at)
