"""`Confirm` and `Ignore`, where they name a round or a game."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np

from scorebook.cells.sheet_names import of_caption
from scorebook.core.arrays import Bools, map_rows, mapped
from scorebook.core.labels import game_title, read_caption, round_title, subject_key
from scorebook.core.log import Log
from scorebook.core.own_columns import is_ignored
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.rows import Column, Rows
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.grouping import form_games
from scorebook.read.what_counts.read_blocks import ReadBlock
from scorebook.settings.scope import named_cells


def told_to_count(
    grids: Sequence[Grid], settings: Settings, blocks: Sequence[ReadBlock]
) -> list[tuple[Grid, Bools]]:
    """The cells of each entry under `Results in` or `Confirm`.

    A round or a game stands for its blocks, unless two have the same game: then it doesn't say which counts.
    """
    told = named_cells(grids, (*settings.results_in, *settings.confirm))
    if not settings.confirm:
        return told
    captions = (read_caption(entry.text) for entry in settings.confirm if "!" not in entry.text)
    named = {of_caption(caption)[:2] for caption in captions if caption and caption.alone}
    times = Counter(game for block in blocks for game in block.games)
    for block in blocks:
        if any(times[game] == 1 and named & {game, (game[0], None)} for game in block.games):
            cells = np.zeros_like(block.sheet.grid.has_value)
            cells[block.area.cells] = True
            told.append((block.sheet.grid, cells))
    return told


def without_ignored_games(rows: Rows, spec: GameSpec, settings: Settings, log: Log) -> tuple[Rows, set[str]]:
    """The rows without the rounds and games under `Ignore`, and the key of each that there was."""
    games = form_games(rows, spec, settings.map, Log(log.sheets))
    titles = map_rows(partial(game_title, spec.board_header), games["round"], games["board"])
    keys = [mapped(texts, subject_key) for texts in (titles, mapped(games["round"], round_title))]
    others = {*map(fold, log.sheets), *(fold(key.header) for key in rows.own if key.is_ignored)}
    named = {subject_key(entry.text) for entry in settings.ignore if fold(entry.text) not in others}
    is_left_out = np.any([mapped(own, named.__contains__).astype(bool) for own in keys], axis=0)
    for key in ("round", "board"):  # A label that was typed out just so is marked already.
        is_left_out |= mapped(rows[key].values, is_ignored).astype(bool)
    is_given_a_number = games["is_unlabelled"] & (np.bincount(games["game"])[games["game"]] > 1)
    if is_left_out.any() and is_given_a_number.all():  # The other games keep theirs.
        rows.fields["board"] = Column(games["board"], rows.source)
    return rows.take(~is_left_out), {*keys[0], *keys[1]}
