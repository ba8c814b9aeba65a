"""An event's rounds: those played, and those to come."""

from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from scorebook.cells.labels import read_caption
from scorebook.core.arrays import blanks, first_rows, map_rows, present
from scorebook.core.labels import game_title, titled
from scorebook.core.log import Log
from scorebook.core.phrases import listed
from scorebook.games.checker import Checker
from scorebook.games.game import Game
from scorebook.games.grouping import Grouping
from scorebook.model.frames import Rounds
from scorebook.model.scored import RoundToCome
from scorebook.model.settings import RECORDED, RollCall, RoundEntry, Settings


def list_rounds(games: Grouping, settings: Settings) -> pd.DataFrame:
    """Numbered rounds go in their order, and named ones after them as they come."""
    first = first_rows(games.round_ids)
    labels, keys = games.rounds[first], games.round_keys[first]
    boards = np.where(present(labels), blanks(len(first)), games.boards[first])
    numbers = [n if isinstance(n, int) else np.inf for n in np.where(present(labels), labels, boards)]
    entries = [settings.rounds.get(key) for key in keys]
    return Rounds.frame(
        key=keys,
        title=map_rows(partial(game_title, games.word), labels, boards),
        is_named=present(labels),
        order=pd.Series(numbers, dtype=float).rank(method="first").astype(int),
        always_counts=np.array([bool(entry and entry.always_counts) for entry in entries], dtype=bool),
        team_round=np.array([bool(entry and entry.team_round) for entry in entries], dtype=bool),
    )


def list_rounds_to_come(
    game: Game, rounds: pd.DataFrame, roll_call: RollCall | None
) -> tuple[RoundToCome, ...]:
    """The numbered ones go first, in order. One that should have been played by now may be mistyped."""
    settings, played = game.settings, set(rounds["key"])
    on_roll_call = roll_call.rounds if roll_call else {}
    entries = {
        key: RoundEntry(round_.label, round_.at) for key, round_ in on_roll_call.items()
    } | settings.rounds
    latest = max((int(key) for key in played if key.isdecimal()), default=0)
    to_come = []
    for key, entry in sorted(
        entries.items(), key=lambda item: item[1].label if isinstance(item[1].label, int) else np.inf
    ):
        if key in played:
            continue
        is_still_to_come = (
            entry.label > latest
            if isinstance(entry.label, int)
            else key in on_roll_call or not latest or bool(read_caption(entry.label))
        )
        if not is_still_to_come and entry != RoundEntry(entry.label, entry.at, origin=entry.origin):
            warn_of_empty_round(entry.label, entry.at, game.log)
        system = game.official.by_round.get(key, game.official.usual)
        best = game.best_score(system)
        if settings.place_points and (game.pays_by_place or system == RECORDED):
            best = max(chain(*settings.place_points.tables.values()), default=0)
        weight = 1 if entry.weight is None else entry.weight
        to_come.append(RoundToCome(entry.label, weight, bool(entry.always_counts), best, entry.origin))
    return tuple(to_come)


def warn_of_empty_round(label: object, at: int, log: Log) -> None:
    message = f"{titled('Round', label)} has no games."
    log.add("round-without-games", f"{message} That is right if it is still to come; if not, correct it.", at)


def warn_of_missing_boards(checker: Checker) -> None:
    """Boards that are numbered through the whole event may skip a number that another round has."""
    if any(entry.problem.severity == "error" for entry in checker.log.entries):
        return  # The board may be there, unread.
    games = checker.games
    first = first_rows(games.ids)
    first = first[
        present(games.rounds[first]) & np.array([isinstance(b, int) for b in games.boards[first]], dtype=bool)
    ]
    boards = pd.DataFrame(
        {"round": games.round_ids[first], "board": games.boards[first].astype(np.int64)}, index=first
    )
    restarts = bool(boards["board"].duplicated().any())
    lowest = 1 if restarts and (boards["board"] == 1).any() else None
    spans = boards.groupby("round")["board"].agg(["min", "max", "size"])
    lacking = spans["max"] - (lowest or spans["min"]) + 1 - spans["size"]
    # Labels with more gaps than boards are ids, and not a count.
    for round_id in spans.index[(lacking > 0) & (lacking <= spans["size"])]:
        own = boards["board"][boards["round"] == round_id]
        missing = sorted(
            set(range(lowest or own.min(), own.max())) - set(own if restarts else boards["board"])
        )
        if missing:
            row = int(own[own > missing[0]].idxmin())
            message = (
                f"{titled('Round', games.rounds[row])} has no {games.word.lower()} {listed(missing, 'or')}."
            )
            checker.log.add(
                "board-missing",
                f"{message} Type it in, or correct the numbers.",
                checker.rows.at(games.word)[row],
            )
