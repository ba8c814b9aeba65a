"""What the Checks sheet says: which cells were counted, and what was verified."""

from enum import Enum, auto
from typing import NamedTuple

from scorebook.core.answers import CONFIRM, IF_RIGHT, Way
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import AS_GIVEN, say


class Verdict(Enum):
    COUNTED = auto()
    DOUBTFUL = auto()
    OWN = auto()


class SheetRange(NamedTuple):
    """Cells of the input, and what became of them."""

    cells: str
    """Such as "Results!A1:G29", or a sheet's name."""
    verdict: Verdict
    reason: str = ""
    games: int = 0
    seats: int = 0


class Finding(Enum):
    OK = "ok"
    LOOK = "look"
    FAILED = "failed"


class Check(NamedTuple):
    name: str
    finding: Finding
    detail: str


def failed_check(name: str, detail: str, *, is_accepted: bool) -> Check:
    """A line of Checks for something that is wrong.

    `is_accepted` is the director's word, given by Confirm or Finished.
    """
    if is_accepted:
        return Check(
            name, Finding.LOOK, say("{detail} The settings say that this is as it should be.", detail=detail)
        )
    return Check(name, Finding.FAILED, detail)


def log_failure(log: Log, code: str, message: str, at: int, about: str, *, is_finished: bool) -> bool:
    """Asks about a check that failed. Returns whether the director has accepted it, by Confirm or
    Finished."""
    if is_finished:
        log.add(code, AS_GIVEN, at, severity="note", text=message)
    else:
        ways = [Way(IF_RIGHT, CONFIRM, about)] if about else []
        ways.append(
            Way(Phrase("If the event is over, and all is as it should be"), Phrase("Finished"), Phrase("yes"))
        )
        log.add(code, AS_GIVEN, at, severity="question", text=message, ways=ways)
    return is_finished or log.answers.confirms(about)


def counted_check(source: str, amount: str) -> Check:
    return Check(say("Counted"), Finding.OK, say("{subject}: {detail}.", subject=source, detail=amount))
