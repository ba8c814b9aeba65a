"""The one table that passes from reading to checking, and goes on gaining columns as it is scored."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
import pandas as pd

from scorebook.core.addresses import NOWHERE
from scorebook.core.answers import IGNORE, Way
from scorebook.core.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    Objects,
    blanks,
    distinct,
    first_rows,
    frame_of,
    group_any,
    mapped,
    objects,
    present,
    read_only,
)
from scorebook.core.labels import Label, game_title, label_key, round_title
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log, values_of_row
from scorebook.core.own_columns import OwnColumn, is_own_key
from scorebook.core.spelling import fold
from scorebook.core.wording import AS_GIVEN, Template, listed, say
from scorebook.model.checks import Check, SheetRange, Verdict
from scorebook.model.frames import refuse_undeclared
from scorebook.model.maps import power_name
from scorebook.model.rows import Column
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import title_key
from scorebook.model.spec import Field, GameSpec

if TYPE_CHECKING:
    from pandas.api.typing import SeriesGroupBy

_MOST_NAMED, _MOST_ASKED = 100, 5


class TypedTable(NamedTuple):
    """A table with a row for each seat, as it was typed. Rows and columns are the sheet's, from 1."""

    sheet: int
    """Its number in addresses."""
    first_column: int
    headers: tuple[str, ...]
    """Of every column from the first on. One that was understood has our header, which is a `Phrase`."""
    rows: Mapping[int, Objects]
    """The cells of each row of results."""
    next_row: int
    next_taken_row: int | None
    """The first row from `next_row` on that holds something else."""
    is_fixed: bool = False
    """Whether it is in a round's file."""


class Result(IntEnum):
    """What a Result cell says of a power, or of a whole board."""

    SOLO, DRAW, LOSS, WIN, ELIMINATED, SURVIVED, DEFEATED, NOT_PLAYED = range(8)


class Bye(NamedTuple):
    round: Label | None
    player: str
    """As it was typed."""
    at: int


class LooseText(NamedTuple):
    """A text that is no value of the results: a header, a title, a remark or the name of an unused sheet."""

    text: str
    at: int
    heads_unused: bool
    """Whether something under or beside it was not counted."""
    fields_on_line: frozenset[str] | None = None
    """The keys of our headers on its line. None if it is within a table of results."""
    is_sheet: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class ParsedTable:
    """A frame of parsed values, and the cells that they were read from."""

    frame: pd.DataFrame
    """A column for each field, by key. A value that is blank or unreadable is NaN or None. `row_at` is the
    address that stands for the row."""
    cells: Mapping[str, Column]
    """For each field that the sheet has: where each value is, and what to show if it couldn't be read."""

    def __len__(self) -> int:
        return len(self.frame)

    def __contains__(self, key: str) -> bool:
        return key in self.arrays

    @cached_property
    def arrays(self) -> dict[str, Array]:
        """The frame's columns, which pandas is slow to hand out one by one."""
        return {str(key): column.to_numpy() for key, column in self.frame.items()}

    def __getitem__(self, key: str) -> Array:
        """A column as the read-only array that a rule works on."""
        return self.arrays[key]

    def filled(self, key: str) -> Bools:
        return self.cells[key].filled if key in self.cells else np.zeros(len(self), dtype=bool)

    def unreadable(self, key: str) -> Bools:
        filled = self.filled(key)
        return filled & ~present(self[key]) if filled.any() else filled

    def at(self, key: str) -> Ints:
        """Where to report a problem with the field: its cell or, with no such column, the row's."""
        if key not in self.cells:
            return self["row_at"]
        return np.where(self.cells[key].at > 0, self.cells[key].at, self["row_at"])


@dataclass(frozen=True, eq=False, repr=False)
class Seats(ParsedTable):
    """A row for each player's part in each game. `seat_columns.py` declares the columns of its frame."""

    spec: GameSpec
    """With the further fields that this event has, such as its years."""
    own: Mapping[OwnColumn, Column]
    sheets: list[str]
    """The names of the sheets, by their numbers in addresses."""
    extra: Mapping[str, ParsedTable | None] = field(default_factory=dict)
    """Those of the spec's extra sheets that have lines. None if its header can't be used."""
    ranges: tuple[SheetRange, ...] = ()
    """Which cells were counted, and which were not."""
    name_advice: str = ""
    """If a table has no column of players, how to give it one."""
    names_at: int = NOWHERE
    """Where such a table seems to have the names."""
    tables: tuple[TypedTable, ...] = ()
    """With a roll call, those that Seating can be pasted into."""
    byes: tuple[Bye, ...] = ()
    texts: tuple[LooseText, ...] = ()
    struck: tuple[int, ...] = ()
    """The addresses of the cells that are struck through."""
    subjects: frozenset[str] = frozenset()
    """Where there are answers, the keys of the rounds, games and players that they may name."""
    checks: tuple[Check, ...] = ()
    """The lines of Checks about entries."""
    in_doubt: frozenset[tuple[str | None, str | None]] | None = frozenset()
    """The keys of the games whose entries give no result just now. None if that may be any."""
    lacks_a_round: bool = False
    """Whether a round's file is missing or misnamed."""
    unfitting: frozenset[str] = frozenset()
    """The answers that name nothing in this file."""

    def adding(self, step: type, **columns: Array) -> Self:
        """The seats with some of a step's columns. Raises TypeError for one that the step doesn't declare."""
        fields = {field.key for field in self.spec.fields}
        refuse_undeclared(step, (key for key in columns if key not in fields and not is_own_key(key)))
        arrays = self.arrays | {key: read_only(column) for key, column in columns.items()}
        seats = replace(self, frame=frame_of(arrays))
        vars(seats)["arrays"] = arrays
        return seats

    def by_game(self, values: Array) -> "SeriesGroupBy[Any, Any]":
        """Values for each seat, grouped by game."""
        return pd.Series(values).groupby(self["game"])

    @property
    def has_unread_results(self) -> bool:
        return any(cells.verdict is Verdict.DOUBTFUL for cells in self.ranges)

    @property
    def has_titles(self) -> bool:
        """Whether the results say what was played."""
        return "title" in self and bool(present(self["title"]).any())

    def score_signs(self, settings: Settings) -> Floats:
        """For each row, what its score is multiplied by, so that more is better."""
        own = {
            key: -1 if entry.best_score == "lowest" else 1
            for key, entry in settings.titles.items()
            if entry.best_score
        }
        return self._by_title(own, self.spec.score_sign(settings)).astype(np.float64)

    def are_cooperative(self, settings: Settings) -> Bools:
        return self._by_title({key: entry.is_cooperative for key, entry in settings.titles.items()}, False)

    def _by_title(self, values: Mapping[str, object], otherwise: object) -> Array:
        if not (values and self.has_titles):
            return np.full(len(self), otherwise)
        codes, titles = distinct(self["title"])
        return np.array([values.get(title_key(title or ""), otherwise) for title in titles])[codes]

    def title(self, row: int) -> str:
        """ "Round 2 Board 1"."""
        return game_title(self.spec.word, self["round"][row], self["board"][row])

    def subject(self, row: int) -> str:
        """Names a row in a message: "Italy in Round 2 Board 1", or "Ana in Game 2"."""
        if self.spec.has_powers:
            who = power_name(self["power"][row] or Phrase("A row"))
        else:
            who = self["player"][row] or Phrase("A player")
        return say("{who} in {game}", who=who, game=self.entry(row))

    def report(
        self, log: Log, rows: Bools, code: str, template: Template, at: str | Ints, /, **values: Any
    ) -> None:
        """Logs a problem for each of the rows, as `Log.add_each` does, at a field or at addresses.

        The template may also use {seat} and {game}.
        """
        if rows.any():
            addresses = self.at(at) if isinstance(at, str) else at
            log.add_each(rows, code, template, addresses, seat=self.subject, game=self.title, **values)

    def report_games(self, log: Log, rows: Bools, code: str, template: Template, at: str | Ints, /) -> None:
        """One problem, whose {games} names the games of all the rows: "Round 2 Board 1 and Board 3"."""
        first = np.flatnonzero(self.first(rows))
        if not len(first):
            return
        rounds = np.where(np.diff(self["round_id"][first], prepend=-1) != 0, self["round"][first], blanks(1))
        titles = map(partial(game_title, self.spec.word), rounds, self["board"][first])
        addresses = self.at(at) if isinstance(at, str) else at
        log.add(code, template, addresses[first[0]], games=listed(titles, most=_MOST_NAMED))

    def ask(
        self,
        log: Log,
        rows: Bools,
        code: str,
        fact: Template,
        at: str | Ints,
        /,
        *,
        advice: str = "",
        may_ignore: bool = False,
        is_one_cause: bool = False,
        ways: Sequence[Way] = (),
        **values: Any,
    ) -> None:
        """Asks about the games of some rows that are not confirmed: once for each round, or once in all if
        those are many or have one cause. `fact` is said of each game, as in `report`."""
        if not rows.any():
            return
        by_round: defaultdict[int, dict[str, int]] = defaultdict(dict)
        for row in np.flatnonzero(self.first(rows)).tolist():
            if not self.is_confirmed(row, log):
                by_round[self["round_id"][row]].setdefault(self.entry(row), row)
        questions = list(by_round.values())
        if len(questions) > (1 if is_one_cause else _MOST_ASKED):
            questions = [{entry: row for games in questions for entry, row in games.items()}]
        addresses, values = (
            self.at(at) if isinstance(at, str) else at,
            {"seat": self.subject, "game": self.title} | values,
        )
        for games in questions:
            shown, entries = list(games.values())[:_MOST_ASKED], log.answers.here(*list(games)[:_MOST_NAMED])
            sentences = [say(fact, **values_of_row(values, row)) for row in shown]
            if len(games) > len(shown):
                sentences.append(say("There are {count} such games.", count=len(games)))
            ignore = [Way(Phrase("To leave it out"), IGNORE, entries)] if may_ignore else []
            text = " ".join(filter(None, [*sentences, translated(advice)]))
            log.add(code, AS_GIVEN, addresses[shown[0]], text=text, ways=[*ignore, *ways], about=entries)

    def header(self, field: Field) -> LooseText | None:
        """The first cell that heads the field, in the user's own spelling."""
        words = set(map(fold, field.spellings))
        return next(
            (text for text in self.texts if text.fields_on_line is None and fold(text.text) in words), None
        )

    def entry(self, row: int) -> str:
        """What an answer calls the row's game. Typed scores with no tables go by their round."""
        is_alone = self["is_unlabelled"][row] and self.sizes[row] == 1 and self["round"][row] is not None
        return round_title(self["round"][row]) if is_alone else self.title(row)

    def is_confirmed(self, row: int, log: Log) -> bool:
        """Whether Confirm names the row's game, its round or its title. A sheet's name only says that
        the sheet counts."""
        if not log.answers.confirmed:
            return False
        wider = round_title(self["round"][row]), self["title"][row] if "title" in self else None
        return any(
            map(log.answers.confirms, [self.entry(row), *(w for w in wider if w and w not in self.sheets)])
        )

    @cached_property
    def sizes(self) -> Ints:
        """For each row, how many seats its game has."""
        return np.bincount(self["game"])[self["game"]]

    def anywhere(self, mask: Bools) -> Bools:
        """For each row, whether the mask holds for any row of its game."""
        return group_any(self["game"], mask)

    def first(self, mask: Bools) -> Bools:
        """The mask, kept only at its first row in each game."""
        rows = np.flatnonzero(mask)
        first = np.zeros(len(mask), dtype=bool)
        first[rows[np.unique(self["game"][rows], return_index=True)[1]]] = True
        return first

    def by_round(self, values: Mapping[str, object], otherwise: object = None) -> Array:
        """Each row's value, from values by round key."""
        keys = self["round_key"][first_rows(self["round_id"])]
        return objects(values.get(key, otherwise) for key in keys)[self["round_id"]]


def on_board(round_keys: Array, boards: Array, labels: tuple[Label, Label]) -> Bools:
    """Which seats are at the board that a setting names by its round and its own label."""
    return np.asarray(
        (round_keys == label_key(labels[0])) & (mapped(boards, label_key) == label_key(labels[1]))
    )
