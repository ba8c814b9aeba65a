"""The rating, against a dense solution of the same least squares."""

import numpy as np
import pytest

from scorebook.competitions.archive.rating import groups, ratings


def made_up_seats(seed, people=30, games=60):
    chance = np.random.default_rng(seed)
    tables = [
        np.arange(people),
        *(chance.choice(people, chance.integers(1, 8), replace=False) for _ in range(games)),
    ]
    player = np.concatenate(tables)
    return (
        player,
        np.repeat(np.arange(len(tables)), list(map(len, tables))),
        chance.normal(20, 30, len(player)),
    )


def dense_ratings(player, game, score):
    """An equation for each seat, and one for each player's pull towards 0."""
    people = player.max() + 1
    equations, margins = np.zeros((len(player), people)), np.zeros(len(player))
    for seat in range(len(player)):
        table = game == game[seat]
        equations[seat, player[table]] -= 1 / table.sum()
        equations[seat, player[seat]] += 1
        margins[seat] = score[seat] - score[table].mean()
    whole = np.vstack([equations, np.sqrt(2) * np.eye(people)])
    return np.linalg.lstsq(whole, np.append(margins, np.zeros(people)), rcond=None)[0]


@pytest.mark.parametrize("seed", range(5))
def test_it_is_the_least_squares_solution(seed):
    seats = made_up_seats(seed)
    assert ratings(*seats) == pytest.approx(dense_ratings(*seats), abs=1e-9)


def test_one_game_by_hand():
    """With m = ±5 and r = ±x, 2 (5 − x)² + 4 x² is least at x = 5 / 3."""
    assert ratings(np.array([0, 1]), np.array([0, 0]), np.array([12.0, 2.0])) == pytest.approx(
        [5 / 3, -5 / 3]
    )


def test_equal_scores_give_no_rating_to_anyone():
    assert ratings(np.array([0, 1]), np.array([0, 0]), np.array([3.0, 3.0])).tolist() == [0, 0]


def test_groups_are_those_that_a_chain_of_opponents_links():
    chain = np.random.default_rng(0).permutation(500)
    pairs = np.delete(np.column_stack([chain[:-1], chain[1:]]), 199, axis=0)
    found = groups(pairs.ravel(), np.repeat(np.arange(len(pairs)), 2))
    assert found[chain].tolist() == [chain[:200].min()] * 200 + [chain[200:].min()] * 300
