"""Which games an archive counts. Those of another game, map or system are never averaged with them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scorebook.core.log import Log
from scorebook.core.phrases import counted
from scorebook.core.wording import say
from scorebook.model.archive import ArchiveEntry
from scorebook.model.checks import Check, Finding
from scorebook.model.settings import MAP_SETTINGS, RECORDED, Settings

Entries = Mapping[str, ArchiveEntry]
"""By each file's path from the archive's folder."""


class Kind(NamedTuple):
    game: str
    map: str
    system: str
    sign: int


def kind_of(entry: ArchiveEntry) -> Kind:
    return Kind(entry.game, entry.map, entry.system.get("name", ""), entry.system.get("sign", 1))


def main_kind(entries: Entries, settings: Settings) -> Kind | None:
    """The one with the most games, unless the folder names a map."""
    games: Counter[Kind] = Counter()
    for entry in entries.values():
        games[kind_of(entry)] += len(set(entry.seats.get("game", ())))
    wanted = None if settings.given.keys().isdisjoint(MAP_SETTINGS) else settings.map.name
    return max(+games, key=lambda kind: (kind.map == wanted, games[kind]), default=None)


def counted_files(entries: Entries, main: Kind | None) -> dict[str, ArchiveEntry]:
    return {name: entry for name, entry in entries.items() if entry.events and kind_of(entry) == main}


def report_files(entries: Entries, main: Kind | None, log: Log) -> Iterator[Check]:
    """What is wrong with any file, and a line for all that is left out."""
    for name, entry in entries.items():
        if entry.fault:
            message = "{file} is missing from the archive. {cause} If it is not one of results, move it away."
            log.add("archive-file-unread", message, file=name, cause=entry.fault)
        elif why := entry.left_out or _difference(kind_of(entry), main):
            yield Check("Not counted", Finding.LOOK, say("{file}: {why}.", file=name, why=why))
        else:
            for warning in entry.warnings:
                log.add("archive-date-unclear", "{file}: {warning}", file=name, warning=warning)
            if entry.doubt:
                message = "{file} is provisional, and so the archive is. {cause}"
                log.add("archive-event-open", message, is_failed_check=True, file=name, cause=entry.doubt)
            for why, count in entry.unscored.items():
                detail = say(
                    "{file}: {games}, since {why}.", file=name, games=counted(count, "game"), why=why
                )
                yield Check("Not counted", Finding.LOOK, detail)


def _difference(kind: Kind, main: Kind | None) -> str:
    if main is None or kind == main:
        return ""
    if kind.game != main.game:
        game = "typed scores with no powers" if kind.game == RECORDED else kind.game
        return say("it holds {game}, which is not this archive's game", game=game)
    if kind.map != main.map:
        return say("it is on another map ({map})", map=kind.map)
    if kind.system == main.system:
        return "it doesn't agree with the others on whether the highest score is the best"
    return say("its games can't be scored under {system}", system=main.system)
