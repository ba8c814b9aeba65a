"""Scores that were typed by hand: taken as they are (Recorded), or audited against worked ones."""

from dataclasses import dataclass

import numpy as np

from scorebook.arrays import TOLERANCE, Bools, Floats, Objects, group_any, mapped
from scorebook.log import Log, sheet_of
from scorebook.phrases import number
from scorebook.scored import Scoring
from scorebook.seats.games import Games
from scorebook.settings.model import RECORDED
from scorebook.sheets.cells import Subject, parse_column
from scorebook.sheets.numbers import exact_number
from scorebook.sheets.rows import Rows

# A formula's full value has more decimals than a float can be trusted to.
_MOST_DECIMALS = 6


@dataclass(frozen=True)
class Typed:
    values: Floats
    bad: Bools
    decimals: Floats
    """For each row, the most decimals that its sheet's scores use."""

    def agree(self, scores: Floats) -> Bools:
        return np.abs(self.values - scores) <= 0.5 * 10.0**-self.decimals + TOLERANCE


def read_typed(rows: Rows, subject: Subject, recorded: Bools, log: Log) -> Typed:
    column = rows["Score"]
    parser = exact_number(column.coded.found)
    codes, found, bad = parse_column(column, parser, log, "Score", subject, harmless=not recorded.any())
    used = np.array([0 if score is None else -score.as_tuple().exponent for score in found])[codes]
    sheets = sheet_of(rows.source)
    most = np.zeros(sheets.max() + 1)
    np.maximum.at(most, sheets, used)
    return Typed(found.astype(np.float64)[codes], bad, np.minimum(most, _MOST_DECIMALS)[sheets])


def recorded_scoring(
    typed: Typed, rows: Rows, games: Games, recorded: Bools, subject: Subject, log: Log
) -> Scoring:
    """Reports the recorded seats that lack their score."""
    blank = recorded & np.isnan(typed.values) & ~typed.bad & ~rows["Override"].filled
    together = np.where(games.unlabelled & ~rows["Power"].filled, games.round_ids + len(rows), games.ids)
    begun = group_any(together, ~blank)
    at = rows.at("Score")
    for row in np.flatnonzero(blank & begun).tolist():
        log.add(
            "value-missing",
            f"{subject(row)} has no Score, which {RECORDED} needs. Type it; 0 if it is none.",
            at[row],
        )
    for row in np.flatnonzero(games.first(blank & ~begun)).tolist():
        log.add("in-progress", f"{games.title(row)} has no scores yet.", at[row])
    scores = np.where(games.anywhere(games.bad), np.nan, typed.values)
    rule = "The scores typed in the Score column, taken as they are."
    return Scoring(
        RECORDED,
        rule,
        "the results",
        0,
        scores,
        lambda: mapped(scores, lambda score: f"{number(score, 6)} as typed"),
    )


def report_mismatches(
    typed: Typed, scoring: Scoring, chosen: Bools, rows: Rows, subject: Subject, log: Log
) -> None:
    wrong = np.flatnonzero(chosen & ~np.isnan(typed.values + scoring.scores) & ~typed.agree(scoring.scores))
    working: Objects = scoring.working() if len(wrong) else np.empty(0, dtype=object)
    for row in wrong.tolist():
        right = number(scoring.scores[row], max(int(typed.decimals[row]), 3))
        log.add(
            "score-mismatch",
            f"{subject(row)} has a typed score of {number(typed.values[row], 9)}, but {scoring.name} gives "
            f"{right}: {working[row]}. Correct the score or the result; if the typed score is meant to "
            "count, put it under Override.",
            rows["Score"].at[row],
        )
