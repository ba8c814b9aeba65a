"""A row per player: one long table, or a block per board with the powers down it."""

from scorebook.diplomacy.layouts.power_cells import PowerCells, how_many
from scorebook.sheets.captions import Found
from scorebook.sheets.headers import NAMES
from scorebook.sheets.survey import Survey
from scorebook.sheets.tables import Shape, find_tables


def find(survey: Survey, powers: PowerCells) -> list[Found]:
    def unheaded(row: int, column: int) -> bool:
        below = powers.named[row + 1 : row + 8, column]
        return bool(powers.named[row, column] < 0 and len(below) and below[0] >= 0 and how_many(below) > 4)

    shape = Shape(
        ["Power"], ["Centres"], "Board", powers.named >= 0, unheaded, extras=["Eliminated", "Score"]
    )
    return find_tables(survey, shape, powers.header_rows)


def find_recorded(survey: Survey, powers: PowerCells) -> list[Found]:
    """Tables of players and typed scores, with or without powers."""
    return find_tables(survey, Shape(NAMES, ["Score"], "Board"), powers.header_rows)
