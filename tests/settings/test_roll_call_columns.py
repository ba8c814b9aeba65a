"""Which columns of the roll call are rounds."""

import datetime as dt

import pytest

from tests.events import POWERS, ranked
from tests.seating.weekends import HEADER, names

PEOPLE = names(7)


def event(headers, played=(1,), mark="yes", **sheets):
    counts = [(10 + n, 8 - n, 6, 4, 3, 2, 1) for n in range(len(played))]
    rows = [
        [round_, 1, *seat]
        for round_, own in zip(played, counts, strict=True)
        for seat in zip(POWERS, PEOPLE, own, strict=True)
    ]
    marks = [[name, *["yes"] * (len(headers) - 1), mark if n else "yes"] for n, name in enumerate(PEOPLE)]
    return ranked({"Results": [HEADER, *rows], "Roll call": [["Player", *headers], *marks], **sheets})


def next_round(output):
    return {seat["Round"] for seat in output["Seating"]}


@pytest.mark.parametrize("own", ["Veggie", "Needs a lift", "Sunday lunch", "Paid"])
@pytest.mark.parametrize(("first", "label"), [("Round 1", 1), ("Saturday", "Saturday")])
def test_a_column_of_the_users_own_is_not_seated(first, label, own):
    output = event([first, own], [label])
    assert (output.found(), next_round(output), output.event._event.stage) == ([], set(), "")


@pytest.mark.parametrize("header", ["Sunday", "Sun. p.m.", "Day 2", "Dimanche matin", dt.date(2027, 3, 7)])
def test_a_day_beside_numbered_rounds_gets_a_warning(header):
    output = event(["Round 1", header])
    assert (output.found(), next_round(output)) == ([("roll-call-unclear", "C1")], set())


def test_so_does_a_column_with_marks_that_only_a_round_has():
    assert event(["Round 1", "Cup"], mark="standby").found() == [("roll-call-unclear", "C1")]


def test_both_ways_out_of_that_warning_work():
    listed = event(["Round 1", "Sunday"], Rounds=[["Round"], ["Sunday"]])
    assert (listed.found(), next_round(listed)) == ([], {"Sunday"})
    ignored = event(["Round 1", "Sunday"], Settings=[["Ignore", "Sunday"]])
    assert (ignored.found(), next_round(ignored)) == ([], set())


def test_where_no_round_is_numbered_the_days_are_the_rounds():
    assert next_round(event(["Saturday", "Needs a lift", "Sunday"], ["Saturday"])) == {"Sunday"}


@pytest.mark.parametrize("header", ["Sunday", "Cup"])
def test_a_column_that_the_results_name_is_a_round(header):
    output = event(["Round 1", header], [1, header])
    assert (output.found(), f"Roll call: {header}" in output.column("Checks", "Check")) == ([], True)
