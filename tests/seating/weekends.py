"""Builds events that have a roll call, and plays their rounds. Everyone is made up."""

import random
from collections import Counter
from itertools import combinations

from tests.events import POWERS, ranked

HEADER = ["Round", "Board", "Power", "Player", "Centres", "Pick"]


def names(count):
    chance = random.Random(7)
    return ["".join(chance.choices("abcdefghiklmnoprstuvz", k=9)).title() for _ in range(count)]


def roll_call(people, *rounds):
    """Each round is the marks that aren't "yes", or None for one that has no marks yet."""
    rows = [
        [name, *(None if marks is None else marks.get(name, "yes") for marks in rounds)] for name in people
    ]
    return [["Player", *(f"Round {n + 1}" for n in range(len(rounds)))], *rows]


def seats(sheets):
    return ranked(sheets).event.seating


def boards_of(seating):
    return [set(board["Player"]) for _, board in seating.groupby("Board", sort=False)]


def played(seating, centres=(10, 8, 6, 4, 3, 2, 1)):
    """Rows for the results. Those who choose take the powers in order."""
    rows = []
    for _, board in seating.groupby("Board", sort=False):
        for seat, power, count in zip(board.to_dict("records"), POWERS, centres, strict=True):
            power = seat["Power"] if seat["Power"] in POWERS else power
            rows.append([seat["Round"], seat["Board"], power, seat["Player"], count, seat.get("Pick")])
    return rows


def play(people, *rounds, **sheets):
    """The sheets once every round with marks has been seated and played."""
    sheets["Results"] = [HEADER]
    for number, marks in enumerate(rounds, 1):
        sheets["Roll call"] = roll_call(people, *rounds[:number], *[None] * (len(rounds) - number))
        if marks is not None:
            sheets["Results"] = sheets["Results"] + played(seats(sheets))
    return sheets


def meetings(rows):
    boards = {}
    for round_, board, _, player, *_ in rows:
        boards.setdefault((round_, board), []).append(player)
    return Counter(pair for board in boards.values() for pair in combinations(sorted(board), 2))
