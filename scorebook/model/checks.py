"""What the Checks sheet says: which cells were counted, and what was verified."""

from enum import Enum, auto
from typing import NamedTuple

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

    `is_accepted` is the director's word, given by Finished.
    """
    if is_accepted:
        return Check(
            name, Finding.LOOK, say("{detail} Finished says that this is as it should be.", detail=detail)
        )
    return Check(name, Finding.FAILED, detail)


def log_failure(log: Log, code: str, message: str, at: int, *, is_accepted: bool) -> None:
    if is_accepted:
        log.add(code, AS_GIVEN, at, severity="note", text=message)
    else:
        template = Phrase("{message} If it is as it should be, set Finished to yes.")
        log.add(code, template, at, severity="warning", is_failed_check=True, message=message)


def counted_check(source: str, amount: str) -> Check:
    return Check(say("Counted"), Finding.OK, say("{subject}: {detail}.", subject=source, detail=amount))
