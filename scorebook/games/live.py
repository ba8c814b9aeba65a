"""The calculator's Games sheet, as far as it is the same for every game."""

import operator
from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from typing import Any, cast

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, Bools, Ints, group_any, mapped, round_half_up
from scorebook.core.language import ENGLISH, Phrase, spoken
from scorebook.core.live.expression import Expression, Groups, LiveSheet, Model, Operand
from scorebook.core.live.names import RuleCells, for_key
from scorebook.core.live.operations import is_blank, on_every_row, or_zero, where
from scorebook.core.parts import Part, total
from scorebook.core.problems import UNKNOWN
from scorebook.core.wording import say
from scorebook.games.game import Checked, Game, Rulebook
from scorebook.games.game_values import cannot_be_valued
from scorebook.games.live_places import live_place_points
from scorebook.games.place_points import paid_by_place, points_for_places
from scorebook.model.live import LiveGames
from scorebook.model.power_names import power_name
from scorebook.model.seats import Seats, own_key
from scorebook.model.settings import RECORDED, Settings

INPUT_HAS_ERROR = Phrase("An error in the input: see Problems")

_IN_A_SENTENCE = {"Board": Phrase("board"), "Game": Phrase("game")}


def count_header(plural: Phrase, in_full: Phrase) -> Phrase:
    """Only in English is a plural sure to differ from the singular that heads another column."""
    return plural if spoken() is ENGLISH else in_full


class GamesSheet(LiveGames):
    """A game's own `live` adds its inputs and its rule."""

    def __init__(self, seats: Seats, settings: Settings, model: Model) -> None:
        order = np.argsort(seats["game"], kind="stable")
        sheet = LiveSheet(
            model, Phrase("Games"), Groups(_IN_A_SENTENCE[seats.spec.board_header], seats["game"][order])
        )
        super().__init__(sheet, RuleCells(model), order)
        self.seats, self.settings = seats, settings
        self.check: Expression | None = None
        """Says why a game can't be scored."""
        for key in ("round", "board", "power", "player"):
            if key != "power" or seats.spec.has_powers or seats.filled(key).any():
                sheet.first.append(sheet.value(seats.spec.header(key), self._shown(key)))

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
            if key in self.seats.columns and not np.isnan(self.seats[key]).all()
        }

    def own_inputs(self, headers: Iterable[str]) -> dict[str, Any]:
        """The user's own columns that formulas read, by key."""
        return {
            own_key(header): or_zero(self.sheet.input(header, self.of(own_key(header))))
            if own_key(header) in self.seats.columns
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
        """Each part gets a column, as does each that it is scaled from."""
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


def live_games(
    game: Game[Any],
    rulebook: Rulebook,
    checked: Checked[Any],
    seats: Seats,
    rounds: pd.DataFrame,
    model: Model,
) -> LiveGames:
    """`seats` are as they were scored."""
    games, settings = GamesSheet(seats, rulebook.settings, model), rulebook.settings
    names = checked.seats["system"][games.order]
    in_use = list(dict.fromkeys(names))
    scores = game.live(games, rulebook, checked, [name for name in in_use if name not in (RECORDED, UNKNOWN)])
    if RECORDED in in_use:
        scores[RECORDED] = _recorded(games)
    system = None
    if len(in_use) > 1:
        system = games.sheet.value(
            Phrase("System"), mapped(names, lambda name: say(UNKNOWN) if name == UNKNOWN else name)
        )
    score = on_every_row(np.nan, games.sheet)
    for position, name in enumerate(name for name in in_use if name in scores):
        if system is None:
            score = scores[name]
        else:
            # Names are the user's text, so a number stands for each.
            is_this = games.sheet.value(say("Under {name} (value)", name=name), names == name)
            score = where(is_this, scores[name].named(name), score if position else np.nan)
    given = points_for_places(checked.seats, settings)
    if given and (paid := paid_by_place(checked.seats)[games.order]).any():
        points = live_place_points(games, score.named(Phrase("Score at the table")), given, paid)
        score = (
            points
            if paid.all()
            else where(games.sheet.value(Phrase("Paid by place (value)"), paid), points, score)
        )
    _add_official(games, score.named(Phrase("Score"), is_kept=True), rounds)
    return games


def _recorded(games: GamesSheet) -> Expression:
    games.rules.words.append(say("Recorded: the typed scores, taken as they are."))
    typed_score = games.typed_score
    faults = games.only_the_input_can_mend(
        games.of("is_recorded") & (games.of("has_bad_label") | games.of("is_second_seat"))
    )
    return where(is_blank(faults[0]), typed_score, np.nan) if faults else typed_score


def _add_official(games: GamesSheet, score: Expression, rounds: pd.DataFrame) -> None:
    """Steps 1 to 4 of a total, as in `game_values.py`."""
    seats, settings, value = games.seats, games.settings, score
    adjustment = games.input("adjustment")
    if games.check:
        games.sheet.first += [adjustment, games.check]
    if seats.filled("override").any():
        override = games.input("override")
        value = where(is_blank(override), score, override).named(Phrase("Score or override"))
    if settings.score_decimals is not None:
        decimals = games.rules.number(
            Phrase("score_decimals"), Phrase("Score decimals"), settings.score_decimals
        )
        value = cast(Expression, round_half_up(cast(Array, value), cast(int, decimals))).named(
            Phrase("Rounded")
        )
    value = value + or_zero(adjustment)
    if (has_error := cannot_be_valued(seats, settings)[games.order]).any():
        value = where(
            games.sheet.value(Phrase("Has an error in the input (value)"), has_error), np.nan, value
        )
    games.columns["game_value"] = official = value
    if seats.filled("weight").any():
        weight = games.input("weight")
        official = value.named(Phrase("Adjusted")) * where(is_blank(weight), 1, weight).named(
            Phrase("Game's weight")
        )
    weights = [
        getattr(settings.rounds.get(key), "weight", None) for key in rounds.sort_values("order")["key"]
    ]
    if any(weight is not None for weight in weights):
        given = [1 if weight is None else np.nan_to_num(weight) for weight in weights]
        table = games.rules.table(
            Phrase("round_weights"),
            Phrase("Each round's weight"),
            given,
            {Phrase("round"): range(1, len(given) + 1)},
        )
        order = games.sheet.value(
            Phrase("Round's number (value)"), rounds["order"].to_numpy()[games.of("round_id")]
        )
        official = official.named(Phrase("Adjusted")) * for_key(table, order).named(Phrase("Round's weight"))
    games.columns["official"] = official.named(Phrase("Official"), is_kept=True)
