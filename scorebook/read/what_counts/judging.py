"""Has the rules decide each block that a layout could read."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from scorebook.core.arrays import Bools
from scorebook.files.grid import Grid
from scorebook.model.checks import Verdict
from scorebook.read.what_counts.read_blocks import ReadBlock
from scorebook.read.what_counts.rules import (
    ADDS_GAMES,
    COPIES,
    FOR_TABLES,
    HIDDEN,
    MAIN,
    TOLD,
    BlockRule,
    Counted,
    first_to_fit,
    has_new_labels,
    likeness_to_main,
)


def judge(
    blocks: Sequence[ReadBlock], told: Sequence[tuple[Grid, Bools]]
) -> tuple[dict[ReadBlock, BlockRule[Any]], Counted | None]:
    """Each block's rule, and the results that they make. `told` are the cells that the director says
    count."""
    if len(blocks) == 1 and not blocks[0].sheet.grid.is_hidden:
        return {blocks[0]: MAIN}, Counted(blocks[0], blocks)
    ranked = _main_first(blocks)
    # With no numbers to tell them by, the largest table may be the one that only adds up the others.
    verdicts: dict[ReadBlock, BlockRule[Any]] = (
        {} if ranked and ranked[0].is_numbered else dict(_copies(ranked, ranked))
    )
    main = next((block for block in ranked if block not in verdicts and not block.sheet.grid.is_hidden), None)
    if main is None:
        return {block: HIDDEN if block.lines else FOR_TABLES[-1] for block in ranked} | verdicts, None
    results = Counted(main)

    def decide(block: ReadBlock, rule: BlockRule[Any]) -> None:
        if block.sheet.grid.is_hidden:  # Hiding a sheet settles any lesser doubt.
            rule = HIDDEN if rule.verdict is Verdict.COUNTED and block.lines else FOR_TABLES[-1]
        if rule.verdict is Verdict.DOUBTFUL and any(_is_in(block, *cells) for cells in told):
            rule = TOLD
        verdicts[block] = rule
        if rule.verdict is Verdict.COUNTED:
            results.index.add(block)

    for block in (block for block in ranked if block not in verdicts):
        if block is main:
            decide(block, MAIN)
        elif ADDS_GAMES.fits(block, results):
            decide(block, ADDS_GAMES)
    undecided = [block for block in ranked if block not in verdicts]
    verdicts |= _copies(undecided, [*results.index.blocks, *undecided])
    for block in (block for block in undecided if block not in verdicts):
        decide(block, first_to_fit(FOR_TABLES, block, results) or FOR_TABLES[-1])
    # Each sheet or range that the director names holds results, even if they look like the user's own.
    for cells in told:
        inside = [block for block in ranked if _is_in(block, *cells)]
        if inside and all(verdicts[block].verdict is Verdict.OWN for block in inside):
            decide(inside[0], TOLD)
    return verdicts, results


def _is_in(block: ReadBlock, grid: Grid, cells: Bools) -> bool:
    return grid.number == block.sheet.grid.number and bool(cells[block.area.cells].any())


def _main_first(blocks: Sequence[ReadBlock]) -> list[ReadBlock]:
    seats: Counter[object] = Counter()
    for block in blocks:
        seats[frozenset(block.seats.kinds), block.is_labelled, block.table.layout] += len(block.rows)
    proved = (
        block
        for block in blocks
        if block.is_proved and block.seats.kinds - {"place"} and not (block.is_marked or block.is_a_plan)
    )
    named = {name for block in proved for name in block.players}

    def likeness(block: ReadBlock) -> tuple[object, ...]:
        # Under a line of words that are none of the players, a table of numbers may hold anything.
        is_of_strangers = not block.is_proved and bool(named) and named.isdisjoint(block.players)
        like_it = seats[frozenset(block.seats.kinds), block.is_labelled, block.table.layout]
        return likeness_to_main(block, like_it, is_of_strangers=is_of_strangers)

    return sorted(
        sorted(blocks, key=lambda block: (block.sheet.grid.number, block.area)), key=likeness, reverse=True
    )


def _copies(
    suspects: Sequence[ReadBlock], blocks: Sequence[ReadBlock]
) -> Iterator[tuple[ReadBlock, BlockRule[ReadBlock]]]:
    """The suspects that only repeat or add up other blocks. Of two that are alike, it is the later."""
    if not suspects:
        return
    others = Counted(blocks[0], blocks)
    for block in reversed(suspects):
        others.index.take_out(block)
        is_new = block.is_numbered and has_new_labels(block, others.index)
        if not is_new and (rule := first_to_fit(COPIES, block, others)):
            yield block, rule
        elif not block.sheet.grid.is_hidden:
            others.index.restore(block)
