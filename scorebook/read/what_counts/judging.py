"""Has the rules decide each block that a layout could read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from scorebook.core.arrays import Bools
from scorebook.files.grid import Grid
from scorebook.model.checks import Verdict
from scorebook.read.layouts.table import LayoutKind
from scorebook.read.what_counts.copies import LineIndex
from scorebook.read.what_counts.read_blocks import ReadBlock
from scorebook.read.what_counts.rules import (
    COPIES,
    FOR_TABLES,
    HIDDEN,
    MAIN,
    TOLD,
    BlockRule,
    Counted,
    first_to_fit,
    has_new_numbers,
    likeness_to_main,
)


def judge(
    blocks: Sequence[ReadBlock], told: Sequence[tuple[Grid, Bools]]
) -> tuple[dict[ReadBlock, BlockRule[Any]], Counted]:
    """Each block's rule, and the results that they make. `told` are the cells that the director says
    count."""
    if len(blocks) == 1 and not blocks[0].sheet.grid.is_hidden:
        return {blocks[0]: MAIN}, Counted(blocks[0], LineIndex(blocks))
    ranked = _main_first(blocks)
    verdicts: dict[ReadBlock, BlockRule[Any]] = dict(_copies(ranked))
    main = next((b for b in ranked if b not in verdicts and not b.sheet.grid.is_hidden), None)
    results = Counted(main, LineIndex([main] if main else []))
    for block in (block for block in ranked if block not in verdicts):
        rule = (
            MAIN
            if block is main or main is None
            else first_to_fit(FOR_TABLES, block, results) or FOR_TABLES[-1]
        )
        if block.sheet.grid.is_hidden:  # Hiding a sheet settles any lesser doubt.
            rule = HIDDEN if rule.verdict is Verdict.COUNTED and block.lines else FOR_TABLES[-1]
        if rule.verdict is Verdict.DOUBTFUL and any(_is_in(block, *cells) for cells in told):
            rule = TOLD
        verdicts[block] = rule
        if rule.verdict is Verdict.COUNTED and block is not main:
            results.counted.add(block)
    # Each sheet or range that the director names holds results, even if they look like the user's own.
    for cells in told:
        inside = [block for block in ranked if _is_in(block, *cells)]
        if inside and all(verdicts[block].verdict is Verdict.OWN for block in inside):
            verdicts[inside[0]] = TOLD
            results.counted.add(inside[0])
    return verdicts, results


def _is_in(block: ReadBlock, grid: Grid, cells: Bools) -> bool:
    return grid.number == block.sheet.grid.number and bool(cells[block.area.cells].any())


def _main_first(blocks: Sequence[ReadBlock]) -> list[ReadBlock]:
    seats: Counter[object] = Counter()
    for block in blocks:
        seats[frozenset(block.seats.kinds), block.is_labelled, block.table.layout] += len(block.rows)
    proved = (block for block in blocks if not (block.table.layout.goes_by_shape or block.is_a_plan))
    named = {name for block in proved for name in block.players}

    def likeness(block: ReadBlock) -> tuple[object, ...]:
        # Under a line of words that are none of the players, a table of numbers may hold anything.
        is_of_strangers = block.table.layout.goes_by_shape and bool(named) and named.isdisjoint(block.players)
        is_of_strangers &= not (block.table.layout is LayoutKind.SCORE_PAD and block.is_labelled)
        like_it = seats[frozenset(block.seats.kinds), block.is_labelled, block.table.layout]
        visible, *rest = likeness_to_main(block, like_it)
        return visible, not is_of_strangers, *rest

    return sorted(
        sorted(blocks, key=lambda block: (block.sheet.grid.number, block.area)), key=likeness, reverse=True
    )


def _copies(ranked: Sequence[ReadBlock]) -> Iterator[tuple[ReadBlock, BlockRule[ReadBlock]]]:
    """The blocks that only repeat or add up the others. Of two that are alike, it is the less like the
    main."""
    others = Counted(None, LineIndex(ranked))
    for block in reversed(ranked):
        others.counted.take_out(block)
        is_new = has_new_numbers(block, others.counted)
        if not is_new and (rule := first_to_fit(COPIES, block, others)):
            yield block, rule
        elif not block.sheet.grid.is_hidden:
            others.counted.restore(block)
