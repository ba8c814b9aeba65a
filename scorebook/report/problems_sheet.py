"""The Problems sheet, each line linked to its cell on Scores."""

from dataclasses import astuple
from functools import partial

import numpy as np
from openpyxl.worksheet.hyperlink import Hyperlink
from openpyxl.worksheet.worksheet import Worksheet

from scorebook.arrays import objects
from scorebook.log import Log, column_letters
from scorebook.report.scores_sheet import Spot
from scorebook.report.sheet import Field, Sheet
from scorebook.report.styles import SEVERITY_FILLS

HEADERS = ("Severity", "Code", "Sheet", "Cell", "Message")
_MOST_LINES = 100_000
_MOST_LINKS = 2000


def problems_sheet(log: Log, spots: dict[int, Spot]) -> Sheet:
    entries = log.in_order
    lines = [astuple(entry.problem) for entry in entries[:_MOST_LINES]] or [
        ("", "", "", "", "No problems were found.")
    ]
    if len(entries) > _MOST_LINES:
        lines.append(
            (
                "note",
                "output-shortened",
                "",
                "",
                f"{len(entries) - _MOST_LINES:,} more problems are not listed. Mend these first.",
            )
        )
    fields = [
        Field(header, objects(values), widest=100)
        for header, values in zip(HEADERS, zip(*lines, strict=True), strict=True)
    ]
    fields[0].marks += [
        (fields[0].values == severity, {"fill": fill, "bold": True})
        for severity, fill in SEVERITY_FILLS.items()
    ]
    links = {row: spots[entry.at] for row, entry in enumerate(entries[:_MOST_LINKS]) if entry.at in spots}
    fields[3].marks.append((np.array(list(links), dtype=np.int64), {"link": True}))
    return Sheet("Problems", fields, finish=partial(_link, links))


def _link(links: dict[int, Spot], page: Worksheet) -> None:
    for line, (row, column) in links.items():
        page[f"D{line + 2}"].hyperlink = Hyperlink(
            ref=f"D{line + 2}", location=f"Scores!{column_letters(column)}{row}"
        )
