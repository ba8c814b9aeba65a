"""Whatever a director keeps beside a valid event, no total changes, and hardly ever is it provisional.

OWN_TABLES=5000 pytest -s --timeout 0 tests/read/test_own_tables.py runs many more, and prints the rate.
"""

import os
import random
import re
from functools import cache

import pytest

import scorebook
from tests.events import EXPECTED, csv_text, ranked
from tests.layouts import LAYOUTS, beside
from tests.own_tables import KEPT, SHEET_NAMES

NAMES = [
    f"{first} {last}"
    for first in ("Ada", "Boris", "Carmen", "Dmitri")
    for last in ("Quill", "Stern", "Ochoa")
]
RECORDED = {"Settings": [["Official system", "Recorded"]]}
TRACKS = ["Population", "Prestige", "Army"]
POINTS = {
    "Tracks": [
        ["Track", "Players", "1st", "2nd", "3rd", "4th"],
        *([track, 4, 9, 6, 3, 0] for track in TRACKS),
    ]
}


def table_game(headers, most):
    chance, seats = random.Random(1), []
    for round_ in (1, 2, 3):
        for n, name in enumerate(chance.sample(NAMES, 12)):
            values = {header: chance.randint(1, most) for header in headers}
            seats.append(
                {"Round": round_, "Game": n // 4 + 1, "Player": name, **values, "Value": sum(values.values())}
            )
    return seats


def diplomacy(value, header):
    rows = EXPECTED.to_dict("records")
    return [
        {key: row[key] for key in ("Round", "Board", "Power", "Player")}
        | dict.fromkeys((header, "Value"), round(row[value], 1))
        for row in rows
    ]


def laid_out(seats):
    """In one table, in blocks, and on a sheet for each round."""
    headers = list(seats[0])[:-1]
    rows = [[seat[key] for key in headers] for seat in seats]
    blocks = []
    for game in dict.fromkeys(tuple(row[:2]) for row in rows):
        blocks += [
            ["Round {} Game {}".format(*game)],
            headers[2:],
            *(row[2:] for row in rows if tuple(row[:2]) == game),
            [],
        ]
    by_round = {
        f"Round {r}": [headers[1:], *(row[1:] for row in rows if row[0] == r)]
        for r in dict.fromkeys(row[0] for row in rows)
    }
    return [{"Results": [headers, *rows]}, {"Results": blocks}, by_round]


def kinds_of_event():
    """For each kind: its seats, its layouts and its other sheets."""
    layouts = [
        s if isinstance(s, dict) else {"Results": s} for name, s in LAYOUTS.items() if "called" not in name
    ]
    yield diplomacy("Centres", "Centres"), layouts, {}
    yield diplomacy("Centres", "Centres"), layouts, {}
    for seats, others in (
        (diplomacy("Sum of Squares", "Score"), RECORDED),
        (table_game(["Score"], 80), RECORDED),
        (table_game([*TRACKS, "Board points", "Card points"], 9), POINTS),
    ):
        yield seats, laid_out(seats), others


KINDS = list(kinds_of_event())


@cache
def totals_without(kind, layout):
    _, layouts, others = KINDS[kind]
    scored = ranked(layouts[layout] | others)
    assert not scored.provisional
    return scored.by_player("Total")


def with_own_tables(seed):
    """The sheets, and the totals that they must give."""
    chance = random.Random(seed)
    kind = chance.randrange(len(KINDS))
    seats, layouts, others = KINDS[kind]
    layout = chance.randrange(len(layouts))
    sheets = dict(layouts[layout])
    for _ in range(chance.choice([1, 1, 2, 3])):
        table = [
            *[[chance.choice(["Our notes", "For the club", "Fees 2026"])]] * chance.randint(0, 1),
            *chance.choice(KEPT)(seats, chance),
        ]
        where, name = chance.choice(["sheet", "beside", "under"]), chance.choice(list(layouts[layout]))
        if where == "beside":
            sheets[name] = beside(
                sheets[name], [*[[]] * chance.choice([0, 0, 1, 3]), *table], chance.randint(1, 3)
            )
        elif where == "under":
            sheets[name] = [*sheets[name], *[[]] * chance.randint(1, 3), *table]
        else:
            own = {chance.choice([name for name in SHEET_NAMES if name not in sheets]): table}
            sheets = chance.choice([sheets | own, own | sheets])
    return sheets | others, totals_without(kind, layout)


def story(seed, sheets, problems):
    return "\n".join(
        [
            f"seed {seed}",
            *(f"[{name}]\n{csv_text(rows)}" for name, rows in sheets.items()),
            *map(str, problems),
        ]
    )


def lines_to_type(problems, setting):
    lines = (re.search(rf'"({setting} \| .*?)"', problem.message) for problem in problems)
    return [line[1].split(" | ") for line in lines if line]


def is_provisional(seed):
    """Fails if a total changes, or if typing the lines that the messages print doesn't make it final."""
    sheets, totals = with_own_tables(seed)
    try:
        scored = ranked(sheets)
    except scorebook.InvalidResults as refused:
        raise AssertionError(story(seed, sheets, refused.problems)) from None
    problems = scored.event.problems
    assert scored.by_player("Total") == totals, story(seed, sheets, problems)
    if scored.provisional:
        settled = ranked(
            sheets | {"Settings": [*sheets.get("Settings", []), *lines_to_type(problems, "Ignore")]}
        )
        assert (settled.by_player("Total"), settled.provisional) == (totals, False), story(
            seed, sheets, problems
        )
    return scored.provisional


# In these, tables crowd one another in the rarer ways.
CROWDED = [1458, 2193, 2452, 2909, 2974, 3193, 3515, 3849, 3950, 4342, 4431, 4613, 4701, 4986, 4997, 10317]


@pytest.mark.parametrize("seed", CROWDED)
def test_a_crowded_sheet_keeps_its_totals(seed):
    sheets, totals = with_own_tables(seed)
    assert ranked(sheets).by_player("Total") == totals


def test_no_total_changes_and_few_events_are_provisional():
    cases = int(os.environ.get("OWN_TABLES", 100))
    provisional = [seed for seed in range(cases) if is_provisional(seed)]
    print(f"{len(provisional)} of {cases} are provisional: {provisional}")
    assert len(provisional) <= cases / 20
