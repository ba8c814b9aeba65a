"""Fills the Games sheet in: each seat's score under its official system, and what that is worth."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np
import pandas as pd

from scorebook.calculator import diplomacy, own_formulas, progress
from scorebook.calculator.expressions.expression import Expression, Model
from scorebook.calculator.expressions.names import for_key
from scorebook.calculator.expressions.operations import is_blank, on_every_row, where
from scorebook.calculator.games_sheet import GamesSheet
from scorebook.calculator.places import live_place_points
from scorebook.core.arrays import Floats, mapped
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import UNKNOWN
from scorebook.core.wording import say
from scorebook.games.any_game.game import AnyGame
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.game import Game
from scorebook.games.game_values import cannot_be_valued
from scorebook.games.place_points import paid_by_place, points_for_places
from scorebook.games.progress.game import Progress
from scorebook.games.registry import game_with
from scorebook.model.event import RankedEvent
from scorebook.model.setting import RECORDED
from scorebook.model.settings import SETTINGS
from scorebook.model.value_steps import VALUE_STEPS

_LIVE_SCORES: dict[type[Game[Any]], Callable[[GamesSheet, Any, list[str]], dict[str, Expression]]] = {
    Diplomacy: diplomacy.live_scores,
    Progress: progress.live_scores,
    AnyGame: own_formulas.live_scores,
}
"""Each adds its game's inputs, and gives the score under each of the named systems."""


def live_games(event: RankedEvent, model: Model) -> GamesSheet:
    games = GamesSheet(event, model)
    checked, settings = games.checked, event.settings
    game = game_with(event.scored.spec)(settings, Log(list(event.sheets)))  # Its problems are known already.
    names = checked.seats["system"][games.order]
    in_use = list(dict.fromkeys(names))
    scores = _LIVE_SCORES[type(game)](
        games, game, [name for name in in_use if name not in (RECORDED, UNKNOWN)]
    )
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
    _add_official(games, score.named(Phrase("Score"), is_kept=True), event.rounds)
    return games


def _recorded(games: GamesSheet) -> Expression:
    games.rules.words.append(say("Recorded: the typed scores, taken as they are."))
    typed_score = games.typed_score
    faults = games.only_the_input_can_mend(
        games.of("is_recorded") & (games.of("has_bad_label") | games.of("is_second_seat"))
    )
    return where(is_blank(faults[0]), typed_score, np.nan) if faults else typed_score


def _add_official(games: GamesSheet, score: Expression, rounds: pd.DataFrame) -> None:
    """Adds the steps from each score to its value, and then the weights."""
    seats, settings, value = games.seats, games.settings, score
    inputs = {"adjustment": games.input("adjustment")}  # It is always there to be tried.
    if games.check:
        games.sheet.first += [inputs["adjustment"], games.check]
    for step in VALUE_STEPS:
        if step.is_a_setting and (given := getattr(settings, step.key)) is not None:
            figure = games.rules.number(step.key, SETTINGS[step.key].name, given)
        elif step.key in inputs or seats.filled(step.key).any():
            figure = inputs.get(step.key) or games.input(step.key)
        else:
            continue
        value = cast(Expression, step.apply(cast(Floats, value), cast(Floats, figure))).named(step.header)
    unweighed = {key: True for key, entry in settings.rounds.items() if np.isnan(entry.weight or 0)}
    has_error = cannot_be_valued(seats, settings) | seats.by_round(unweighed, False).astype(bool)
    if has_error.any():
        is_faulty = games.sheet.value(Phrase("Has an error in the input (value)"), has_error[games.order])
        value = where(is_faulty, np.nan, value)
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
