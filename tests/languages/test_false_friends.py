"""Words that could be taken for ours, and mean something else."""

import numpy as np
import pytest

from scorebook.model.maps import MAPS
from scorebook.model.rows import Column
from scorebook.model.seats import Result
from scorebook.sheets.powers import powers_of
from scorebook.sheets.results import parse_board_result
from scorebook.sheets.turns import turn_field
from tests.events import changed, ranked


def test_a_german_word_for_giving_up_never_makes_a_winner():
    rows = changed(H1="Ergebnis", H2="Aufgabe")
    assert ranked(rows).found("error") == [("bad-value", "H2")]


@pytest.mark.parametrize("text", ["concession : Afrique du Sud", "Solo South Africa", "Südafrika Solo"])
def test_a_power_of_several_words_in_a_boards_result(text):
    world = next(on for on in MAPS if on.name == "World")
    assert parse_board_result(text, powers_of(world)) == (Result.SOLO, world.powers.index("South-Africa"))


@pytest.mark.parametrize(("header", "is_seat"), [("Siège", True), ("Sitz", True), ("Siege", False)])
def test_a_german_column_of_wins_is_no_seat(header, is_seat):
    column = Column(np.array([1, 2], dtype=object), np.array([1, 2]))
    assert (turn_field(header, column) is not None) == is_seat
