"""What a director meets between the roll call and the results."""

import pytest

from scorebook.report.tables.running import next_step
from tests.events import POWERS, ranked, score
from tests.seating.weekends import HEADER, names, play, played, roll_call, seats

PEOPLE = names(14)


def slip_names(output):
    return [cell for line in output.lines("Slips") for cell in line if cell in PEOPLE]


@pytest.mark.parametrize("chosen", [3, 7])
def test_a_slip_keeps_the_order_of_the_results_as_powers_are_chosen(chosen):
    powers = [*POWERS[::-1][:chosen], *[None] * (7 - chosen)]
    rows = [[1, 1, power, name] for power, name in zip(powers, PEOPLE, strict=False)]
    sheets = {"Results": [HEADER, *rows], "Roll call": roll_call(PEOPLE[:7], {})}
    output = score(sheets | {"Settings": [["Powers by", "choice"]]})
    assert (output.found(), slip_names(output)) == ([], PEOPLE[:7])


def test_a_board_with_counts_still_needs_every_power():
    rows = [[1, 1, power, name, 4] for power, name in zip([None, *POWERS[1:]], PEOPLE, strict=False)]
    assert ranked([HEADER, *rows]).found() == [("value-missing", "C2")]


def test_someone_who_left_after_the_seats_were_pasted_is_named_with_their_cell():
    pasted = [row[:4] for row in played(seats({"Roll call": roll_call(PEOPLE, {})}))]
    leaver = pasted[3][3]
    output = ranked({"Results": [HEADER, *pasted], "Roll call": roll_call([*PEOPLE, "Zoe"], {leaver: "no"})})
    assert output.found() == [("round-not-seated", "D5")]
    assert f"still have {leaver} at Results!D5" in output.message("round-not-seated")


def test_the_board_call_names_those_who_have_no_seat():
    marks = {"Yan": "sit out", "Zoe": "standby", PEOPLE[0]: "standby"}
    output = score({"Roll call": roll_call([*PEOPLE, "Yan", "Zoe"], marks)})
    assert output.lines("Board call")[2][0] == "Sitting out: Yan. Standing by: Zoe."
    assert output.lines("Board call")[3][:3] == ["Player", "Board", "Power"]


def test_a_round_with_only_some_results_is_not_over():
    sheets = play(PEOPLE, {}, {}, None)
    sheets["Results"][-7:] = [row[:4] for row in sheets["Results"][-7:]]
    assert "Standings during round 2 of 3." in score(sheets).lines("Standings")[1][0]


def test_a_round_with_no_marks_is_pointed_out():
    assert next_step(ranked(play(PEOPLE, {}, None)).event._event).startswith(
        "Round 2 is next: mark who plays"
    )
    assert next_step(ranked(play(PEOPLE, {})).event._event) == ""


def test_a_pair_that_could_not_be_kept_apart_is_told():
    sheets = {"Roll call": roll_call(PEOPLE[:7], {}), "Players": [["Player", "Keep apart"], PEOPLE[:2]]}
    assert "(1 board, 1 pair not kept apart)" in next_step(ranked(sheets).event._event)


def test_the_title_says_what_the_printed_columns_do_not():
    settings = [["Top board", 2, 1], ["Top board places", 3]]
    sheets = play(PEOPLE, {}, {}, Settings=settings, Players=[["Player", "Adjustment"], [PEOPLE[0], -5]])
    assert score(sheets).lines("Standings")[2][0].splitlines()[1:] == [
        "The top board decides the first 3 places.",
        f"Totals include adjustments: {PEOPLE[0]} − 5.",
    ]


def test_someone_who_has_only_sat_out_so_far_is_listed_with_those_points():
    output = ranked(play([*PEOPLE, "Zoe"], {"Zoe": "sit out"}, None, Settings=[["Sit-out points", 5]]))
    assert (output.by_player("Total")["Zoe"], output.found(), output.provisional) == (5, [], False)


def test_a_sit_out_for_a_name_that_is_nobodys_goes_to_nobody():
    players = [["Player", "Sat out"], ["Zoe", 1]]
    output = ranked(play(PEOPLE, {}, Settings=[["Sit-out points", 5]], Players=players))
    (points,) = (check for check in output["Checks"] if check["Check"] == "Points")
    assert (points["Result"], "+ 5 to nobody" in points["Detail"]) == ("ok", True)


def test_a_name_is_cleared_and_replaced_before_the_powers_are_chosen():
    rows = [[1, 1 + n // 7, None, name] for n, name in enumerate(PEOPLE)]
    rows[3][3] = None
    spare = [[None, None, power] for power in POWERS]
    sheets = {"Results": [HEADER, *rows, *spare], "Settings": [["Powers by", "choice"]]}
    output = ranked(sheets | {"Roll call": roll_call([*PEOPLE, "Zoe"], {PEOPLE[3]: "no"})})
    assert (output.found(), output.column("Seating", "Player")) == ([], [*PEOPLE[:3], "Zoe", *PEOPLE[4:]])


def test_a_seat_that_nobody_takes_is_a_warning_and_stays_on_its_slip():
    pasted = [row[:4] for row in played(seats({"Roll call": roll_call(PEOPLE, {})}))]
    leaver, pasted[3][3] = pasted[3][3], None
    output = score({"Results": [HEADER, *pasted], "Roll call": roll_call(PEOPLE, {leaver: "no"})})
    assert output.found() == [("player-missing", "D5")]
    assert output.lines("Board call")[2][0] == "Nobody has Germany on Board 1."
    assert [line[0] for line in output.lines("Slips")].count("Germany") == 2


def test_a_late_arrival_on_a_board_that_has_its_counts_is_told_where_to_be_typed():
    rows = played(seats({"Roll call": roll_call(PEOPLE, {})}))
    rows[7:] = [row[:4] for row in rows[7:]]
    leaver, rows[3][3] = rows[3][3], None
    output = ranked(
        {"Results": [HEADER, *rows], "Roll call": roll_call([*PEOPLE, "Zoe"], {leaver: "sit out"})}
    )
    assert output.found() == [("player-missing", "D5"), ("round-not-seated", "D5")]
    assert "type the name here" in output.message("round-not-seated")
