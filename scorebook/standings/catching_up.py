"""How far each player is from the lead, and from the top board."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE, Floats, frame_of
from scorebook.core.labels import label_key
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings
from scorebook.model.value_steps import STEPS_OF_SETTINGS, after_steps, figures_of_settings
from scorebook.standings.ranking import TopBoard
from scorebook.standings.totals import Totalling, add_up

_HALVINGS = 24


def to_catch_the_leader(
    scored: ScoredGames, results: pd.DataFrame, players: pd.DataFrame, settings: Settings
) -> Floats:
    """The least score in the next round that reaches the leader's present total. NaN for a leader, and
    where no score would do.

    One more game is added to everyone's results, and its score found by halving. No way of totalling makes
    a total fall as a score rises.
    """
    count, is_leader = len(players), (players["rank"] == 1).to_numpy()
    if not scored.to_come or not is_leader.any() or scored.is_pooled or scored.sign < 0:
        return np.full(count, np.nan)
    round_ = scored.to_come[0]
    rounds = pd.DataFrame({"always_counts": [*scored.rounds["always_counts"], round_.always_counts]})
    extra = pd.DataFrame({"player": players.index, "round_id": len(scored.rounds), "is_game": True})
    both = pd.concat([results[list(extra)], extra], ignore_index=True)
    wanted = players["total"][is_leader].max() - players["adjustment"].to_numpy()

    def shortfall(scores: Floats) -> Floats:
        values = np.append(results["value"], scores * round_.weight)
        return np.asarray(wanted - add_up(both, values, rounds, count, Totalling.of(settings)).total)

    best, figures = (
        np.full(count, min(round_.best_score, 1e12)),
        frame_of(figures_of_settings(settings, count)),
    )
    low, high = np.zeros(count), after_steps(STEPS_OF_SETTINGS, best, figures)
    needs_nothing, is_possible = shortfall(low) <= TOLERANCE, shortfall(high) <= TOLERANCE
    if np.isinf(round_.best_score):
        high = np.ones(count)
        while (is_short := is_possible & (shortfall(high) > TOLERANCE)).any():
            high[is_short] *= 16
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        is_short = shortfall(middle) > 0
        low, high = np.where(is_short, middle, low), np.where(is_short, high, middle)
    # So short a stretch is a straight line, which gives the exact score.
    below, above = shortfall(low), shortfall(high)
    scores = np.round(low + (high - low) * below / np.where(below > above, below - above, np.inf), 9)
    if settings.score_decimals is not None:
        scale = 10.0**settings.score_decimals
        scores = np.ceil(np.round(scores * scale, 6)) / scale
    can_lead = is_possible & ~is_leader & ~players["unranked"].to_numpy()
    return np.where(can_lead, np.where(needs_nothing, 0, scores), np.nan)


def can_reach_minimum_games(
    players: pd.DataFrame, scored: ScoredGames, settings: Settings, also_to_come: Iterable[str] = ()
) -> "pd.Series[bool]":
    """Which players can still reach Minimum games in the rounds that are left.

    `also_to_come` has the keys of rounds that are taken as unplayed. If nobody can reach the minimum, there
    must be more rounds than we know of.
    """
    in_progress = scored.seats["round_id"][scored.games["in_progress"].to_numpy()[scored.seats["game"]]]
    left = {label_key(round_.label) for round_ in scored.to_come}
    left.update(scored.rounds["key"][in_progress.unique()], also_to_come)
    has_enough = players["games"] + len(left) >= (settings.minimum_games or 0)
    return has_enough | (not has_enough.any())


def to_make_the_top_board(
    scored: ScoredGames, players: pd.DataFrame, top_board: TopBoard, settings: Settings
) -> Floats:
    """The points short of its last place, until it is seated. NaN for those who would be on it.

    Once its round has a roll call, only those who are marked to play contend.
    """
    short = pd.Series(np.nan, players.index)
    if not settings.top_board or scored.seats["player"][top_board.seats].notna().any():
        return np.asarray(short, dtype=np.float64)
    can_be_ranked = can_reach_minimum_games(players, scored, settings) & ~players["unranked"]
    contenders = players[can_be_ranked & players["total"].notna()]
    round_ = scored.roll_call and scored.roll_call.rounds.get(label_key(settings.top_board[0]))
    if round_ and (marked := round_.players_wanted(settings.players.values())):
        contenders = contenders[contenders["name"].isin(marked)]
    contenders = contenders.assign(total=(contenders["total"] * scored.sign).round(9))
    totals = contenders.sort_values(["total", "rank"], ascending=[False, True])["total"]
    if len(totals) > (size := len(scored.powers) or settings.table_size):
        short.update((totals.iloc[size - 1] - totals.iloc[size:]).round(9).clip(lower=0))
    return np.asarray(short, dtype=np.float64)
