"""Which round is to be seated, and who is there for it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from scorebook.core.labels import label_key, round_title
from scorebook.core.language import Phrase, Plural
from scorebook.core.log import Log
from scorebook.core.spelling import name_key
from scorebook.core.wording import listed, say
from scorebook.model.event import RankedEvent
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import Attendance, RollCall, RollCallRound


@dataclass(frozen=True)
class Turnout:
    """One round of the roll call, beside its seats in the results."""

    round: RollCallRound
    marks: dict[str, tuple[Attendance, int]]
    """By player, in the sheet's order, with each mark's address."""
    entered: pd.DataFrame
    """Its seats in the results, with `is_played`."""

    @cached_property
    def waiting(self) -> list[str]:
        """A name for each seat that is marked but not in the results, in alphabetical order."""
        seats = {Attendance.PLAYS: 1, Attendance.TWICE: 2}
        wanted = Counter({name: seats.get(mark, 0) for name, (mark, _) in self.marks.items()})
        return sorted((wanted - self._seated).elements(), key=name_key)

    @property
    def standbys(self) -> list[str]:
        return [
            name
            for name, (mark, _) in self.marks.items()
            if mark is Attendance.STANDBY and name not in self._seated
        ]

    @property
    def leavers(self) -> pd.DataFrame:
        """The unplayed seats of those who are not, or no longer, marked to play."""
        playing = [name for name, (mark, _) in self.marks.items() if mark is not Attendance.SITS_OUT]
        seats = self.entered.dropna(subset="player")
        return seats[~seats["is_played"] & ~seats["player"].isin(playing)]

    @property
    def is_played(self) -> bool:
        return bool(len(self.entered) and self.entered["is_played"].all())

    @property
    def is_about_to_begin(self) -> bool:
        return bool(len(self.entered)) and not self.entered["is_played"].any()

    @cached_property
    def _seated(self) -> Counter[str]:
        return Counter(self.entered["player"].dropna()) | Counter(
            self.entered["substitute"].dropna().unique()
        )


def list_turnouts(seats: pd.DataFrame, event: RankedEvent, roll_call: RollCall) -> list[Turnout]:
    """The rounds that have marks. `seats` is the event's, with `key` and `is_played`."""
    turnouts = []
    for key, round_ in roll_call.rounds.items():
        marks = dict(round_.marks)
        for entry in event.settings.players.values():
            for label, at in entry.sat_out or ():
                if marks and label_key(label) == key:
                    marks[entry.name] = Attendance.SITS_OUT, at
        turnouts += [Turnout(round_, marks, seats[seats["key"] == key])] if marks else []
    return turnouts


def find_round_to_seat(
    turnouts: Sequence[Turnout], smallest_board: int, settings: Settings
) -> Turnout | None:
    """The first with seats that aren't in the results, unless it is over.

    A round that is only marked waits while a fixed one has no result, since that one is still to be printed.
    """
    is_held_back = False
    for position, turnout in enumerate(turnouts):
        is_fixed = settings.is_fixed(turnout.round.label)
        if is_held_back and not (is_fixed or len(turnout.entered)):
            return None
        is_held_back = is_fixed and turnout.is_about_to_begin
        has_later_games = any(len(later.entered) for later in turnouts[position + 1 :])
        is_over = turnout.is_played and len(turnout.waiting) < smallest_board
        has_vacancy = bool(
            turnout.standbys and (turnout.entered["player"].isna() & ~turnout.entered["is_played"]).any()
        )
        if (turnout.waiting or has_vacancy) and not (is_over or has_later_games):
            return turnout
    return None


def warn_of_uneven_turnout(
    turnout: Turnout, present: int, size: int, turnouts: Sequence[Turnout], log: Log
) -> None:
    """Warns that the players don't make whole boards.

    `present` is how many seats are spoken for, without the standbys.
    """
    title = round_title(turnout.round.label)
    if len(leavers := turnout.leavers):
        cells = leavers[["player", "player_at"]].to_numpy()
        places = (say("{name} at {cell}", name=name, cell=log.cell_reference(at)) for name, at in cells)
        message = Phrase(
            "{round} was not seated, since the results still have {places:and}. Clear the name to give the "
            "seat away, or else mark them to play."
        )
        log.add("round-not-seated", message, leavers["player_at"].iloc[0], round=title, places=places)
        return
    if len(empty := turnout.entered[turnout.entered["player"].isna() & turnout.entered["is_played"]]):
        message = Phrase(
            "{round} was not seated, since {names:and} can't be placed. This seat has no player, but its "
            "board has its counts: if one of them had it, type the name here. If not, correct the roll call."
        )
        if len(turnout.waiting) <= len(empty):
            log.add(
                "round-not-seated", message, empty["player_at"].iloc[0], round=title, names=turnout.waiting
            )
            return
    sentences = [_how_to_even_out(turnout, present, size)]
    if len(turnout.entered):
        sentences.append(say("To give someone a seat that is already in the results, clear the name in it."))
    sentences.append(_whose_turn_to_sit_out(turnout, turnouts))
    message = Phrase("{round} was not seated. {advice}")
    log.add("round-not-seated", message, turnout.round.at, round=title, advice=" ".join(sentences))


def _how_to_even_out(turnout: Turnout, present: int, size: int) -> str:
    standbys = len(turnout.standbys)
    twice = sum(mark is Attendance.TWICE for mark, _ in turnout.marks.values())
    if twice:
        message = Phrase(
            "{people} are present, {twice} of them playing twice: mark {too_many} `sit out`, or {too_few} "
            "more `twice`"
        )
    else:
        message = Phrase("{people} are present: mark {too_many} `sit out`, or {too_few} `twice`")
    too_many, too_few = present % size, -present % size - standbys
    advice = say(message, people=present - twice, twice=twice, too_many=too_many, too_few=too_few)
    if standbys:
        return say("{advice} to play with the {standbys:standby}.", advice=advice, standbys=standbys)
    return f"{advice}."


def _whose_turn_to_sit_out(turnout: Turnout, turnouts: Sequence[Turnout]) -> str:
    candidates = [name for name, (mark, _) in turnout.marks.items() if mark is Attendance.PLAYS]
    sat_out = Counter(
        name for other in turnouts for name, (mark, _) in other.marks.items() if mark is Attendance.SITS_OUT
    )
    least = min((sat_out[name] for name in candidates), default=0)
    who = sorted((name for name in candidates if sat_out[name] == least), key=name_key)
    if len(who) == len(candidates) and not least:
        return say("None of them has sat out yet.")
    if 0 < len(others := sorted(set(candidates) - set(who), key=name_key)) < len(who):
        return say("The rest have sat out less often than {names}.", names=listed(others, most=30))
    return say("Those who have sat out least are {names}.", names=listed(who, most=30))


def warn_of_small_table(turnout: Turnout, present: int, settings: Settings, log: Log) -> None:
    """Warns of a table that has too few players.

    `present` is how many are to be seated, without the standbys.
    """
    least, most = settings.fewest_at_a_table, settings.table_size
    tables = -(-present // most)
    lacking = max(tables * least - present - len(turnout.standbys), 1)
    ways = [say("mark {count} `sit out`", count=present % most)] if present > most else []
    ways.append(say(Plural("find {count} more player", "find {count} more players"), count=lacking))
    if present >= 2 * tables:
        ways.append(say("set Least table size to {size}", size=present // tables))
    if present >= least:
        ways.append(say("set Table size to {size}", size=-(-present // (present // least))))
    log.add(
        "round-not-seated",
        Phrase(
            "{round} was not seated, since {players:player} can't sit at tables of {sizes}. Either "
            "{remedies:or}."
        ),
        turnout.round.at,
        round=round_title(turnout.round.label),
        players=present,
        sizes=say("{least} to {most}", least=least, most=most) if least < most else most,
        remedies=ways,
    )
