"""Puts files in the output folder: whole or not at all, and never over someone's work."""

import errno
import fnmatch
import hashlib
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

from scorebook.core.language import Phrase, Plural
from scorebook.core.problems import Problem, problem
from scorebook.core.wording import AS_GIVEN, printable, say
from scorebook.report.saving import STAGED, staged, stored_signature, unedited_signature
from scorebook.report.xlsx.fingerprint import stored_fingerprint, unedited_fingerprint


class _Format(NamedTuple):
    fingerprint: Callable[[Path], str | None]
    made_from: Callable[[Path], str | None]
    """The fingerprint that a file had before it was edited."""


WORKBOOK_SUFFIX = ".xlsx"
_TEXT = _Format(unedited_signature, stored_signature)
_FORMATS = {
    WORKBOOK_SUFFIX: _Format(unedited_fingerprint, stored_fingerprint),
    ".html": _TEXT,
    ".json": _TEXT,
}


def clean_up(output: Path) -> None:
    """Removes what a killed run left half-written."""
    for folder, _, names in os.walk(output):
        for name in fnmatch.filter(names, STAGED):
            with suppress(OSError):
                Path(folder, name).unlink()


def notice_of(target: Path) -> Path:
    return target.with_name(f"{target.stem} (problem).txt")


class Output(NamedTuple):
    """One file that a job writes."""

    path: Path
    reserved: frozenset[Path] = frozenset()
    """The workbooks of seasons and circuits, one of which may be called "Cup (new)"."""

    @property
    def fingerprint(self) -> str | None:
        """The fingerprint that the file carries. None unless the file is just as scorebook wrote it."""
        return _FORMATS[self.path.suffix].fingerprint(self.path)

    @property
    def spare(self) -> "Output":
        """Where it goes while the main file is locked."""
        paths = (self.path.with_stem(f"{self.path.stem} (new{f' {n}' if n > 1 else ''})") for n in count(1))
        return Output(next(path for path in paths if path.with_suffix(WORKBOOK_SUFFIX) not in self.reserved))

    def publish(self, content: bytes) -> tuple["Output", list[Problem]]:
        """Returns where it went, and what the user should be told."""
        notes: list[Problem] = []
        with staged(self.path.parent, content) as new:
            try:
                self._put(new, notes)
            except PermissionError:
                if not self.path.is_file():
                    raise
                self.spare._put(new, notes)
                return self.spare, [*notes, self._locked()]
        self._remove_spare()
        return self, notes

    def find(self, fingerprint: str) -> tuple["Output", list[Problem]] | None:
        """The output that was written earlier, with its notes as `publish` gives them.

        None if it must be written again.
        """
        found = self.fingerprint
        notes: list[Problem] = []
        if found != fingerprint and self.spare.fingerprint == fingerprint:
            try:
                self._put(self.spare.path, notes)
            except PermissionError:
                return self.spare, [*notes, self._locked()]
        elif found != fingerprint:
            # An edited output is left in peace for as long as it is current.
            is_current = _FORMATS[self.path.suffix].made_from(self.path) == fingerprint
            return (self, notes) if is_current and not self.spare.path.exists() else None
        self._remove_spare()
        return self, notes

    def withdraw(self) -> None:
        """Removes one that is no longer written, and so would go out of date, unless it was edited."""
        if self.fingerprint and not self._lock_file:
            with suppress(OSError):
                self.path.unlink()

    @property
    def _lock_file(self) -> Path | None:
        """Excel's or LibreOffice's sign that it has the file open. Windows itself protects an open file, so
        there a sign that a crash left behind does no harm."""
        names = () if sys.platform == "win32" else (f"~${self.path.name}", f".~lock.{self.path.name}#")
        return next((path for path in map(self.path.with_name, names) if path.exists()), None)

    def _put(self, new: Path, notes: list[Problem]) -> None:
        if self.path.is_file() and self._lock_file:
            raise PermissionError(errno.EACCES, say("{file} is open in another program", file=self.path.name))
        if self.path.is_file() and not self.fingerprint:
            notes.append(move_aside(self.path))
        new.replace(self.path)

    def _remove_spare(self) -> None:
        self.spare.withdraw()  # If it is open too, a later run removes it.

    def _locked(self) -> Problem:
        message = Phrase(
            "{file} is open in another program, so the new scores are in {spare}. Close it, and the next "
            "run replaces it."
        )
        locked = say(message, file=self.path.name, spare=self.spare.path.name)
        if lock := self._lock_file:
            locked += " " + say("If it isn't open, delete the hidden file {lock} beside it.", lock=lock.name)
        return problem("output-locked", AS_GIVEN, text=locked)


_EDITED = Phrase("{file} had been edited, or wasn't written by scorebook, so it was moved to {kept}.")
OF_ANOTHER_EVENT = Phrase(
    "{file} was made from a file of the same name in another folder, so it was moved to {kept}."
)


def move_aside(path: Path, message: Phrase = _EDITED) -> Problem:
    stem = f"{path.stem} (kept {time.strftime('%Y-%m-%d %H.%M')}"
    names = (path.with_stem(f"{stem}{f' no. {n}' if n > 1 else ''})") for n in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    return problem("output-moved", message, file=path.name, kept=kept.name)


def write_notice(
    target: Path, source: str, problems: Sequence[Problem], outputs: Iterable[Output]
) -> list[Problem]:
    """Says beside the output why its input could not be scored."""
    stale = [output.path.name for output in outputs if output.path.exists()]
    message = Plural("{files:and} is out of date.", "{files:and} are out of date.")
    state = say(message, files=stale, count=len(stale)) if stale else say("It has no output.")
    causes = [f"- {found}" for found in problems if found.severity == "error"][:20]
    lines = [
        say("{file} could not be scored. {state}", file=source, state=state),
        "",
        *causes,
        "",
        say("This file goes away once it is scored."),
        "",
    ]
    body = "\r\n".join(map(printable, lines)).encode("utf-8-sig")
    notice = notice_of(target)
    with staged(target.parent, body + _signature(body)) as new:
        notes = [move_aside(notice)] if notice.is_file() and not _is_our_notice(notice) else []
        new.replace(notice)
    return notes


def remove_notice(target: Path) -> None:
    with suppress(OSError):
        if _is_our_notice(notice_of(target)):
            notice_of(target).unlink()


def _signature(body: bytes) -> bytes:
    return f"[scorebook {hashlib.sha256(body).hexdigest()[:12]}]".encode()


def _is_our_notice(path: Path) -> bool:
    content = path.read_bytes()
    body = content[: -len(_signature(b""))]
    return content == body + _signature(body)
