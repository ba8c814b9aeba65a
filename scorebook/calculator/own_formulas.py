"""A system on the Formulas sheet, as far as it is the same for every game."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, cast

from scorebook.calculator.expressions.expression import Expression
from scorebook.calculator.expressions.operations import on_every_row
from scorebook.calculator.expressions.translation import Translator
from scorebook.calculator.games_sheet import GamesSheet
from scorebook.core.arrays import Floats
from scorebook.core.formulas.syntax import Node
from scorebook.core.own_columns import own_key
from scorebook.core.parts import Part
from scorebook.core.places import Places
from scorebook.core.spelling import fold_with_signs
from scorebook.games.formulas.checking import Step


def live_parts(
    steps: Sequence[Step],
    games: GamesSheet,
    of_the_game: Callable[[Node], Any],
    places_of: Callable[[Node], Places | None],
    own: Mapping[str, Any],
    guard: Expression | None,
) -> Iterator[tuple[str, Part]]:
    """As `parts_of`: each part that counts, with its value of Counts in."""
    earlier: dict[str, Expression] = {}

    def look_up(node: Node) -> Expression:
        value = None if node.kind == "bracketed" else of_the_game(node)
        if value is None:
            value = earlier.get(fold_with_signs(node.text)) or own[own_key(node.text)]
        return value if isinstance(value, Expression) else games.sheet.model.constant(value)

    translator = Translator(games.sheet, games.rules, look_up, places_of)
    for line, tree in steps:
        value = earlier[fold_with_signs(line.part)] = on_every_row(
            translator.translate(tree), games.sheet, guard
        )
        if line.counts_in == "neither":
            value.named(line.part)
        else:
            yield line.counts_in, Part(line.part, cast(Floats, value))
