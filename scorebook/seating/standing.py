"""Seats that follow from the standings: the top board, seating by standings, and the order of choosing."""

import random
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

import numpy as np
import pandas as pd

from scorebook.core.arrays import Ints
from scorebook.core.labels import Label, game_title, label_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import name_key
from scorebook.core.wording import AS_GIVEN, say
from scorebook.model.checks import log_failure
from scorebook.model.event import RankedEvent
from scorebook.model.seats import on_board
from scorebook.model.settings import LOWEST_FIRST, Settings
from scorebook.model.side_sheets import Attendance
from scorebook.seating.attendance import Turnout
from scorebook.standings.catching_up import can_reach_minimum_games
from scorebook.standings.event import rank_event


def seed_of(settings: Settings, round_: Label) -> str:
    return f"{settings.seating_seed} {label_key(round_)}"


def chooses_powers(event: RankedEvent, round_: Label, board: Label) -> bool:
    rule = event.settings.powers_by
    is_by_choice = event.settings.is_top_board(round_, board) if rule is None else rule != "rotation"
    return bool(event.scored.powers) and is_by_choice


def standings_before(event: RankedEvent, round_: Label) -> pd.DataFrame:
    """The standings as if that round and the later ones were still to be played.

    Someone who is short of Minimum games has a rank here, so long as they can still reach it.
    """
    scored, rounds, settings = event.scored, event.scored.rounds, event.settings
    later = rounds.index[rounds["order"] >= rounds["order"][rounds["key"] == label_key(round_)].min()]
    if later.empty and not settings.minimum_games:
        return event.players
    seats = scored.seats.copy()
    seats.loc[seats["round_id"].isin(later), ["player", "substitute"]] = None
    earlier = replace(scored, seats=seats, sit_outs=scored.sit_outs[~scored.sit_outs["round_id"].isin(later)])
    players = rank_event("", earlier, replace(settings, minimum_games=0), {}, Log(list(event.sheets))).players
    contends = can_reach_minimum_games(players, scored, settings, rounds["key"][later])
    return players.assign(rank=players["rank"].where(contends))


class StandingOrder:
    """People from the best placed down, before a round. Those who are level go in an order drawn by lot."""

    def __init__(
        self, event: RankedEvent, round_: Label, people: Sequence[str], last: Collection[str]
    ) -> None:
        """Those in `last`, such as standbys, come after everyone else."""
        players = standings_before(event, round_)
        table = players[players["games"] > 0].set_index("name").reindex(list(people))
        chance = random.Random(seed_of(event.settings, round_))
        self.people, self.has_standings = people, bool(table["total"].notna().any())
        self.is_provisional = bool(players["is_provisional"].any())
        self.lowest_picks_first = event.settings.powers_by == LOWEST_FIRST
        self.levels = list(
            zip(
                table.index.isin(last),
                table["rank"].fillna(np.inf),
                (-event.scored.sign * table["total"]).round(9).fillna(np.inf),
                strict=True,
            )
        )
        self.keys = [(level, chance.random()) for level in self.levels]

    @property
    def positions(self) -> Ints:
        """For each person, their position from 0, and how many different totals are better than theirs."""
        keys, totals = sorted(self.keys), sorted({level[2] for level in self.levels})
        return np.array([(bisect_left(keys, key), bisect_left(totals, key[0][2])) for key in self.keys])

    def fill(
        self,
        person: Ints,
        board: Ints,
        room: dict[int, int],
        later_boards: int,
        warn: Callable[[int, list[str]], None],
    ) -> None:
        """Gives each board in `room`, in turn, that many of the best entries that have no `board` yet.

        A second seat comes after every first one. `later_boards` is how many are left to be filled otherwise.
        """
        is_second = pd.Index(person).duplicated()
        queue = sorted(np.flatnonzero(board < 0).tolist(), key=lambda e: (is_second[e], self.keys[person[e]]))
        for position, (number, count) in enumerate(room.items()):
            left = Counter(person[queue].tolist())
            boards_after = len(room) - position - 1 + later_boards
            seated = set(person[board == number].tolist())
            taken: list[int] = []
            # Someone with more seats than there are boards after this one must sit here.
            for entry in sorted(queue, key=lambda e: left[person[e]] <= boards_after):
                if len(taken) < count and person[entry] not in seated:
                    seated.add(person[entry])
                    taken.append(entry)
            board[taken] = number
            queue = [entry for entry in queue if entry not in taken]
            inside = {self.levels[person[entry]] for entry in taken}
            if queue and not is_second[queue[0]] and (level := self.levels[person[queue[0]]]) in inside:
                level_entries = (entry for entry in (*taken, *queue) if self.levels[person[entry]] == level)
                warn(number, list(dict.fromkeys(self.people[person[entry]] for entry in level_entries)))

    def picks(self, person: Ints, board: Ints) -> Ints:
        """Each entry's turn to choose at its board, from 1."""
        order = sorted(
            range(len(person)), key=lambda entry: self.keys[person[entry]], reverse=self.lowest_picks_first
        )
        turns = pd.Series(board[order], index=order).groupby(board[order]).cumcount() + 1
        return np.asarray(turns.sort_index())


def due_a_bye(event: RankedEvent, round_: Label, people: Sequence[str]) -> list[str]:
    """The people in the order in which they get one: those who have had the fewest, from the lowest up."""
    had = Counter(event.scored.sit_outs["player"])
    keys = dict(zip(people, StandingOrder(event, round_, people, ()).keys, strict=True))
    return sorted(sorted(people, key=keys.__getitem__, reverse=True), key=had.__getitem__)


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
        text = say(
            "By the standings, the top board should have {belong:and} in place of {displaced:and}.",
            belong=belong,
            displaced=displaced,
        )
        at = top["player_at"][top["player"] == displaced[0]].iloc[0]
        if is_played:
            text += " " + say("Check the earlier rounds' results.")
            about = log.answers.here(game_title(event.scored.spec.word, round_, board))
            log_failure(log, "top-board-outdated", text, at, about, is_finished=False)
        else:
            text += " " + say("Swap their names in the results, unless someone declined the seat.")
            log.add("top-board-outdated", AS_GIVEN, at, text=text)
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
