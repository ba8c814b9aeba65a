"""How well the rating foretells who finishes ahead, beside the mean score and Elo.

python benchmarks/rating.py RESULTS [SYSTEM] [GAMES]

It takes any results file. With GAMES, it takes the mean over each stretch of that many games. Each method is
fitted on the first 80% of the games, and scored on each pair of players at a table in the rest.
"""

import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pandas as pd

import scorebook
from scorebook.competitions.archive.rating import PULL, ratings

FITTED = 0.8
ELO_STEP = 16
Method = Callable[[pd.DataFrame], "pd.Series[float]"]


def seats_of(results: Path, system: str | None) -> pd.DataFrame:
    """As an archive of that file lists them, the earliest first."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copy(results, folder)
        pd.DataFrame([["Archive", "Club"]]).to_excel(
            Path(folder, "settings.xlsx"), sheet_name="Settings", header=False, index=False
        )
        scores = scorebook.score_event(folder, official=system).scores
    labels = scores.filter(["Event", "Date", "Round", "Board", "Game"]).astype(str)
    game = (labels != labels.shift()).any(axis=1).cumsum() - 1
    seats = {
        "game": game,
        "player": scores["Player"],
        "margin": scores["Better than the table by"],
        "place": scores["Place"],
    }
    return pd.DataFrame(seats).dropna()


def rating(seats: pd.DataFrame) -> "pd.Series[float]":
    player, names = pd.factorize(seats["player"])
    return pd.Series(ratings(player, pd.factorize(seats["game"])[0], seats["margin"].to_numpy()), names)


def mean_score(seats: pd.DataFrame) -> "pd.Series[float]":
    """Above its table's, and pulled towards 0 as the rating is."""
    by_player = seats.groupby("player")["margin"]
    return by_player.sum() / (by_player.size() + PULL)


def elo(seats: pd.DataFrame) -> "pd.Series[float]":
    """Each game is a match between every two at its table."""
    player, names = pd.factorize(seats["player"])
    points, places = np.zeros(len(names)), seats["place"].to_numpy()
    for rows in seats.groupby("game").indices.values():
        own, place = points[player[rows]], places[rows]
        expected, won = (
            1 / (1 + 10 ** ((own - own[:, None]) / 400)),
            (np.sign(place - place[:, None]) + 1) / 2,
        )
        points[player[rows]] += ELO_STEP * (won - expected).sum(axis=1) / max(len(rows) - 1, 1)
    return pd.Series(points, names)


def leads(method: Method, earlier: pd.DataFrame, later: pd.DataFrame) -> np.ndarray:
    """For each pair in the later games, by how much the one who came out ahead was rated higher."""
    later = later.assign(rated=later["player"].map(method(earlier)).fillna(0))
    pairs = later.merge(later, on="game").query("place_x < place_y")
    return (pairs["rated_x"] - pairs["rated_y"]).to_numpy()


def log_loss(lead: np.ndarray, scale: float) -> float:
    return float(np.logaddexp(0, -scale * lead).mean())


def split(seats: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    is_earlier = seats["game"] < seats["game"].min() + FITTED * seats["game"].nunique()
    return seats[is_earlier], seats[~is_earlier]


def foresight(method: Method, seats: pd.DataFrame) -> tuple[float, float]:
    """Its log loss, and the share of pairs that it had the right way round. What a lead is worth is found by
    the same trial within the earlier games."""
    earlier, later = split(seats)
    trial, lead = leads(method, *split(earlier)), leads(method, earlier, later)
    scale = min(np.linspace(0, 2, 81) / (trial.std() or 1), key=lambda scale: log_loss(trial, scale))
    return log_loss(lead, scale), float((np.sign(lead) + 1).mean() / 2)


def main(results: str, system: str | None = None, games: str | None = None) -> None:
    seats = seats_of(Path(results), system)
    size = int(games or seats["game"].max() + 1)
    stretches = [
        part for _, part in seats.groupby(seats["game"] // size) if part["game"].nunique() > size / 2
    ]
    print(f"{len(stretches)} × {size} games\n\n| Method | Log loss | Pairs right |\n|---|---|---|")
    for name, method in (("Rating", rating), ("Mean score", mean_score), ("Elo", elo)):
        loss, right = np.mean([foresight(method, part) for part in stretches], axis=0)
        print(f"| {name} | {loss:.4f} | {right:.1%} |")
    print(f"| A coin | {np.log(2):.4f} | 50.0% |")


if __name__ == "__main__":
    main(*sys.argv[1:])
