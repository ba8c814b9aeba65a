"""After any ordinary slip, either the same games are scored or a problem names the place.

SLIPS=5000 pytest tests/read/test_typing_mistakes.py runs many more cases.
"""

import os
import random
from collections import Counter, defaultdict
from difflib import SequenceMatcher
from functools import cache
from string import ascii_uppercase

import pytest

import scorebook
from tests.events import HEADER, POWERS, csv_text, ranked
from tests.layouts import LAYOUTS, beside

NAMES = ["Ana Reyes", "Ben Okafor", "Cleo Marsh", "Dev Patel", "Eva Lind", "Femi Adler"]
TRACKS = ["Population", "Prestige", "Army"]
GAMES = [(1, 1, NAMES[:3]), (1, 2, NAMES[3:]), (2, 1, NAMES[::2]), (2, 2, NAMES[1::2])]
NOTES = [
    "Started late",
    "* replaced in 1905",
    "Scored by Ana",
    "Note: check this",
    "Well played!",
    "(provisional)",
]
CAPTIONS = ["Playoff", "Saturday", "Round 3", "Board 9", "Table 1", "Results", "Top board"]
OTHER_SHEETS = [
    [["Doors open at nine."]],
    [["Item", "Cost"], ["Hall", 30], ["Trophy", 12]],
    [["Entry fee", 20]],
]


def small_layouts(headers, extra):
    """A game with no powers, in one table, in blocks, and on a sheet for each round."""

    def lines(round_, game, players):
        return [
            [name, *(1 + (round_ * 5 + game * 3 + seat * 7 + n) % 11 for n in range(len(headers)))]
            for seat, name in enumerate(players)
        ]

    def table(games):
        return [
            ["Round", "Game", "Player", *headers],
            *([*game[:2], *line] for game in games for line in lines(*game)),
        ]

    def blocks(games):
        return [
            row
            for g in games
            for row in (["Round {} Game {}".format(*g)], ["Player", *headers], *lines(*g), [])
        ]

    layouts = {
        "table": {"Results": table(GAMES)},
        "blocks": {"Results": blocks(GAMES)},
        "side by side": {"Results": beside(blocks(GAMES[::2]), blocks(GAMES[1::2]))},
        "sheets": {f"Round {n + 1}": [row[1:] for row in table(GAMES[2 * n : 2 * n + 2])] for n in range(2)},
    }
    return {f"{headers[0]} {name}": (sheets, extra) for name, sheets in layouts.items()}


POINTS = [["Track", "Players", "1st", "2nd", "3rd"], *([track, 3, 9, 4, 1] for track in TRACKS)]
EVENTS = {
    **{
        name: (sheets if isinstance(sheets, dict) else {"Results": sheets}, {})
        for name, sheets in LAYOUTS.items()
    },
    **small_layouts(["Score"], {"Settings": [["Official system", "Recorded"]]}),
    **small_layouts([*TRACKS, "Board points", "Card points"], {"Tracks": POINTS}),
}


def is_header(row):
    return sum(isinstance(cell, str) and is_known(cell) for cell in row) > 1


def is_known(text):
    return (
        text in (*HEADER, *POWERS, *TRACKS, "Game", "Score", "Pays", "Joueur", "ROUND", "BOARD")
        or " player" in text
    )


def slip(sheets, random):
    """The sheets with one slip made, and what it was."""
    name = random.choice([name for name, rows in sheets.items() if any(map(is_header, rows))])
    rows, others = [list(row) for row in sheets[name]], {}
    header = random.choice([i for i, row in enumerate(rows) if is_header(row)])
    kind = random.choice(
        [
            "repeat",
            "repeat part",
            "drop",
            "move header",
            "note",
            "caption",
            "move",
            "move aside",
            "move out",
            "sheet",
        ]
    )

    def insert(*lines):
        at = random.randint(0, len(rows))
        rows[at:at] = lines

    def take_lines():
        start, count = random.randrange(len(rows)), random.choice([1, 3, 7, 7])
        taken = rows[start : start + count]
        del rows[start : start + count]
        return taken

    match kind:
        case "repeat":
            insert(rows[header])
        case "repeat part":
            insert([cell if random.random() < 0.7 else None for cell in rows[header]])
        case "drop":
            del rows[header]
        case "move header":
            insert(rows.pop(header))
        case "note" | "caption":
            insert([*[None] * random.randrange(5), random.choice(NOTES if kind == "note" else CAPTIONS)])
        case "move":
            insert(*take_lines())
        case "move aside":
            taken = take_lines()
            rows = beside(rows, [*[[]] * random.randrange(12), *taken], random.randint(1, 2))
        case "move out":
            others = {random.choice(["Sheet2", "Round 3"]): take_lines()}
        case "sheet":
            others = {"Notes": random.choice(OTHER_SHEETS)}
    return sheets | {name: rows} | others, kind


def games(scored):
    """Who played together and what each scored, whatever the games are called."""
    found = defaultdict(set)
    for row in scored["Scores"]:
        key = row.get("Round"), row.get("Board", row.get("Game"))
        found[key].add((row.get("Power"), row["Player"], round(row["Official"] or 0, 6)))
    return Counter(map(frozenset, found.values()))


def near_the_slip(before, after):
    """Each sheet and row that changed, or is within a game's lines of one that did."""
    near = set()
    for name, rows in after.items():
        old, new = (
            [csv_text([row]).rstrip(",\n") for row in lines] for lines in (before.get(name, []), rows)
        )
        for kind, _, _, start, stop in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if kind != "equal":
                near |= {(name, row + 1) for row in range(start - len(POWERS), stop + len(POWERS))}
    return near


@cache
def expected(name):
    scored = ranked(EVENTS[name][0] | EVENTS[name][1])
    assert scored.found() == []
    return games(scored), scored.by_player("Total")


UNDER_ANOTHER_HEADER = 2925
"""This seed puts a header of powers between a board's own header and its lines."""


@pytest.mark.parametrize("seed", sorted({*range(int(os.environ.get("SLIPS", 250))), UNDER_ANOTHER_HEADER}))
def test_a_slip_changes_nothing_or_is_reported(seed):
    chance = random.Random(seed)
    name = chance.choice(list(EVENTS) + list(EVENTS)[-8:] * 2)
    sheets, kind = slip(EVENTS[name][0], chance)
    try:
        scored = ranked(sheets | EVENTS[name][1])
        problems = scored.event.problems
    except scorebook.InvalidResults as refused:
        scored, problems = None, refused.problems
    story = "\n".join([name, kind, *(csv_text(rows) for rows in sheets.values()), *map(str, problems)])
    if kind == "sheet":
        assert (games(scored), scored.found()) == (expected(name)[0], []), story
    # Typed scores don't depend on who shared a game, so a line moved to another game changes no number.
    elif not scored or (
        games(scored) != expected(name)[0] and scored.by_player("Total") != expected(name)[1]
    ):
        places = {
            (p.sheet, int(p.cell.lstrip(ascii_uppercase)))
            for p in problems
            if p.cell and p.severity != "note"
        }
        assert places & near_the_slip(EVENTS[name][0], sheets), story
        if scored and len(scored["Scores"]) < sum(map(len, expected(name)[0].elements())):
            assert scored.provisional or "passed-over" in str(scored.found()), story
