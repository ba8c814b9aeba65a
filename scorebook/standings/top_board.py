"""The board that decides the first places."""

from dataclasses import dataclass

import numpy as np

from scorebook.cells.numbers import whole_number
from scorebook.cells.parsing import parse_numbers
from scorebook.core.arrays import Bools, Floats, mapped
from scorebook.core.labels import game_title, label_key
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings


@dataclass(frozen=True)
class TopBoard:
    seats: Bools
    places: int
    facts: tuple[tuple[str, str], ...]
    """The columns that order it, each with its name in words."""
    by_last_pick: bool
    picks: Floats
    """For each seat."""
    is_missing: bool
    """Whether it is named, but is neither in the results nor in a round that is to come."""


def find_top_board(scored: ScoredGames, settings: Settings, log: Log) -> TopBoard:
    seats, by_last_pick = scored.seats, settings.top_board_ties == "last pick"
    found, picks = np.zeros(len(seats), dtype=bool), np.full(len(seats), np.nan)
    is_missing = bool(settings.top_board)
    if settings.top_board and settings.top_places:
        round_, board = settings.top_board
        in_round = seats["round_id"].map(scored.rounds["key"]) == label_key(round_)
        found = np.asarray(in_round & (mapped(seats["board"].to_numpy(), label_key) == label_key(board)))
        is_missing = not (found.any() or any(label_key(r.label) == label_key(round_) for r in scored.to_come))
        if is_missing:
            message = f"The top board, {game_title(scored.traits.word, round_, board)}, has no results."
            advice = "That is right if it is still to come; if not, correct it."
            log.add("round-without-games", f"{message} {advice}", settings.at("Top board"))
    for header, column in scored.own.items():
        if by_last_pick and fold(header) == "pick":
            picks[found] = parse_numbers(
                column[found], whole_number(1, 999), log, header, lambda row: "This row"
            ).values
    facts = scored.traits.top_board_facts.get(settings.top_board_by, (("score", "score"),))
    return TopBoard(found, settings.top_places or 0, facts, by_last_pick, picks, is_missing)
