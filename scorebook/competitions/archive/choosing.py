"""Which games an archive counts. Those of another game, map or system are never averaged with them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scorebook.core.language import Phrase, speaking
from scorebook.core.log import Log
from scorebook.core.wording import counted, say
from scorebook.model.checks import Check, Finding
from scorebook.model.kept import ArchiveEntry
from scorebook.model.maps import power_name
from scorebook.model.scored import GAMES_WON
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import title_key

Entries = Mapping[str, ArchiveEntry]
"""By each file's path from the archive's folder."""


class Kind(NamedTuple):
    game: str
    map: str
    system: str
    sign: int


def map_in_words(rules: Settings) -> str:
    on = rules.map
    if on == rules.named_map:
        return on.name
    return say("{powers:and}, with {centres} centres", powers=map(power_name, on.powers), centres=on.centres)


def map_key(rules: Settings) -> str:
    with speaking(None):
        return map_in_words(rules)


def kind_of(entry: ArchiveEntry) -> Kind:
    return Kind(entry.game, entry.map, entry.system.get("name", ""), entry.system.get("sign", 1))


def with_titles_alike(entries: Entries) -> Entries:
    """Typed scores of different titles can't be compared, so each such game is worth its win."""
    titles = {
        title_key(title) for entry in entries.values() for title in set(entry.seats.get("title", ())) if title
    }
    if len(titles) < 2:
        return entries
    rule = say("The winners of a game share 1 point. At a co-operative game, each gets it whole.")
    system = {"name": str(GAMES_WON), "rule": rule, "source": say("the results"), "decimals": 0, "sign": 1}
    return {
        name: replace(entry, system=system, seats=entry.seats | {"score": entry.seats["top"]})
        if kind_of(entry).system == RECORDED and not np.isnan(entry.seats["top"]).any()
        else entry
        for name, entry in entries.items()
    }


def main_kind(entries: Entries, settings: Settings) -> Kind | None:
    """The one with the most games, on the map that the folder names, if it does."""
    games: Counter[Kind] = Counter()
    for entry in entries.values():
        games[kind_of(entry)] += len(set(entry.seats.get("game", ())))
    wanted = map_key(settings) if settings.names_a_map else None
    return max((kind for kind in +games if wanted in (None, kind.map)), key=games.__getitem__, default=None)


def counted_files(entries: Entries, main: Kind | None) -> dict[str, ArchiveEntry]:
    return {name: entry for name, entry in entries.items() if entry.events and kind_of(entry) == main}


def report_files(entries: Entries, main: Kind | None, log: Log) -> Iterator[Check]:
    """What is wrong with any file, and a line for all that is left out."""
    for name, entry in entries.items():
        if entry.fault:
            message = Phrase("{file} is missing from the archive. {cause}")
            log.add("archive-file-unread", message, file=name, cause=entry.fault)
        elif why := entry.left_out or _difference(entry, main):
            yield Check(say("Not counted"), Finding.LOOK, say("{file}: {why}.", file=name, why=why))
        else:
            for warning in entry.warnings:
                log.add("archive-date-unclear", Phrase("{file}: {text}"), file=name, text=warning)
            if entry.doubt:
                message = Phrase("{file} is provisional, and so the archive is. {cause}")
                log.add("archive-event-open", message, file=name, cause=entry.doubt)
            if entry.overridden:
                message = Phrase("{file}: {results:result} under Override.")
                yield Check(
                    say("Not counted"), Finding.LOOK, say(message, file=name, results=entry.overridden)
                )
            for why, count in entry.unscored.items():
                detail = say(
                    "{file}: {games}, since {why}.", file=name, games=counted(count, "game"), why=why
                )
                yield Check(say("Not counted"), Finding.LOOK, detail)


def report_point_tables(files: Entries, log: Log) -> None:
    examples = {entry.tables: name for name, entry in reversed(list(files.items()))}
    if len(examples) > 1:
        message = Phrase(
            "{files:and} have different tables of points, so their scores can't well be compared. Give "
            "them the same."
        )
        log.add("season-systems-mixed", message, files=sorted(examples.values()))


def _difference(entry: ArchiveEntry, main: Kind | None) -> str:
    kind = kind_of(entry)
    if main is None or kind == main:
        return ""
    if kind.game != main.game:
        game = say("typed scores with no powers") if kind.game == RECORDED else str(kind.game)
        return say("it holds {game}, which is not this archive's game", game=game)
    if kind.map != main.map:
        return say("it is on another map ({map})", map=entry.map_in_words or entry.map)
    if kind.system == main.system:
        return say("it doesn't agree with the others on whether the highest score is the best")
    message = (
        Phrase("its games go by {own}, and the archive's by {system}")
        if kind.system
        else Phrase("its games can't be scored under {system}")
    )
    return say(message, own=kind.system, system=main.system)
