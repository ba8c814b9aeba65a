"""`Confirm` and `Ignore`, where they name a round or a game."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np

from scorebook.core.arrays import Bools, map_rows, mapped
from scorebook.core.labels import board_label, label_key, read_caption, round_label
from scorebook.files.grid import Grid
from scorebook.model.rows import Rows
from scorebook.model.setting import Given
from scorebook.model.settings import Settings
from scorebook.read.sheet_names import of_caption
from scorebook.read.what_counts.read_blocks import ReadBlock
from scorebook.settings.scope import named_cells


def told_to_count(
    grids: Sequence[Grid], settings: Settings, blocks: Sequence[ReadBlock]
) -> list[tuple[Grid, Bools]]:
    """The cells of each entry under `Results in` or `Confirm`. A round or a game stands for its blocks."""
    told = named_cells(grids, (*settings.results_in, *settings.confirm))
    games = _games_in(settings.confirm, grids)
    for block in blocks if games else ():
        if any(_is_named(game, games) for game in block.games):
            cells = np.zeros_like(block.sheet.grid.has_value)
            cells[block.area.cells] = True
            told.append((block.sheet.grid, cells))
    return told


def without_ignored_games(rows: Rows, settings: Settings) -> Rows:
    games = _games_in(settings.ignore, [])
    if not games:
        return rows
    labels = (
        mapped(mapped(rows[key].values, parse), label_key)
        for key, parse in (("round", round_label), ("board", board_label))
    )
    return rows.take(~map_rows(lambda *game: _is_named(game, games), *labels).astype(bool))


def _games_in(entries: Iterable[Given], grids: Sequence[Grid]) -> set[tuple[str | None, ...]]:
    """The round and the board of each entry that is such as "Round 2" or "Round 2 Board 3", and is no
    sheet."""
    captions = (read_caption(entry.text) for entry in entries if not named_cells(grids, [entry]))
    return {of_caption(caption)[:2] for caption in captions if caption and caption.alone}


def _is_named(game: tuple[str | None, ...], games: Collection[tuple[str | None, ...]]) -> bool:
    return not {game, (game[0], None), (None, game[1])}.isdisjoint(games)
