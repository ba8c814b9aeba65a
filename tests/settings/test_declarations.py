"""What follows from declaring that a setting bears on scores or totals. A new one is tested here unasked."""

import re
from functools import cache

import numpy as np
import pytest

from scorebook import pipeline
from scorebook.changes.comparing import news_of
from scorebook.core.parsing import attempt
from scorebook.model.setting import Bearing
from scorebook.model.settings import SETTINGS, bearing_on
from scorebook.report.tables.contents import report_table
from scorebook.report.tables.table import Owner
from scorebook.report.tables.working import seat_working
from tests.calculators import assert_agrees, in_ironcalc, scored, stripped
from tests.events import event
from tests.games.any_game.tables import log

each_setting = pytest.mark.parametrize("key", bearing_on(Bearing.SCORES, Bearing.TOTALS))
VALUES = (1, 2, 20, "Tribute")
"""Tried in turn for a setting that has no choices."""


def events():
    """Between them, they give each setting something to change. Add one for a setting that they don't."""
    rows = [[*row, None] for row in event()]
    rows[0][-1], rows[1][-1], rows[9][3] = "Replaced by", "Zed Late", rows[3][3]
    diplomacy = {"Results": rows, "Players": [["Player", "Sat out"], ["Zed Late", 2]]}
    yield diplomacy | {"Settings": [["Event", "Cup"]]}
    yield diplomacy | {"Settings": [["Best results", 1]]}
    points = [["Players", "1st", "2nd"], ["any", 3, 1]]
    yield {"Results": log(), "Place points": points, "Settings": [["Official system", "Recorded"]]}
    cards = [
        ["Game", "Player", "Points", "Type", "Counts"],
        [1, "Ana", -2, "science", "science"],
        [1, "Bo", 1, "culture"],
    ]
    yield {
        "Results": [["Game", "Player", "Board points"], [1, "Ana", 9], [1, "Bo", 7]],
        "Cards": cards,
        "Settings": [["Event", "Cup"]],
    }


def with_setting(sheets, key, value):
    return scored(sheets | {"Settings": [*sheets["Settings"], [SETTINGS[key].name, value]]})


def totals(ranked):
    return ranked.players.set_index("name")["total"]


@cache
def example(key):
    """An event, and how it is scored before and after a value of the setting moves some totals."""
    setting = SETTINGS[key]
    for sheets in events():
        before = scored(sheets)
        for value in (value for value in setting.choices or VALUES if not attempt(setting.read, value)[1]):
            after = with_setting(sheets, key, value)
            moved = (totals(after) - totals(before)).abs() > 1e-9
            if moved.any() and all(entry.problem.severity != "error" for entry in after.logged):
                return sheets, before, after, moved.index[moved]
    pytest.fail(f"{setting.name} changes no total in these events.")


@each_setting
def test_the_calculator_agrees(key, tmp_path):
    _, _, after, _ = example(key)
    assert_agrees(in_ironcalc(tmp_path, stripped(pipeline.calculator(after))), after)


def reasons(texts):
    """Each working without the results of its steps."""
    return [re.sub(r" = [-−]?[\d.]+", "", text or "") for text in texts]


def explanations(ranked):
    """By player, what Standings shows of how the total came about."""
    table = report_table(ranked, "Standings")
    results = np.column_stack([column.values for column in table.owned_by(Owner.ROUND)]).tolist()
    return dict(
        zip(
            ranked.players["name"],
            map(repr, zip(results, reasons(ranked.players["working"]), strict=True)),
            strict=True,
        )
    )


@each_setting
def test_no_number_moves_unless_its_working_does(key):
    _, before, after, moved = example(key)
    is_moved = (after.scored.seats["official"] - before.scored.seats["official"]).abs() > 1e-9
    pairs = zip(reasons(seat_working(before)), reasons(seat_working(after)), is_moved, strict=True)
    assert [was for was, now, has_moved in pairs if has_moved and was == now] == []
    was, now = explanations(before), explanations(after)
    assert [name for name in moved if was[name] == now[name]] == []


@each_setting
def test_changes_names_it(key):
    _, before, after, _ = example(key)
    changes = news_of(after, news_of(before, None, "").memory, "").changes
    assert [change.what for change in changes][:1] == [SETTINGS[key].name]


@each_setting
def test_a_value_that_cannot_be_read_blanks_the_totals_that_depend_on_it(key):
    sheets, _, _, moved = example(key)
    broken = with_setting(sheets, key, "#REF!")
    assert (totals(broken)[moved].count(), broken.provisional) == (0, True)
