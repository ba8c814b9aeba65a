"""A score pad: a block for each game, with the players across and the parts of their scores down.

Game 1  Ana  Bo
Birds   40   35
Eggs    12   9
Total   52   44
"""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from scorebook.cells.columns import Heading, assign, own_values
from scorebook.cells.headers import Vocabulary
from scorebook.core.arrays import Ints, blanks, objects
from scorebook.core.labels import read_caption
from scorebook.core.language import Phrase
from scorebook.core.own_columns import OwnColumn
from scorebook.core.parsing import as_text
from scorebook.core.spelling import fold
from scorebook.model.fields import DATE, OTHER_SCORE, PLACE, POWER, SEAT, WINNER
from scorebook.model.rows import GAME_AT, Column, Rows, in_reading_order
from scorebook.model.spec import GameSpec
from scorebook.sheets.layouts.by_game import game_at, seats_of
from scorebook.sheets.layouts.name_headers import NameHeader, is_other_word
from scorebook.sheets.tables.captions import FoundTable, Wide
from scorebook.sheets.tables.survey import Survey
from scorebook.sheets.what_counts.kinds import lenient_number

_POINTS = Vocabulary([OTHER_SCORE])
_NO_PART = Vocabulary([PLACE, WINNER, DATE, SEAT, POWER])
_PARTS_OF_A_GAME = ("hand", "deal", "turn")
_WHO_WON = re.compile(r"(?i)(?:winners?|won by|vainqueurs?|gagnants?|sieger|gewinner) ?[:=] ?(.+)")
_AVERAGES = ("average", "mean", "moyenne", "durchschnitt")


def read(survey: Survey, header: NameHeader, spec: GameSpec) -> Rows | None:
    grid, (top, span, players, _) = survey.grid, header
    left, lines = span.start, _lines(survey, header)
    keys = _keys(survey, lines, left)
    if (
        left == players[0]
        or set(spec.results).isdisjoint(keys.values())
        or _lists_games(survey, top, lines, left)
    ):
        return None
    headings = [
        Heading(r, survey.text(r, left), keys[r], grid.address(r, left))
        for r in lines
        if survey.filled[r, left]
    ]
    assigned = assign(headings, survey.vocabulary, survey.log, grid.name)
    if not assigned.clear:
        survey.refuse([top, *lines], span)
        return None
    fields = {
        key: _line(survey, row, players, is_of_game=key in ("round", "board"))
        for key, row in assigned.of().items()
    }
    own = {
        key: own_values(grid, _line(survey, row, players, is_of_game=_NO_PART.field(key.word) == "date"))
        for key, row in assigned.own.items()
    }
    if said := next((row for row in lines if _WHO_WON.fullmatch(survey.text(row, left))), None):
        who = _WHO_WON.sub(r"\1", survey.text(said, left))
        del own[OwnColumn.headed(survey.text(said, left))]
        own[OwnColumn(WINNER.header)] = Column(
            objects([who] * len(players)), np.full(len(players), grid.address(said, left))
        )
    parts = [column for key, column in own.items() if not _NO_PART.field(key.word)]
    if "typed_score" in spec.results and "typed_score" in fields and parts:
        fields["typed_score"] = _checked_total(survey, fields["typed_score"], parts)
    names = grid.pick(top, players)
    fields |= {"player": names, GAME_AT: game_at(np.full(len(players), names.at[0]))}
    corner = grid.value(top, left)
    if not (
        survey.headings[top, left] or read_caption(corner) or is_other_word(corner)
    ):  # A title or a date.
        fields.setdefault("board", grid.pick(top, np.full(len(players), left)))
    survey.put_aside([top, *lines], span)
    return seats_of(fields, own, names.at, int(names.at[0]))


def stacked_pads(pads: Iterable[tuple[NameHeader, Rows]]) -> list[FoundTable]:
    """Those that stand one under another are one table."""
    stacks = defaultdict(list)
    for header, rows in pads:
        stacks[header.span.start].append((header, rows))
    tables = []
    for left, stack in stacks.items():
        tops, blocks = np.array([header.row for header, _ in stack]), [rows for _, rows in stack]
        span, lines = (
            slice(left, max(header.span.stop for header, _ in stack)),
            np.repeat(tops, list(map(len, blocks))),
        )
        tables.append(
            FoundTable(in_reading_order(blocks), lines, tops, span, {}, [], [], left, Wide.SCORE_PAD)
        )
    return tables


def _lines(survey: Survey, header: NameHeader) -> list[int]:
    """A pad runs to its last known line, such as Total or Place. An empty row after a Total ends it."""
    lines, left = header.lines, header.span.start
    labels = [survey.grid.value(row, left) for row in lines.tolist()]
    is_bare = ~survey.grid.has_value[np.ix_(lines, header.players)].any(axis=1)
    is_caption = np.array([bool(read_caption(label)) for label in labels], dtype=bool) & is_bare
    is_total = survey.totals[lines, left]
    is_set_off = (np.diff(lines, prepend=header.row) > 1) & (np.cumsum(is_total) > is_total)
    is_within = ~np.logical_or.accumulate(
        is_caption | is_set_off | survey.in_a_table[lines, header.span].any(axis=1)
    )
    is_known = np.array(
        [
            bool(_NO_PART.field(label) or _POINTS.field(label) or _WHO_WON.fullmatch(as_text(label)))
            for label in labels
        ],
        dtype=bool,
    )
    is_known |= is_total | survey.headings[lines, left]
    found: list[int] = lines[: np.flatnonzero(is_within & is_known).max(initial=-1) + 1].tolist()
    return found


def _keys(survey: Survey, lines: list[int], left: int) -> dict[int, str | None]:
    """The field of each line of a pad.

    The last Total is the score. With none, a line such as Score or VP is.
    """
    keys = {row: survey.fields[row, left] for row in lines}
    texts = {row: survey.text(row, left) for row in lines}
    totals = [row for row in lines if survey.totals[row, left] and fold(texts[row]) not in _AVERAGES]
    points = [row for row in lines if keys[row] == "typed_score" or _POINTS.field(texts[row])]
    keys = {row: None if key in ("typed_score", "place", "winner") else key for row, key in keys.items()}
    return keys | dict.fromkeys((totals or points)[-1:], "typed_score")


def _lists_games(survey: Survey, top: int, lines: list[int], left: int) -> bool:
    """Whether it is a row per game, with a Total at its foot."""
    corner = survey.grid.value(top, left)
    if fold(as_text(corner)) in _PARTS_OF_A_GAME:
        return False
    if survey.fields[top, left] in ("round", "board") or _NO_PART.field(corner) == "date":
        return not survey.headings[lines, left].any()
    labels = sum(bool(survey.numeric[r, left] or read_caption(survey.grid.value(r, left))) for r in lines)
    return 2 * labels >= len(lines) and (
        corner is None or is_other_word(corner) or bool(survey.headings[top, left])
    )


def _line(survey: Survey, row: int, players: Ints, *, is_of_game: bool) -> Column:
    cells = survey.grid.pick(row, players)
    return (
        cells[np.full(len(players), cells.filled.argmax())]
        if is_of_game and cells.filled.sum() == 1
        else cells
    )


def _checked_total(survey: Survey, total: Column, parts: list[Column]) -> Column:
    """A pad that is still empty has formulas that show 0."""
    totals, *numbers = (
        np.array([0 if value is None else lenient_number(value, None) for value in column.values])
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
        survey.log.add_each(differs, "score-mismatch", message, total.at, total=totals, sum=sums)
    return total
