"""The ledger: a line for each game, or share of one, that a player is credited with, and for each sit-out."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scorebook.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    Objects,
    described,
    first_rows,
    frame_of,
    mapped,
    objects,
    present,
)
from scorebook.log import Log
from scorebook.names import name_key
from scorebook.seats.games import game_title
from scorebook.settings.model import RoundEntry, Settings
from scorebook.sheets.labels import label_key, round_label, titled
from scorebook.spelling import fold
from scorebook.standings.worth import shares


@dataclass(frozen=True)
class Ledger:
    """Lines are in the order of the rounds. `players` and `rounds` are what `who` and `round` index."""

    players: Objects
    rounds: pd.DataFrame
    who: Ints
    round: Ints
    seat: Ints
    """The row of the seats; -1 for a sit-out."""
    share: Floats

    @property
    def is_game(self) -> Bools:
        return self.seat >= 0

    def of_seats(self, values: Array, sit_out: object) -> Array:
        return np.append(values, np.array([sit_out]))[self.seat]

    def of_rounds(self, column: str) -> Array:
        return self.rounds[column].to_numpy()[self.round]


def list_rounds(seats: pd.DataFrame, word: str) -> pd.DataFrame:
    """A row for each round id. Numbered rounds go in their order, and named ones after them as they come."""
    first = seats.iloc[first_rows(seats["round_id"].to_numpy())]
    labels, boards = first["round"].to_numpy(), first["board"].to_numpy()
    titles = described(
        lambda round_, board: game_title(word, round_, board if round_ is None else None), labels, boards
    )
    numbers = mapped(
        np.where(present(labels), labels, boards), lambda label: label if isinstance(label, int) else np.inf
    )
    order = np.argsort(np.argsort(numbers.astype(np.float64), kind="stable"), kind="stable")
    columns = {name: first[name].to_numpy() for name in ("round_key", "always_counts", "team_round")}
    return frame_of({"title": titles, "named": present(labels), "order": order, **columns})


def find_sit_outs(seats: pd.DataFrame, rounds: pd.DataFrame, settings: Settings, log: Log) -> pd.DataFrame:
    """A row for each round that a player sat out. `clash` marks one that they also played in."""
    ids = dict(zip(rounds["round_key"], range(len(rounds)), strict=True))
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
    played = (
        {
            pair
            for column in ("player", "substitute")
            for pair in zip(seats[column], seats["round_id"], strict=True)
        }
        if found
        else set()
    )
    for name, round_id in found.keys() & played:
        message = (
            f"{name} sat out {rounds['title'][round_id]}, but also played in it. The sit-out was not "
            "counted. Correct one or the other."
        )
        log.add("sat-out-but-played", message, found[name, round_id])
    return frame_of(
        {
            "player": objects(name for name, _ in found),
            "round_id": np.array([round_id for _, round_id in found], dtype=np.int64),
            "clash": np.array([pair in played for pair in found], dtype=bool),
        }
    )


def _warn_of_round(label: object, at: int, log: Log) -> None:
    log.add(
        "round-without-games",
        f"{titled('Round', label)} has no games. That is right if it is still to come; if not, correct it.",
        at,
    )


def open_ledger(
    seats: pd.DataFrame, rounds: pd.DataFrame, sit_outs: pd.DataFrame, settings: Settings, log: Log
) -> Ledger:
    seated = np.concatenate([seats["player"].to_numpy(), seats["substitute"].to_numpy()])
    players = objects(
        sorted(pd.unique(seated[present(seated)]), key=lambda name: (fold(name), name_key(name)))
    )
    sit_outs = sit_outs[~sit_outs["clash"]]
    who = pd.Index(players, dtype=object).get_indexer(
        pd.Index(np.append(seated, sit_outs["player"].to_numpy()), dtype=object)
    )
    share = np.concatenate([*shares(seats, settings, log), np.ones(len(sit_outs))])
    seat = np.concatenate([np.arange(len(seats)), np.arange(len(seats)), np.full(len(sit_outs), -1)])
    round_ids = np.concatenate([seats["round_id"], seats["round_id"], sit_outs["round_id"]])
    lines = np.flatnonzero((who >= 0) & (share != 0))
    lines = lines[np.argsort(rounds["order"].to_numpy()[round_ids[lines]], kind="stable")]
    return Ledger(players, rounds, who[lines].astype(np.int64), round_ids[lines], seat[lines], share[lines])
