"""Who makes the top board, and what is said when a correction changes that."""

import pytest

from tests.events import POWERS, put, ranked, run, score
from tests.seating.weekends import HEADER, names, played, roll_call, seats

PEOPLE = names(14)
CENTRES = (12, 8, 6, 4, 3, 1, 0, 11, 9, 7, 5, 2, 0, 0)
SQUARES = [100 * c * c / (270 if n < 7 else 280) for n, c in enumerate(CENTRES)]
BEST = [PEOPLE[n] for n in (0, 7, 8, 1, 9, 2, 10, 3)]


def after_round_1(*settings, marks=None):
    rows = [[1, 1 + n // 7, POWERS[n % 7], PEOPLE[n], CENTRES[n], None] for n in range(14)]
    return {
        "Results": [HEADER, *rows],
        "Roll call": roll_call(PEOPLE, {}, marks or {}),
        "Settings": [["Top board", 2, 1], ["Top board places", 3], *settings],
    }


def with_round_2(sheets, *, is_played=False):
    rows = played(seats(sheets))
    sheets["Results"] += rows if is_played else [[*row[:4], None, row[5]] for row in rows]
    return sheets


def swap_counts(sheets, one, other):
    first, second = (sheets["Results"][1 + PEOPLE.index(name)] for name in (one, other))
    first[4], second[4] = second[4], first[4]


def test_a_correction_that_changes_who_belongs_is_a_warning():
    sheets = with_round_2(after_round_1())
    assert ranked(sheets).found() == []
    swap_counts(sheets, PEOPLE[10], PEOPLE[11])
    output = ranked(sheets)
    assert output.found() == [("top-board-outdated", "D22")]
    assert f"should have {PEOPLE[11]} in place of {PEOPLE[10]}." in output.message("top-board-outdated")


def test_the_rounds_own_results_change_nothing_and_once_it_is_played_finished_ends_the_warning():
    sheets = with_round_2(after_round_1(), is_played=True)
    assert ranked(sheets).found() == []
    swap_counts(sheets, PEOPLE[10], PEOPLE[11])
    assert ranked(sheets).found() == [("top-board-outdated", "D22")]
    assert ranked(sheets | {"Settings": [*sheets["Settings"], ["Finished", "yes"]]}).found() == []
    assert ranked({name: sheets[name] for name in ("Results", "Settings")}).found() == []


@pytest.mark.parametrize(("rule", "step"), [("choice", 1), ("Choice, lowest first", -1)])
def test_picks_follow_the_rule_and_are_questioned_after_a_correction(rule, step):
    sheets = after_round_1(["Powers by", rule])
    assert list(seats(sheets)["Player"][:7]) == BEST[:7][::step]
    assert ranked(with_round_2(sheets)).found() == []
    swap_counts(sheets, PEOPLE[0], PEOPLE[1])
    order = [PEOPLE[n] for n in (1, 7, 8, 0, 9, 2, 10)][::step]
    assert f"in this order: {', '.join(order)}." in ranked(sheets).message("top-board-outdated")


def test_the_points_short_of_the_top_board_until_it_is_seated():
    sheets = after_round_1()
    short = ranked(sheets).by_player("To make the top board")
    assert [short[name] for name in BEST] == [*[None] * 7, pytest.approx(SQUARES[10] - SQUARES[3])]
    assert "To make the top board" not in ranked(with_round_2(sheets))["Standings"][0]


def test_someone_who_is_absent_leaves_their_place_to_the_next():
    short = ranked(after_round_1(marks={BEST[0]: "no"})).by_player("To make the top board")
    assert (short[BEST[0]], short[BEST[7]]) == (None, None)
    assert short[PEOPLE[4]] == pytest.approx(SQUARES[3] - SQUARES[4])


def finalists(sheets):
    """Who is seated on the top board, and whom Standings shows as short of it."""
    short = ranked(sheets).by_player("To make the top board")
    return list(seats(sheets)["Player"][:7]), {name for name in BEST if short[name] is not None}


def test_someone_unranked_is_kept_off_it_while_nobody_has_the_minimum_games():
    sheets = after_round_1(["Minimum games", 2]) | {"Players": [["Player", "Unranked"], [BEST[0], "yes"]]}
    assert finalists(sheets) == (BEST[1:], set())


@pytest.mark.parametrize(("minimum", "is_in"), [(2, True), (3, False), (9, True)])
def test_a_leader_who_missed_a_round_is_on_it_if_they_can_still_be_ranked(minimum, is_in):
    """With 9, there must be rounds that are not listed yet."""
    sheets = after_round_1()
    second = ["Zed", *PEOPLE[1:]]
    counts = (5, 5, 5, 5, 5, 5, 4)
    sheets["Results"] += ([2, 1 + n // 7, POWERS[n % 7], second[n], counts[n % 7], None] for n in range(14))
    sheets["Roll call"] = roll_call([*PEOPLE, "Zed"], {"Zed": None}, {BEST[0]: None}, {"Zed": None})
    sheets["Settings"] = [["Top board", 3, 1], ["Top board places", 3], ["Minimum games", minimum]]
    seated, short = finalists(sheets)
    assert (BEST[0] in seated, BEST[7] in seated, BEST[7] in short) == (is_in, not is_in, is_in)


def test_while_it_is_played_its_players_are_not_short_of_the_minimum_games():
    sheets = with_round_2(after_round_1(["Minimum games", 2]), is_played=True)
    for row in sheets["Results"][15:22]:
        row[4] = None
    ranks = ranked(sheets).by_player("Rank")
    assert all(ranks[name] for name in PEOPLE)


def test_while_nobody_has_the_minimum_games_someone_unranked_is_listed_by_total():
    sheets = after_round_1(["Minimum games", 2]) | {"Players": [["Player", "Unranked"], [BEST[3], "yes"]]}
    assert ranked(sheets).column("Standings", "Player")[:8] == BEST


def test_one_that_is_too_small_for_its_places_has_a_warning_and_decides_fewer():
    rules = [["Official system", "Recorded"], ["Table size", 4], ["Top board", 2, 1], ["Top board places", 4]]
    rows = [[1, 1 + n // 3, name, 50 - n] for n, name in enumerate(PEOPLE[:9])]
    sheets = {"Results": [["Round", "Table", "Player", "Score"], *rows], "Settings": rules}
    seated = ranked(sheets | {"Roll call": roll_call(PEOPLE[:9], {}, {})})
    assert "has 3 players, so it can't decide 4 places" in seated.message("seating-unsure")
    sheets["Results"] += [[2, table, name, 70 - points] for _, table, name, points in rows]
    assert "decides the first 3 places" in str(score(sheets).lines("Standings")[:3])


def test_to_catch_the_leader_keeps_its_column_but_is_not_printed():
    output = score(after_round_1())
    headers, area = output.lines("Standings")[3], output.book["Standings"].print_area
    printed = headers[: ord(area.split("$")[-2]) - ord("A") + 1]
    assert ("To make the top board" in printed, "To catch the leader" in printed) == (True, False)
    assert "To catch the leader" in headers


def test_the_slip_the_board_call_and_the_ceremony_name_the_top_board():
    sheets = after_round_1()
    for sheet in ("Slips", "Board call"):
        assert "Round 2 Board 1: top board" in [line[0] for line in score(sheets).lines(sheet)]
    ceremony = score(with_round_2(sheets, is_played=True)).lines("Ceremony")
    assert ceremony[2][0] == "The top board decides the first 3 places."
    assert ["top board" in line[4] for line in ceremony[-4:]] == [False, True, True, True]


def test_with_no_pick_column_a_new_order_of_choosing_asks_for_new_slips(tmp_path):
    sheets = with_round_2(after_round_1())
    sheets["Results"] = [row[:5] for row in sheets["Results"]]

    sheets["Results"][15:22] = [[*row[:2], None, *row[3:]] for row in sheets["Results"][15:22]]

    def printed():
        put(tmp_path, "input/cup.xlsx", sheets)
        return run(tmp_path).stdout

    printed()
    swap_counts(sheets, PEOPLE[0], PEOPLE[1])
    assert "have changed" in printed()
    sheets["Results"][15][2] = "France"
    assert "have changed" not in printed()


def test_when_a_finalist_leaves_the_next_moves_up_and_a_standby_takes_that_seat():
    sheets = with_round_2(after_round_1())
    before = {row[3]: row[1:3] for row in sheets["Results"][15:]}
    next(row for row in sheets["Results"][15:] if row[3] == BEST[2])[3] = None
    sheets["Roll call"] = roll_call([*PEOPLE, "Zed"], {"Zed": None}, {BEST[2]: None, "Zed": "standby"})
    after = seats(sheets).set_index("Player")
    assert after["Pick"].dropna().sort_values().index.tolist() == [*BEST[:2], *BEST[3:]]
    assert after.loc["Zed", ["Board", "Power"]].tolist() == before[BEST[7]]
    assert all(after["Board"][name] == before[name][0] for name in PEOPLE if name not in (BEST[2], BEST[7]))


def test_a_name_corrected_on_the_roll_call_alone_is_one_question_and_seats_nobody():
    sheets = after_round_1()
    sheets["Roll call"][1][0] = "Olga Sorina"
    asked = ranked(sheets)
    (question,) = (found for found in asked.event.problems if found.severity != "note")
    assert (question.lines[0], asked["Seating"]) == (f"Read as | {BEST[0]} = Olga Sorina", [])
    assert {line["Check"]: line["Result"] for line in asked["Checks"]}["Roll call: Round 1"] == "failed"
    sheets["Settings"].append([question.lines[0]])
    assert (ranked(sheets).found(), seats(sheets)["Player"][0]) == ([], "Olga Sorina")
