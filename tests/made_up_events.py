"""Seeded, made-up events with each of the five kinds of result, in every layout that suits the kind."""

import random
from collections import defaultdict
from functools import cache
from itertools import groupby
from typing import NamedTuple

from tests.events import POWERS
from tests.layouts import beside

FIRST_NAMES = ("Ada", "Boris", "Carmen", "Dmitri", "Esther", "Farouk", "Greta")
PEOPLE = [f"{first} {last}" for last in ("Quill", "Ochoa") for first in FIRST_NAMES]
TRACKS = ["Population", "Prestige", "Army"]
RESULTS = {
    "counts": ["Centres"],
    "progress": [*TRACKS, "Board points", "Card points"],
    "scores": ["Score"],
    "places": ["Place"],
    "winners": ["Winner"],
}
RECORDED = {"Settings": [["Official system", "Recorded"]]}
TRACK_POINTS, PLACE_POINTS = (9, 6, 3, 0), (10, 6, 3, 1)
SIDE_SHEETS = {
    "counts": {},
    "progress": {
        "Tracks": [["Track", "Players", "1st", "2nd", "3rd", "4th"], *([t, 4, *TRACK_POINTS] for t in TRACKS)]
    },
    "scores": RECORDED,
    "places": RECORDED | {"Place points": [["Players", "1st", "2nd", "3rd", "4th"], [4, *PLACE_POINTS]]},
    "winners": RECORDED,
}


class Event(NamedTuple):
    kind: str
    players: list
    headers: list
    rows: list
    totals: dict
    """Worked out here, by plain arithmetic."""

    @property
    def games(self):
        return [list(rows) for _, rows in groupby(self.rows, key=lambda row: row[:2])]


def play(kind, size, chance):
    """Each seat's result cells, and what they are worth. No two are level on a track."""
    if kind == "counts":
        counts = [1] * size
        for _ in range(34 - size):
            counts[chance.choice([n for n in range(size) if counts[n] < 12])] += 1
        return [([count], 100 * count**2 / sum(c * c for c in counts)) for count in counts]
    if kind == "progress":
        places = [chance.sample(range(size), size) for _ in TRACKS]
        seats = [([p[n] for p in places], [chance.randint(0, 9), chance.randint(5, 30)]) for n in range(size)]
        return [
            ([9 - p for p in own] + more, sum(TRACK_POINTS[p] for p in own) + sum(more))
            for own, more in seats
        ]
    if kind == "scores":
        return [([score], score) for score in chance.sample(range(30, 99), size)]
    places = chance.sample(range(size), size)
    if kind == "places":
        return [([place + 1], PLACE_POINTS[place]) for place in places]
    return [([None if place else "x"], 0 if place else 1) for place in places]


@cache
def made_up(kind, seed):
    chance, size = random.Random(f"{kind} {seed}"), 7 if kind == "counts" else 4
    players, rows, totals = chance.sample(PEOPLE, size * chance.choice([1, 2, 2])), [], defaultdict(float)
    for round_ in range(1, chance.randint(2, 4) + 1):
        order = chance.sample(players, len(players))
        for table in range(len(players) // size):
            for seat, (cells, worth) in enumerate(play(kind, size, chance)):
                name = order[table * size + seat]
                rows.append([round_, table + 1, *([POWERS[seat]] if size == 7 else []), name, *cells])
                totals[name] += worth
    headers = ["Round", "Table", *(["Power"] if size == 7 else []), "Player", *RESULTS[kind]]
    return Event(kind, players, headers, rows, dict(totals))


def one_table(event):
    return {"Results": [event.headers, *event.rows]}


def as_above(event):
    rows = [row if n == 0 else [None, None, *row[2:]] for game in event.games for n, row in enumerate(game)]
    return {"Results": [event.headers, *rows]}


def with_gaps(event):
    return {
        "Results": [
            ["Club championship"],
            [],
            event.headers,
            *(r for game in event.games for r in (*game, [])),
        ]
    }


def block(event, game):
    return [["Round {} Table {}".format(*game[0])], event.headers[2:], *(row[2:] for row in game), []]


def blocks(event):
    return {"Results": [row for game in event.games for row in block(event, game)]}


def side_by_side(event):
    halves = ([row for game in event.games[start::2] for row in block(event, game)] for start in (0, 1))
    return {"Results": beside(*halves)}


def sheet_per_round(event):
    rounds = groupby(event.rows, key=lambda row: row[0])
    return {f"Round {n}": [event.headers[1:], *(row[1:] for row in rows)] for n, rows in rounds}


def turned(event):
    """A block for each game, with the powers or the players across."""
    rows = []
    for game in event.games:
        (_, *first), *lines = zip(event.headers[2:], *(row[2:] for row in game), strict=True)
        rows += [["Round {} Table {}".format(*game[0]), *first], *map(list, lines), []]
    return {"Results": rows}


def row_per_game(event):
    start = event.headers.index("Player")
    seats = POWERS if event.kind == "counts" else range(1, 5)
    headers = [
        f"{seat} {h}" if event.kind == "counts" else f"{h} {seat}"
        for seat in seats
        for h in event.headers[start:]
    ]
    rows = ([*game[0][:2], *(cell for row in game for cell in row[start:])] for game in event.games)
    return {"Results": [["Round", "Table", *headers], *rows]}


def players_across(event):
    scores = [(game[0][:2], {row[2]: row[3] for row in game}) for game in event.games]
    return {
        "Results": [
            ["Round", "Table", *event.players],
            *([*g, *map(own.get, event.players)] for g, own in scores),
        ]
    }


def players_down(event):
    scores, rounds = {(row[2], row[0]): row[3] for row in event.rows}, range(1, event.rows[-1][0] + 1)
    rows = ([name, *(scores[name, n] for n in rounds), event.totals[name]] for name in event.players)
    return {"Results": [["Player", *(f"Round {n}" for n in rounds), "Total"], *rows]}


def names_in_one_cell(event):
    rows = ([*g[0][:2], ", ".join(row[2] for row in g), next(r[2] for r in g if r[3])] for g in event.games)
    return {"Results": [["Round", "Table", "Players", "Winner"], *rows]}


DOWN = [one_table, as_above, with_gaps, blocks, side_by_side, sheet_per_round]
LAYOUTS = {
    "counts": [*DOWN, turned, row_per_game],
    "progress": [*DOWN, turned, row_per_game],
    "scores": [*DOWN, turned, row_per_game, players_across, players_down],
    "places": [*DOWN, turned, row_per_game],
    "winners": [*DOWN, turned, row_per_game, names_in_one_cell],
}
