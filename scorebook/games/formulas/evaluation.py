"""Works out a system's formulas, for games of one size at once."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from scorebook.core.arrays import Bools, Floats
from scorebook.core.formulas.functions import Value
from scorebook.core.formulas.syntax import Node
from scorebook.core.formulas.trees import evaluate
from scorebook.core.language import Phrase
from scorebook.core.own_columns import own_key
from scorebook.core.parts import Part
from scorebook.core.spelling import fold_with_signs
from scorebook.games.formulas.checking import Step


def parts_of(
    steps: Sequence[Step],
    of_the_game: Callable[[Node], Value | None],
    own: Mapping[str, Floats],
    counts: Mapping[str, Bools],
) -> list[tuple[Part, Bools]]:
    """Each step's part, and the seats for which it has no value. Arrays have the shape (games, seats).

    `of_the_game` gives a word or a call of SYSTEM, and `counts` the seats for each value of Counts in.
    """
    earlier: dict[str, Value] = {}

    def look_up(node: Node) -> Value:
        found = None if node.kind == "bracketed" else of_the_game(node)
        return (
            found
            or earlier.get(fold_with_signs(node.text))
            or Value(own.get(own_key(node.text), np.array(np.nan)))
        )

    parts = []
    for line, tree in steps:
        value = earlier[fold_with_signs(line.part)] = evaluate(tree, look_up, counts["both"].shape)
        undefined = value.undefined | np.isinf(value.numbers)
        points = np.where(undefined, np.nan, value.numbers) if undefined.any() else value.numbers
        part = Part(line.part, points, Phrase("{points} for {name}")).only(counts[line.counts_in])
        parts.append((part, undefined & counts[line.counts_in]))
    return parts
