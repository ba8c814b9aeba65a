"""An event's rounds, and who sat them out."""

from functools import partial

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, first_rows, map_rows, objects, present
from scorebook.core.labels import game_title, label_key, titled
from scorebook.core.log import Log
from scorebook.games.grouping import Grouping
from scorebook.model.frames import Rounds, SitOuts
from scorebook.model.settings import RoundEntry, Settings
from scorebook.reading.cells.labels import round_label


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
        order=pd.Series(numbers).rank(method="first").astype(int),
        always_counts=np.array([bool(entry and entry.always_counts) for entry in entries]),
        team_round=np.array([bool(entry and entry.team_round) for entry in entries]),
    )


def find_sit_outs(seats: pd.DataFrame, rounds: pd.DataFrame, settings: Settings, log: Log) -> pd.DataFrame:
    ids = dict(zip(rounds["key"], rounds.index, strict=True))
    for key, entry in settings.rounds.items():
        # A line with only the round's number is as the template left it.
        if key not in ids and entry != RoundEntry(entry.label, entry.at):
            _warn_of_round(entry.label, entry.at, log)
    found: dict[tuple[str, int], int] = {}
    for player in settings.players.values():
        for named in player.sat_out or ():
            label = round_label(named.text)
            if label_key(label) in ids:
                found[player.name, ids[label_key(label)]] = named.at
            else:
                _warn_of_round(label, named.at, log)
    columns = ("player", "substitute") if found else ()
    played = {pair for column in columns for pair in zip(seats[column], seats["round_id"], strict=True)}
    for name, round_id in found.keys() & played:
        message = f"{name} sat out {rounds['title'][round_id]}, but also played in it."
        advice = "The sit-out was not counted. Correct one or the other."
        log.add("sat-out-but-played", f"{message} {advice}", found[name, round_id])
    return SitOuts.frame(
        player=objects(name for name, _ in found),
        round_id=np.array([round_id for _, round_id in found], dtype=np.int64),
        also_played=np.array([pair in played for pair in found], dtype=bool),
    )


def _warn_of_round(label: object, at: int, log: Log) -> None:
    message = f"{titled('Round', label)} has no games."
    log.add("round-without-games", f"{message} That is right if it is still to come; if not, correct it.", at)
