"""The Scores sheet: the input as it was understood, with each system's score beside it."""

from collections import defaultdict
from dataclasses import replace
from functools import partial

import numpy as np
from openpyxl.comments import Comment
from openpyxl.formatting.rule import Rule
from openpyxl.styles import Border, Font, Side
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.arrays import blanks
from scorebook.log import Entry, column_letters
from scorebook.problems import SEVERITIES
from scorebook.report.contents import Contents
from scorebook.report.sheet import Field, Sheet, bold, plain_field, score_field
from scorebook.report.stream import storable
from scorebook.report.styles import (
    GREY,
    NAVY,
    OFFICIAL_HEADER,
    PALE_BLUE,
    PALE_GOLD,
    SEVERITY_FILLS,
    TEXT,
    solid,
)

_MOST_OWN_COLUMNS = 16_000
_MOST_COMMENTS = 300

Spot = tuple[int, int]
"""A cell of the Scores sheet: its row and column, from 1."""


def scores_sheet(contents: Contents) -> tuple[Sheet, dict[int, Spot]]:
    """The sheet, and where on it each input cell with a problem is shown."""
    scored = contents.scored
    shown = [plain_field(header, column.values) for header, column in scored.shown.items()]
    systems = [score_field(s.name, s.scores, s.decimals) for s in scored.scorings]
    official = bold(score_field("Official", scored.seats["official"].to_numpy(), contents.official_decimals))
    official.style = replace(official.style, fill=PALE_GOLD)
    for column in (official, *(column for column in systems if column.header in scored.official_names)):
        column.header_style = OFFICIAL_HEADER
    source = Field("Source", scored.sources, replace(TEXT, colour=GREY))
    if len(scored.own) > _MOST_OWN_COLUMNS:
        contents.log.add(
            "output-shortened", f"Only the first {_MOST_OWN_COLUMNS:,} of your own columns fit on Scores."
        )

    flagged, spots = _flag_problems(contents, shown)
    last = [source]
    if flagged:
        messages = blanks(len(scored.seats))
        for (row, _), entries in flagged.items():
            messages[row - 2] = " ".join(filter(None, (messages[row - 2], _text(entries))))
        last.append(Field("Problem", messages, replace(TEXT, size=10), widest=160))
    taken = {column.header.casefold() for column in (*shown, *systems, official, *last)}
    own = [
        plain_field(f"{header} (input)" if header.casefold() in taken else header, column.values)
        for header, column in list(scored.own.items())[:_MOST_OWN_COLUMNS]
    ]
    fields = [*shown, *own, *systems, official, *last]
    sheet = Sheet(
        "Scores",
        fields,
        frozen_columns=list(scored.shown).index("Player") + 1,
        one_page_wide=len(fields) <= 26,
        ruled=False,
    )
    sheet.printed_columns = len(fields) - bool(flagged)
    sheet.finish = partial(_highlight, sheet, scored.word, flagged)
    return sheet, spots


def _flag_problems(contents: Contents, shown: list[Field]) -> tuple[dict[Spot, list[Entry]], dict[int, Spot]]:
    by_address: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in contents.log.in_order:
        if entry.problem.cell:
            by_address[entry.at].append(entry)
    flagged: dict[Spot, list[Entry]] = {}
    spots: dict[int, Spot] = {}
    # In a row per board, a count's cell stands behind both Power and Centres. The later column has its value.
    for position, column in reversed(list(enumerate(contents.scored.shown.values(), 1))):
        for row in np.flatnonzero(np.isin(column.at, list(by_address))).tolist():
            if (at := int(column.at[row])) not in spots:
                spots[at] = row + 2, position
                flagged[spots[at]] = by_address[at]
    for severity in SEVERITIES:
        rows: defaultdict[int, list[int]] = defaultdict(list)
        for (row, position), entries in flagged.items():
            if entries[0].problem.severity == severity:
                rows[position].append(row - 2)
        for position, found in rows.items():
            shown[position - 1].marks.append(
                (np.array(found), {"fill": SEVERITY_FILLS[severity], "bold": True})
            )
    return flagged, spots


def _text(entries: list[Entry]) -> str:
    return " ".join(f"{entry.problem.severity.capitalize()}: {entry.problem.message}" for entry in entries)


def _highlight(sheet: Sheet, word: str, flagged: dict[Spot, list[Entry]], page: Worksheet) -> None:
    for (row, column), entries in list(flagged.items())[:_MOST_COMMENTS]:
        page.cell(row, column).comment = Comment(
            storable(_text(entries))[:2000], "scorebook", height=130, width=340
        )

    def add(first: int, last: int, formula: str, look: DifferentialStyle) -> None:
        cells = f"{column_letters(first)}2:{column_letters(last)}{sheet.length + 1}"
        page.conditional_formatting.add(cells, Rule(type="expression", formula=[formula], dxf=look))

    labels = [column_letters(position) for position in range(1, sheet.position(word) + 1)]
    new_game = "OR(" + ",".join(f"${letters}2<>${letters}1" for letters in labels) + ")"
    line = Border(top=Side(style="thin", color=NAVY))
    at = sheet.position("Finish")
    finish = f"${column_letters(at)}2"
    looks = {
        f'OR({finish}="Solo",{finish}="Concession")': (Font(bold=True, color="FFFFFF"), solid(NAVY)),
        f'OR({finish}="Top",{finish}="Shared top")': (Font(bold=True), solid(PALE_BLUE)),
        f'{finish}="Eliminated"': (Font(italic=True, color=GREY), None),
    }
    # LibreOffice applies only the first rule that matches, so the ranges never overlap.
    for formula, (font, fill) in looks.items():
        add(at, at, f"AND({new_game},{formula})", DifferentialStyle(font=font, fill=fill, border=line))
        add(at, at, formula, DifferentialStyle(font=font, fill=fill))
    for first, last in ((1, at - 1), (at, at), (at + 1, len(sheet.fields))):
        add(first, last, new_game, DifferentialStyle(border=line))
