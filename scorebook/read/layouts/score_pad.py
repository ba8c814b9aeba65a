"""A score pad: a block for each game, with the players across and the parts of their scores down.

Game 1  Ana  Bo
Birds   40   35
Eggs    12   9
Total   52   44
"""

import re

import numpy as np

from scorebook.cells.columns import assign, own_values
from scorebook.cells.headers import Vocabulary
from scorebook.core.arrays import blanks, objects
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn, is_ignored
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold
from scorebook.model.fields import DATE, OTHER_SCORE, PLACE, POWER, SEAT, WINNER
from scorebook.model.rows import GAME_AT, Column, Rows, in_reading_order
from scorebook.model.setting import RECORDED
from scorebook.read.blocks import Stack
from scorebook.read.layouts.name_headers import ask_about_columns, is_our_word, surely_names
from scorebook.read.layouts.table import (
    FoundTable,
    LayoutKind,
    ask_about_blank_headers,
    game_at,
    heading_at,
    once_for_the_game,
    seats_under,
)
from scorebook.read.survey import Survey, could_be_a_name, lenient_number

_POINTS = Vocabulary([OTHER_SCORE])
_NO_PART = Vocabulary([PLACE, WINNER, DATE, SEAT, POWER])
_PARTS_OF_A_GAME = ("hand", "deal", "turn")
_WHO_WON = re.compile(r"(?i)(?:winners?|won by|vainqueurs?|gagnants?|sieger|gewinner) ?[:=] ?(.+)")
_AVERAGES = ("average", "mean", "moyenne", "durchschnitt")
_CARDS = ("cards", "cartes", "karten")


def read(stack: Stack, log: Log) -> FoundTable | None:
    pads = [pad for section in stack.sections() if (pad := _read_pad(section, log))]
    if not pads:
        return None
    tops, lines, seats = zip(*pads, strict=True)
    each_top = np.repeat(tops, list(map(len, seats)))
    return FoundTable(
        stack,
        LayoutKind.SCORE_PAD,
        in_reading_order(seats),
        each_top,
        np.concatenate(lines),
        {},
        stack.headed[1:],
    )


def _read_pad(pad: Stack, log: Log) -> tuple[int, list[int], Rows] | None:
    """A pad's first row, its other lines and its seats."""
    sheet, grid, top, left = pad.sheet, pad.sheet.grid, pad.top, _column_of_labels(pad)
    lines = _lines(pad, left)
    keys = _keys(sheet, lines, left)
    scored = [row for row in lines if keys[row] in sheet.spec.results]
    if not scored and sheet.spec.default_system == RECORDED:  # Places or a winner will do.
        scored = [row for row in lines if sheet.meaning(row, left) in ("place", "winner")]
    if not scored or _lists_games(sheet, top, lines, left):
        return None
    headed = [
        c for c in pad.headed if c != left and not (sheet.totals[top, c] or is_ignored(grid.value(top, c)))
    ]
    numbered = [
        c
        for c in headed
        if not all(map(could_be_a_name, grid.pick(np.array(scored), c).values))
        or "typed_score" not in keys.values()
    ]
    players = np.array(surely_names(pad, numbered))
    if len(players) < 2:
        return None
    headings = [heading_at(sheet, r, left, r)._replace(field=keys[r]) for r in lines if sheet.filled[r, left]]
    assigned = assign(headings, sheet.vocabulary, log, grid.name)
    if not assigned.clear:
        return None
    ask_about_columns(pad, [c for c in numbered if c not in players], players.tolist(), np.array(scored), log)
    ask_about_blank_headers(pad, np.array(scored), players.tolist(), log)
    fields = {key: grid.pick(row, players) for key, row in assigned.of().items()}
    fields |= {key: once_for_the_game(fields[key]) for key in ("round", "board") if key in fields}
    own = {key: own_values(grid, grid.pick(row, players)) for key, row in assigned.own.items()}
    own |= {key: once_for_the_game(cells) for key, cells in own.items() if _NO_PART.field(key.word) == "date"}
    parts = [
        own[key] for key, row in assigned.own.items() if row < max(scored) and not _NO_PART.field(key.word)
    ]
    if said := next((row for row in lines if _WHO_WON.fullmatch(sheet.text(row, left))), None):
        del own[OwnColumn.headed(sheet.text(said, left))]
        who = objects([_WHO_WON.sub(r"\1", sheet.text(said, left))] * len(players))
        own[OwnColumn(WINNER.header)] = Column(who, np.full(len(players), grid.address(said, left)))
    if "typed_score" in sheet.spec.results and "typed_score" in fields and parts:
        fields["typed_score"] = _checked_total(fields["typed_score"], parts, log)
    names, corner = grid.pick(top, players), grid.value(top, left)
    fields |= {"player": names, GAME_AT: game_at(np.full(len(players), names.at[0]))}
    if not (sheet.headings[top, left] or read_caption(corner) or is_our_word(corner)):  # A title or a date.
        fields.setdefault("board", grid.pick(top, np.full(len(players), left)))
    return top, lines, seats_under(int(names.at[0]), fields, own, names.at)


def _column_of_labels(pad: Stack) -> int:
    """The first column that has a Total or one of our headers under the names, or else the first of all."""
    below = slice(pad.top + 1, pad.stop), pad.columns
    return int(pad.columns.start + (pad.sheet.totals[below] | pad.sheet.headings[below]).any(axis=0).argmax())


def _lines(pad: Stack, left: int) -> list[int]:
    """A pad's lines, down to its last known one, such as Total or Place. An empty row after a Total ends
    it."""
    sheet, lines = pad.sheet, pad.lines
    labels = [sheet.grid.value(row, left) for row in lines.tolist()]
    is_alone = sheet.grid.has_value[lines, pad.columns].sum(axis=1) == 1
    is_caption = np.array([bool(read_caption(label)) for label in labels], dtype=bool) & is_alone
    is_total = sheet.totals[lines, left]
    follows_a_total = np.cumsum(is_total) - is_total > 0
    is_within = ~np.logical_or.accumulate(
        is_caption | ((np.diff(lines, prepend=pad.top) > 1) & follows_a_total)
    )
    is_ours = [
        bool(
            _NO_PART.field(label) or _POINTS.field(label) or _WHO_WON.fullmatch(text) or fold(text) in _CARDS
        )
        for label, text in zip(labels, map(as_text, labels), strict=True)
    ]
    is_known = np.array(is_ours, dtype=bool) | is_total | sheet.headings[lines, left]
    is_known |= follows_a_total  # Such as a running total.
    found: list[int] = lines[: np.flatnonzero(is_within & is_known).max(initial=-1) + 1].tolist()
    return found


def _keys(sheet: Survey, lines: list[int], left: int) -> dict[int, str | None]:
    """The field of each line. The last Total is the score; with none, a line such as Score or VP is."""
    keys = {row: sheet.fields[row, left] for row in lines}
    words = {row: fold(sheet.text(row, left)) for row in lines}
    if "card_points" in sheet.spec.results and "card_points" not in keys.values():
        keys |= {row: "card_points" for row in lines if words[row] in _CARDS}
    totals = [row for row in lines if sheet.totals[row, left] and words[row] not in _AVERAGES]
    points = [row for row in lines if keys[row] == "typed_score" or _POINTS.field(words[row])]
    keys = {row: None if key == "typed_score" else key for row, key in keys.items()}
    return keys | dict.fromkeys((totals or points)[-1:], "typed_score")


def _lists_games(sheet: Survey, top: int, lines: list[int], left: int) -> bool:
    """Whether it is a row per game, with a Total at its foot."""
    corner = sheet.grid.value(top, left)
    if fold(as_text(corner)) in _PARTS_OF_A_GAME:
        return False
    if sheet.meaning(top, left) in ("round", "board", "date"):
        return not sheet.headings[lines, left].any()
    labels = sum(bool(sheet.numeric[r, left] or read_caption(sheet.grid.value(r, left))) for r in lines)
    return 2 * labels >= len(lines) and (is_our_word(corner) or bool(sheet.headings[top, left]))


def _checked_total(total: Column, parts: list[Column], log: Log) -> Column:
    """The Total, with a warning where its parts don't give it. It is blank on a pad that only shows 0 so
    far."""
    totals, *numbers = (
        np.array([0 if value is None else lenient_number(value) for value in column.values])
        for column in (total, *parts)
    )
    has_parts = np.any([column.filled for column in parts], axis=0)
    if not has_parts.any() and not totals.any():
        return Column(blanks(len(totals)), total.at)
    sums = np.sum(numbers, axis=0)
    differs = has_parts & total.filled & (np.abs(sums - totals) > 1e-6)
    # Where few add up, the lines above are no plain parts: they may be counts, or have a subtotal.
    if 2 * differs.sum() <= has_parts.sum():
        message = Phrase(
            "This Total is {total}, but the lines above it add up to {sum}. The Total was used; check it."
        )
        for seat in np.flatnonzero(differs).tolist():
            about = log.answers.here(log.cell_reference(total.at[seat]))
            log.add(
                "score-mismatch", message, total.at[seat], total=totals[seat], sum=sums[seat], about=about
            )
    return total
