"""A row per player: one long table, or a block per board with the powers down it."""

from scorebook.games.diplomacy.layouts.power_cells import PowerCells, how_many
from scorebook.reading.tables.captions import FoundTable
from scorebook.reading.tables.finding import Shape, find_tables
from scorebook.reading.tables.headers import NAMES
from scorebook.reading.tables.survey import Survey


def find(survey: Survey, powers: PowerCells) -> list[FoundTable]:
    def unheaded(row: int, column: int) -> bool:
        below = powers.named[row + 1 : row + 1 + len(powers.names), column]
        return bool(
            powers.named[row, column] < 0
            and len(below)
            and below[0] >= 0
            and how_many(below) >= len(powers.names) * 2 / 3
        )

    shape = Shape(
        ["Power"],
        ["Centres"],
        "Board",
        powers.named >= 0,
        unheaded,
        len(powers.names),
        extras=["Eliminated", "Score"],
    )
    return find_tables(survey, shape, set(powers.header_rows.tolist()))


def find_recorded(survey: Survey, powers: PowerCells) -> list[FoundTable]:
    """PointTables of players and typed scores, with or without powers."""
    return find_tables(
        survey, Shape(NAMES, ["Score"], "Board", seats=len(powers.names)), set(powers.header_rows.tolist())
    )
