"""`Confirm` and `Ignore`, where they name a round or a game."""

from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from scorebook.core.arrays import Bools, map_rows, mapped
from scorebook.core.labels import board_label, label_key, read_caption, round_label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import is_ignored
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.rows import Rows
from scorebook.model.setting import WORKBOOK, Given
from scorebook.model.settings import Settings
from scorebook.read.sheet_names import of_caption
from scorebook.read.what_counts.read_blocks import ReadBlock
from scorebook.settings.scope import named_cells

Game = tuple[str | None, ...]
"""The keys of a round and of a board. Either may be None."""


def told_to_count(
    grids: Sequence[Grid], settings: Settings, blocks: Sequence[ReadBlock], log: Log
) -> list[tuple[Grid, Bools]]:
    """The cells of each entry under `Results in` or `Confirm`. A round or a game stands for its blocks."""
    told = named_cells(grids, (*settings.results_in, *settings.confirm))
    for entry, named in _games_in(settings.confirm, log).items():
        found = [block for block in blocks if any(_has_labels(named, *game) for game in block.games)]
        _warn_unless(bool(found), entry, Phrase("Confirm"), log)
        for block in found:
            cells = np.zeros_like(block.sheet.grid.has_value)
            cells[block.area.cells] = True
            told.append((block.sheet.grid, cells))
    return told


def without_ignored_games(rows: Rows, settings: Settings, log: Log) -> Rows:
    """The rows without the rounds and games under `Ignore`. A label that was typed out is marked already."""
    if not settings.ignore:
        return rows
    rounds, boards = rows["round"].values, rows["board"].values
    is_left_out = mapped(rounds, is_ignored).astype(bool) | mapped(boards, is_ignored).astype(bool)
    keys = mapped(mapped(rounds, round_label), label_key), mapped(mapped(boards, board_label), label_key)
    headers = {key.header for key in rows.own if key.is_ignored}
    for entry, named in _games_in(settings.ignore, log).items():
        if fold(entry.text) not in map(fold, headers):
            is_named = map_rows(partial(_has_labels, named), *keys).astype(bool)
            _warn_unless(bool((is_named | is_left_out).any()), entry, Phrase("Ignore"), log)
            is_left_out |= is_named
    return rows.take(~is_left_out)


def _games_in(entries: Iterable[Given], log: Log) -> dict[Given, Game]:
    """What each entry such as "Round 2" or "Round 2 Board 3" names, unless a sheet is called that."""
    sheets = set(map(fold, log.sheets))
    captions = {
        entry: read_caption(entry.text)
        for entry in entries
        if fold(entry.text) not in sheets and "!" not in entry.text
    }
    return {
        entry: of_caption(caption)[:2] for entry, caption in captions.items() if caption and caption.alone
    }


def _has_labels(named: Game, *game: str | None) -> bool:
    return all(label in (None, own) for label, own in zip(named, game, strict=True))


def _warn_unless(fits: bool, entry: Given, setting: Phrase, log: Log) -> None:
    if not fits and entry.origin == WORKBOOK:
        message = Phrase("{entry:quoted} under {setting} names nothing in this workbook. {advice}")
        log.add(
            "setting-unused",
            message,
            entry.at,
            entry=entry.text,
            setting=setting,
            advice=Phrase("Correct it, or remove it."),
        )
