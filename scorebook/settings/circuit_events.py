"""Reads the Events sheet of a circuit's folder."""

import re
from collections.abc import Collection
from pathlib import PurePath

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import BrokenListing, ListingLine, lines_of, read_listing
from scorebook.core.addresses import cell_name
from scorebook.core.language import Keyword, Phrase
from scorebook.core.log import Log
from scorebook.core.numbers import decimal_number, whole_number
from scorebook.core.parsing import plain_text, yes_or_no
from scorebook.core.spelling import suggestion
from scorebook.core.wording import say
from scorebook.files.book import Book
from scorebook.files.grid import Grid
from scorebook.model.fields import WEIGHT
from scorebook.model.kept import EventEntry
from scorebook.model.spec import Field

EVENTS = Keyword("Events", "Tournois; Turniere")
_SEEMS_OURS = re.compile("weight|major|player|board|size|coef", re.IGNORECASE)
_HEADERS = Vocabulary(
    [
        Field("file", Keyword("File", "Fichier; Datei"), synonyms="File name"),
        Field("major", Keyword("Major", "Majeur; Hauptturnier")),
        Field("players", Keyword("Players", "Joueurs; Spieler"), synonyms="Number of players, Entrants"),
        Field("boards", Keyword("Boards", "Tables; Bretter"), synonyms="Number of boards"),
        WEIGHT,
    ],
)


def holds_events(grid: Grid) -> bool:
    return "file" in _HEADERS.fields_among(grid.words)


def read_events(folder: Book, files: Collection[str], log: Log) -> dict[str, EventEntry]:
    """The lines of the Events sheet, by file. A line may name one without its ending."""
    stems = [PurePath(name).stem.casefold() for name in files]
    known = {stem: name for stem, name in zip(stems, files, strict=True) if stems.count(stem) == 1}
    known |= {name.casefold(): name for name in files}
    entries: dict[str, EventEntry] = {}
    for line in _lines(folder, log):
        if (named := line.get("file", plain_text)) is None:
            line.lacks("file")
            continue
        line.subject, at = named, line.at("file")
        weight, is_major = line.get("weight", decimal_number(least=0)), bool(line.get("major", yes_or_no))
        players, boards = (line.get(key, whole_number(1, 100_000)) for key in ("players", "boards"))
        if (name := known.get(named.casefold())) is None:
            advice = suggestion(named, files, say("That is right if the event is still to come."))
            message = Phrase("The folder has no one file called {name:quoted}. {advice}")
            log.add("setting-unused", message, at, name=named, advice=advice)
        elif name in entries:
            message = Phrase("{file} is also listed at {cell}. Keep one line.")
            log.add("listed-twice", message, at, file=name, cell=cell_name(entries[name].at))
        else:
            weight = np.nan if line.bad else 1 if weight is None else weight
            entries[name] = EventEntry(at, weight, is_major, players, boards)
    return entries


def _lines(folder: Book, log: Log) -> list[ListingLine]:
    try:
        rows = read_listing(folder.sheet(EVENTS), _HEADERS, ["file"], log)
    except BrokenListing:
        return []
    if rows is None:
        return []
    for key, column in rows.own.items():
        if _SEEMS_OURS.search(key.name) and column.filled.any():
            message = Phrase(
                "{header:quoted} was not used. If it should count, head it Weight, Major, Players or Boards."
            )
            log.add("column-passed-over", message, column.at[0], header=key.name, if_own=key.name)
    return lines_of(rows, _HEADERS, log)
