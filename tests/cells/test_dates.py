import pytest

from scorebook.cells.dates import date_in, day_comes_first

DATES = {
    "2025-03-01": [
        "2025-03-01 14:00:00",
        "2025/3/1",
        "cup 20250301.csv",
        "01/03/2025",
        "1.3.25",
        "1st March 2025",
        "1-3 March 2025",
        "March 1, 2025",
        "1er mars 2025",
        "1. März 2025",
        "01-Mar-2025",
    ],
    "2025-03": ["2025-03", "2025/03/cup.xlsx", "2025/March cup.xlsx"],
    "2025": [
        "2025",
        "WDC2025.xlsx",
        "2025-26/week 3.xlsx",
        "2025/Marching cup",
        "2025/Jan Novak Memorial",
        "2025/1900 night",
        "2025-02-31",
    ],
    "2010": ["2010-11"],
    None: ["Saturday", "3", "game 120250.csv", ""],
}


@pytest.mark.parametrize("date", DATES)
def test_a_date_as_far_as_it_is_known(date):
    assert {text: date_in(text) for text in DATES[date]} == dict.fromkeys(DATES[date], date)


@pytest.mark.parametrize(
    ("texts", "answer"),
    [
        (["3/4/2025", "13/4/2025"], True),
        (["3/4/2025", "4/13/2025"], False),
        (["3/4/2025"], None),
        (["3.4.2025"], True),
    ],
)
def test_a_column_shows_whether_the_day_comes_first(texts, answer):
    assert day_comes_first(texts) is answer
