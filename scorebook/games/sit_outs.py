"""Who sat each round out, by the roll call, the Players sheet and the byes in the results."""

from collections.abc import Collection, Sequence

import numpy as np
import pandas as pd

from scorebook.core.arrays import Objects, distinct, objects
from scorebook.core.labels import label_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import name_key
from scorebook.games.rounds import warn_of_empty_round
from scorebook.model.frames import SitOuts
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.scored import RoundToCome
from scorebook.model.seats import Bye
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import Attendance, Doubt, RollCall


def _as_in_results(names: Sequence[str], seats: pd.DataFrame, settings: Settings, log: Log) -> Objects:
    played = pd.concat([seats["player"], seats["substitute"]]).dropna().unique()
    known = {name_key(name): name for name in played} | listed_names(settings)
    return one_spelling(distinct(objects(names)), known, log).values


def spelt_byes(byes: Sequence[Bye], seats: pd.DataFrame, settings: Settings, log: Log) -> list[Bye]:
    names = _as_in_results([bye.player for bye in byes], seats, settings, log) if byes else ()
    return [bye._replace(player=name) for bye, name in zip(byes, names, strict=True)]


def usable_roll_call(
    seats: pd.DataFrame, rounds: pd.DataFrame, byes: Sequence[Bye], settings: Settings, log: Log
) -> RollCall | None:
    """The roll call with its names spelt as in the results, unless its columns aren't this event's rounds.

    A bye in the results outranks a mark to play.
    """
    roll_call = settings.roll_call
    if roll_call is None:
        return None
    roll_call = _without_own_columns(roll_call, set(rounds["key"]), log)
    if len(rounds) and (
        not rounds["is_named"].all()
        or (roll_call.is_guessed and not rounds["key"].isin(roll_call.rounds).any())
    ):
        message = Phrase(
            "The roll call was not used, since the results don't name its rounds. Head its columns as in the "
            "results' Round column."
        )
        log.add("sheet-passed-over", message, next(iter(roll_call.rounds.values())).at, severity="warning")
        return None
    names = _as_in_results([*roll_call.players, *(bye.player for bye in byes)], seats, settings, log)
    spelt = dict(zip(roll_call.players, names, strict=False))
    respelt = {
        key: round_._replace(marks={spelt[name]: mark for name, mark in round_.marks.items()})
        for key, round_ in roll_call.rounds.items()
    }
    for bye in byes:
        if (round_ := respelt.get(label_key(str(bye.round)))) and round_.marks:
            round_.marks[bye.player] = Attendance.SITS_OUT, bye.at
    return roll_call._replace(players=list(spelt.values()), rounds=respelt)


def _without_own_columns(roll_call: RollCall, played: Collection[str], log: Log) -> RollCall:
    rounds = {key: round_ for key, round_ in roll_call.rounds.items() if not round_.doubt or key in played}
    for key, round_ in roll_call.rounds.items():
        if round_.doubt is Doubt.LIKELY and key not in rounds:
            message = Phrase(
                "{label:quoted} was not taken for a round. If it is one, head it like the others, or list it "
                'on a Rounds sheet. If not, add this line to the settings: "Ignore | {label}".'
            )
            log.add("roll-call-unclear", message, round_.at, label=round_.label)
    return roll_call._replace(rounds=rounds)


def find_sit_outs(
    seats: pd.DataFrame,
    rounds: pd.DataFrame,
    roll_call: RollCall | None,
    byes: Sequence[Bye],
    to_come: Sequence[RoundToCome],
    settings: Settings,
    log: Log,
) -> pd.DataFrame:
    ids = dict(zip(rounds["key"], rounds.index, strict=True))
    found: dict[tuple[str, int], int] = {}
    if roll_call:
        for key, round_ in roll_call.rounds.items():
            sitting_out = (
                (name, at) for name, (mark, at) in round_.marks.items() if mark is Attendance.SITS_OUT
            )
            found |= {(name, ids[key]): at for name, at in sitting_out if key in ids}
    on_roll_call = set(found.values()) - {bye.at for bye in byes}
    found |= {(bye.player, ids[key]): bye.at for bye in byes if (key := label_key(str(bye.round))) in ids}
    present = set(found)
    for player in settings.players.values():
        for label, at in player.sat_out or ():
            if label_key(label) in ids:
                found[player.name, ids[label_key(label)]] = at
            elif label == 0:
                continue  # A link to an empty cell is exported as 0.
            elif label_key(label) not in (label_key(round_.label) for round_ in to_come):
                warn_of_empty_round(label, at, log)
    started, took_over = (
        set(zip(seats[column], seats["round_id"], strict=True)) if found else set()
        for column in ("player", "substitute")
    )
    played = started | took_over
    for name, round_id in found.keys() & played:
        message = Phrase(
            "{name} sat out {round}, but also played in it. The sit-out was not counted. Correct one or the "
            "other."
        )
        if (name, round_id) not in started:
            message = Phrase(
                "{name} sat out {round}, but also took over a seat in it. The sit-out was not counted. Take "
                "it off; to give its points all the same, use Adjustment on the Players sheet."
            )
        title = rounds["title"][round_id]
        if found[name, round_id] in on_roll_call:
            log.add("roll-call-differs", message, found.pop((name, round_id)), name=name, round=title)
        else:
            log.add("sat-out-but-played", message, found[name, round_id], name=name, round=title)
    return SitOuts.frame(
        player=objects(name for name, _ in found),
        round_id=np.array([round_id for _, round_id in found], dtype=np.int64),
        also_played=np.array([pair in played for pair in found], dtype=bool),
        at=np.array(list(found.values()), dtype=np.int64),
        is_present=np.array([pair in present for pair in found], dtype=bool),
    )
