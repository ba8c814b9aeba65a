"""Places, winners and byes in the calculator, on Changes, on the page, and in a season and a circuit."""

import json

import pytest

import scorebook
from tests.changes.test_changes import Director
from tests.events import Ranked, changed, put, run
from tests.games.any_game.tables import (
    BY_PLACE,
    PEOPLE,
    PLACE_POINTS,
    PLACES,
    SCORES,
    each,
    log,
    sheets_of,
)
from tests.report.xlsx.test_calculator import proved


def place(g, s):
    return PLACES[g][s]


def next_place(g, s):
    return PLACES[(g + 1) % 3][s]


def next_score(g, s):
    return SCORES[(g + 1) % 3][s]


def winner(place):
    return lambda g, s: 1 if place(g, s) == 1 else None


LOWEST = ["Best score", "lowest"]
CLUB = [
    ["System", "Part", "Formula"],
    ["Club", "place", "PLACES(place, 30, 10, -10, -30) + 5 * winner"],
    [None, "points", "(score - BOARDMAX(score)) / players"],
]
BYE = [[4, "Eve", 20], [4, PEOPLE[0], 30], ["bye", PEOPLE[1], None]]
CALCULATED = {
    "places": (sheets_of(log(Place=place), paid=True), log(Score=next_score, Place=next_place)),
    "places at one table": (
        sheets_of(changed(log(Place=lambda g, s: None), D3=3, D4=2), paid=True),
        changed(log(Place=lambda g, s: None), D3=2, D4=3),
    ),
    "places alone": (sheets_of(log(Score=None, Place=place), paid=True), log(Score=None, Place=next_place)),
    "lowest": (sheets_of(log(), LOWEST), log(Score=next_score)),
    "lowest, best two": (sheets_of(log(), LOWEST, ["Best results", 2]), log(Score=next_score)),
    "lowest, paid": (sheets_of(log(), LOWEST, paid=True), log(Score=next_score)),
    "formulas": (
        sheets_of(log(Place=place), official="Club", Formulas=CLUB),
        log(Score=next_score, Place=next_place),
    ),
    "formulas, lowest": (sheets_of(log(), LOWEST, official="Club", Formulas=CLUB), log(Score=next_score)),
    "a bye": (sheets_of([*log(), *BYE], ["Sit-out points", 3], paid=True), [*log(Score=next_score), *BYE]),
    "winners": (
        sheets_of(log(Winner=winner(place)), paid=True),
        log(Score=next_score, Winner=winner(next_place)),
    ),
    "winners alone": (
        sheets_of(log(Score=None, Winner=winner(place))),
        log(Score=None, Winner=winner(next_place)),
    ),
}


@pytest.mark.parametrize("name", CALCULATED)
def test_the_calculator_agrees_before_and_after_edits(tmp_path, name):
    proved(tmp_path, *CALCULATED[name])


def test_changes_has_a_corrected_place(tmp_path):
    director = Director(tmp_path, sheets_of(log(Place=place), paid=True))
    assert director.saves(sheets_of(changed(log(Place=place), D3=2, D4=3), paid=True)) == [
        ("Board 1, Boris Stern: Place", "3", "2"),
        ("Board 1, Carmen Ochoa: Place", "2", "3"),
    ]
    assert "Carmen Ochoa 22 to 19" in director.new[0]["effect"]


def nights(folder, *settings):
    put(
        folder,
        "settings.xlsx",
        {"Settings": [["Official system", "Recorded"], *settings], "Place points": PLACE_POINTS},
    )
    put(folder, "one.xlsx", {"Results": log(Place=place)})
    put(folder, "two.xlsx", {"Results": [*log(Score=None, Place=lambda g, s: s + 1), ["bye", "Eve", None]]})
    return Ranked(scorebook.score_event(folder))


def test_a_season_pools_scores_places_and_byes(tmp_path):
    output = nights(tmp_path, ["Season", "League"], ["Sit-out points", 3])
    assert (output.found(), each(output), each(output, "Wins")) == (
        [],
        [17 + 30, 14 + 18, 22 + 9, 7 + 3],
        [4, 1, 1, 0],
    )
    assert output.by_player("Total")["Eve"] == 3


def test_a_circuit_takes_each_nights_final_places(tmp_path):
    output = nights(tmp_path, ["Circuit", "Tour"], ["Circuit points", "10 - place"])
    assert (output.found(), each(output)) == ([], [8 + 9, 7 + 8, 9 + 7, 6 + 6])


def test_the_page_and_the_json_file(tmp_path):
    put(tmp_path, "input/cup.xlsx", sheets_of(log(Place=place), ["Also write", "html", "json"], paid=True))
    run(tmp_path)
    assert "6 for 2nd of 4, with a score of 47" in (tmp_path / "output/cup-scored.html").read_text("utf-8")
    standings = json.loads((tmp_path / "output/cup-scored.json").read_bytes())["standings"]
    assert [line["total"] for line in standings] == sorted(BY_PLACE, reverse=True)
