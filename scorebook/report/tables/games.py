"""The Scores table."""

from collections import defaultdict
from itertools import islice

import numpy as np

from scorebook.core.arrays import Array, Objects, blanks, distinct, mapped, objects, present
from scorebook.core.language import Phrase
from scorebook.core.problems import Problem
from scorebook.core.wording import say
from scorebook.model.event import RankedEvent
from scorebook.model.maps import power_name
from scorebook.model.rows import absent
from scorebook.model.scored import ScoredGames
from scorebook.model.seat_columns import Finish
from scorebook.report.tables.table import (
    Mark,
    Role,
    Spot,
    Table,
    TableColumn,
    field_column,
    figures,
    own_column,
    system_figures,
    unless_empty,
)

MOST_OWN_COLUMNS = 16_000
_FLAGS = {
    "error": Phrase("Error: {message}"),
    "warning": Phrase("Warning: {message}"),
    "note": Phrase("Note: {message}"),
}
_FINISHES = {
    Finish.OTHER: (None, None),
    Finish.NOT_PLAYED: (Phrase("Not played"), None),
    Finish.CONCESSION: (Phrase("Concession"), Mark.WON_OUTRIGHT),
    Finish.SOLO: (Phrase("Solo"), Mark.WON_OUTRIGHT),
    Finish.ELIMINATED: (Phrase("Eliminated"), Mark.ELIMINATED),
    Finish.LOST_TO_SOLO: (Phrase("Lost to solo"), None),
    Finish.OUT_OF_DRAW: (Phrase("Out of draw"), None),
    Finish.TOP: (Phrase("Top"), Mark.TOP),
    Finish.SHARED_TOP: (Phrase("Shared top"), Mark.TOP),
}


def scores_table(event: RankedEvent) -> Table:
    """The input as it was understood, with each system's score beside it."""
    scored, seats = event.scored, event.scored.seats
    understood = {key: seats_column(scored, key) for key in scored.shown}
    for key in scored.spec.kept_for_programs:
        understood[key].is_hidden = not present(understood[key].values).any()
    last = [system_figures(system.name, system.scores, system.decimals) for system in scored.systems]
    for column in last:
        column.is_official = column.name in scored.official_names
    last.append(
        figures(Phrase("Official"), seats["official"].to_numpy(), scored.official_decimals, Role.TOTAL)
    )
    last.append(TableColumn(Phrase("Source"), seats["source"].to_numpy(), Role.ASIDE))
    last += unless_empty(
        TableColumn(Phrase("Problem"), _flag_problems(event, list(understood.values())), Role.TEXT)
    )
    own = [
        own_column(key, cells.values, Role.FACT)
        for key, cells in islice(scored.own.items(), MOST_OWN_COLUMNS)
    ]
    key_columns, game_columns = (list(understood).index(key) + 1 for key in ("player", "board"))
    return Table(
        Phrase("Scores"),
        [*understood.values(), *own, *last],
        key_columns,
        game_columns,
        games=seats["game"].to_numpy(),
    )


def seats_column(scored: ScoredGames, key: str) -> TableColumn:
    if key == "power":
        return TableColumn(scored.shown[key], shown_powers(shown_values(scored, key), scored.spec.has_powers))
    if key != "finish":
        return field_column(scored.shown[key], shown_values(scored, key))
    finish = scored.seats["finish"].to_numpy()
    words, marks = zip(*(_FINISHES[way] for way in Finish), strict=True)
    rows = {mark: (objects(marks) == mark)[finish] for mark in dict.fromkeys(marks) if mark}
    return TableColumn(scored.shown[key], objects(word and say(word) for word in words)[finish], marks=rows)


def shown_powers(powers: Objects, are_of_a_map: bool) -> Objects:
    """Another game's factions are the user's own words."""
    return mapped(powers, power_name) if are_of_a_map else powers


def shown_values(scored: ScoredGames, key: str) -> Array:
    """What was understood or, failing that, what the cell holds."""
    seats, cells = scored.seats, scored.cells.get(key) or absent(len(scored.seats))
    if key not in seats or key in ("result", "board_result"):
        return cells.values
    values = seats[key].to_numpy()
    if key == "final_year":  # A board that has two of them shows both.
        values = np.where(seats["has_error"], np.nan, values)
    unread = np.flatnonzero(cells.filled & ~present(values))
    if not len(unread):
        return values
    shown = distinct(values).values
    shown[unread] = cells[unread].values
    return shown


def problem_spots(event: RankedEvent) -> dict[int, Spot]:
    """Where on Scores each input cell with a problem is shown, by its address."""
    addresses = [entry.at for entry in event.logged if entry.problem.cell]
    spots: dict[int, Spot] = {}
    # In a row per board, one cell gives both Power and Centres. The later column has its value.
    for position, key in reversed(list(enumerate(event.scored.shown))):
        if column := event.scored.cells.get(key):
            for row in np.flatnonzero(np.isin(column.at, addresses)).tolist():
                spots.setdefault(int(column.at[row]), Spot(row, position))
    return spots


def _flag_problems(event: RankedEvent, columns: list[TableColumn]) -> Objects:
    """Marks and comments on the cells that have problems, and returns each row's messages."""
    by_address: defaultdict[int, list[Problem]] = defaultdict(list)
    for entry in event.logged:
        by_address[entry.at].append(entry.problem)
    messages = blanks(len(event.scored.seats))
    marked: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for at, (row, position) in problem_spots(event).items():
        text = " ".join(say(_FLAGS[found.severity], message=found.message) for found in by_address[at])
        columns[position].comments[row] = text
        messages[row] = " ".join(filter(None, (messages[row], text)))
        marked[position, by_address[at][0].severity].append(row)
    for (position, severity), rows in marked.items():
        columns[position].marks[Mark[severity.upper()]] = np.array(rows)
    return messages
