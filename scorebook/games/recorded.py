"""Scores that were typed by hand: taken as they are (Recorded), or audited against worked ones."""

from dataclasses import dataclass
from functools import partial

import numpy as np
import pandas as pd

from scorebook.cells.numbers import exact_number
from scorebook.cells.parsing import parse_column
from scorebook.core.addresses import sheet_of
from scorebook.core.arrays import TOLERANCE, Bools, Floats, Objects, group_any, mapped
from scorebook.core.phrases import number
from scorebook.core.spelling import fold
from scorebook.games.checker import Checker
from scorebook.model.scored import SystemScores
from scorebook.model.settings import RECORDED

# A formula's full value has more decimals than a float can be trusted to.
_MOST_DECIMALS = 6


@dataclass(frozen=True)
class TypedColumn:
    values: Floats
    bad: Bools
    decimals: Floats
    """For each row, the most decimals that its sheet's scores use."""

    def agree(self, scores: Floats) -> Bools:
        return np.abs(self.values - scores) <= 0.5 * 10.0**-self.decimals + TOLERANCE


def read_typed(checker: Checker) -> TypedColumn:
    column, log = checker.rows["Score"], checker.log
    parser = exact_number(column.coded.found)
    codes, found, bad = parse_column(
        column, parser, log, "Score", checker.subject, harmless=not checker.recorded.any()
    )
    used = np.array([0 if score is None else -score.as_tuple().exponent for score in found])[codes]
    most = pd.Series(used).groupby(sheet_of(checker.rows.source)).transform("max").clip(0, _MOST_DECIMALS)
    return TypedColumn(found.astype(np.float64)[codes], bad, most.to_numpy(dtype=np.float64))


def recorded_scores(typed: TypedColumn, checker: Checker) -> SystemScores:
    """Reports the recorded seats that lack their score."""
    rows, games, log = checker.rows, checker.games, checker.log
    blank = (
        checker.recorded
        & np.isnan(typed.values)
        & ~typed.bad
        & ~rows["Override"].filled
        & ~checker.not_played
    )
    # Rows that belong to no game of their own are taken a round at a time.
    together = np.where(games.unlabelled & ~rows["Power"].filled, games.round_ids + len(rows), games.ids)
    begun = group_any(together, ~blank & ~checker.not_played)
    message = f"has no Score, which {RECORDED} needs. Type it; 0 if it is none."
    log.add_each(
        blank & begun, "value-missing", rows.at("Score"), lambda r: f"{checker.subject(r)} {message}"
    )
    waiting = games.first(blank & ~begun)
    log.add_each(waiting, "in-progress", rows.at("Score"), lambda r: f"{games.title(r)} has no scores yet.")
    scores = np.where(games.anywhere(games.has_error), np.nan, typed.values)
    rule = "The scores typed in the Score column, taken as they are."
    working = partial(mapped, scores, lambda score: f"{number(score, 6)} as typed")
    return SystemScores(fold(RECORDED), RECORDED, rule, "the results", 0, scores, working)


def report_mismatches(typed: TypedColumn, system: SystemScores, chosen: Bools, checker: Checker) -> None:
    wrong = np.flatnonzero(chosen & ~np.isnan(typed.values + system.scores) & ~typed.agree(system.scores))
    working: Objects = system.working() if len(wrong) else np.empty(0, dtype=object)
    for row in wrong.tolist():
        right = number(system.scores[row], max(int(typed.decimals[row]), 3))
        checker.log.add(
            "score-mismatch",
            f"{checker.subject(row)} has a typed score of {number(typed.values[row], 9)}, but "
            f"{system.name} gives "
            f"{right}: {working[row]}. Correct the score or the result; if the typed score is meant to "
            "count, put it under Override.",
            checker.rows["Score"].at[row],
        )
