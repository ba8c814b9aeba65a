"""Whatever a director keeps beside the results, the standings are unchanged or provisional.

ADDITIONS=2000 pytest -s --timeout 0 tests/read/test_additions.py runs many more, and prints the rates.
"""

import os
import random
import re

import pytest

import scorebook
from tests.events import csv_text, ranked
from tests.kept_by_directors import AWKWARD, HARMLESS
from tests.layouts import beside
from tests.made_up_events import LAYOUTS, SIDE_SHEETS, made_up

CASES = int(os.environ.get("ADDITIONS", 100))


def outcome(sheets, event):
    """Whether the totals are right, whether they are final, and the problems."""
    try:
        scored = ranked(sheets)
    except scorebook.InvalidResults as refused:
        return False, False, refused.problems
    totals = (
        {name: total or 0 for name, total in scored.by_player("Total").items()} if scored["Standings"] else {}
    )
    return totals == pytest.approx(event.totals), not scored.provisional, scored.event.problems


@pytest.mark.parametrize(("kind", "layout"), [(kind, layout) for kind in LAYOUTS for layout in LAYOUTS[kind]])
def test_each_kind_of_result_is_read_in_each_layout(kind, layout):
    event = made_up(kind, 1)
    is_right, is_final, problems = outcome(layout(event) | SIDE_SHEETS[kind], event)
    assert (is_right, is_final, [p for p in problems if p.severity != "note"]) == (True, True, [])


def with_addition(seed, tables):
    chance = random.Random(seed)
    kind = chance.choice(list(LAYOUTS))
    event = made_up(kind, chance.randrange(50))
    sheets = chance.choice(LAYOUTS[kind])(event)
    name, rows = chance.choice(tables)(event, chance)
    where, sheet = chance.choice(["sheet", "sheet", "beside", "under"]), chance.choice(list(sheets))
    if where == "beside":
        sheets[sheet] = beside(
            sheets[sheet], [*[[]] * chance.choice([0, 1, 3]), [name], *rows], chance.randint(1, 3)
        )
    elif where == "under":
        sheets[sheet] = [*sheets[sheet], *[[]] * chance.randint(1, 3), [name], *rows]
    else:
        name += " (2)" if name in sheets else ""
        sheets = chance.choice([sheets | {name: rows}, {name: rows} | sheets])
    return sheets | SIDE_SHEETS[kind], event


def story(seed, sheets, problems):
    return "\n".join(
        [f"seed {seed}", *(f"[{n}]\n{csv_text(rows)}" for n, rows in sheets.items()), *map(str, problems)]
    )


def printed_lines(problem):
    return [
        line.split(" | ") for line in re.findall(r'"((?:Confirm|Ignore|Read as) \| .*?)"', problem.message)
    ]


def assert_a_line_closes_each_question(seed, sheets, event, problems):
    for question in filter(printed_lines, problems):
        answered = (
            sheets | {"Settings": [*sheets.get("Settings", []), line]}
            for line in reversed(printed_lines(question))
        )
        assert any(question not in outcome(own, event)[2] for own in answered), story(
            seed, sheets, [question]
        )


def test_with_anything_added_the_standings_are_unchanged_or_provisional():
    wrong = []
    for seed in range(CASES):
        sheets, event = with_addition(seed, AWKWARD * 3 + HARMLESS)
        is_right, is_final, problems = outcome(sheets, event)
        wrong += [seed] if is_final and not is_right else []
        assert_a_line_closes_each_question(seed, sheets, event, problems[:3])
    print(f"{len(wrong)} of {CASES} are wrong and final: {wrong}")
    assert len(wrong) <= CASES / 100


def test_with_a_harmless_table_added_they_are_unchanged_and_final():
    others = [seed for seed in range(CASES) if outcome(*with_addition(seed, HARMLESS))[:2] != (True, True)]
    print(f"{len(others)} of {CASES} are changed or provisional: {others}")
    assert len(others) <= 2 * CASES / 100


WINNERS = [["Round 1 Table 1"], ["Player", "Winner"], ["Ann", "x"], ["Bob"], ["Cy"], ["Di"]]
MATCHES = [["Game", "Winner", "Loser"], [1, "Bob", "Cy"], [2, "Bob", "Di"], [3, "Cy", "Ann"]]
ROUNDS_ACROSS = [["Player", "Round 1", "Round 2"], ["Ann", 86, 62], ["Bob", 32, 39], ["Cy", 70, 96]]
VOTES = [
    ["Round", "Table", "Player", "Points"],
    *([round_, 1, name, round_ + n] for round_ in (1, 2) for n, name in enumerate(("Ann", "Bob", "Cy"))),
]


@pytest.mark.parametrize(("results", "other"), [(WINNERS, MATCHES), (ROUNDS_ACROSS, VOTES)])
def test_another_game_among_the_same_players_in_another_layout_is_asked(results, other):
    scored = ranked({"Results": results, "Lunch": other, "Settings": [["Official system", "Recorded"]]})
    assert scored.provisional
    assert any(map(printed_lines, scored.event.problems))
