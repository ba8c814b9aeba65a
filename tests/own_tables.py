"""Things that directors keep beside their results, made up at random. Each takes the event's seats."""

from collections import defaultdict

from tests.events import POWERS

COUNTRIES = [*POWERS, "Belgium", "Norway", "USA", "Spain"]
SHEET_NAMES = [
    "Fees", "Fees 2026", "Budget", "Sheet2", "Feuil1", "Misc", "Standings", "Prizes", "Stats", "Entrants",
    "Day 2", "Results 2", "Extra", "Notes", "Tabelle3", "Scores", "Final standings", "Games", "Pivot",
]  # fmt: skip


def players(seats):
    return sorted({seat["Player"] for seat in seats})


def totals(seats, key="Value"):
    sums = defaultdict(float)
    for seat in seats:
        sums[seat["Player"]] += seat[key]
    return sorted(sums.items(), key=lambda item: -item[1])


def budget(seats, chance):
    items = chance.sample(
        ["Hall", "Trophies", "Coffee", "Printing", "Lunch", "Insurance", "Badges"], chance.randint(2, 7)
    )
    rows = [[item, chance.choice([7, 12, 20, 34, 45.5, 120, 300])] for item in items]
    if chance.random() < 0.4:
        return [["Item", "Number", "Each", "Cost"], *([item, 2, cost, 2 * cost] for item, cost in rows)]
    header = [chance.choice([["Item", "Cost"], ["What", "EUR"], ["Name", "Amount"]])]
    return [*header, *rows, *[["Total", sum(cost for _, cost in rows)]] * chance.randint(0, 1)]


def fees(seats, chance):
    header = [chance.choice(["Name", "Player", "Who"]), "Paid", chance.choice(["Owes", "Method"])]
    rows = [
        [name, chance.choice([20, 20, 10]), chance.choice([0, 5, 10]) if header[2] == "Owes" else "cash"]
        for name in players(seats)
    ]
    width = chance.choice([2, 3])
    return [row[:width] for row in (header, *rows)]


def entrants(seats, chance):
    columns = {
        "No": lambda n: n + 1,
        chance.choice(["Player", "Name"]): lambda n: names[n],
        chance.choice(["Country", "Nationality", "Club"]): lambda n: chance.choice(COUNTRIES),
        chance.choice(["Points", "Seed", "Rating", "Seeding points"]): lambda n: chance.randint(0, 100),
    }
    names = [*players(seats), *["Zora Late", "Yann Absent"][: chance.randint(0, 2)]]
    chosen = [header for n, header in enumerate(columns) if n % 2 or chance.random() < 0.6]
    return [chosen, *([columns[header](n) for header in chosen] for n in range(len(names)))]


def prizes(seats, chance):
    first = [name for name, _ in totals(seats)[:3]]
    header = chance.choice(
        [["Place", "Player", "Prize"], ["Rank", "Name", "Points"], ["Award", "Winner", "EUR"]]
    )
    return [header, *([n + 1, name, (50, 30, 20)[n]] for n, name in enumerate(first))]


def best_results(seats, chance):
    """With each power or, where there are none, in each round."""
    group = "Power" if "Power" in seats[0] else "Round"
    best = {seat[group]: seat for seat in sorted(seats, key=lambda seat: seat["Value"])}
    columns = [key for key in seats[0] if key != "Value"]
    if chance.random() < 0.6:
        columns = [key for key in columns if key == group or key not in ("Round", "Board", "Game")]
    return [columns, *([seat[key] for key in columns] for _, seat in sorted(best.items()))]


def pivot(seats, chance):
    across = "Power" if "Power" in seats[0] and chance.random() < 0.4 else "Round"
    labels, cells = (
        sorted({seat[across] for seat in seats}),
        {(s["Player"], s[across]): s["Value"] for s in seats},
    )
    rows = [
        [name, *(cells.get((name, label)) for label in labels), total]
        for name, total in sorted(totals(seats))
    ]
    if chance.random() < 0.5:
        return [["Sum of Score", "Column Labels"], ["Row Labels", *labels, "Grand Total"], *rows]
    return [["Player", *(f"R{label}" if across == "Round" else label for label in labels), "Total"], *rows]


def standings(seats, chance):
    keys = [key for key in seats[0] if key not in ("Round", "Board", "Game", "Power", "Player", "Value")]
    sums = [dict(totals(seats, key)) for key in keys]
    headers = keys if len(keys) > 1 else [chance.choice([*keys, "Total", "Points"])]
    rows = [
        [n + 1, name, *(round(own[name], 1) for own in sums)] for n, (name, _) in enumerate(totals(seats))
    ]
    start = chance.randint(0, 1)
    return [row[start:] for row in (["Rank", "Player", *headers], *rows[: chance.choice([5, 99, 99])])]


def power_statistics(seats, chance):
    values = {
        power: [seat["Value"] for seat in seats if seat.get("Power") == power] or [0] for power in POWERS
    }
    header = ["Power", "Games", chance.choice(["Average", "Centres", "Mean centres", "Score"])]
    return [header, *([power, len(own), round(sum(own) / len(own), 1)] for power, own in values.items())]


def preferences(seats, chance):
    if chance.random() < 0.4:
        return [["Player", *POWERS], *([name, *chance.sample(range(1, 8), 7)] for name in players(seats))]
    count = chance.choice([2, 3, 7])
    return [
        ["Player", *(f"Choice {n + 1}" for n in range(count))],
        *([name, *chance.sample(POWERS, count)] for name in players(seats)),
    ]


def look_up(seats, chance):
    return chance.choice([
        [["Place", "Points"], *([n + 1, points] for n, points in enumerate([38, 14, 7, 3, 1]))],
        [["Centres", "Points"], *([n, n * n] for n in range(19))],
        [["Power", chance.choice(["Centres", "Home centres"])], *([p, 3 + (p == "Russia")] for p in POWERS)],
        [["Power", "Colour"], *([power, "red"] for power in POWERS)],
    ])  # fmt: skip


def schedule(seats, chance):
    label = chance.choice(["Round {}", "{}"])
    rows = [
        [label.format(n) if " " in label else n, f"Sat {n + 8}:00", chance.choice([12, "Library"])]
        for n in range(1, chance.randint(3, 5))
    ]
    return [["Round", "Starts", "Room"], *rows]


KEPT = [
    budget,
    fees,
    entrants,
    prizes,
    best_results,
    pivot,
    standings,
    power_statistics,
    preferences,
    look_up,
    schedule,
]
