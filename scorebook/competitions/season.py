"""Pools the scored games of a folder's files. Each file keeps its own rounds and its games' scores."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from scorebook import pipeline
from scorebook.audit.checks import audit_standings
from scorebook.competitions.competition import Competition, Member
from scorebook.competitions.repeats import without_repeats
from scorebook.core.addresses import NOWHERE, address, sheet_of
from scorebook.core.arrays import blanks, distinct, mapped, present
from scorebook.core.labels import label_key
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, Problem, refusal
from scorebook.core.wording import counted, listed, quoted, say
from scorebook.files.book import Book
from scorebook.games.registry import SPECS
from scorebook.inputs import digests_of, open_inputs, read_and_check
from scorebook.model.checks import Check, Finding, failed_check, log_failure
from scorebook.model.event import RankedEvent
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.rows import Column, stacked
from scorebook.model.scored import ScoredGames, SystemScores
from scorebook.model.setting import FOLDER, WORKBOOK, Given
from scorebook.model.settings import SETTINGS, Settings
from scorebook.model.source import FOLDER_SETTINGS, file_titles, readable
from scorebook.read.placings import read_list
from scorebook.read.recognition import sheets_without_games
from scorebook.standings.event import rank_event
from scorebook.standings.groups import with_groups


@dataclass(frozen=True)
class SeasonFile:
    name: str
    scored: ScoredGames
    log: Log
    unfitting: frozenset[str]
    """The answers that name nothing in it."""
    settings: Settings


class Season(Competition[SeasonFile | Problem | None]):
    """Each file decides its games' scores, and the folder's settings decide the totals.

    A circuit's bare list of places has no games, and so its entry is None.
    """

    def entry_of(self, member: Member) -> SeasonFile | Problem | None:
        flags = self.flags
        if self.settings.compare is not None:
            flags = flags._replace(systems=tuple(named.text for named in self.settings.compare))
        try:
            inputs = open_inputs(readable(member.source), self.source, flags)
            if self.settings.circuit and _is_a_list(inputs.results, self.settings, inputs.log):
                return None
            game, checked, _ = read_and_check(inputs)
            scored = pipeline.score(game, checked)
            return SeasonFile(member.name, scored, inputs.log, checked.seats.unfitting, game.settings)
        except InvalidResults as refused:
            return refused.problems[0]

    def rank(
        self, members: Sequence[Member], entries: Mapping[str, SeasonFile | Problem | None]
    ) -> RankedEvent:
        # A round belongs to its file, so the season has no top board of its own.
        settings, log = replace(self.settings, top_board=None, top_places=None), self.log
        if settings.season_minimum_games is not None:
            settings = replace(settings, minimum_games=settings.season_minimum_games)
        for name, entry in entries.items():
            if entry is None:
                log.understood(name, say("passed over: a list of places, with no games"))
            elif isinstance(entry, Problem):
                message = Phrase(
                    "{file} is missing from the season. {cause} If it is not one of results, move it away."
                )
                log.add("season-file-unread", message, file=name, cause=entry)
        files = [entry for entry in entries.values() if isinstance(entry, SeasonFile)]
        if not files:
            message = Phrase(
                "The season has no games yet. Put its results files in the folder; for subfolders, set "
                "Archive."
            )
            log.add("no-results", message)
            raise InvalidResults(log.problems)
        digests = digests_of(*(member.source for member in members), self.source)
        self.ask_about_unfitting(entries.values())
        for file in files:
            _ask_about_own_rules(file, settings, log)
        # A name that is confirmed in one file is so for the season.
        log.heed(
            log.answers._replace(
                confirmed=log.answers.confirmed.union(*(file.log.answers.confirmed for file in files))
            )
        )
        event = rank_event(settings.season or "", _pool(files, settings, log), settings, digests, log)
        audit_standings(event := with_groups(event, log), log)
        return event.with_problems(log)

    @property
    def answers(self) -> list[Given]:
        """The folder's. Those of a circuit or an archive may be for what a season doesn't read."""
        settings = self.settings
        return (
            []
            if settings.circuit or settings.archive
            else [*settings.confirm, *settings.ignore, *settings.read_as]
        )

    def ask_about_unfitting(self, entries: Iterable[SeasonFile | Problem | None]) -> None:
        """Asks about each of the folder's answers that names nothing in any file.

        One that starts with a file's name has lost that, and is that file's to ask about.
        """
        unused = {answer.text: answer.at for answer in self.answers if answer.origin == FOLDER}
        for file in entries:
            names_nothing = file.unfitting if isinstance(file, SeasonFile) else ()
            if not (unused := {text: at for text, at in unused.items() if text in names_nothing}):
                break
        message = Phrase("{entry:quoted} names nothing in any file of this folder. Correct it, or remove it.")
        for text, at in unused.items():
            self.log.add("setting-unused", message, at, severity="question", entry=text)


def _ask_about_own_rules(file: SeasonFile, settings: Settings, log: Log) -> None:
    """A file may pay its sit-outs or its substitutes in a way that the season won't."""
    is_used = {
        "sit_out_points": len(file.scored.sit_outs) > 0,
        "replacements": file.scored.seats["substitute"].notna().any(),
    }
    message = Phrase(
        "{file} has its own {setting}, which the season doesn't follow. Set that in the folder's {folder}."
    )
    for key, applies in is_used.items():
        if applies and key not in settings.given and getattr(file.settings, key) != getattr(settings, key):
            name = SETTINGS[key].name
            log.add(
                "setting-unused",
                message,
                severity="question",
                file=file.name,
                setting=name,
                folder=FOLDER_SETTINGS,
            )


def _is_a_list(book: Book, settings: Settings, log: Log) -> bool:
    try:
        return read_list(sheets_without_games(book, SPECS), "", settings, Log(log.sheets)) is not None
    except InvalidResults:
        return True


def _pool(files: Sequence[SeasonFile], settings: Settings, log: Log) -> ScoredGames:
    kinds = {file.scored.spec.board_header: file.scored.spec.name for file in files}
    if len(kinds) > 1:
        message = Phrase("The season's folder holds both {games:and}. Give each game a folder of its own.")
        raise refusal("games-mixed", message, games=sorted(kinds.values()))
    event_system = _common_system(files, log)
    titles = file_titles([file.name for file in files])
    parts: list[ScoredGames] = []
    rounds_before = games_before = 0
    for file, title in zip(files, titles, strict=True):
        parts.append(_renumbered(file, title, rounds_before, games_before, log))
        rounds_before += len(file.scored.rounds)
        games_before += len(file.scored.games)
    seats, games, rounds, sit_outs = (
        pd.concat([getattr(part, name) for part in parts], ignore_index=True)
        for name in ("seats", "games", "rounds", "sit_outs")
    )
    names = distinct(np.concatenate([seats["player"], seats["substitute"], sit_outs["player"]]))
    spelt = np.split(one_spelling(names, listed_names(settings), log).values, [len(seats), 2 * len(seats)])
    seats["player"], seats["substitute"], sit_outs["player"] = (pd.Series(c, dtype=object) for c in spelt)
    lengths = [len(part.seats) for part in parts]
    cells = stacked([part.cells for part in parts], lengths)
    cells["player"] = Column(
        np.where(present(spelt[0]), spelt[0], cells["player"].values), cells["player"].at
    )
    # Recorded scores may be pooled with a game's own results, and that game has more to say about them.
    spec = max((part.spec for part in parts), key=lambda spec: len(spec.tie_breaks))
    seats, sit_outs = without_repeats(seats, sit_outs, spec.word, log)
    return ScoredGames(
        spec,
        seats,
        games,
        rounds,
        sit_outs,
        {"file": Phrase("File")} | {key: header for part in parts for key, header in part.shown.items()},
        cells,
        stacked([part.own for part in parts], lengths),
        _pooled_systems(parts),
        official=listed(dict.fromkeys(part.official for part in parts)),
        official_names=tuple(dict.fromkeys(name for part in parts for name in part.official_names)),
        event_system=event_system,
        ranges=tuple(cells for part in parts for cells in part.ranges),
        checks=(*_pooled_checks(files), _check_players(files, settings, log)),
        powers=tuple(dict.fromkeys(power for part in parts for power in part.powers)),
        notices=tuple(dict.fromkeys(notice for part in parts for notice in part.notices)),
        # A round on the folder's Rounds sheet is to come only while no file has it.
        to_come=tuple(
            round_
            for part in parts
            for round_ in part.to_come
            if round_.origin == WORKBOOK or label_key(round_.label) not in set(rounds["key"])
        ),
    )


def _pooled_checks(files: Sequence[SeasonFile]) -> Iterator[Check]:
    """A line for each check that every file passed, and one for each file that didn't."""
    found = [(file.name, check) for file in files for check in file.scored.checks]
    topics: defaultdict[str, list[tuple[str, Check]]] = defaultdict(list)
    for name, check in found:
        topics[check.name].append((name, check))
    for topic, checks in topics.items():
        others = [(name, check) for name, check in checks if check.finding is not Finding.OK]
        for name, check in others:
            yield check._replace(detail=say("{file}: {text}", file=name, text=check.detail))
        if not others:
            yield Check(topic, Finding.OK, say("Passed in {files}.", files=counted(len(checks), "file")))


def _check_players(files: Sequence[SeasonFile], settings: Settings, log: Log) -> Check:
    name = say("Files with players")
    played = [file for file in files if not file.scored.games["in_progress"].all()]
    nameless = [file for file in played if file.scored.seats["player"].isna().all()]
    if not nameless or len(nameless) == len(played):
        finding = Finding.LOOK if nameless else Finding.OK
        return Check(
            name,
            finding,
            say("{count} of {files}.", count=len(played) - len(nameless), files=counted(len(played), "file")),
        )
    for file in nameless:
        advice = file.scored.name_advice or say("Type the names.")
        message = say(
            "{file} has no players, so its scores go to nobody. {advice}", file=file.name, advice=advice
        )
        log_failure(log, "player-missing", message, NOWHERE, "", is_finished=settings.finished)
    detail = say("There are no players in {files:and}.", files=[file.name for file in nameless])
    return failed_check(name, detail, is_accepted=settings.finished)


def _common_system(files: Sequence[SeasonFile], log: Log) -> tuple[str, str] | None:
    examples = {file.scored.event_system: file.name for file in files if file.scored.event_system}
    if len(examples) > 1:
        message = Phrase(
            "The files have different official systems, whose scores can't be added up: {systems:and}. Give "
            "them all the same one."
        )
        are_namesakes = len({name for name, _ in examples}) == 1
        systems = (
            say("{file} has {name}", file=file, name=quoted(rule) if are_namesakes and rule else name)
            for (name, rule), file in examples.items()
        )
        log.add("season-systems-differ", message, systems=systems)
        return None
    mixes = {tuple(sorted(file.scored.official_names)): file.name for file in files}
    if len(mixes) > 1:
        message = Phrase(
            "The season adds up scores under different systems: {systems:and}. If that isn't meant, clear "
            "System on the Rounds sheets."
        )
        systems = (say("{file} has {names:and}", file=file, names=names) for names, file in mixes.items())
        log.add("season-systems-mixed", message, systems=systems)
    return files[0].scored.event_system


def _renumbered(file: SeasonFile, title: str, rounds_before: int, games_before: int, log: Log) -> ScoredGames:
    """The file's games with their numbers and addresses made the season's. Its problems come too."""
    scored, seats, prefix = file.scored, file.scored.seats, f"[{file.name}]"

    def in_file(cells: str) -> str:
        """A text file's one sheet has its name already, as has a sheet of another of the event's files."""
        return cells if cells.startswith(("[", file.name)) else prefix + cells

    sheets = list(map(in_file, file.log.sheets[1:]))
    numbers = np.array(
        [0, *(log.sheets.index(name) if name in log.sheets else log.register(name) for name in sheets)]
    )
    shifts = address(1, 0, 0) * (numbers - np.arange(len(numbers))).astype(np.int64)

    def moved(at: Any) -> Any:
        return at + shifts[sheet_of(np.asarray(at))]

    for entry in file.log.entries:
        found = entry.problem
        if found.severity != "note" or found.code in ("in-progress", "year-missing"):
            at = int(moved(entry.at))
            message = found.message if at else say("{file}: {text}", file=file.name, text=found.message)
            here = replace(found, sheet=log.sheets[sheet_of(at)], message=message)
            log.entries.append(entry._replace(problem=here, at=at))
    names = pd.Series(file.name, seats.index, dtype=object)
    return replace(
        scored,
        seats=seats.assign(
            file=names,
            round_id=seats["round_id"] + rounds_before,
            game=seats["game"] + games_before,
            player_at=moved(seats["player_at"]),
            substitute_at=moved(seats["substitute_at"]),
            source=pd.Series(mapped(seats["source"].to_numpy(), in_file), seats.index, dtype=object),
        ),
        rounds=scored.rounds.assign(
            title=f"{title}: " + scored.rounds["title"],
            file=pd.Series(title, scored.rounds.index, dtype=object),
            order=scored.rounds["order"] + rounds_before,
        ),
        sit_outs=scored.sit_outs.assign(
            round_id=scored.sit_outs["round_id"] + rounds_before, at=moved(scored.sit_outs["at"])
        ),
        ranges=tuple(cells._replace(cells=in_file(cells.cells)) for cells in scored.ranges),
        own={header: Column(column.values, moved(column.at)) for header, column in scored.own.items()},
        cells={key: Column(column.values, moved(column.at)) for key, column in scored.cells.items()},
    )


def _pooled_systems(parts: Sequence[ScoredGames]) -> tuple[SystemScores, ...]:
    """Each system that any file has; blank for the files that lack it, or mean another rule by its name."""

    def of_file(part: ScoredGames, system: SystemScores) -> SystemScores:
        count = len(part.seats)
        blank = system._replace(scores=np.full(count, np.nan), working=partial(blanks, count))
        return next((s for s in part.systems if (s.name, s.rule) == (system.name, system.rule)), blank)

    def pooled(system: SystemScores) -> SystemScores:
        found = [of_file(part, system) for part in parts]
        scores = np.concatenate([s.scores for s in found])
        return system._replace(scores=scores, working=lambda: np.concatenate([s.working() for s in found]))

    first: dict[str, SystemScores] = {}
    for system in (system for part in parts for system in part.systems):
        first.setdefault(system.name, system)
    return tuple(map(pooled, first.values()))
