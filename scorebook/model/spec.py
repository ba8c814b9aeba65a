"""A game described as data: what `read/` needs to read it, and what the later steps are told."""

from collections.abc import Callable, Iterator, Mapping
from enum import Enum, auto
from types import MappingProxyType
from typing import NamedTuple

import pandas as pd

from scorebook.core.language import Keyword, Phrase
from scorebook.model.setting import Scope
from scorebook.model.settings import SETTINGS, Settings

_THIS_LINE = Phrase("This line")


class Kind(Enum):
    """The kind of value that a column holds. `read/values.py` has the parser for each."""

    TEXT = auto()
    NAME = auto()  # Text that can't be a date.
    ROUND = auto()
    BOARD = auto()
    POWER = auto()
    CENTRES = auto()
    YEAR = auto()
    RESULT = auto()
    LEVEL = auto()  # A whole number, within the field's `limits`.
    NUMBER = auto()
    POINTS = auto()  # A number that can't be a percentage.
    WEIGHT = auto()  # A number that can't be negative.
    YES_NO = auto()
    CHOICE = auto()  # One of the field's `choices`, read as its position among them.
    WORKED_OUT = auto()  # It is never read, only shown.


class Field(NamedTuple):
    """A column. Code knows it by its key, and users by its header or any of its synonyms."""

    key: str
    header: Phrase
    kind: Kind = Kind.TEXT
    synonyms: str = ""
    """With commas between them."""
    choices: tuple[str, ...] = ()
    """Any is read, and a message offers those that are a `Phrase`."""
    limits: tuple[int, int] = (0, 999)

    @property
    def spellings(self) -> list[str]:
        """Its header, and every other way to write it."""
        foreign = self.header.other_forms if isinstance(self.header, Keyword) else []
        return [self.header, *filter(None, self.synonyms.split(", ")), *foreign]


class ExtraSheet(NamedTuple):
    """A plain list beside the results, such as a table of points."""

    key: str
    name: Keyword
    fields: tuple[Field, ...]
    required: tuple[str, ...]
    belongs_to_seats: bool = False
    """Whether each line is a player's in some game. If not, it is a table that a folder may share."""
    names_columns: str = ""
    """The key of a field whose values head further columns of levels in the results."""
    line: Phrase = _THIS_LINE
    """What a message calls one of its lines."""
    lookalikes: str = ""
    """A pattern for the folded names of sheets that seem to hold more of it."""


class RowsFormGames(Enum):
    """Which rows are one game, where no label says."""

    ONE_OF_EACH_POWER = auto()
    UNDER_ONE_HEADER = auto()
    EACH_ALONE = auto()


class Criterion(NamedTuple):
    """Values by player, of which more is better. NaN is unknown, and leaves that player's tie standing."""

    name: str
    """Shown when it separates players, in the language spoken."""
    values: "pd.Series[float]"
    missing: float = 0
    """The value for a player who has none."""
    lower_wins: bool = False


class TieBreak(NamedTuple):
    name: Phrase
    criteria: Callable[[pd.DataFrame], Iterator[Criterion]]
    """Takes the tied players' scored games: `player`, `share`, `score`, the rank that is their `tie`, and
    `facts`. Its
    `sign` is -1 if a lower `score` is better, and its `score_sign` if a lower score at the table is."""
    fact: str = ""
    """The one that it needs, if any."""


class Award(NamedTuple):
    """Goes to the best game with each value of a column of the seats, as with each power."""

    group: str
    by: tuple[str, ...]
    """`score` or the game's facts, in order. More is better."""
    needs: tuple[str, ...]
    """Facts without which a game can't win."""


class GameSpec(NamedTuple):
    name: str
    fields: tuple[Field, ...]
    """In the order in which Scores shows them."""
    results: tuple[str, ...]
    """The keys of the fields that hold a result. A table of results has at least one."""
    needed_headers: Phrase
    """What a table of results must have, in words."""
    always_shown: tuple[str, ...]
    """The keys that Scores has even if they are empty."""
    rows_form_games: RowsFormGames
    default_system: str
    scope: Scope
    """What the declaration of a setting calls it."""
    tie_breaks: tuple[TieBreak, ...]
    extra_sheets: tuple[ExtraSheet, ...] = ()
    highest_score_wins: bool = False
    """If so, its tables have places and winners, and a Place points sheet applies to its own scores."""
    has_factions: bool = False
    """Whether a Power column may name any side at all."""
    kept_for_programs: tuple[str, ...] = ()
    """The keys of columns that mean nothing in it, but which Scores has always had. Empty ones are hidden."""
    facts: tuple[str, ...] = ()
    """The columns of the seats that its tie-breaks and awards go by."""
    top_board_facts: Mapping[str, tuple[tuple[str, Phrase], ...]] = MappingProxyType({})
    """For each further value of `Top board by`, the facts that decide in turn, with their names in words."""
    award: Callable[[Settings], Award | None] = lambda settings: None
    says_table: bool = False
    """Whether one event's results call a game a table."""

    @property
    def has_powers(self) -> bool:
        return self.rows_form_games is RowsFormGames.ONE_OF_EACH_POWER

    @property
    def board_header(self) -> Phrase:
        """What programs call one game: Board or Game."""
        return self.header("board")

    @property
    def word(self) -> Phrase:
        """What people call it."""
        return Phrase("Table") if self.says_table else self.board_header

    def takes(self, setting: str) -> bool:
        """Whether the setting with this key applies to it."""
        return self.scope in SETTINGS[setting].scope

    def score_sign(self, settings: Settings) -> int:
        """What a score at a table is multiplied by, so that more is better."""
        return -1 if self.takes("best_score") and settings.best_score == "lowest" else 1

    def header(self, key: str) -> Phrase:
        return next(field.header for field in self.fields if field.key == key)


def only_shown(*fields: Field) -> tuple[Field, ...]:
    """The fields, for a game that has them on Scores but doesn't read them."""
    return tuple(field._replace(kind=Kind.WORKED_OUT) for field in fields)


def is_year(key: str | None) -> bool:
    """Whether a field is a yearly count. A yearly count's key is its year, such as "1903"."""
    return key is not None and key.isdigit()
