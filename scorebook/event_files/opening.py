"""Opens the other files of an event, and says which are missing or don't belong."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import PurePath

import numpy as np

from scorebook.core.addresses import address
from scorebook.core.answers import IGNORE, Way
from scorebook.core.arrays import first_rows
from scorebook.core.labels import round_title, subject_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.spelling import by_every_form, fold
from scorebook.core.wording import AS_GIVEN
from scorebook.files.book import Book, open_book
from scorebook.files.frames import Frames
from scorebook.files.grid import Grid
from scorebook.games.registry import SPECS
from scorebook.model.claims import ABOUT_THE_ROUND, BOARD_SUM, Claims, round_file_name, round_in
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.source import Source, readable
from scorebook.read.recognition import header_test, is_side_sheet

_ABOUT = by_every_form([ABOUT_THE_ROUND])
_SUM = by_every_form([BOARD_SUM])


def claims_in(settings: Settings) -> Claims:
    rounds = [subject_key(entry.text) for entry in settings.fixed_seats]
    return Claims(rounds, [entry.text for entry in settings.entries_in])


def is_round_file(book: Book) -> bool:
    return any(grid.role in _ABOUT for grid in book.every)


def refuse_round_file(book: Book) -> None:
    if is_round_file(book):
        message = Phrase(
            "This is one round of an event, and no workbook in its folder claims it. Name it after its "
            'event, as in "cup - Round 3.xlsx", and list its round under Fixed seats there; or move it away.'
        )
        raise refusal("round-file-unclaimed", message)


@dataclass
class OtherFiles:
    rounds: dict[str, list[Grid]] = field(default_factory=dict)
    """The sheets of each round's file, by the file's name."""
    entries: list[list[Grid]] = field(default_factory=list)
    """Those of each file, or each sheet by itself, under Entries in."""
    strays: list[str] = field(default_factory=list)
    """The rounds' files that no event claims."""
    has_unread: bool = False

    @property
    def grids(self) -> list[Grid]:
        return list(chain(*self.rounds.values(), *self.entries))


def open_others(source: Source | Frames, book: Book, settings: Settings, log: Log) -> OtherFiles:
    """Raises InvalidResults if a round's file can't be read, since its round would seem to have been
    removed."""
    claims, others = claims_in(settings), OtherFiles()
    sheets = (grid for grid in book.every if not (grid.is_text or is_side_sheet(grid, SPECS)))
    others.entries = [[grid] for grid in sheets if claims.takes_entries(grid.name)]
    event, beside = (source.name, source.beside) if isinstance(source, Source) else ("", ())
    for name, other in beside:
        is_round = claims.takes_round(event, name)
        try:
            opened = _opened(readable(other), settings, log)
        except InvalidResults as refused:
            cause = replace(refused.problems[0], sheet=name)
            if is_round:
                raise InvalidResults([cause]) from refused
            log.add("entries-unread", AS_GIVEN, address(log.register(name), 0, 0), text=cause.message)
            others.has_unread = True
            continue
        if is_round:
            others.rounds[name] = [_without_sums(grid) for grid in opened.grids if grid.role not in _ABOUT]
        elif is_round_file(opened):
            others.strays.append(name)
        else:
            others.entries.append(opened.grids)
    if settings.entries_in and not (others.entries or others.has_unread):
        message = Phrase("Entries in names no sheet of this workbook, and no file in its folder, as yet.")
        log.add("entries-unread", message, settings.at("entries_in"), severity="note")
    return others


def _opened(source: Source, settings: Settings, log: Log) -> Book:
    """Each sheet is called by its file's name too, so that problems and answers can tell it from the
    others."""
    book = open_book(source, log, f"[{source.name}]", header_test(SPECS), settings.encoding)

    def named(grid: Grid) -> Grid:
        if grid.is_text:
            log.sheets[grid.number] = source.name
        return replace(grid, name=log.sheets[grid.number], known_as=grid.name)

    return Book(list(map(named, book.grids)), list(map(named, book.hidden)))


def _without_sums(grid: Grid) -> Grid:
    is_sum = grid.each(lambda value: isinstance(value, str) and fold(value) in _SUM, False).any(axis=0)
    return grid.without(np.broadcast_to(is_sum, grid.codes.shape)) if is_sum.any() else grid


def report_missing_rounds(
    event: str, others: OtherFiles, seats: Seats, sent: Mapping[str, str], settings: Settings, log: Log
) -> bool:
    """Reports the rounds' files that are gone or misnamed. Returns whether any is: then nothing is drawn.

    `sent` has the rows of each round's entries, by the round's `subject_key`.
    """
    played = {subject_key(round_title(label)) for label in seats["round"][first_rows(seats["round_id"])]}
    called = settings.roll_call.rounds.values() if settings.roll_call else ()
    order = [subject_key(round_title(round_.label)) for round_ in called]
    order += [key for key in claims_in(settings).rounds if key not in order]
    lacking = {key: entry for entry in settings.fixed_seats if (key := subject_key(entry.text)) not in played}
    lacking = {
        key: entry
        for key, entry in lacking.items()
        if all(round_in(name, event) != key for name in others.rounds)
    }
    strays = [
        name
        for name in others.strays
        if round_in(name, event) or subject_key(PurePath(name).stem.rpartition(" - ")[2]) in lacking
    ]
    if strays:
        message = Phrase(
            "{files:and} may be of this event, but was not counted. A round's file must be called as in "
            "{example:quoted}, and its round must be under Fixed seats. If it isn't this event's, move it "
            "away."
        )
        example = round_file_name(event, round_title(1))
        log.add("round-file-unclaimed", message, settings.at("fixed_seats"), files=strays, example=example)
        return True
    for key, entry in lacking.items():
        has_later = not played.isdisjoint(order[order.index(key) + 1 :])
        if has_later or key in sent:
            why = Phrase("a later round has begun") if has_later else Phrase("it has entries")
            ways = (
                []
                if has_later
                else [Way(Phrase("If those were sent before it was seated"), IGNORE, sent[key])]
            )
            message = Phrase(
                "{file} is missing. Its round is not drawn again, since {why}. Put the file back."
            )
            log.add(
                "round-file-missing",
                message,
                entry.at,
                file=round_file_name(event, entry.text),
                why=why,
                ways=ways,
            )
            return True
    return False
