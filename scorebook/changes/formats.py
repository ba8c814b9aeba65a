"""Reads what an earlier run stored for Changes, in each version of its format."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import starmap
from pathlib import Path
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from scorebook.changes.settings import OF_A_SUBJECT, subjects_key
from scorebook.changes.snapshot import sit_out
from scorebook.changes.terms import OWN
from scorebook.core.labels import label_key
from scorebook.core.language import LANGUAGES, catalogue
from scorebook.core.own_columns import own_key
from scorebook.model.changes import Change, GameName, GameSnapshot, Memory, SeatSnapshot, Snapshot, Standing
from scorebook.model.event import RankedEvent
from scorebook.model.settings import SETTINGS
from scorebook.model.side_sheets import PLACE_POINTS
from scorebook.model.spec import is_year

_ROUND_TITLE = re.compile(r"Round (\d.*|..?)|(?:Board|Game) (\d.*|..?)|Bye|(.*)", re.DOTALL)
_LABELS = {"File": "file", "Round": "round", "Board": "board", "Game": "board"}
_SUBJECTS: dict[str, str] = {name: what for what, name in OF_A_SUBJECT.items()}
_SETTINGS: dict[str, str] = {setting.name: key for key, setting in SETTINGS.items()}


def _version_2(stored: Mapping[str, Any], event: RankedEvent) -> Memory:
    """JSON has a list for each tuple."""
    snapshot = Snapshot(**stored["snapshot"])
    games = [
        game._replace(name=GameName(*game.name), seats=[SeatSnapshot(*seat) for seat in game.seats])
        for game in (GameSnapshot(*game) for game in snapshot.games)
    ]
    standings = {name: Standing(*own) for name, own in snapshot.standings.items()}
    return Memory(
        snapshot._replace(games=games, standings=standings), [Change(*line) for line in stored["changes"]]
    )


def _version_1(stored: Mapping[str, Any], event: RankedEvent) -> Memory:
    """Version 1 has English headers, names and titles where version 2 has keys and labels."""
    scored, old = event.scored, stored["snapshot"]
    keys: dict[str, str] = {field.header: field.key for field in scored.spec.fields}
    keys |= {header: key for key, header in scored.shown.items()}
    keys |= {own.name: OWN + own.name for own in scored.own if own_key(own.name) in scored.seats}
    snapshot = old | {
        "games": [_game(keys, scored.is_pooled, *game) for game in old["games"]],
        "settings": dict(starmap(_setting, old["settings"].items())),
        "rank_settings": dict(starmap(_setting, old["rank_settings"].items())),
        "seated_round": label_key(_round_and_board(old["seated_round"])[0]),
    }
    return _version_2({**stored, "snapshot": snapshot}, event)


def _game(
    keys: Mapping[str, str],
    is_pooled: bool,
    title: str,
    labels: dict[str, str],
    is_labelled: bool,
    values: dict[str, str],
    seats: list[Any],
    *rest: Any,
) -> GameSnapshot:
    def by_key(cells: Mapping[str, str]) -> dict[str, str]:
        return {keys.get(h, h if is_year(h) else OWN + h): text for h, text in cells.items()}

    if "Sat out" in labels:
        file, _, round_ = title.partition(": ") if is_pooled else ("", "", title)
        return sit_out(GameName(file, *_round_and_board(round_)), labels["Sat out"])._replace(absence=rest[1])
    labels = {_LABELS[header]: label for header, label in labels.items()}
    given_number = title.rpartition(" ")[2] if not is_labelled and len(seats) > 1 else ""
    name = GameName(labels.get("file", ""), labels.get("round", ""), labels.get("board", given_number))
    seats = [(player, power, by_key(cells), score) for player, power, cells, score in seats]
    return GameSnapshot(name, labels, is_labelled, by_key(values), seats, *rest)


def _round_and_board(title: str) -> tuple[str, str]:
    """The labels in a round's title."""
    found = _ROUND_TITLE.fullmatch(title)
    assert found
    round_, board, in_words = found.groups("")
    return round_ or in_words, board


def _setting(name: str, value: str) -> tuple[str, str]:
    subject, _, own = name.rpartition(": ")
    if subject:
        return subjects_key(_SUBJECTS[own], subject), value
    if name == PLACE_POINTS:
        lines = (line.rpartition(" players: ") for line in value.split("; ") if line)
        return "place_points", "; ".join(f"{size}: {points}" for size, _, points in lines)
    return _SETTINGS[name], value


READERS = {2: _version_2, 1: _version_1}


def from_sheets(workbooks: Iterable[Path]) -> Memory | None:
    """The lines of the longest Changes sheet among some scored workbooks, with nothing to compare with."""
    lines: list[Change] = []
    for path in workbooks:
        with suppress(CalamineError, OSError), CalamineWorkbook.from_path(path) as book:
            names = {catalogue(code).gettext("Changes") for code in LANGUAGES}.intersection(book.sheet_names)
            rows = [
                row
                for name in names
                for row in book.get_sheet_by_name(name, load_merged_cells=False).to_python()[1:]
            ]
            width = len(Change._fields)
            lines = max(lines, [Change(*map(str, row[:width])) for row in rows if len(row) >= width], key=len)
    return Memory(Snapshot([], {}, {}, {}, "", []), lines) if lines else None
