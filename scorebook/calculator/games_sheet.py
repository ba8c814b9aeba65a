"""The calculator's Games sheet, as far as it is the same for every game."""

import operator
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import Any, cast

import numpy as np

from scorebook.calculator.expressions.expression import Expression, Groups, LiveSheet, Model, Operand
from scorebook.calculator.expressions.names import RuleCells
from scorebook.calculator.expressions.operations import on_every_row, or_zero
from scorebook.calculator.expressions.ranges import of_numbers
from scorebook.core.arrays import Array, Bools, Ints, group_any, mapped
from scorebook.core.language import ENGLISH, Phrase, spoken
from scorebook.core.own_columns import own_key
from scorebook.core.parts import Part, total
from scorebook.core.wording import say
from scorebook.model.event import RankedEvent
from scorebook.model.maps import power_name

INPUT_HAS_ERROR = Phrase("An error in the input: see Problems")

_IN_A_SENTENCE = {"Board": Phrase("board"), "Game": Phrase("game")}


def count_header(plural: Phrase, in_full: Phrase) -> Phrase:
    """The header for a count.

    Only in English is a plural sure to differ from the singular that heads another column.
    """
    return plural if spoken() is ENGLISH else in_full


class GamesSheet:
    """A row for each seat, game by game. Each game's `live_scores` adds its inputs and its rule."""

    def __init__(self, event: RankedEvent, model: Model) -> None:
        assert event.scored.checked
        self.checked, self.settings = event.scored.checked, event.settings
        self.seats = seats = self.checked.seats
        self.order = np.argsort(seats["game"], kind="stable")
        """The seat that is on each row."""
        self.places = event.scored.seats["place"].to_numpy()[self.order]
        """At each row's table, as they were published."""
        games = Groups(_IN_A_SENTENCE[seats.spec.board_header], seats["game"][self.order])
        self.sheet = sheet = LiveSheet(model, Phrase("Games"), games)
        sheet.folds_steps = True
        self.rules = RuleCells(model)
        self.columns: dict[str, Expression] = {}
        """Those that totals and ranks go by, under their keys in the seats."""
        self.check: Expression | None = None
        """Says why a game can't be scored."""
        for key in ("round", "board", "power", "player"):
            if key != "power" or seats.spec.has_powers or seats.filled(key).any():
                sheet.first.append(
                    sheet.value(
                        seats.spec.word if key == "board" else seats.spec.header(key), self._shown(key)
                    )
                )

    def _shown(self, key: str) -> Array:
        if key == "power" and self.seats.spec.has_powers:
            return mapped(self.of(key), power_name)
        return self.of(key)

    def of(self, key: str) -> Array:
        return self.seats[key][self.order]

    def input(self, key: str, allowed: tuple[int, int] | Sequence[str] = ()) -> Expression:
        return self.sheet.input(self.seats.spec.header(key), self.of(key).astype(float), allowed)

    @cached_property
    def typed_score(self) -> Expression:
        return self.sheet.input(Phrase("Typed score"), self.of("typed_score").astype(float))

    @cached_property
    def players(self) -> Expression:
        """How many are at each row's table. 0 if the results don't show who shared one."""
        ids = self.sheet.groups.ids
        sizes = np.bincount(ids, ~self.of("not_played")).astype(int)[ids]
        return self.table_sizes(np.where(self.of("is_unlabelled") & (sizes == 1), 0, sizes))

    def table_sizes(self, sizes: Ints) -> Expression:
        return self.sheet.value(count_header(Phrase("Players"), Phrase("Number of players")), sizes)

    @cached_property
    def finishes(self) -> dict[str, Expression]:
        """The inputs for Place and Winner, if the results have those."""
        columns = {"typed_place": (Phrase("Place"), (1, 999)), "is_winner": (Phrase("Winner (1)"), (0, 1))}
        return {
            key: self.sheet.input(header, self.of(key), allowed)
            for key, (header, allowed) in columns.items()
            if key in self.seats and not np.isnan(self.seats[key]).all()
        }

    @cached_property
    def is_lost_by_all(self) -> Expression:
        won = self.finishes["is_winner"]
        is_lost: Expression = (of_numbers("COUNT", won) == self.players) & (of_numbers("SUM", won) == 0)
        if (place := self.finishes.get("typed_place")) is not None:
            is_lost = is_lost & (of_numbers("COUNT", place) == 0)
        return is_lost.named(Phrase("Nobody won"))

    def own_inputs(self, headers: Iterable[str]) -> dict[str, Any]:
        """The user's own columns that formulas read, by key."""
        return {
            own_key(header): or_zero(self.sheet.input(header, self.of(own_key(header))))
            if own_key(header) in self.seats
            else np.nan
            for header in headers
        }

    def only_the_input_can_mend(self, rows: Bools) -> list[Expression]:
        """A column that keeps the games of those rows unscored, if there are any."""
        texts = np.where(group_any(self.sheet.groups.ids, rows), say(INPUT_HAS_ERROR), "").astype(object)
        return [self.sheet.value(Phrase("In the input (value)"), texts)] if rows.any() else []

    def sum_of_parts(
        self, parts: Sequence[Part], guard: Expression | None = None, prefix: str = ""
    ) -> Expression:
        """The parts added up. Each part gets a column, as does each that it is scaled from."""
        for part in parts:
            for inner in part.inner:
                if isinstance(inner.earned, Expression):
                    inner.earned.named(say("{system}Raw: {name}", system=prefix, name=inner.name))
            if len(part.inner) > 1:
                cast(Expression, total(part.inner)).named(say("{system}Raw points", system=prefix))
        columns = [
            on_every_row(cast(Operand, part.earned), self.sheet, guard).named(
                say("{system}Part: {name}", system=prefix, name=part.name), is_kept=True
            )
            for part in parts
        ]
        return reduce(operator.add, columns)
