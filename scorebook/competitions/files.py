"""Scores one file of a folder, and takes in the same pass what a circuit and any archives need of it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from scorebook import pipeline
from scorebook.competitions.archive.entry import ArchiveRules, entry_of_list, scored_again
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, Problem
from scorebook.games.registry import SPECS
from scorebook.inputs import Inputs, open_inputs, read_and_check
from scorebook.model.event import RankedEvent
from scorebook.model.flags import Flags
from scorebook.model.kept import ArchiveEntry, Placings
from scorebook.model.setting import FOLDER
from scorebook.model.settings import Settings
from scorebook.model.source import Source
from scorebook.read.placings import read_list, with_hint_of_lists
from scorebook.read.recognition import sheets_without_games
from scorebook.settings.combining import read_settings, values_of


class FileResult(NamedTuple):
    event: RankedEvent | None
    """None for a bare list of places."""
    placings: Placings | None
    """Only in a folder that is a circuit."""
    problems: list[Problem]
    """The problems of a bare list of places. An event carries its own."""
    entries: Sequence[ArchiveEntry] = ()
    """One for each archive that it is in."""


def score_file(
    source: Source, folder_settings: Source | None, flags: Flags, archives: Sequence[ArchiveRules] = ()
) -> FileResult:
    """Scores one file of a folder. Raises InvalidResults if nothing can be scored."""
    inputs = open_inputs(source, folder_settings, flags)
    log = inputs.log
    circuit = _circuit_settings(inputs)
    if circuit and (
        placings := read_list(sheets_without_games(inputs.results, SPECS), source.digest, circuit, log)
    ):
        return FileResult(
            None, placings, log.problems, [entry_of_list(source.digest, rules) for rules in archives]
        )
    try:
        game, checked, seats = read_and_check(inputs)
    except InvalidResults as refused:
        raise (with_hint_of_lists(refused) if circuit else refused) from None
    event = pipeline.rank(pipeline.score(game, checked), game.settings, inputs)
    placings = _placings_of(event, source.digest, log.sheets) if circuit else None
    entries = [replace(scored_again(event, seats, rules), digest=source.digest) for rules in archives]
    return FileResult(event, placings, [], entries)


def _circuit_settings(inputs: Inputs) -> Settings | None:
    """The folder's settings, if they name a circuit."""
    if not values_of(inputs.folder, inputs.flags, inputs.log).circuit:
        return None
    return read_settings([(FOLDER, inputs.folder)], inputs.flags, Log(inputs.log.sheets))


def _placings_of(event: RankedEvent, digest: str, sheets: list[str]) -> Placings:
    players, seats, rounds = event.players, event.scored.seats, event.scored.rounds
    ranked = players.dropna(subset="rank")
    cells = dict(zip([*seats["substitute"], *seats["player"]], [*seats["player_at"]] * 2, strict=True))
    cells = dict(zip(event.scored.sit_outs["player"], event.scored.sit_outs["at"], strict=True)) | cells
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
        sheets,
        players["games"].tolist(),
        boards if len(first_seats) < len(seats) else None,
        digest,
        doubt="provisional" if event.provisional else "unfinished" if is_unfinished else "",
    )
