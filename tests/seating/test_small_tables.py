"""Seating a game with no powers."""

from collections import Counter
from itertools import pairwise

import pytest

from tests.events import ranked
from tests.seating.weekends import meetings, names, roll_call

HEADER = ["Round", "Table", "Seat", "Player", "Score"]


def sheets_of(people, rounds, rows, settings):
    return {
        "Results": [HEADER, *rows],
        "Roll call": roll_call(people, *rounds),
        "Settings": [["Official system", "Recorded"], *settings],
    }


def play(count, rounds, *settings, types_seats=True):
    rows = []
    for number in range(1, rounds + 1):
        typed = rows if types_seats else [[*row[:2], None, *row[3:]] for row in rows[::-1]]
        seating = ranked(sheets_of(names(count), [{}] * number, typed, settings))["Seating"]
        rows += [
            [*(seat[header] for header in ("Round", "Board", "Seat", "Player")), n]
            for n, seat in enumerate(seating)
        ]
    return rows


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("count", "size", "rounds"), [(16, 4, 5), (9, 3, 4), (25, 5, 6), (8, 2, 7), (12, 2, 11), (32, 4, 8)]
)
def test_where_nobody_need_meet_again_nobody_does(count, size, rounds, seed):
    assert set(meetings(play(count, rounds, ["Table size", size], ["Seating seed", seed])).values()) == {1}


def test_thirteen_sit_as_4_3_3_3():
    assert list(Counter(row[1] for row in play(13, 1)).values()) == [4, 3, 3, 3]


def test_five_cant_sit_at_tables_of_3_to_4_and_each_way_out_works():
    people = names(6)

    def attempt(marks, *settings):
        return ranked(sheets_of(people, [{people[5]: "no"} | marks], [], settings))

    assert attempt({}).message("round-not-seated") == (
        "Round 1 was not seated, since 5 players can't sit at tables of 3 to 4. Either mark 1 `sit out`, "
        "find 1 more player, set Least table size to 2 or set Table size to 5."
    )
    ways = [
        attempt({people[0]: "bye"}),
        attempt({people[5]: "standby"}),
        attempt({}, ["Least table size", 2]),
        attempt({}, ["Table size", 5]),
    ]
    assert [(output.found(), len(output["Seating"])) for output in ways] == [
        ([], 4),
        ([], 6),
        ([], 5),
        ([], 5),
    ]


@pytest.mark.parametrize("types_seats", [True, False])
@pytest.mark.parametrize(
    ("count", "rounds", "most"), [(4, 4, 1), (8, 4, 1), (24, 4, 1), (16, 4, 1), (16, 5, 2), (13, 6, 2)]
)
def test_each_starts_as_seldom_as_possible(count, rounds, most, types_seats):
    starts = Counter(row[3] for row in play(count, rounds, types_seats=types_seats) if row[2] == 1)
    assert max(starts.values()) == most


def test_five_at_one_table_have_new_neighbours_the_second_time():
    rows = play(5, 2, ["Table size", 5])
    tables = [[row[3] for row in sorted(rows[start : start + 5], key=lambda row: row[2])] for start in (0, 5)]
    assert len({frozenset(pair) for table in tables for pair in pairwise([*table, table[0]])}) == 10


def test_a_late_arrival_takes_the_empty_seat_and_the_others_keep_theirs():
    people, rows = names(9), [row[:4] for row in play(8, 1)]
    expected = [[*row[:3], people[8] if n == 1 else row[3]] for n, row in enumerate(rows)]
    leaver, rows[1][3] = rows[1][3], None
    seating = ranked(sheets_of(people, [{leaver: "no"}], rows, []))["Seating"]
    assert sorted(list(seat.values())[:4] for seat in seating) == expected
