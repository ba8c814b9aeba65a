"""Checks the totals against the points that were awarded. Each figure is worked out from a different
source."""

from typing import Any

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import say
from scorebook.model.checks import Check, Finding
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings
from scorebook.standings.crediting import shares_of
from scorebook.standings.totals import Totalling


def check_points(
    awarded: float, to_nobody: float, results: pd.DataFrame, players: pd.DataFrame, how: Totalling, log: Log
) -> Check:
    """The line of Checks that accounts for every point.

    `awarded` and `to_nobody` come from the seats. What was counted comes from the players' totals, and what
    was dropped from the weight that each result was given.
    """
    name, values = say("Points"), results.dropna(subset="value")
    if np.isnan(players["total"].to_numpy()[values["player"]]).any():
        return Check(name, Finding.LOOK, say("Some totals are blank, so the points can't be reconciled yet."))
    sums = players["total"] - players["adjustment"]
    if how.divide_plus is not None:
        sums *= np.maximum(players["games"] + how.divide_plus, how.least_divisor)
    weights = values["weight"]
    if how.rest_weight:
        rest = values.groupby("player")["rest_id"].transform("nunique")
        weights = weights.where(values["rest_id"].isna(), how.rest_weight / rest.clip(lower=1))
    in_totals, dropped = float(sums.sum()), float((values["value"] * (1 - weights)).sum())
    figures = {"awarded": awarded, "in_totals": in_totals, "dropped": dropped, "to_nobody": to_nobody}
    size = 1 + float(values["value"].abs().sum())
    is_balanced = abs(awarded - in_totals - dropped - to_nobody) <= TOLERANCE * size
    detail = say(
        "{awarded} awarded {sign} {in_totals} counted in totals + {dropped} dropped + {to_nobody} to nobody.",
        sign="=" if is_balanced else "≠",
        **figures,
    )
    if how.divide_plus is not None or players["adjustment"].any():
        detail += " " + say(
            "Totals are taken before any division, and before adjustments on the Players sheet."
        )
    if is_balanced:
        return Check(name, Finding.OK, detail)
    log.add(
        "points-unbalanced",
        Phrase("{detail} That is a fault of scorebook's. Please report it, with the file."),
        detail=detail,
    )
    return Check(name, Finding.FAILED, detail)


def points_of_seats(scored: ScoredGames, names: "pd.Index[Any]", settings: Settings) -> tuple[float, float]:
    """All that the games and the sit-outs awarded, and the part of that which no player is credited with."""
    seats, sit_outs = scored.seats, scored.sit_outs[~scored.sit_outs["also_played"]]
    starter, substitute = shares_of(seats, settings)
    credited = (starter * seats["player"].notna() + substitute * seats["substitute"].notna()).fillna(0)
    awarded = seats["official"].sum() + len(sit_outs) * settings.sit_out_points
    unknown = (~sit_outs["player"].isin(names)).sum() * settings.sit_out_points
    return float(awarded), float((seats["official"] * (1 - credited)).sum() + unknown)
