"""One slip at a time, in each kind of result: it must seldom be wrong and final.

SLIPS=5000 pytest -s --timeout 0 tests/audit/test_slips.py
"""

import os
import random
from collections import Counter

import pytest

import scorebook
from tests.events import ranked
from tests.made_up_events import RESULTS, SIDE_SHEETS, made_up

COUNT = int(os.environ.get("SLIPS", 400))


def header_misspelt(rows, chance):
    column = chance.randrange(len(rows[0]))
    word = rows[0][column]
    at = chance.randrange(1, len(word) - 1)
    slips = (
        word[at + 1 :],
        word[at + 1] + word[at] + word[at + 2 :],
        word[at] + word[at:],
        "q" + word[at + 1 :],
    )
    rows[0][column] = word[:at] + chance.choice(slips)


def header_blank(rows, chance):
    rows[0][chance.randrange(len(rows[0]))] = None


def row_shifted(rows, chance):
    at = chance.randrange(1, len(rows))
    rows[at] = chance.choice([[None, *rows[at]], rows[at][1:]])


def row_doubled(rows, chance):
    at = chance.randrange(1, len(rows))
    rows.insert(at, list(rows[at]))


def row_moved(rows, chance):
    row = chance.choice(rows[1:])
    row[:2] = chance.choice([other[:2] for other in rows[1:] if other[:2] != row[:2]])


def name_shortened(rows, chance):
    row, column = chance.choice(rows[1:]), rows[0].index("Player")
    first, last = row[column].split()
    row[column] = chance.choice(
        [first, last, f"{first[0]}. {last}", f"{first} {last[0]}", f"{first[:3]} {last}"]
    )


def name_left_out(rows, chance):
    chance.choice(rows[1:])[rows[0].index("Player")] = None


def game_pasted_twice(rows, chance):
    """Under its own labels, as a further table of its round, or as a further round."""
    labels, last = chance.choice(rows[1:])[:2], rows[-1][:2]
    again = chance.choice([labels, [labels[0], last[1] + 1], [last[0] + 1, 1]])
    rows += [[*again, *row[2:]] for row in rows if row[:2] == labels]


SLIPS = [
    header_misspelt,
    header_blank,
    row_shifted,
    row_doubled,
    row_moved,
    name_shortened,
    name_left_out,
    game_pasted_twice,
]
A_REMATCH = {("places", "game_pasted_twice"), ("winners", "game_pasted_twice")}
"""With no scores, the same result in a further round can't be told from a rematch."""


def is_wrong_and_final(event, rows):
    try:
        output = ranked({"Results": rows} | SIDE_SHEETS[event.kind])
    except scorebook.InvalidResults:
        return False
    return not output.provisional and output.by_player("Total") != pytest.approx(event.totals)


def test_at_most_one_slip_in_forty_is_wrong_and_final():
    missed = Counter()
    for seed in range(COUNT):
        kind, slip = list(RESULTS)[seed % 5], SLIPS[seed // 5 % len(SLIPS)]
        event = made_up(kind, seed)
        rows = [list(row) for row in (event.headers, *event.rows)]
        slip(rows, random.Random(seed))
        missed[kind, slip.__name__] += is_wrong_and_final(event, rows)
    print(f"{missed.total()} of {COUNT} are wrong and final: {dict(+missed)}")
    assert missed.total() <= COUNT / 40
    assert (+missed).keys() <= A_REMATCH


@pytest.mark.parametrize("kind", RESULTS)
def test_with_no_slip_nothing_is_asked(kind):
    for seed in range(COUNT // 40):
        event = made_up(kind, seed)
        output = ranked({"Results": [event.headers, *event.rows]} | SIDE_SHEETS[kind])
        assert (output.found(), output.by_player("Total")) == ([], pytest.approx(event.totals)), seed
