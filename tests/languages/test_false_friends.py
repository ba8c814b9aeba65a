"""Words and orders that differ from one language to the next."""

import re

import numpy as np
import pytest

from scorebook.cells.places import parse_place
from scorebook.model.maps import MAPS
from scorebook.model.rows import Column
from scorebook.model.seats import Result
from scorebook.read.powers import powers_of
from scorebook.read.results import parse_board_result, parse_result
from scorebook.read.turns import turn_field
from tests.events import changed, event, ranked, score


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


def test_words_that_directors_typed():
    assert [parse_place("1re"), parse_result("égalité")] == [1, Result.DRAW]
    rows = [["Partie", "Joueur", "Place"], [1, "Ana", "1re"], [1, "Bo", "2e"]]
    sheets = {"Résultats": rows, "Points par place": [["Joueurs", "1er", "2e"], ["tous", 5, 2]]}
    assert ranked(sheets, official="Recorded").by_player("Total") == {"Ana": 5, "Bo": 2}


@pytest.mark.parametrize("listed", [1, 14])
def test_a_team_member_who_is_spelt_otherwise_than_on_the_roll_call_is_a_question(listed):
    rows = [[*row[:3], "Jürgen Müller" if row[3] == event()[1][3] else row[3], *row[4:]] for row in event()]
    names = list(dict.fromkeys(row[3] for row in rows[1:]))
    sheets = {
        "Results": rows,
        "Roll call": [["Player", 1, 2], *([name, "x", "x"] for name in names)],
        "Players": [["Player", "Team"], *([name, "Reds"] for name in ["Juergen Mueller", *names[1:listed]])],
    }
    assert ranked(sheets).found() == [("names-similar", "A2")]


def test_a_boards_powers_are_called_in_the_maps_order_in_every_language():
    names = [row[3] for row in event()[1:8]]
    sheets = {"Results": event()[:8], "Roll call": [["Player", 1, 2], *([name, "x", "x"] for name in names)]}
    cells = (str(cell) for line in score(sheets, language="de").lines("Bretteinteilung") for cell in line)
    called = re.findall(r"([^\W\d]+): (?:" + "|".join(names) + ")", "\n".join(cells))
    assert called == ["Österreich", "England", "Frankreich", "Deutschland", "Italien", "Russland", "Türkei"]
