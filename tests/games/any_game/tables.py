"""Three made-up games of four players, in two of which some scores are equal."""

import datetime as dt

from tests.events import ranked

PEOPLE = ["Ada Quill", "Boris Stern", "Carmen Ochoa", "Dmitri Varga"]
SCORES = [(52, 47, 47, 30), (38, 61, 44, 40), (55, 41, 55, 49)]
PLACES = [(1, 3, 2, 4), (4, 1, 2, 3), (2, 4, 1, 3)]
"""As the game's own tie-break has them."""
DATES = [dt.date(2027, 3, day) for day in (1, 2, 3)]
PLACE_POINTS = [["Players", "1st", "2nd", "3rd", "4th"], [None, 10, 6, 3, 1]]

SUMS = [52 + 38 + 55, 47 + 61 + 41, 47 + 44 + 55, 30 + 40 + 49]
BY_SCORE = [10 + 1 + 8, 4.5 + 10 + 1, 4.5 + 6 + 8, 1 + 3 + 3]
BY_PLACE = [10 + 1 + 6, 3 + 10 + 1, 6 + 6 + 10, 1 + 3 + 3]


def log(**columns):
    """A row per player. Each column is a function of the game and the seat, counted from 0."""
    columns = {
        "Game": lambda g, s: g + 1,
        "Player": lambda g, s: PEOPLE[s],
        "Score": lambda g, s: SCORES[g][s],
    } | columns
    columns = {header.replace("_", " "): cell for header, cell in columns.items() if cell}
    return [list(columns), *([cell(g, s) for cell in columns.values()] for g in range(3) for s in range(4))]


def sheets_of(rows, *settings, paid=False, official="Recorded", **sheets):
    sheets = {name.replace("_", " "): lines for name, lines in sheets.items()}
    results = rows if isinstance(rows, dict) else {"Results": rows}
    points = {"Place points": PLACE_POINTS} if paid else {}
    return {**results, "Settings": [["Official system", official], *settings], **points, **sheets}


def league(rows, *settings, **options):
    return ranked(sheets_of(rows, *settings, **options))


def each(output, header="Total"):
    return [output.by_player(header)[name] for name in PEOPLE]


def clean(output, header="Total"):
    assert (output.found(), output.provisional) == ([], False), output.event.problems
    return each(output, header)
