"""A system on the Formulas sheet, in a game with no powers."""

import pytest

from tests.events import changed, score
from tests.games.any_game.tables import BY_PLACE, BY_SCORE, PLACES, SUMS, clean, each, league, log


def club(rows, *formulas, settings=(), counts_in=None):
    lines = [["Club", f"part {n}", formula, counts_in] for n, formula in enumerate(formulas)]
    return league(
        rows, *settings, official="Club", Formulas=[["System", "Part", "Formula", "Counts in"], *lines]
    )


WITH_PLACES = log(Place=lambda g, s: PLACES[g][s], Votes=lambda g, s: s)


@pytest.mark.parametrize(
    ("formulas", "totals"),
    [
        (
            ["PLACES(score, 10, 6, 3, 1)", "score / 10"],
            [a + b / 10 for a, b in zip(BY_SCORE, SUMS, strict=True)],
        ),
        (["PLACES(place, 10, 6, 3, 1)"], BY_PLACE),
        (["players - place", "2 * winner"], [3 + 0 + 2 + 2, 1 + 3 + 0 + 2, 2 + 2 + 3 + 2, 0 + 1 + 1]),
        (
            ["score - BOARDMAX(score)", "[Votes]"],
            [total - 52 - 61 - 55 + 3 * s for s, total in enumerate(SUMS)],
        ),
    ],
)
def test_its_words(formulas, totals):
    assert clean(club(WITH_PLACES, *formulas)) == pytest.approx(totals)


def test_tables_may_differ_in_size_and_have_no_scores():
    rows = log(Score=None, Place=lambda g, s: PLACES[g][s])
    assert clean(club([*rows[:4], *rows[5:]], "players - place")) == [2 + 0 + 2, 0 + 3 + 0, 1 + 2 + 3, 1 + 1]


def test_the_lowest_score_takes_first_place_and_the_most_points_win():
    assert clean(club(log(), "winner", settings=[["Best score", "lowest"]]), "Rank") == [1, 1, 4, 1]


@pytest.mark.parametrize(
    ("rows", "formula", "found"),
    [
        (log(), "centres", ("formula-wrong", "C2")),
        (log(), 'SYSTEM("Tribute")', ("formula-wrong", "C2")),
        (log(), "[Votes]", ("formula-wrong", "C2")),
        (log(), "1 / (score - 52)", ("formula-wrong", "C2")),
        (changed(log(), C3=None), "place", ("value-missing", "C3")),
        (log(Game=None), "place", ("place-points-missing", "A2")),
    ],
)
def test_what_leaves_a_score_blank_is_an_error(rows, formula, found):
    output = club(rows, formula)
    assert (output.found(), output.provisional) == ([found], True)


def test_a_part_cant_count_only_in_a_draw():
    assert club(log(), "score", counts_in="draw").found() == [("formula-wrong", "C2")]


def test_a_game_with_no_scores_is_in_progress_and_pays_nothing():
    output = club(changed(log(), C2=None, C3=None, C4=None, C5=None), "1")
    assert (each(output), [code for code, _ in output.found("error", "note")]) == ([2] * 4, ["in-progress"])


def test_a_folders_formulas_for_diplomacy_dont_disturb_typed_scores():
    folder = {
        "Settings": [["Compare with", "Dots"]],
        "Formulas": [["System", "Part", "Formula"], ["Dots", "a", "centres"]],
    }
    assert clean(score(log(), folder=folder, official="recorded")) == SUMS
