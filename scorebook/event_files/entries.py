"""Decides which entries fill the blanks of the results, and asks about them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from scorebook.core.addresses import NOWHERE, row_of, sheet_of
from scorebook.core.answers import IGNORE, Way
from scorebook.core.labels import (
    Label,
    board_label,
    game_title,
    label_order,
    round_label,
    round_title,
    subject_key,
)
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text
from scorebook.core.wording import AS_GIVEN, listed, say
from scorebook.event_files.trial import Trial, trial_of, try_out
from scorebook.files.grid import Grid
from scorebook.model.checks import Check, Finding
from scorebook.model.maps import power_name
from scorebook.model.rows import Rows
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.entries import MOST_ROWS, EntryReader, SentEntry
from scorebook.read.extra_sheets import Extras
from scorebook.read.seat_cells import ColumnKey, GameKey, game_key, games_in, with_blanks_filled

_MOST_SHOWN, _MOST_RANGES = 5, 50


@dataclass
class _Game:
    """A game that is seated, and what was sent in for it."""

    round: Label | None
    title: str
    typed: Trial
    sent: list[Trial]

    @cached_property
    def sound(self) -> list[Trial]:
        """Those that would add something, without any that repeats another. Where what is typed makes a whole
        result already, none that disagrees with it."""
        usable = (one for one in self.sent if not one.fault and not (one.overruled and not self.typed.fault))
        distinct = {frozenset(one.values.items()): one for one in reversed(list(usable)) if one.values}
        return list(reversed(distinct.values()))

    @property
    def has_result(self) -> bool:
        return not self.typed.fault or len(self.sound) == 1


@dataclass
class SentIn:
    """An event's entries. `complete` uses them, and leaves here what it found."""

    sources: Sequence[Sequence[Grid]]
    settings: Settings
    log: Log
    checks: list[Check] = field(default_factory=list)
    sent: dict[str, str] = field(default_factory=dict)
    """The rows of each round's entries as Ignore takes them, by the round's `subject_key`."""
    in_doubt: set[GameKey] = field(default_factory=set)
    """The games that have entries, but no result."""

    def complete(self, rows: Rows, spec: GameSpec, extra: Extras) -> Rows:
        """The rows with their blanks filled in."""
        entries = self._read(spec)
        if not entries:
            return rows
        games, strays = self._games(rows, spec), []
        for entry in entries:
            if game := games.get(game_key(entry.round, entry.board)):
                game.sent.append(trial_of(entry, rows, game.typed.rows, spec, self.settings.map))
            else:
                strays.append(entry)
        if trials := [one for game in games.values() for one in (game.typed, *game.sent) if not one.fault]:
            try_out(trials, rows, spec, extra, self.settings, self.log.sheets)
        for round_, own in groupby(games.values(), key=lambda game: game.round):
            self._ask_to_confirm(round_, list(own))
        for game in games.values():
            self._ask_about_doubts(game, rows, spec)
        self._report_strays(strays, is_over=bool(games) and all(game.has_result for game in games.values()))
        self.in_doubt = {key for key, game in games.items() if game.sent and not game.has_result}
        used = (game.sound[0] for game in games.values() if len(game.sound) == 1)
        return with_blanks_filled(rows, {row: cells for one in used for row, cells in one.cells.items()})

    def _read(self, spec: GameSpec) -> list[SentEntry]:
        reader, entries = EntryReader(spec, self.settings, self.log), []
        for grids in filter(None, self.sources):
            if any(grid.has_value.any(axis=1).sum() > MOST_ROWS for grid in grids):
                message = Phrase(
                    "There are more than {most:,} rows of entries here, so none was used. Delete the junk."
                )
                self.log.add("entries-unread", message, grids[0].whole, most=MOST_ROWS)
                continue
            found = {grid.name: own for grid in grids if (own := reader.read(grid)) is not None}
            if not found and any(grid.has_value.any() for grid in grids):
                message = Phrase(
                    "No entries were found here. They need the headers Round, {board} and a result for each "
                    "seat, as in {example:quoted}. If a header of yours means one of these, say so under "
                    "Read as."
                )
                seat = power_name(self.settings.map.powers[0]) if spec.has_powers else 1
                example = f"{translated(spec.header(spec.results[0]))} [{seat}]"
                self.log.add("entries-unread", message, grids[0].whole, board=spec.word, example=example)
            for name, own in found.items():
                self.checks.append(
                    Check(say("Entries"), Finding.OK, say("{sheet} has {count}.", sheet=name, count=len(own)))
                )
                entries += own
        by_round: defaultdict[str, list[SentEntry]] = defaultdict(list)
        for entry in (entry for entry in entries if entry.seats and not entry.fault):
            by_round[subject_key(round_title(round_label(entry.round)))].append(entry)
        self.sent = {key: self._ranges(own) for key, own in by_round.items()}
        return entries

    def _games(self, rows: Rows, spec: GameSpec) -> dict[GameKey, _Game]:
        """The games that are seated, round by round."""
        games = {}
        for key, own in sorted(games_in(rows).items(), key=lambda item: label_order(item[0][0] or "")):
            round_ = None if key[0] is None else round_label(rows["round"].values[own[0]])
            title = game_title(spec.word, round_, board_label(rows["board"].values[own[0]]))
            games[key] = _Game(round_, title, Trial(own), [])
        return games

    def _ask_to_confirm(self, round_: Label | None, games: Sequence[_Game]) -> None:
        answers, title = self.log.answers, "" if round_ is None else round_title(round_)
        settled = answers.confirmed | answers.ignored
        waiting = [game for game in games if len(game.sound) == 1 and subject_key(game.title) not in settled]
        if not waiting or subject_key(title) in settled:
            return
        text = say(
            "What was sent in was counted for {games:and}. Check it against the slips.",
            games=[g.title for g in waiting],
        )
        about = answers.here(*([title] if title else (game.title for game in waiting)))
        if to_come := [game.title for game in games if not game.has_result]:
            text, about = f"{text} {say('There is no result yet for {games}.', games=listed(to_come))}", ""
        self.log.add("entries-unconfirmed", AS_GIVEN, _at(waiting[0].sound[0]), text=text, about=about)

    def _ask_about_doubts(self, game: _Game, rows: Rows, spec: GameSpec) -> None:
        unsound = [one for one in game.sent if one.fault]
        if len(game.sound) > 1:
            shown = game.sound[:_MOST_SHOWN]
            keys = [
                key
                for key in {key: None for one in shown for key in one.values}
                if len({one.values.get(key) for one in shown}) > 1
            ]
            versions = [
                say(
                    "{cell} has {values:and}.",
                    cell=self._cell(one),
                    values=[_in_words(one, row, key, rows, spec) for row, key in keys],
                )
                for one in shown
            ]
            ways = [
                Way(
                    say("If {cell} is right", cell=self._cell(one)),
                    IGNORE,
                    self._ranges(
                        other.entry
                        for other in game.sent
                        if other.entry and other.values != one.values and not other.fault
                    ),
                )
                for one in shown
            ]
            message = Phrase(
                "The entries for {game} differ, so none counts. {versions} Type the right values in the "
                "results."
            )
            self.log.add(
                "entries-differ",
                message,
                _at(shown[1]),
                game=game.title,
                versions=" ".join(versions),
                ways=ways,
            )
        elif unsound and not game.has_result:
            message = Phrase(
                "An entry for {game} was not used. {fault} Have it sent again, or type the result."
            )
            self.log.add("entry-unsound", message, _at(unsound[-1]), game=game.title, fault=unsound[-1].fault)
        elif unsound:
            detail = say(
                "{game}: {cells:and} was not used. {fault}",
                game=game.title,
                cells=map(self._cell, unsound),
                fault=unsound[0].fault,
            )
            self.checks.append(Check(say("Entries"), Finding.LOOK, detail))
        if typed := {cell.at: None for one in game.sent for cell in one.overruled}:
            detail = say(
                "{game}: what is typed at {cells:and} outranks what was sent in.",
                game=game.title,
                cells=map(self.log.cell_reference, typed),
            )
            self.checks.append(Check(say("Entries"), Finding.LOOK, detail))

    def _report_strays(self, strays: Sequence[SentEntry], *, is_over: bool) -> None:
        """One that names no game may be meant for any that has no result."""
        if not strays:
            return
        cells = listed((self.log.cell_reference(entry.at) for entry in strays), most=_MOST_SHOWN)
        text = say("The entries at {cells} name no game that is seated, and were not used.", cells=cells)
        self.checks.append(Check(say("Entries"), Finding.LOOK, text))
        if not is_over:
            ways = [Way(Phrase("To leave it out"), IGNORE, self._ranges(strays))] * (
                len(strays) <= _MOST_RANGES
            )
            self.log.add("entry-unsound", AS_GIVEN, strays[0].at, text=text, ways=ways)

    def _cell(self, one: Trial) -> str:
        return self.log.cell_reference(_at(one))

    def _ranges(self, entries: Iterable[SentEntry]) -> str:
        """Their rows, as Ignore takes them."""
        runs: list[list[int]] = []
        for entry in entries:
            if runs and runs[-1][0] == sheet_of(entry.at) and runs[-1][2] + 1 == row_of(entry.at):
                runs[-1][2] = entry.last_row
            else:
                runs.append([sheet_of(entry.at), row_of(entry.at), entry.last_row])
        return self.log.answers.here(
            *(f"{self.log.sheets[sheet]}!{top}:{bottom}" for sheet, top, bottom in runs[:_MOST_RANGES])
        )


def _at(one: Trial) -> int:
    return one.entry.at if one.entry else NOWHERE


def _in_words(one: Trial, row: int, key: ColumnKey, rows: Rows, spec: GameSpec) -> str:
    """ "Italy Centres 6"."""
    cell = one.cells.get(row, {}).get(key)
    header = key.label if isinstance(key, OwnColumn) else translated(spec.header(key))
    who = (
        ""
        if key in ("final_year", "board_result")
        else rows["power" if spec.has_powers else "player"].values[row]
    )
    return " ".join(filter(None, (as_text(who), header, as_text(cell.value) if cell else say("(blank)"))))
