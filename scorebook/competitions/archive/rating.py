"""The rating: the points a game by which a player would beat an average table.

With m a score less its table's mean, the ratings r minimise

    Σ (m − (r − that table's mean r))² + 2 Σ r²

where the first sum is over the seats and the second over the players.
"""

import numpy as np

from scorebook.core.arrays import Floats, Ints

PULL = 2
"""How hard a rating is pulled towards 0: about as hard as by two games with an average result."""
_PRECISION = 1e-12
_MOST_STEPS = 10_000


def less_table_mean(values: Floats, game: Ints) -> Floats:
    return np.asarray(values - (np.bincount(game, values) / np.maximum(np.bincount(game), 1))[game])


def ratings(player: Ints, game: Ints, score: Floats) -> Floats:
    """Each player's rating.

    Each argument has a value for each seat. The least squares are solved by conjugate gradients, which only
    ever add up over the seats.
    """

    def normal(rating: Floats) -> Floats:
        return np.asarray(np.bincount(player, less_table_mean(rating[player], game)) + PULL * rating)

    diagonal = np.bincount(player, 1 - 1 / np.bincount(game)[game]) + PULL
    residual = np.bincount(player, less_table_mean(score, game)).astype(np.float64)
    rating, direction = np.zeros(len(residual)), residual / diagonal
    size = first_size = residual @ direction
    for _ in range(_MOST_STEPS):
        if size <= first_size * _PRECISION**2:
            break
        change = normal(direction)
        step = size / (direction @ change)
        rating, residual = rating + step * direction, residual - step * change
        size, size_before = residual @ (residual / diagonal), size
        direction = residual / diagonal + size / size_before * direction
    return rating


def groups(player: Ints, game: Ints) -> Ints:
    """For each player, the lowest of the players that a chain of opponents links them to."""
    leader = np.arange(player.max(initial=-1) + 1)
    while True:
        of_game = np.full(game.max(initial=-1) + 1, len(leader))
        np.minimum.at(of_game, game, leader[player])
        if (of_game[game] == leader[player]).all():
            return leader
        np.minimum.at(leader, leader[player], of_game[game])
        while (leader[leader] != leader).any():
            leader = leader[leader]
