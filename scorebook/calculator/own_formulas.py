"""The systems on the Formulas sheet, in the calculator. Diplomacy adds its own words in `diplomacy.py`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any, cast

import numpy as np

from scorebook.calculator.expressions.expression import Expression
from scorebook.calculator.expressions.operations import if_error, is_blank, on_every_row, or_zero, where
from scorebook.calculator.expressions.ranges import of_numbers
from scorebook.calculator.expressions.translation import Translator
from scorebook.calculator.games_sheet import GamesSheet
from scorebook.calculator.places import live_places
from scorebook.core.arrays import Array, Floats
from scorebook.core.formulas.syntax import Node
from scorebook.core.language import Phrase
from scorebook.core.own_columns import own_key
from scorebook.core.parts import Part
from scorebook.core.places import Places
from scorebook.core.spelling import fold, fold_with_signs
from scorebook.core.wording import labelled
from scorebook.games.any_game.formulas import TableSystem
from scorebook.games.any_game.game import AnyGame
from scorebook.games.formulas import Step, in_words, word_of


def live_parts(
    steps: Sequence[Step],
    games: GamesSheet,
    of_the_game: Callable[[Node], Any],
    places_of: Callable[[Node], Places | None],
    own: Mapping[str, Any],
    guard: Expression | None,
) -> Iterator[tuple[str, Part]]:
    """Each part that counts, with its value of Counts in, as `parts_of` gives them."""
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


def live_scores(games: GamesSheet, game: AnyGame, names: list[str]) -> dict[str, Expression]:
    systems = [game.systems[fold(name)] for name in names]
    own = games.own_inputs(header for system in systems for header in system.columns)
    return {
        system.name: _score(games, system, own, prefix=labelled(system.name, "") if len(systems) > 1 else "")
        for system in systems
    }


def _score(games: GamesSheet, system: TableSystem, own: Mapping[str, object], prefix: str) -> Expression:
    places = cache(lambda: live_places(games, games.typed_score))
    place = cache(lambda: (places()[0] + 1).named(Phrase("Place at the table")))
    words: dict[str, Callable[[], Expression]] = {
        "score": lambda: games.typed_score,
        "place": place,
        "players": lambda: games.players,
        "winner": lambda: where(place() == 1, 1, 0).named(Phrase("Is a winner")),
    }

    def of_the_game(node: Node) -> Expression | None:
        return words[word_of(node.text)]() if word_of(node.text) in words else None

    def places_of(node: Node) -> Places | None:
        if node.kind != "name" or word_of(node.text) != "place":
            return None
        is_open = is_blank(place())
        above, tied = or_zero(place() - 1), where(is_open, games.players, places()[1])
        return Places(*(cast(Array, column) for column in (above, tied, is_open)))

    games.rules.words.append(labelled(system.name, in_words(system.steps)))
    parts = [part for _, part in live_parts(system.steps, games, of_the_game, places_of, own, None)]
    score = if_error(games.sum_of_parts(parts, prefix=prefix), np.nan)
    if (faults := ~system.can_score(games.seats) & ~games.seats["is_unfinished"]).any():
        score = where(
            games.sheet.value(Phrase("Has an error in the input (value)"), faults[games.order]), np.nan, score
        )
    if games.seats["is_unfinished"].any():
        typed = sum(of_numbers("COUNT", column) for column in (games.typed_score, *games.finishes.values()))
        score = where(typed == 0, np.nan, score)
    return score
