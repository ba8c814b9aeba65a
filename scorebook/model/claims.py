"""Which files of a folder make up each event: its workbook, its rounds' files and its entries."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path, PurePath
from typing import NamedTuple

from scorebook.core.labels import subject_key
from scorebook.core.language import Keyword, Phrase
from scorebook.core.problems import InvalidResults, refusal
from scorebook.model.source import FOLDER_SETTINGS, Source, spreadsheets, try_reading

ABOUT_THE_ROUND = Keyword("About this round", "À propos de cette ronde; Über diese Runde")
"""The sheet by which a round's file is known, whatever it is called."""


BOARD_SUM = Keyword("Sum of the board", "Somme de la table; Summe des Bretts")
"""The header of the column that is only an aid to whoever types in a round's file."""


class Claims(NamedTuple):
    """What a workbook's settings say of the files beside it."""

    rounds: Sequence[str] = ()
    """The `subject_key` of each round under Fixed seats."""
    entries: Sequence[str] = ()
    is_round_file: bool = False
    archive: str = ""
    site_language: str = ""
    """The code of its archive's language, if that has a site."""

    def takes_round(self, event: str, name: str) -> bool:
        return round_in(name, event) in self.rounds

    def takes_entries(self, name: str) -> bool:
        """Whether Entries in names a file or a sheet. Only * and ? are special."""
        forms = (name.casefold(), PurePath(name).stem.casefold())
        return any(
            fnmatchcase(form, entry.casefold().replace("[", "[[]"))
            for form in forms
            for entry in self.entries
        )


class Site(NamedTuple):
    """The archive's page that an event's page belongs to."""

    title: str
    language: str
    address: str
    """From the event's page."""


class EventFiles(NamedTuple):
    beside: tuple[Path, ...] = ()
    """Those that the event claims, and any round's file that may be its own but isn't claimed."""
    shared: tuple[Path, ...] = ()
    """Those that another event claims too."""

    def read(self) -> dict[Path, Source | InvalidResults]:
        message = Phrase("Entries in names it in two workbooks. Give each event a folder of its own.")
        return {
            path: refusal("entries-unread", message) if path in self.shared else try_reading(path)
            for path in self.beside
        }


def round_file_name(event: str, title: str) -> str:
    return re.sub(r'[<>:"/\\|?*\x00-\x1f]', "-", f"{PurePath(event).stem} - {title}.xlsx")


def round_in(name: str, event: str) -> str | None:
    """The key of the round that a file is named for, if it is named for that event."""
    stem, start = PurePath(name).stem, PurePath(round_file_name(event, "")).stem
    return subject_key(stem[len(start) :]) if stem.casefold().startswith(start.casefold()) else None


def event_files(named: Sequence[Path], claims_of: Callable[[Path], Claims]) -> dict[Path, EventFiles]:
    """The events among some files of one folder. A round's file that is named alone stands for its event."""
    every: list[Path] = []
    with suppress(OSError):
        every = [
            path for path in spreadsheets(named[0].parent.iterdir()) if path.name.lower() != FOLDER_SETTINGS
        ]
    if len(every) < 2:
        return dict.fromkeys(named, EventFiles())
    claims_of = cache(claims_of)
    alone = [path for path in named if claims_of(path).is_round_file] if len(named) < len(every) else []
    owners = (event for event in every for path in alone if round_in(path.name, event.name))
    claimed = {event: _claimed_by(event, every, claims_of) for event in named}
    claimed |= {
        event: paths for event in owners if set(paths := _claimed_by(event, every, claims_of)) & set(alone)
    }
    times = Counter(path for paths in claimed.values() for path in paths)
    unclaimed = [path for path in every if " - " in path.name and not times[path]]

    def strays(event: Path) -> Iterator[Path]:
        for path in unclaimed:
            may_be_its_own = claims_of(event).rounds or path.name.casefold().startswith(
                f"{event.stem} - ".casefold()
            )
            if path != event and may_be_its_own and claims_of(path).is_round_file:
                yield path

    return {
        event: EventFiles(
            tuple(spreadsheets([*paths, *strays(event)])), tuple(path for path in paths if times[path] > 1)
        )
        for event, paths in claimed.items()
        if not times[event]
    }


def _claimed_by(event: Path, every: Sequence[Path], claims_of: Callable[[Path], Claims]) -> list[Path]:
    """No file is taken for entries if it has claims of its own, or is a round's."""
    claims = claims_of(event)

    def is_claimed(path: Path) -> bool:
        is_entries = claims.takes_entries(path.name) and not any(claims_of(path))
        return is_entries or claims.takes_round(event.name, path.name)

    return list(filter(is_claimed, every)) if claims.rounds or claims.entries else []
