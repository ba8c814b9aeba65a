"""With a roll call, an event may have no results yet. A slip in a header must not pass for that."""

import pytest

from tests.events import POWERS, changed, ranked, refusal
from tests.seating.weekends import names, roll_call

PEOPLE = names(7)
CALLED = roll_call(PEOPLE, {}, {})
RECORDED = [["Official system", "Recorded"]]
SCORES = [["Round", "Table", "Player", "Score"], *([1, 1, name, 20 + n] for n, name in enumerate(PEOPLE))]


def test_one_board_among_a_templates_spare_ones():
    rows = [
        ["Round", "Board", "Power", "Player", "Cetres"],
        *([1, 1, *seat] for seat in zip(POWERS, PEOPLE, [10, 8, 6, 4, 3, 2, 1], strict=True)),
        *([None, None, power] for power in POWERS * 5),
    ]
    assert "Read as | Cetres = Centres" in refusal({"Results": rows, "Roll call": CALLED}).message


@pytest.mark.parametrize("slip", [{"C1": "Plyer"}, {"D1": "Scre"}, {"D1": "Chips"}])
def test_typed_scores(slip):
    sheets = {"Results": changed(SCORES, **slip), "Roll call": CALLED, "Settings": RECORDED}
    assert [code for code, _ in ranked(sheets).found()] == ["sheet-passed-over"]
    assert ranked(sheets | {"Settings": [*RECORDED, ["Ignore", "Results"]]}).found() == []


@pytest.mark.parametrize(
    "own",
    [
        changed(SCORES, D1="Seat"),
        [["Table", "Room", "Chairs"], [1, "Hall", 7], [2, "Library", 7]],
        [["Player", "Fee"], *([name, 20] for name in PEOPLE)],
    ],
)
def test_the_directors_own_tables_before_the_first_round(own):
    assert ranked({"Notes": own, "Roll call": CALLED, "Settings": RECORDED}).found() == []


@pytest.mark.parametrize("name", ["Roll call", "Appel"])
def test_a_slip_on_the_roll_call(name):
    sheets = {"Results": SCORES, name: changed(CALLED, A1="Plyer"), "Settings": RECORDED}
    assert [code for code, _ in ranked(sheets).found()] == ["sheet-passed-over"]
    assert ranked(sheets | {"Settings": [*RECORDED, ["Ignore", name]]}).found() == []
