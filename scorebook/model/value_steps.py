"""The steps from a game's score to its value. Totals, Working and the calculator all run these."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import Floats, round_half_up
from scorebook.core.language import Phrase, Plural
from scorebook.core.wording import number, say, with_sign
from scorebook.model.settings import SETTINGS, Settings


class ValueStep(NamedTuple):
    key: str
    """A setting's, or a column's of the results. The seats have its figure under it, or NaN for none."""
    apply: Callable[[Floats, Floats], Floats]
    """Takes the values so far and the figures. The calculator gives it formulas, so it may use only the NumPy
    functions that `calculator/expressions/` knows."""
    words: Callable[[str, float], str]
    """Takes the working so far and the figure."""
    header: str = ""
    """Of its column in the calculator."""

    @property
    def is_a_setting(self) -> bool:
        return self.key in SETTINGS


_ROUNDED = Plural("{score} rounded to {count} decimal", "{score} rounded to {count} decimals")

VALUE_STEPS = (
    ValueStep(
        "override",
        lambda value, override: np.where(np.isnan(override), value, override),
        lambda _, override: say("override {score}", score=number(override, 6)),
        Phrase("Score or override"),
    ),
    ValueStep(
        Phrase("score_decimals"),
        round_half_up,
        lambda text, decimals: say(_ROUNDED, score=text, count=int(decimals)),
        Phrase("Rounded"),
    ),
    ValueStep(
        "adjustment",
        lambda value, adjustment: value + np.nan_to_num(adjustment),
        lambda text, adjustment: say("{score} {amount} adjustment", score=text, amount=with_sign(adjustment)),
    ),
)
STEPS_OF_SETTINGS = tuple(step for step in VALUE_STEPS if step.is_a_setting)
"""Those that the scores under a compared system take too."""


def after_steps(steps: Iterable[ValueStep], scores: Floats, seats: pd.DataFrame) -> Floats:
    """Each seat's score after those of the steps that it has a figure for."""
    for step in steps:
        figures = seats[step.key].to_numpy(dtype=np.float64)
        if not (is_blank := np.isnan(figures)).all():
            scores = np.where(is_blank, scores, step.apply(scores, figures))
    return scores


def figures_of_settings(settings: Settings, count: int) -> dict[str, Floats]:
    """The columns of that many seats for the steps that are settings. A season's files may differ in them."""
    return {
        step.key: np.broadcast_to(np.float64(getattr(settings, step.key)), count)
        for step in STEPS_OF_SETTINGS
    }


def starters_share(years_before: Floats, years_played: Floats) -> Floats:
    """The share of a seat that goes pro rata to a player who was replaced. NaN if the years don't fit."""
    return np.where(years_before < years_played, years_before / years_played, np.nan)
