"""Made-up events under settings drawn at random. One seed gives the same players and settings for every
`play`,
and other results."""

import random

from tests.events import HEADER, POWERS

NAMES = [
    f"{first} {last}"
    for first in ("Ada", "Boris", "Carmen", "Dmitri", "Elif")
    for last in ("Quill", "Stern", "Ochoa")
]
KINDS = ["draw", "draw", "draw", "tie", "solo", "concession", "undated", "left out"]


def random_board(chance, kind):
    """Each power's centres, elimination year, final year and result."""
    while True:
        counts, weights = [0] * 7, [chance.random() ** 2 for _ in POWERS]
        for power in chance.choices(range(7), weights, k=34):
            counts[power] += 1
        top, out = sorted(counts)[-2:], counts.count(0)
        is_solo = top[1] >= 18
        if (
            is_solo == (kind in ("solo", "no final year"))
            and (kind != "tie" or top[0] == top[1])
            and 2 <= out <= 4
        ):
            break
    seats = [[count, None if count else chance.randint(1903, 1907), None, None] for count in counts]
    seats[0][2] = None if kind == "no final year" else 1908
    if kind == "undated":
        seats[counts.index(0)][1] = None
    survivor = min((n for n in range(7) if counts[n]), key=counts.__getitem__)
    seats[survivor][3] = {"concession": "concession", "left out": "loss"}.get(kind)
    return seats


def some(chance, *lines):
    return [line for line in lines if chance.random() < 0.3]


def with_settings(chance, results, settings, rounds):
    settings += some(
        chance,
        chance.choice([["Best results", 2], ["Result weights", 1, 0.5]]),
        ["Several games in a round", chance.choice(["best", "sum"])],
        ["Divide by games plus", chance.choice([0, 2])],
        ["Minimum games", 3],
        ["Score decimals", chance.randint(0, 2)],
        ["Sit-out points", 7.5],
    )
    if any(line[0] in ("Best results", "Result weights") for line in settings):
        settings += some(chance, ["Rest average weight", 0.5])
    if chance.random() < 0.4:
        settings += [["Top board", 3, 1], ["Top board places", chance.randint(1, 3)]]
    resting = {(row[0], row[results[0].index("Player")]) for row in results[1:]}
    players = [["Player", "Unranked", "Sat out", "Adjustment"]]
    for name in NAMES:
        sat_out = next((r for r in (1, 2) if (r, name) not in resting), None)
        players.append(
            [name, "yes" if chance.random() < 0.1 else None, sat_out, chance.choice([None] * 5 + [-3])]
        )
    rounds = [["Round", "Weight", "Always counts", "System"], *some(chance, [3, 1.5, "yes"], *rounds)]
    return {"Results": results, "Settings": settings, "Players": players, "Rounds": rounds}


def directors(chance):
    return [chance.choice([None] * 20 + [value]) for value in (-5, 40, 2)]


def diplomacy_event(seed, play):
    chance, games = random.Random(seed), random.Random(f"{seed} {play}")
    rows = [[*HEADER, "Result", "Adjustment", "Override", "Weight", "Replaced by", "Replaced in"]]
    for round_, board in ((1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2)):
        seats = zip(POWERS, chance.sample(NAMES, 7), random_board(games, games.choice(KINDS)), strict=True)
        for power, name, seat in seats:
            substitute = ["Zed Late", 1902] if chance.random() < 0.05 else [None, None]
            rows.append([round_, board, power, name, *seat, *directors(chance), *substitute])
    systems = ["sum-of-squares", "detour09", "carnage", "tribute", "draw-size", "c-diplo-100", "bangkok"]
    settings = [
        ["Official system", chance.choice(systems)],
        ["Replacements", chance.choice(["starter", "finisher", "nobody", "pro rata"])],
    ]
    settings += some(chance, ["Top board by", "centres"])
    return with_settings(chance, rows, settings, [[2, None, None, chance.choice(systems)]])


def table_event(seed, play):
    """Progress, or typed scores; with place points or without."""
    chance, games = random.Random(seed), random.Random(f"{seed} {play}")
    headers = ["Score"] if seed % 2 else ["Population", "Prestige", "Army", "Science", "Card points"]
    rows = [["Round", "Game", "Player", *headers, "Adjustment", "Override", "Weight"]]
    for round_, game in ((1, 1), (1, 2), (2, 1), (2, 2), (3, 1), (3, 2)):
        for name in chance.sample(NAMES, chance.randint(3, 4)):
            levels = [None if games.random() < 0.01 else games.randint(1, 4) for _ in headers]
            rows.append([round_, game, name, *levels, *directors(chance)])
    sheets = with_settings(chance, rows, [["Official system", "Recorded"]] if seed % 2 else [], [])
    if chance.random() < 0.5:
        sheets["Place points"] = [["Players", "1st", "2nd", "3rd", "4th"], [3, 6, 3, 1], [None, 10, 6, 3, 1]]
    if not seed % 2:
        tracks = [[track, size, 9, 4, 2, 0] for track in headers[:3] for size in (3, 4)]
        sheets["Tracks"] = [["Track", "Players", "1st", "2nd", "3rd", "4th"], *tracks]
        sheets["Skills"] = [
            ["Skill", "Level", "Points"],
            *(["Science", level, level**2] for level in range(1, 5)),
        ]
    return sheets
