"""An event's rounds: those played, those to come, and who sat them out."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, distinct, first_rows, map_rows, objects, present
from scorebook.core.labels import game_title, label_key, titled
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.phrases import listed
from scorebook.games.checker import Checker
from scorebook.games.game import Game
from scorebook.games.grouping import Grouping
from scorebook.model.frames import Rounds, SitOuts
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.scored import RoundToCome
from scorebook.model.settings import RECORDED, Attendance, RollCall, RoundEntry, Settings
from scorebook.reading.cells.labels import read_caption, round_label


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


def usable_roll_call(
    seats: pd.DataFrame, rounds: pd.DataFrame, settings: Settings, log: Log
) -> RollCall | None:
    """The roll call with its names spelt as in the results, unless its columns aren't this event's rounds."""
    roll_call = settings.roll_call
    if roll_call is None:
        return None
    if len(rounds) and (
        not rounds["is_named"].all()
        or (roll_call.is_guessed and not rounds["key"].isin(roll_call.rounds).any())
    ):
        message = "The roll call was not used, since the results don't name its rounds."
        log.add(
            "sheet-passed-over",
            f"{message} Head its columns as in the results' Round column.",
            next(iter(roll_call.rounds.values())).at,
        )
        return None
    played = pd.concat([seats["player"], seats["substitute"]]).dropna().unique()
    known = {name_key(name): name for name in played} | listed_names(settings)
    spelt = dict(
        zip(
            roll_call.players,
            one_spelling(distinct(objects(roll_call.players)), known, log).values,
            strict=True,
        )
    )
    respelt = {
        key: replace(round_, marks={spelt[name]: mark for name, mark in round_.marks.items()})
        for key, round_ in roll_call.rounds.items()
    }
    return replace(roll_call, players=list(spelt.values()), rounds=respelt)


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
            _warn_of_round(entry.label, entry.at, game.log)
        system = game.official.by_round.get(key, game.official.usual)
        best = game.best_score(system)
        if settings.place_points and (game.pays_by_place or system == RECORDED):
            best = max(chain(*settings.place_points.tables.values()), default=0)
        weight = 1 if entry.weight is None else entry.weight
        to_come.append(RoundToCome(entry.label, weight, bool(entry.always_counts), best, entry.origin))
    return tuple(to_come)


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


def find_sit_outs(
    seats: pd.DataFrame,
    rounds: pd.DataFrame,
    roll_call: RollCall | None,
    to_come: Sequence[RoundToCome],
    settings: Settings,
    log: Log,
) -> pd.DataFrame:
    ids = dict(zip(rounds["key"], rounds.index, strict=True))
    found: dict[tuple[str, int], int] = {}
    for key, round_ in roll_call.rounds.items() if roll_call else ():
        sitting_out = ((name, at) for name, (mark, at) in round_.marks.items() if mark is Attendance.SITS_OUT)
        found |= {(name, ids[key]): at for name, at in sitting_out if key in ids}
    on_roll_call = set(found.values())
    for player in settings.players.values():
        for named in player.sat_out or ():
            label = round_label(named.text)
            if label_key(label) in ids:
                found[player.name, ids[label_key(label)]] = named.at
            elif label_key(label) not in (label_key(round_.label) for round_ in to_come):
                _warn_of_round(label, named.at, log)
    started, took_over = (
        set(zip(seats[column], seats["round_id"], strict=True)) if found else set()
        for column in ("player", "substitute")
    )
    played = started | took_over
    for name, round_id in found.keys() & played:
        how, advice = "played", "Correct one or the other."
        if (name, round_id) not in started:
            how = "took over a seat"
            advice = "Take it off; to give its points all the same, use Adjustment on the Players sheet."
        message = f"{name} sat out {rounds['title'][round_id]}, but also {how} in it."
        advice = f"The sit-out was not counted. {advice}"
        if found[name, round_id] in on_roll_call:
            log.add("roll-call-differs", f"{message} {advice}", found.pop((name, round_id)))
        else:
            log.add("sat-out-but-played", f"{message} {advice}", found[name, round_id])
    return SitOuts.frame(
        player=objects(name for name, _ in found),
        round_id=np.array([round_id for _, round_id in found], dtype=np.int64),
        also_played=np.array([pair in played for pair in found], dtype=bool),
    )


def _warn_of_round(label: object, at: int, log: Log) -> None:
    message = f"{titled('Round', label)} has no games."
    log.add("round-without-games", f"{message} That is right if it is still to come; if not, correct it.", at)
