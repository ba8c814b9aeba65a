import pytest

from scorebook.cells.years import game_year
from scorebook.core.labels import read_caption
from scorebook.core.numbers import decimal_number
from scorebook.core.parsing import Unreadable
from scorebook.model.maps import STANDARD


@pytest.mark.parametrize(
    ("typed", "neighbours", "expected"),
    [
        ("28,5", [], 28.5),
        ("−3", [], -3),
        ("150%", [], 1.5),
        ("0,125", [], 0.125),
        ("21.121", [], 21.121),
        ("21,121", ["3,5"], 21.121),
        ("28,034", ["6,508.5"], 28034),
        ("1,028,034", [], 1028034),
        ("1.234,5", [], 1234.5),
        ("28 034", [], 28034),
    ],
)
def test_numbers(typed, neighbours, expected):
    assert decimal_number(neighbours)(typed) == expected


@pytest.mark.parametrize(
    ("typed", "neighbours"),
    [("28,034", []), ("28.034", ["3,5"]), ("1,2,3", []), ("nan", []), ("inf", []), ("1_0", []), (True, [])],
)
def test_what_is_ambiguous_or_no_number_is_refused(typed, neighbours):
    with pytest.raises(Unreadable):
        decimal_number(neighbours)(typed)


@pytest.mark.parametrize(
    "typed",
    [
        1905,
        1905.0,
        5,
        "05",
        "'05",
        "’05",
        "F05",
        "S1905",
        "Fall 1905",
        "W'05",
        "automne 1905",
        "1905 Fall",
        "1,905",
    ],
)
def test_years(typed):
    assert game_year(STANDARD)(typed) == 1905


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("R1B2", (1, 2)),
        ("Runde 3, Brett 12", (3, 12)),
        ("Winter Cup, round 1", (1, None)),
        ("2nd round, table B", (2, "B")),
        ("Round Two", (2, None)),
        ("Final", ("Final", None)),
        ("Round 4 - Top board", (4, "Top board")),
        ("Final standings", None),
        ("Grand Final", ("Grand final", None)),
        ("Second round, Board 1a", (2, "1A")),
        ("Game 1.2", (None, "1.2")),
        ("Round IV Board I", (4, "I")),
        ("European Tour 2024", None),
        ("Results after round 3", None),
        ("Board game night", None),
        ("Winter 2026", None),
    ],
)
def test_captions(text, labels):
    caption = read_caption(text)
    assert (caption and caption[:2]) == labels
