"""Compares each round's seats with its roll call, name by name."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.answers import CONFIRM, READ_AS, Way
from scorebook.core.arrays import Bools
from scorebook.core.labels import label_key, round_title
from scorebook.core.language import Phrase, Plural
from scorebook.core.log import Log
from scorebook.core.spelling import closest
from scorebook.core.wording import AS_GIVEN, counted, say
from scorebook.model.checks import Check, Finding, failed_check, log_failure
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import Attendance, RollCall, RollCallRound


class _Round(NamedTuple):
    call: RollCallRound
    marked: Counter[str]
    """How many seats each should have."""
    seated: Counter[str]
    seats: int
    is_over: bool

    @property
    def missing(self) -> list[str]:
        return list(self.marked - self.seated)

    @property
    def unmarked(self) -> list[str]:
        """Those who have more seats than their mark allows. Sit-outs who played have a problem of their
        own."""
        allowed = Counter(
            {name: 2 if mark is Attendance.TWICE else 1 for name, (mark, _) in self.call.marks.items()}
        )
        return list(self.seated - allowed)


class RollCallCheck:
    def __init__(
        self,
        seats: Seats,
        games: pd.DataFrame,
        roll_call: RollCall,
        settings: Settings,
        log: Log,
        *,
        is_last: bool,
    ) -> None:
        """`is_last` says that no round is to come."""
        self.seats, self.roll_call, self.settings, self.log = seats, roll_call, settings, log
        self.rounds = list(self._rounds(~games["in_progress"].to_numpy()[seats["game"]], is_last=is_last))
        self.renamed = self._renamed()
        """For each name that is only on the roll call, the one that the results have in its place."""

    def checks(self) -> Iterator[Check]:
        """A line of Checks for each round. It asks about those that differ."""
        message = Phrase(
            "The roll call has {called}, but the results have {seated} in the same rounds. No round is "
            "seated until that is settled."
        )
        for called, seated in self.renamed.items():
            ways = [
                Way(Phrase("If they are one person"), READ_AS, f"{seated} = {called}"),
                Way(Phrase("If they are two"), CONFIRM, called),
            ]
            at = next(r.call.marks[called][1] for r in self.rounds if called in r.call.marks)
            self.log.add("roll-call-differs", message, at, called=called, seated=seated, ways=ways)
        yield from map(self._check, self.rounds)

    def _rounds(self, has_begun: Bools, *, is_last: bool) -> Iterator[_Round]:
        seats, keys = self.seats, list(self.roll_call.rounds)
        smallest = (
            len(self.settings.map.powers)
            if seats.spec.has_powers
            else max(self.settings.fewest_at_a_table, 2)
        )
        for position, (key, call) in enumerate(self.roll_call.rounds.items()):
            here = seats["round_key"] == key
            seated, marked = (
                Counter(filter(None, seats["player"][here])),
                call.players_wanted(self.settings.players.values()),
            )
            marked -= Counter(set(seats["substitute"][here]) - set(seated))  # They have no seat of their own.
            is_played = here.any() and has_begun[here].all() and (marked - seated).total() < smallest
            is_left = np.isin(seats["round_key"][has_begun], keys[position + 1 :]).any()
            lacks_seats = is_last and has_begun[here].any() and here.sum() < marked.total()
            is_over = bool(is_played or is_left or lacks_seats)
            if marked and (here.any() or is_over):
                yield _Round(call, marked, seated, int(here.sum()), is_over)

    def _renamed(self) -> dict[str, str]:
        """The pairs of names of which each is missing in just the rounds that have the other."""
        played, called = set(self.seats["player"]), set(self.roll_call.players)
        sides: dict[tuple[bool, ...], tuple[list[str], list[str]]] = {}
        for side, names in enumerate((called - played, played - called - {None})):
            for name in sorted(names):
                rounds = tuple(name in (r.seated if side else r.marked) for r in self.rounds if r.is_over)
                sides.setdefault(rounds, ([], []))[side].append(name)
        pairs = {}
        for only_called, only_seated in (names for rounds, names in sides.items() if any(rounds)):
            for name in only_called:
                other = (
                    only_seated[0]
                    if len(only_called) == len(only_seated) == 1
                    else closest(name, only_seated)
                )
                if other and not self.log.answers.confirms(name):
                    pairs[name] = other
        return pairs

    def _check(self, round_: _Round) -> Check:
        title = round_title(round_.call.label)
        name = say("Roll call: {round}", round=title)
        detail = say(
            "{seats} in the results, and {marked} marked to play.",
            seats=counted(round_.seats, "seat"),
            marked=round_.marked.total(),
        )
        standbys = (name for name, (mark, _) in round_.call.marks.items() if mark is Attendance.STANDBY)
        if called := sum(name in round_.seated for name in standbys):
            detail += " " + say(
                Plural("{count} standby played too.", "{count} standbys played too."), count=called
            )
        if not round_.is_over:
            return Check(name, Finding.LOOK if round_.missing else Finding.OK, detail)
        is_accepted = self._ask(round_, title) and self.renamed.keys().isdisjoint(round_.missing)
        detail = " ".join([detail, *_differences(round_.missing, round_.unmarked)])
        if round_.missing:
            return failed_check(name, detail, is_accepted=is_accepted)
        return Check(name, Finding.LOOK if round_.unmarked else Finding.OK, detail)

    def _ask(self, round_: _Round, title: str) -> bool:
        """Asks about the names that no other question covers. Returns whether they are settled."""
        covered = {*self.renamed, *self.renamed.values()}
        missing = [
            name for name in round_.missing if name not in covered and not self.log.answers.confirms(name)
        ]
        unmarked = [name for name in round_.unmarked if name not in covered]
        text = say(
            "{round} differs from its roll call. {differences} Correct the roll call or the results.",
            round=title,
            differences=" ".join(_differences(missing, unmarked)),
        )
        if missing:
            at, about = round_.call.marks[missing[0]][1], self.log.answers.here(title)
            return log_failure(
                self.log, "roll-call-differs", text, at, about, is_finished=self.settings.finished
            )
        if unmarked:  # No total depends on the mark.
            is_theirs = (self.seats["player"] == unmarked[0]) & (
                self.seats["round_key"] == label_key(round_.call.label)
            )
            self.log.add(
                "roll-call-differs",
                AS_GIVEN,
                self.seats["player_at"][is_theirs][-1],
                severity="warning",
                text=text,
            )
        return True


def _differences(missing: list[str], unmarked: list[str]) -> Iterator[str]:
    if missing:
        yield say("There is no game for {names:and}.", names=missing)
    if unmarked:
        yield say("There is no mark for a game of {names:and}.", names=unmarked)
