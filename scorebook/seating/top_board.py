"""Compares a top board that is in the results with the standings, which a correction may have changed."""

from collections.abc import Sequence
from itertools import pairwise, takewhile

import pandas as pd

from scorebook.core.labels import Label, label_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.model.event import RankedEvent
from scorebook.model.seats import on_board
from scorebook.model.side_sheets import Attendance
from scorebook.seating.attendance import Turnout
from scorebook.seating.standing import StandingOrder, chooses_powers


def review_top_board(event: RankedEvent, seats: pd.DataFrame, turnouts: Sequence[Turnout], log: Log) -> None:
    """Players who are level may sit, and choose, in any order."""
    if not event.settings.top_board:
        return
    round_, board = event.settings.top_board
    seats = seats.dropna(subset="player")
    top = seats[on_board(seats["key"].to_numpy(), seats["board"].to_numpy(), (round_, board))]
    turnout = next((found for found in turnouts if label_key(found.round.label) == label_key(round_)), None)
    is_played = bool(top["is_played"].any())
    # With no roll call, a finished event's top board may have been chosen by rules that we don't know.
    if top.empty or (is_played and (turnout is None or event.settings.finished)):
        return
    order = _order_of_present(event, round_, seats, turnout)
    if not order.has_standings or order.is_provisional:
        return
    level = dict(zip(order.people, order.levels, strict=True))
    outside = sorted((name for name in level if name not in set(top["player"])), key=level.__getitem__)
    inside = sorted(top["player"], key=level.__getitem__, reverse=True)
    swaps = list(takewhile(lambda pair: level[pair[0]] < level[pair[1]], zip(outside, inside, strict=False)))
    if swaps:
        belong, displaced = zip(*swaps, strict=True)
        if is_played:
            message = Phrase(
                "By the standings, the top board should have {belong:and} in place of {displaced:and}. "
                "Check the earlier rounds' results. If it is as it should be, set Finished to yes."
            )
        else:
            message = Phrase(
                "By the standings, the top board should have {belong:and} in place of {displaced:and}. Swap "
                "their names in the results, unless someone declined the seat."
            )
        at = top["player_at"][top["player"] == displaced[0]].iloc[0]
        log.add("top-board-outdated", message, at, belong=belong, displaced=displaced)
    elif chooses_powers(event, round_, board) and not is_played and top["pick"].notna().all():
        is_reversed = order.lowest_picks_first
        turns = [level[name] for name in top.sort_values("pick", ascending=not is_reversed)["player"]]
        if any(earlier > later for earlier, later in pairwise(turns)):
            message = Phrase(
                "By the standings, the top board should choose its powers in this order: {names:commas}. "
                "Correct Pick in the results."
            )
            names = sorted(top.sort_values("pick")["player"], key=level.__getitem__, reverse=is_reversed)
            log.add("top-board-outdated", message, top["player_at"].iloc[0], names=names)


def _order_of_present(
    event: RankedEvent, round_: Label, seats: pd.DataFrame, turnout: Turnout | None
) -> StandingOrder:
    present, standbys = set(seats["player"][seats["key"] == label_key(round_)]), []
    if turnout:
        present |= set(turnout.waiting)
        standbys = [name for name, (mark, _) in turnout.marks.items() if mark is Attendance.STANDBY]
    return StandingOrder(event, round_, sorted(present, key=name_key), standbys)
