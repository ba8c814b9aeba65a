"""Which cells of a workbook hold results, and the rows that they make. `guess` works it out."""

from dataclasses import dataclass

from scorebook.core.log import Log
from scorebook.model.checks import Verdict
from scorebook.model.rows import Rows
from scorebook.model.seats import LooseText
from scorebook.read.layouts.table import FoundTable


@dataclass(frozen=True)
class PlannedBlock:
    """Some cells of a sheet, and what became of them."""

    sheet: int
    cells: str
    """Such as "A1:G29"."""
    verdict: Verdict
    reason: str


@dataclass(frozen=True)
class Plan:
    blocks: tuple[PlannedBlock, ...]
    tables: tuple[FoundTable, ...]
    """Those that count, without any of their blocks that don't."""
    rows: Rows | None
    """A row for each seat, with the cell, the caption or the header that each of its fields comes from."""
    problems: Log
    """The questions, what is wrong with the tables that count, and how their headers were read."""
    has_headers: bool
    """Whether any table has the headers of results, even with nothing under them."""
    texts: tuple[LooseText, ...]

    @property
    def has_questions(self) -> bool:
        return any(block.verdict is Verdict.DOUBTFUL for block in self.blocks)
