"""Cells of any kind, for showing that no input ends in a traceback."""

import datetime as dt

from hypothesis import strategies as st

from scorebook import InvalidResults
from tests.events import HEADER, POWERS, score

CELLS = st.one_of(
    st.sampled_from(
        [
            None,
            *HEADER,
            *POWERS,
            "Score",
            "Result",
            "Total",
            "Round 1",
            "Board 2",
            "solo",
            "Population",
            "Army",
            "Game",
            "Weight",
            "A; B",
            "=1/0",
            "#REF!",
            1901,
            1902,
        ]
    ),
    st.integers(-2, 40),
    st.floats(allow_nan=False, allow_infinity=False),
    st.booleans(),
    st.dates(dt.date(1900, 1, 1)),
    st.times(),
    st.text(st.characters(min_codepoint=32, exclude_categories=["Cs", "Cn", "Cc"]), max_size=8),
)


def survives(sheets, **flags):
    try:
        return bool(score(sheets, **flags)["Scores"])
    except InvalidResults as refused:
        return any(problem.severity == "error" for problem in refused.problems)
