"""The next round's seats, as `scorebook.Event.seating` gives them."""

import random
from collections import Counter
from itertools import permutations

import pytest

from scorebook.seating.draw import cheapest_assignment
from tests.events import POWERS, event, ranked
from tests.seating.weekends import HEADER, boards_of, meetings, names, play, played, roll_call, seats


@pytest.mark.parametrize("seed", range(8))
def test_the_hard_rules_hold_whoever_turns_up(seed):
    chance, people = random.Random(seed), names(26)
    sheets = play(people[:21], {})
    twice = chance.sample(people, chance.randint(0, 3))
    others = chance.sample([name for name in people if name not in twice], 21 - 2 * len(twice))
    marks = dict.fromkeys(people, "no") | dict.fromkeys(others, "yes") | dict.fromkeys(twice, "twice")
    sheets["Roll call"] = roll_call(people, dict.fromkeys(people[21:], "no"), marks)
    sheets["Players"] = [["Player", "Keep apart"], [others[0], f"{others[1]}; {others[2]}"]]
    seating = seats(sheets)
    assert Counter(seating["Player"]) == Counter(others + twice * 2)
    assert [sorted(board["Power"]) for _, board in seating.groupby("Board")] == [POWERS] * 3
    assert not seating.duplicated(["Board", "Player"]).any()
    had = {(player, power) for _, _, power, player, *_ in sheets["Results"]}
    now = list(zip(seating["Player"], seating["Power"], strict=True))
    assert (len(set(now)), had & set(now)) == (21, set())
    assert not any(others[0] in board and board & {others[1], others[2]} for board in boards_of(seating))


@pytest.mark.parametrize(("players", "rounds", "least"), [(14, 2, 18), (21, 3, 45), (49, 4, 0)])
def test_the_fewest_repeats_are_reached(players, rounds, least):
    rows = play(names(players), *[{}] * rounds)["Results"][1:]
    assert sum(m * (m - 1) // 2 for m in meetings(rows).values()) == least
    assert len({(row[2], row[3]) for row in rows}) == players * rounds


def test_the_assignment_is_the_cheapest():
    chance = random.Random(1)
    for size in [1, 2, 3, 4, 5] * 20:
        table = [[chance.randint(0, 9) for _ in range(size)] for _ in range(size)]
        costs = {
            way: sum(row[n] for row, n in zip(table, way, strict=True)) for way in permutations(range(size))
        }
        assert costs[tuple(cheapest_assignment(table))] == min(costs.values())


def test_seats_depend_on_the_seed_but_not_on_row_order_or_counts():
    people = names(21)
    sheets = play(people, {}) | {"Roll call": roll_call(people, {}, {})}
    other = {
        "Results": [HEADER, *([*row[:4], 4] for row in sheets["Results"][:0:-1])],
        "Roll call": roll_call(people[::-1], {}, {}),
    }
    assert seats(other).equals(seats(sheets))
    assert not seats(sheets | {"Settings": [["Seating seed", 2]]}).equals(seats(sheets))


def test_every_machine_draws_the_same_seats():
    seating = seats({"Roll call": roll_call(list("ABCDEFGHIJKLMN"), {})})
    assert "".join(seating["Player"]) == "GEKHJBFNDAMLCI"


def test_an_uneven_turnout_is_told_both_ways_out():
    output = ranked({"Roll call": roll_call(names(47), {})})
    assert (output.event.seating.empty, output.found()) == (True, [("round-not-seated", "B1")])
    assert "47 are present: mark 5 `sit out`, or 2 `twice`" in output.message("round-not-seated")


@pytest.mark.parametrize(("playing", "used"), [(12, 2), (14, 0)])
def test_standbys_only_fill_the_last_board_in_the_sheets_order(playing, used):
    people = names(playing + 3)
    seating = seats({"Roll call": roll_call(people, dict.fromkeys(people[playing:], "standby"))})
    assert set(seating["Player"]) == set(people[: playing + used])


def test_a_late_arrival_takes_a_cleared_seat_and_nobody_else_moves():
    *people, late = names(15)
    rows = [row[:4] for row in played(seats({"Roll call": roll_call(people, {})}))]
    leaver, rows[3][3] = rows[3][3], None
    seating = seats(
        {"Results": [HEADER, *rows], "Roll call": roll_call([*people, late], {leaver: "sit out"})}
    )
    rows[3][3] = late
    assert seating[HEADER[:4]].to_numpy().tolist() == rows


def test_team_mates_are_apart_in_the_team_round():
    people = names(21)
    players = [["Player", "Team"], *([name, f"Team {n % 7}"] for n, name in enumerate(people))]
    seating = seats({"Roll call": roll_call(people, {}), "Players": players})
    assert [len({people.index(name) % 7 for name in board}) for board in boards_of(seating)] == [7] * 3


def test_by_standings_the_best_share_the_first_board_and_choose_first():
    people = names(14)
    rows = [[1, n // 7 + 1, POWERS[n % 7], name, 4, n] for n, name in enumerate(people)]
    settings = [["Official system", "Recorded"], ["Seat by", "standings"], ["Powers by", "choice"]]
    sheets = {"Results": [[*HEADER[:5], "Score"], *rows], "Roll call": roll_call(people, {}, {})}
    seating = seats(sheets | {"Settings": settings})
    assert seating["Player"].tolist() == people[::-1]
    assert (seating["Pick"].tolist(), seating["Power"].count()) == ([*range(1, 8)] * 2, 0)


def test_a_tie_at_the_top_boards_cut_is_named_until_the_director_settles_it():
    people = names(14)
    settings = [["Top board", "Round 2 Board 1"], ["Top board places", 1]]
    sheets = play(people, {}, None, Settings=settings) | {"Roll call": roll_call(people, {}, {})}
    one, other = (row[3] for row in sheets["Results"] if row[4] == 4)
    assert one in ranked(sheets).message("seating-unsure") and other in ranked(sheets).message(
        "seating-unsure"
    )
    for first, second in ((one, other), (other, one)):
        sheets["Settings"] = [*settings, ["Tie-breaks", "director"]]
        sheets["Players"] = [["Player", "Tie order"], [first, 1], [second, 2]]
        top = boards_of(seats(sheets))[0]
        assert (ranked(sheets).found(), first in top, second in top) == ([], True, False)


@pytest.mark.parametrize(("size", "tables"), [(None, [4, 3, 3]), (5, [5, 5])])
def test_progress_tables_are_as_even_as_possible(size, tables):
    settings = [["Official system", "Progress"], ["Table size", size]]
    seating = seats({"Roll call": roll_call(names(10), {}), "Settings": settings})
    assert (seating.groupby("Game").size().tolist(), "Power" in seating) == (tables, False)


def test_mistakes_are_problems_at_their_cells():
    people = names(7)
    call = [*roll_call(people, {people[1]: "maybe"}), [people[0], "yes"]]
    output = ranked({"Roll call": call, "Players": [["Player", "Keep apart"], [people[0], "Nobody"]]})
    assert {"B3", "A9", "B2"} <= {cell for _, cell in output.found()}


def test_a_finished_round_is_compared_with_its_roll_call():
    people = names(8)
    sheets = play(people[:7], {}) | {"Roll call": roll_call(people, {people[0]: "no"})}
    assert sorted(ranked(sheets).found()) == [("roll-call-differs", "B9")]
    assert f"no mark for a game of {people[0]}" in ranked(sheets).message("roll-call-differs")


def test_a_directors_own_seating_gets_the_list_of_repeats():
    first = event()[1:8]
    output = ranked([event()[0], *first, *([2, *row[1:4]] for row in first)])
    assert f"{first[0][3]} had Austria in Round 1" in output.message("seating-repeats")


@pytest.mark.parametrize(
    "own",
    [
        [["Name", "Phone"], ["Ana", "555 0100"]],
        [["Call the roll at nine"]],
        [["Player", "Friday"], ["Ana", "late"]],
    ],
)
def test_a_users_own_sheet_called_roll_call_is_no_error(own):
    output = ranked({"Results": event(), "Roll call": own})
    assert (output.found("error"), output["Standings"][0]["Total"]) == (
        [],
        ranked(event())["Standings"][0]["Total"],
    )
