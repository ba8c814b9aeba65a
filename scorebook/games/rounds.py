"""An event's rounds: those played, and those to come."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, first_rows, map_rows, objects, present
from scorebook.core.labels import game_title, label_key, round_title
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import say
from scorebook.games.game import Game
from scorebook.model.frames import Rounds
from scorebook.model.scored import RoundToCome
from scorebook.model.seats import Bye, Seats
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import RollCall, RoundEntry

_LEAST_ID = 1000
"""Where all boards have such numbers, they are the ids of online games."""


def list_rounds(seats: Seats, settings: Settings) -> pd.DataFrame:
    """Numbered rounds go in their order, and named ones after them as they come."""
    first = first_rows(seats["round_id"])
    labels, keys = seats["round"][first], seats["round_key"][first]
    boards = np.where(present(labels), blanks(len(first)), seats["board"][first])
    numbers = [n if isinstance(n, int) else np.inf for n in np.where(present(labels), labels, boards)]
    entries = [settings.rounds.get(key) for key in keys]
    return Rounds.frame(
        key=keys,
        title=map_rows(partial(game_title, seats.spec.word), labels, boards),
        label=labels,
        board=boards,
        is_named=present(labels),
        order=pd.Series(numbers, dtype=float).rank(method="first").astype(int),
        always_counts=np.array([bool(entry and entry.always_counts) for entry in entries], dtype=bool),
        team_round=np.array([bool(entry and entry.team_round) for entry in entries], dtype=bool),
    )


def list_rounds_to_come(
    game: Game[Any], rounds: pd.DataFrame, roll_call: RollCall | None
) -> tuple[RoundToCome, ...]:
    """The rounds that have no results yet.

    The numbered ones go first, in order. One that should have been played by now may be mistyped.
    """
    settings, played = game.settings, set(rounds["key"])
    on_roll_call = roll_call.rounds if roll_call else {}
    entries = {key: RoundEntry(round_.label, round_.at) for key, round_ in on_roll_call.items()} | dict(
        settings.rounds
    )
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
            else key in on_roll_call or not latest or entry.names_a_stage
        )
        if not is_still_to_come and entry != RoundEntry(entry.label, entry.at, origin=entry.origin):
            warn_of_empty_round(entry.label, entry.at, game.log)
        system = game.official.by_round.get(key, game.official.usual)
        best = game.best_score(system)
        if settings.place_points and (
            system == RECORDED or (game.spec.highest_score_wins and system == game.spec.default_system)
        ):
            best = max(chain(*settings.place_points.tables.values()), default=0)
        weight = 1 if entry.weight is None else entry.weight
        to_come.append(RoundToCome(entry.label, weight, bool(entry.always_counts), best, entry.origin))
    return tuple(to_come)


def with_rounds_of_byes(
    rounds: pd.DataFrame, byes: Sequence[Bye], to_come: Sequence[RoundToCome]
) -> tuple[pd.DataFrame, list[Bye]]:
    """The rounds with those that have only byes.

    Where each game is a round of its own, so is each bye. Returns the byes with those rounds' keys.
    """
    named = [bye._replace(round=f"bye {n}") if bye.round is None else bye for n, bye in enumerate(byes)]
    known = {*rounds["key"], *(label_key(round_.label) for round_ in to_come)}
    labels = {
        label_key(str(bye.round)): typed.round
        for bye, typed in zip(named, byes, strict=True)
        if label_key(str(bye.round)) not in known
    }
    if not labels:
        return rounds, named
    added = Rounds.frame(
        key=objects(labels),
        title=objects(say("Bye") if own is None else round_title(own) for own in labels.values()),
        label=objects(labels.values()),
        is_named=np.array([label is not None for label in labels.values()]),
        order=np.arange(len(labels)) + len(rounds) + 1,
        always_counts=np.zeros(len(labels), dtype=bool),
    )
    return pd.concat([rounds, added], ignore_index=True), named


def warn_of_empty_round(label: object, at: int, log: Log) -> None:
    message = Phrase("{round} has no games. Correct it, unless it is still to come.")
    log.add("round-without-games", message, at, round=round_title(label), about=round_title(label))


def missing_rounds(seats: Seats) -> list[int]:
    """The rounds that are missing between the first number and the last, unless there are so many that the
    labels are no count."""
    numbers = {label for label in seats["round"][first_rows(seats["round_id"])] if isinstance(label, int)}
    if not numbers or max(numbers) - min(numbers) >= 2 * len(numbers):
        return []
    return sorted(set(range(min(numbers), max(numbers))) - numbers)


def missing_boards(seats: Seats) -> Iterator[tuple[int, list[int]]]:
    """Each round's missing numbers, with the row of the board after them. Boards that are numbered through
    the whole event may skip a number that another round has."""
    first = first_rows(seats["game"])
    is_numbered = np.array([isinstance(board, int) for board in seats["board"][first]], dtype=bool)
    first = first[present(seats["round"][first]) & is_numbered]
    numbers = {"round": seats["round_id"][first], "board": seats["board"][first].astype(np.int64)}
    boards = pd.DataFrame(numbers, index=first)
    if (numbers["board"] >= _LEAST_ID).all():
        return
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
            yield int(own[own > missing[0]].idxmin()), missing
