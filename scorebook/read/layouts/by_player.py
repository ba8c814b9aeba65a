"""A row per player: one long table, or a block per game with the players down it."""

from collections.abc import Iterator

import numpy as np

from scorebook.cells.columns import Heading, assign, own_values
from scorebook.cells.places import is_draw, names_in, says_everyone, says_nobody
from scorebook.core.arrays import Bools, Ints, objects
from scorebook.core.labels import board_label
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn, StandIn
from scorebook.core.spelling import fold, name_key
from scorebook.model.fields import NAMES, PLACE, RESULT, WINNER
from scorebook.model.rows import GAME_AT, Column, Rows
from scorebook.model.setting import RECORDED
from scorebook.model.spec import is_year
from scorebook.read.blocks import Stack
from scorebook.read.layouts.table import (
    FoundTable,
    LayoutKind,
    game_at,
    has_counts,
    heading_at,
    own_columns,
    section_of,
)
from scorebook.read.lines import Roles, sort_lines
from scorebook.read.occasions import GAME_TITLE

_FINISHES = {"place": PLACE.header, "winner": WINNER.header, "result": RESULT.header}
_GAME = ("game", "partie", "spiel")
_MOST_LOOKED_AT = 50


def read(stack: Stack, log: Log, *, is_certain: bool = False) -> FoundTable | None:
    """`is_certain` says that it is such a table, as a caller's frame is, even if it names nobody."""
    sheet, grid, top, spec = stack.sheet, stack.sheet.grid, stack.top, stack.sheet.spec
    headings = list(headings_of(stack))
    keys = {heading.field for heading in headings if heading.field}
    results = [h.position for h in headings if h.field in spec.results or is_year(h.field)]
    finishes = {} if results else _finishes(stack)
    if sheet.on:
        has_players = "typed_score" in keys and not keys.isdisjoint(NAMES)
        fits = has_counts(keys, sheet.settings) and (("power" in keys and bool(results)) or has_players)
        fits &= "power" in keys or sheet.settings.has_recorded
    else:
        fits = bool(results or finishes or is_certain) and (is_certain or not keys.isdisjoint(NAMES))
    if not fits or (sheet.powers_heading(top, stack.columns) and "power" not in keys):
        return None
    columns = assign(headings, sheet.vocabulary, log, grid.name)
    if not columns.clear:
        return None
    at = columns.of()
    labels: dict[str, int] = {key: at[key] for key in ("round", "board") if key in at}
    power = at.get("power") if results else None
    values = [
        *results,
        *finishes,
        *(at[key] for key in ("eliminated", "typed_score") if sheet.on and key in at),
    ]
    names = sorted(at[key] for key in ("power", *NAMES) if key in at)
    roles = Roles(
        names, values, list(labels.values()), len(sheet.on.powers) if sheet.on else 0, list(finishes), power
    )
    lines, footers = sort_lines(stack, stack.lines, roles)
    anchor = next(at[key] for key in ("power" if power is not None else "", *NAMES, *at) if key in at)
    own = own_columns(stack, columns, lines, log)
    if (
        "typed_score" in at and fold(total := sheet.text(top, at["typed_score"])) == "total"
    ):  # Scores keeps it.
        own[OwnColumn(total)] = own_values(grid, grid.pick(lines, at["typed_score"]))
    for key in (key for key, column in columns.own.items() if finishes.get(column, "result") != "result"):
        own[OwnColumn(_FINISHES[finishes[columns.own[key]]], as_typed=key.header)] = own.pop(key)
    fields = {key: grid.pick(lines, column) for key, column in at.items()}
    table_at = np.full(len(lines), grid.address(top, anchor))
    rows = Rows(fields, own, grid.pick(lines, anchor).at, table_at, section_of(stack, lines, anchor))
    if power is not None and labels:
        is_spare = _are_spare(rows, roles.seats)
        rows, lines, footers = rows.take(~is_spare), lines[~is_spare], np.append(footers, lines[is_spare])
    elif finishes and "player" in fields:
        rows, each = _one_name_a_row(rows)
        lines = lines[each]
    return FoundTable(stack, LayoutKind.BY_PLAYER, rows, lines, footers, labels, values)


def headings_of(stack: Stack) -> Iterator[Heading]:
    """The headings, with those that mean one of ours only where no other does.

    Pod   Player  VP            these are the table and the score
    Game  Player  Score  VP     this VP is the user's own
    Game  Table   Player        a Game of titles says what was played
    """
    sheet, top = stack.sheet, stack.top
    meanings = {column: sheet.meaning(top, column) for column in stack.headed}
    titles = titles_beside_tables(stack)
    keys = {key for column, key in meanings.items() if column not in titles}
    power = _unheaded_powers(stack) if sheet.on and "power" not in keys else None
    for column in sorted({*meanings, *([] if power is None else [power])}):
        heading = heading_at(sheet, top, column, column)
        is_points = meanings.get(column) == "points" and sheet.spec.default_system == RECORDED
        is_sum_of_parts = (
            fold(heading.text) == "total" and not sheet.on and len(keys & {*sheet.spec.results}) > 1
        )
        if column == power:
            heading = heading._replace(field="power")
        elif column in titles:
            heading = heading._replace(text=StandIn(GAME_TITLE.header, GAME_TITLE), field=None)
        elif (is_points or is_sum_of_parts) and "typed_score" not in keys:
            heading = heading._replace(field="typed_score")
        elif meanings[column] == "pod" and "board" not in keys:
            heading = heading._replace(field="board")
        yield heading


def titles_beside_tables(stack: Stack) -> list[int]:
    """The columns of titles, if another column has the tables."""
    labels = sum(stack.sheet.meaning(stack.top, column) in ("board", "pod") for column in stack.headed)
    return columns_of_titles(stack) if labels > 1 else []


def columns_of_titles(stack: Stack) -> list[int]:
    """The columns headed Game that say what was played."""
    grid, found = stack.sheet.grid, []
    for column in (c for c in stack.headed if fold(stack.sheet.text(stack.top, c)) in _GAME):
        values = grid.values[grid.codes[stack.top + 1 : stack.stop, column][:_MOST_LOOKED_AT]]
        labels = [board_label(value) for value in values if value is not None]
        if 2 * sum(isinstance(label, str) and len(label) > 2 for label in labels) > len(labels):
            found.append(column)
    return found if stack.sheet.on is None else []


def _unheaded_powers(stack: Stack) -> int | None:
    """The column that has most of the powers right under a header that is none of ours."""
    sheet, top, count = stack.sheet, stack.top, len(stack.sheet.settings.map.powers)
    for column in range(stack.columns.start, stack.columns.stop):
        first, *below = sheet.powers[top : top + 1 + count, column].tolist()
        is_free = first < 0 and not sheet.headings[top, column]
        if is_free and below and below[0] >= 0 and len(set(below) - {-1}) >= count * 2 / 3:
            return column
    return None


def _finishes(stack: Stack) -> dict[int, str]:
    """In a game of typed scores, the columns that can stand for them: Place, Winner or Result."""
    sheet = stack.sheet
    first = {sheet.meaning(stack.top, column): column for column in reversed(stack.headed)}
    return {c: key for key, c in first.items() if key in _FINISHES and sheet.spec.default_system == RECORDED}


def _are_spare(rows: Rows, size: int) -> Bools:
    """The rows that have only the power which a template filled in, unless they complete a board."""
    others = [column.filled for key, column in rows.fields.items() if key != "power"]
    is_bare = ~np.any([*others, *(column.filled for column in rows.own.values())], axis=0)
    starts_board = np.append(rows["round"].filled | rows["board"].filled, True)
    is_spare, dropped = np.zeros(len(rows), dtype=bool), 0
    for start, stop in np.flatnonzero(np.diff(is_bare, prepend=False, append=False)).reshape(-1, 2).tolist():
        start += (dropped - start) % size
        stop -= 0 if starts_board[stop] else (stop - start) % size
        is_spare[start : max(start, stop)] = True
        dropped += max(stop - start, 0)
    return is_spare


def _is_among(winner: object, names: list[str]) -> bool:
    is_named = not {*map(name_key, names)}.isdisjoint(map(name_key, names_in(winner)))
    return is_named or says_everyone(winner) or says_nobody(winner)


def _one_name_a_row(rows: Rows) -> tuple[Rows, Ints]:
    """A row for each name in cells such as "Ana, Bo, Cy", and the row that each came from.

    "Reid, Ana" is one name, so most lines must have one of several names under Winner. A draw says nothing
    either way, and no winner is needed where each line has a game's label to itself.
    """
    names = [names_in(value) for value in rows["player"].values]
    column = rows.own.get(OwnColumn(WINNER.header))
    winners = column.values if column else ()
    games = set(zip(rows["round"].values, rows["board"].values, strict=True))
    is_a_game_each = rows["board"].filled.all() and len(games) == len(rows)
    shown = sum(
        len(own) > 1 and (is_a_game_each if won is None or is_draw(won) else _is_among(won, own))
        for own, won in zip(names, winners, strict=False)
    )
    if 2 * shown <= len(rows) - sum(map(is_draw, winners)):
        return rows, np.arange(len(rows))
    each = np.repeat(np.arange(len(rows)), [len(own) for own in names])
    rows = rows.take(each)
    rows.fields["player"] = Column(objects(name or None for own in names for name in own), rows["player"].at)
    rows.fields[GAME_AT] = game_at(rows.source)
    return rows, each
