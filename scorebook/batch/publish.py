"""Puts files in the output folder: whole or not at all, and never over someone's work."""

import hashlib
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from scorebook.phrases import printable
from scorebook.problems import Problem, problem
from scorebook.report.fingerprint import unedited_fingerprint

_STAGED = ".scorebook-*.tmp"


@contextmanager
def staged(folder: Path, content: bytes) -> Iterator[Path]:
    """A hidden file with the content safely on disk, to be renamed into place."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / _STAGED.replace("*", os.urandom(6).hex())
    try:
        with path.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        yield path
    finally:
        with suppress(OSError):
            path.unlink(missing_ok=True)


def clean_up(output: Path) -> None:
    """Removes what a killed run left half-written."""
    for path in output.rglob(_STAGED):
        with suppress(OSError):
            path.unlink()


def spare_of(target: Path) -> Path:
    """Where the output goes while the main file is locked."""
    return target.with_stem(f"{target.stem} (new)")


def notice_of(target: Path) -> Path:
    return target.with_name(f"{target.stem} (problem).txt")


def publish(target: Path, content: bytes) -> tuple[Path, list[Problem]]:
    """Returns where the workbook went, and what the user should be told."""
    notes: list[Problem] = []
    with staged(target.parent, content) as new:
        try:
            _put(new, target, notes)
        except PermissionError:
            if not target.is_file():
                raise
            _put(new, spare_of(target), notes)
            return spare_of(target), [*notes, _locked(target)]
    remove_spare(target)
    return target, notes


def remove_spare(target: Path) -> None:
    if unedited_fingerprint(spare_of(target)):
        with suppress(OSError):  # It is open too; a later run removes it.
            spare_of(target).unlink()


def promote(target: Path) -> tuple[Path, list[Problem]]:
    """Moves an up-to-date spare into the main file's place, if that is no longer locked."""
    notes: list[Problem] = []
    try:
        _put(spare_of(target), target, notes)
    except PermissionError:
        return spare_of(target), [*notes, _locked(target)]
    return target, notes


def _locked(target: Path) -> Problem:
    message = f"{target.name} is open in another program, so the new scores are in {spare_of(target).name}."
    return problem("output-locked", f"{message} Close it, and the next run replaces it.")


def _put(new: Path, target: Path, notes: list[Problem]) -> None:
    if target.is_file() and not unedited_fingerprint(target):
        notes.append(_move_aside(target))
    new.replace(target)


def _move_aside(path: Path) -> Problem:
    stem = f"{path.stem} (kept {time.strftime('%Y-%m-%d %H.%M')}"
    names = (path.with_stem(f"{stem}{f' no. {n}' if n > 1 else ''})") for n in count(1))
    kept = path.rename(next(name for name in names if not name.exists()))
    return problem(
        "output-moved",
        f"{path.name} had been edited, or wasn't written by scorebook, so it was moved to {kept.name}.",
    )


def write_notice(target: Path, source: str, problems: Sequence[Problem]) -> list[Problem]:
    """Says beside the output why its input could not be scored."""
    state = f"{target.name} is out of date." if target.exists() else "It has no output."
    causes = [f"- {found}" for found in problems if found.severity == "error"][:20]
    lines = [
        f"{source} could not be scored. {state}",
        "",
        *causes,
        "",
        "This file goes away once it is scored.",
        "",
    ]
    body = "\r\n".join(map(printable, lines)).encode("utf-8-sig")
    notice = notice_of(target)
    with staged(target.parent, body + _signature(body)) as new:
        notes = [_move_aside(notice)] if notice.is_file() and not _is_our_notice(notice) else []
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
