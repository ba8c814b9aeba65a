"""What a game hands on to the standings and the report. Neither knows any game's rules."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from scorebook.arrays import Floats, Objects, blanks, present
from scorebook.sheets.cells import as_text
from scorebook.sheets.grid import Flawed
from scorebook.sheets.rows import Column, Rows


@dataclass(frozen=True)
class Scoring:
    """One system's scores for every seat."""

    name: str
    rule: str
    source: str
    decimals: int
    scores: Floats
    working: Callable[[], Objects]


@dataclass
class Scored:
    word: str
    """What one game is called: Board or Game."""
    seats: pd.DataFrame
    """A row per seat: the columns of `read_seats`, and these from the game.

    score: under its round's system. years: the years the seat was in play. solo, draw, top, centres: for
    tie-breaks. power, lost_to_solo: for awards.
    """
    scorings: list[Scoring]
    official: str
    """The official system, or what stands in for it, in words."""
    official_names: list[str]
    """The systems that are official in some round."""
    event_system: tuple[str, str]
    """The name and rule of the event's own official system. Two house rules may share only the name."""
    shown: dict[str, Column]
    """The input as it was understood, for the Scores sheet."""
    own: dict[str, Column]
    sources: Objects
    boards: pd.DataFrame
    """A row per game, for the Boards sheet."""
    tie_breaks: tuple[str, ...]
    """The tie-breaks that mean something in this game."""
    notices: list[str] = field(default_factory=list)
    """Lines that must be read with the standings."""


def as_understood(rows: Rows, name: str, values: Floats | Objects) -> Column:
    """The parsed values, or the text that was typed where there are none."""
    column = rows[name]
    shown = np.where(present(values), values.astype(object), blanks(len(values)))
    unread = np.flatnonzero(column.filled & ~present(values))
    shown[unread] = [as_text(v) if isinstance(v, Flawed) else v for v in column.values[unread]]
    return Column(shown, column.at)


def seat_columns(rows: Rows, seats: pd.DataFrame) -> dict[str, Column]:
    """The optional columns that both games share, if they are used."""
    names = {
        "Score": "typed",
        "Adjustment": "adjustment",
        "Override": "override",
        "Weight": "weight",
        "Reason": "reason",
        "Replaced by": "substitute",
        "Replaced in": "replaced_in",
    }
    columns = {name: as_understood(rows, name, seats[column].to_numpy()) for name, column in names.items()}
    return {name: column for name, column in columns.items() if column.filled.any()}
