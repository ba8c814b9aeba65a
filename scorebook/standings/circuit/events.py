"""Each event of a circuit: its places, with what the folder's Events sheet adds."""

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePath

import numpy as np

from scorebook.cells.headers import Vocabulary, synonyms_of
from scorebook.cells.listing import BrokenListing, read_listing
from scorebook.cells.listing_lines import lines_of
from scorebook.cells.numbers import decimal_number, whole_number
from scorebook.cells.parsing import plain_text, yes_or_no
from scorebook.core.addresses import NOWHERE, cell_name
from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.core.spelling import suggestion
from scorebook.files.grid import Grid
from scorebook.model.event import RankedEvent
from scorebook.model.placings import Placings

EVENTS = "Events"
_SEEMS_OURS = re.compile("weight|major|player|board|size|coef", re.IGNORECASE)
_HEADERS = Vocabulary(
    {"File": "File name", "Major": "", "Players": "Number of players, Entrants", "Boards": "Number of boards"}
    | synonyms_of("Weight")
)


@dataclass(frozen=True)
class EventEntry:
    """A line of the Events sheet. Its weight is NaN if it has an error."""

    at: int = NOWHERE
    weight: float = 1
    is_major: bool = False
    players: int | None = None
    boards: int | None = None


def placings_of(event: RankedEvent, digest: str, log: Log) -> Placings:
    players, seats, rounds = event.players, event.scored.seats, event.scored.rounds
    ranked = players.dropna(subset="rank")
    cells = dict(zip([*seats["substitute"], *seats["player"]], [*seats["player_at"]] * 2, strict=True))
    first_seats = seats.drop_duplicates("game")
    # With no labels, typed scores don't show who shared a board, nor results which boards made a round.
    boards = (
        first_seats["round_id"].value_counts().tolist() if rounds["is_named"].any() else [len(first_seats)]
    )
    is_unfinished = event.stage or event.scored.games["in_progress"].any()
    return Placings(
        ranked["name"].tolist(),
        ranked["rank"].astype(int).tolist(),
        [int(cells[name]) for name in ranked["name"]],
        log.sheets,
        players["games"].tolist(),
        boards if len(first_seats) < len(seats) else None,
        digest,
        doubt="provisional" if event.provisional else "unfinished" if is_unfinished else "",
    )


def read_events(grid: Grid | None, files: Collection[str], log: Log) -> dict[str, EventEntry]:
    """By file. A line may name one without its ending."""
    stems = [PurePath(name).stem.casefold() for name in files]
    known = {stem: name for stem, name in zip(stems, files, strict=True) if stems.count(stem) == 1}
    known |= {name.casefold(): name for name in files}
    entries: dict[str, EventEntry] = {}
    with suppress(BrokenListing):
        rows = read_listing(grid, _HEADERS, ["File"], log)
        for header, column in rows.own.items() if rows else ():
            if _SEEMS_OURS.search(header) and column.filled.any():
                advice = "If it should count, head it Weight, Major, Players or Boards."
                log.add("column-passed-over", f"{quoted(header)} was not used. {advice}", column.at[0])
        for line in lines_of(rows, log):
            if (typed := line.get("File", plain_text)) is None:
                line.lacks("File")
                continue
            line.subject, at = typed, line.at("File")
            weight, is_major = line.get("Weight", decimal_number(least=0)), bool(line.get("Major", yes_or_no))
            players, boards = (line.get(name, whole_number(1, 100_000)) for name in ("Players", "Boards"))
            if (name := known.get(typed.casefold())) is None:
                advice = suggestion(typed, files, "That is right if the event is still to come.")
                log.add("setting-unused", f"The folder has no one file called {quoted(typed)}. {advice}", at)
            elif name in entries:
                log.add(
                    "listed-twice",
                    f"{name} is also listed at {cell_name(entries[name].at)}. Keep one line.",
                    at,
                )
            else:
                weight = np.nan if line.bad else 1 if weight is None else weight
                entries[name] = EventEntry(at, weight, is_major, players, boards)
    return entries
