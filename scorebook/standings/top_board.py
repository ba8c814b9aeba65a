"""The board that decides the first places."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Floats
from scorebook.core.labels import game_title, label_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.model.scored import ScoredGames
from scorebook.model.seats import on_board
from scorebook.model.settings import Settings


class TopBoard(NamedTuple):
    seats: Bools
    places: int
    facts: tuple[tuple[str, str], ...]
    """The columns that order it, each with its name in words."""
    ties: str
    """The value of `Top board ties`."""
    tie_order: "pd.Series[float]"
    """The director's, by player."""
    picks: Floats
    """For each seat."""
    is_missing: bool
    """Whether it is named, but is neither in the results nor in a round that is to come."""


def find_top_board(scored: ScoredGames, settings: Settings, tie_order: "pd.Series[float]") -> TopBoard:
    seats = scored.seats
    found, is_missing = np.zeros(len(seats), dtype=bool), bool(settings.top_board)
    if settings.top_board and settings.top_places:
        round_, _ = settings.top_board
        round_keys = seats["round_id"].map(scored.rounds["key"]).to_numpy()
        found = on_board(round_keys, seats["board"].to_numpy(), settings.top_board)
        is_missing = not (found.any() or any(label_key(r.label) == label_key(round_) for r in scored.to_come))
    facts = scored.spec.top_board_facts.get(settings.top_board_by, (("score", Phrase("score")),))
    places, picks = settings.top_places or 0, seats["pick"].to_numpy()
    return TopBoard(found, places, facts, settings.top_board_ties, tie_order, picks, is_missing)


def warn_of_missing_top_board(scored: ScoredGames, settings: Settings, log: Log) -> None:
    if settings.top_board and settings.top_places:
        message = Phrase(
            "The top board, {game}, has no results. That is right if it is still to come; if not, correct it."
        )
        game = game_title(scored.spec.board_header, *settings.top_board)
        log.add("round-without-games", message, settings.at("top_board"), game=game)
