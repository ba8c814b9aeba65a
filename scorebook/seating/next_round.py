"""The seat step: an event gains the seats of its next round."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks
from scorebook.core.labels import label_key, round_title
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import say
from scorebook.model.event import RankedEvent, Seating
from scorebook.seating.attendance import (
    Turnout,
    find_round_to_seat,
    list_turnouts,
    warn_of_small_table,
    warn_of_uneven_turnout,
)
from scorebook.seating.pasting import pasting_of
from scorebook.seating.round_plan import RoundPlan
from scorebook.seating.standing import due_a_bye, review_top_board
from scorebook.seating.wishes import warn_of_unknown_wishes

MOST_SEATS = 3000


def with_seating(event: RankedEvent, log: Log) -> RankedEvent:
    scored, roll_call = event.scored, event.scored.roll_call
    seats = scored.seats.assign(
        key=scored.seats["round_id"].map(scored.rounds["key"]),
        round_id=scored.seats["round_id"].map(scored.rounds["order"]),
        is_played=~scored.seats["game"].map(scored.games["in_progress"]).astype(bool),
    )
    seating, turnout, turnouts = None, None, []
    if roll_call:
        warn_of_unknown_wishes(event, roll_call, log)
        turnouts = list_turnouts(seats, event, roll_call)
        smallest = len(scored.powers) or max(event.settings.fewest_at_a_table, 2)
        if turnout := find_round_to_seat(turnouts, smallest, event.settings):
            seating = _seat(event, seats, turnout, turnouts, log)
    # A round that is seated in the results, and not yet played, may be the director's own work.
    unplayed = seats.groupby("key", sort=False).filter(
        lambda rows: not rows["is_played"].all() and rows["round"].notna().all()
    )
    # The next round to print is the first that hasn't begun, even while a board of an earlier one goes on.
    for key, entered in sorted(unplayed.groupby("key", sort=False), key=lambda g: g[1]["is_played"].any()):
        if (seating and label_key(seating.round) == key) or not 0 < entered["player"].count() <= MOST_SEATS:
            continue
        plan = RoundPlan(event, seats, entered["round"].iloc[0], entered, [])
        found = plan.as_entered()
        if roll_call:
            plan.warn_of_doubts(log)
        if roll_call and not seating:
            seating = found
            if turnout is None:
                _warn_of_empty_seats(entered[entered["player"].isna()], found, log)
        elif len(found.flaws) and not entered["is_played"].any():
            texts = [*found.flaws["text"][:50], *(["…"] if len(found.flaws) > 50 else [])]
            message, at = Phrase("The seats of {round} have repeats. {repeats}"), entered["player_at"].iloc[0]
            log.add("seating-repeats", message, at, round=round_title(found.round), repeats=" ".join(texts))
    review_top_board(event, seats, turnouts, log)
    return replace(event, seating=seating)


def _warn_of_empty_seats(empty: pd.DataFrame, seating: Seating, log: Log) -> None:
    message = Phrase(
        "This seat in {round} has no player. Mark someone `yes` or `standby` on the roll call to fill it, or "
        "leave it empty."
    )
    for at in empty["player_at"][empty["board"].isin(seating.empty_seats["board"])]:
        log.add("player-missing", message, at, severity="warning", round=round_title(seating.round))


def _with_byes(
    event: RankedEvent, seats: pd.DataFrame, turnout: Turnout
) -> tuple[RoundPlan | None, list[str]]:
    """The round without as few players as leaves no table too small, and those players."""
    label, once = turnout.round.label, [name for name in turnout.waiting if turnout.waiting.count(name) == 1]
    due = due_a_bye(event, label, once)
    for byes in (due[: count + 1] for count in range(min(len(due), event.settings.table_size))):
        plan = RoundPlan(
            event, seats, label, turnout.entered, [name for name in turnout.waiting if name not in byes]
        )
        if plan.people and not plan.has_small_table:
            return plan, byes
    return None, []


def _seat(
    event: RankedEvent, seats: pd.DataFrame, turnout: Turnout, turnouts: Sequence[Turnout], log: Log
) -> Seating | None:
    label, at, size = turnout.round.label, turnout.round.at, len(event.scored.powers)
    # An empty seat in a game that has been played is nobody's to take.
    entered = turnout.entered[turnout.entered["player"].notna() | turnout.entered["is_played"]]
    present = len(entered) + len(turnout.waiting)
    if size:
        needed = max(-present % size, turnout.entered["game"].nunique() * size - present)
        if needed > len(turnout.standbys) and present % size:
            warn_of_uneven_turnout(turnout, present, size, turnouts, log)
            return None
        counts = range(needed, needed + 1)
    else:
        counts = range(min(len(turnout.standbys), event.settings.table_size) + 1)
    plans = (
        RoundPlan(event, seats, label, turnout.entered, [*turnout.waiting, *standbys], standbys)
        for standbys in (turnout.standbys[:count] for count in counts)
    )
    round_ = next((plan for plan in plans if size or (plan.waiting and not plan.has_small_table)), None)
    byes: list[str] = []
    if round_ is None and event.settings.seat_by == "swiss":
        round_, byes = _with_byes(event, seats, turnout)
    if round_ is None:
        warn_of_small_table(turnout, present - int(entered["is_played"].sum()), event.settings, log)
        return None
    why = (
        say("it has more than {most:,} seats", most=MOST_SEATS) if present > MOST_SEATS else round_.obstacle()
    )
    entered, moving = turnout.entered, [] if why else round_.due_on_top_board()
    if moving:
        is_left = entered["player"].isin(moving) & ~entered["player"].duplicated()
        names = pd.Series(np.where(is_left, blanks(1), entered["player"]), entered.index, dtype=object)
        entered = entered.assign(player=names)
        round_ = RoundPlan(event, seats, label, entered, [*round_.waiting, *moving], round_.standbys)
        message = Phrase(
            "The top board has an empty seat, which goes to the next in the standings: {names:and}."
        )
        log.add(
            "top-board-outdated",
            message,
            entered["player_at"][is_left].iloc[0],
            severity="note",
            names=moving,
        )
    if seating := None if why else round_.drawn(log):
        round_.warn_of_doubts(log)
        pasting = pasting_of(event.scored, label, entered, seating.seats, byes, log)
        return seating._replace(pasting=pasting, byes=tuple(byes))
    why = why or say("someone who plays twice would have both seats on one board. Change who plays twice")
    log.add(
        "round-not-seated",
        Phrase("{round} was not seated, since {why}."),
        at,
        round=round_title(label),
        why=why,
    )
    return None
