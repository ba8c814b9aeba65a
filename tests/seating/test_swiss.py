"""Seat by swiss. Everyone is made up."""

import random
from itertools import combinations, pairwise

import numpy as np
import pandas as pd
import pytest

from scorebook.seating.draw import Entries
from scorebook.seating.history import History
from scorebook.seating.swiss import draw_swiss
from tests.events import put, ranked, run
from tests.seating.weekends import boards_of, names, roll_call

RULES = [["Official system", "Recorded"], ["Table size", 2], ["Seat by", "swiss"], ["Sit-out points", 1]]
HEADER = ["Round", "Table", "Player", "Score"]


def drawn(count, size, met):
    """The tables of people who stand in the order of their numbers."""
    seats = [(0, game, game, str(person), None) for game, pair in enumerate(met) for person in pair]
    frame = pd.DataFrame(seats, columns=["round_id", "game", "board", "player", "power"])
    history, people = History(frame, list(map(str, range(count))), ()), np.arange(count)
    entries, tables = Entries(people, np.full(count, -1), np.full(count, -1)), count // size
    apart, standing = np.zeros((count, count), bool), np.column_stack([people, people])
    board = draw_swiss(
        entries, np.full(tables, size), np.zeros(tables, bool), history, apart, "1", standing
    ).board
    return [tuple(np.flatnonzero(board == table).tolist()) for table in range(tables)]


def rematches(tables, met):
    return sum(pair in met for table in tables for pair in combinations(table, 2))


def every_round(people, size):
    if not people:
        yield []
    for others in combinations(people[1:], size - 1):
        for rest in every_round([person for person in people[1:] if person not in others], size):
            yield [(people[0], *others), *rest]


@pytest.mark.parametrize(("count", "size"), [(4, 2), (6, 2), (8, 2), (10, 2), (6, 3), (9, 3), (8, 4)])
def test_it_has_as_few_rematches_as_brute_force(count, size):
    chance, rounds = random.Random(count), list(every_round(list(range(count)), size))
    for density in np.linspace(0.15, 0.8, 8) / (size - 1):
        met = {pair for pair in combinations(range(count), 2) if chance.random() < density} | {(0, 1)}
        assert rematches(drawn(count, size, met), met) == min(rematches(tables, met) for tables in rounds)


@pytest.mark.parametrize("count", [20, 40])
def test_it_finds_the_one_round_that_a_chain_of_strangers_allows(count):
    chain = random.Random(count).sample(range(count), count)
    met = set(combinations(range(count), 2)) - {tuple(sorted(pair)) for pair in pairwise(chain)}
    assert rematches(drawn(count, 2, met), met) == 0


def test_neighbours_in_the_standings_meet_and_the_best_are_at_the_first_table():
    assert drawn(6, 2, {(0, 5)}) == [(0, 1), (2, 3), (4, 5)]
    assert drawn(6, 2, {(0, 1)}) == [(0, 2), (1, 3), (4, 5)]


def test_nine_players_have_no_rematch_and_the_bye_goes_to_the_lowest_who_has_had_none():
    people, results, byes, tables = names(9), [HEADER], [], []
    for round_ in range(1, 8):
        sheets = {"Results": results, "Roll call": roll_call(people, *[{}] * round_), "Settings": RULES}
        output = ranked(sheets)
        seating, totals = output.event.seating, output.by_player("Total")
        (bye,) = seating["Player"][seating["Board"] == "bye"]
        assert round_ == 1 or totals[bye] == min(totals[name] for name in people if name not in byes)
        byes.append(bye)
        tables += [frozenset(table) for table in boards_of(seating) if len(table) == 2]
        results += [
            [round_, table, name, None if name == bye else people.index(name) * (8 - round_)]
            for table, name in seating[["Board", "Player"]].to_numpy()
        ]
    assert (len(set(byes)), len(set(tables)), ranked(sheets).found()) == (7, 28, [])


def test_the_bye_is_in_the_rounds_file(tmp_path):
    settings = [*RULES, ["Fixed seats", 1]]
    put(
        tmp_path,
        "input/cup.xlsx",
        {"Results": [HEADER], "Roll call": roll_call(names(5), {}), "Settings": settings},
    )
    assert "2 tables, 5 players" in run(tmp_path).stdout
    seats = pd.read_excel(tmp_path / "input/cup - Round 1.xlsx", engine="calamine")
    assert seats["Table"].tolist() == [1, 1, 2, 2, "bye"]
