"""Finds the tables of results on a sheet. Each layout is a module that yields the same rows."""

from scorebook.model.fields import NAMES
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.sheets.layouts import across, by_board, by_player, pairs, players_across, score_pad
from scorebook.sheets.layouts.name_headers import name_headers
from scorebook.sheets.layouts.power_cells import PowerCells, has_results
from scorebook.sheets.powers import powers_of
from scorebook.sheets.tables.captions import FoundTable
from scorebook.sheets.tables.finding import Shape, find_tables, whole_table
from scorebook.sheets.tables.survey import Survey


class LacksColumns(Exception):
    pass


def find_results(survey: Survey, spec: GameSpec, settings: Settings) -> list[FoundTable]:
    if not spec.has_powers:
        return find_tables(survey, Shape(NAMES, spec.results))
    # Where typed scores count, a table may have a Score in place of its centres.
    powers, recorded = PowerCells(survey, powers_of(settings.map)), settings.has_recorded
    tables = by_player.find(survey, powers)
    tables += across.find(survey, powers, recorded=recorded)
    tables += by_board.find(survey, powers, recorded=recorded)
    return tables + (by_player.find_recorded(survey, powers) if recorded else [])


def find_wide_results(survey: Survey, spec: GameSpec) -> list[FoundTable]:
    """The tables of a game with no powers that have a whole game on one line or in one block."""
    tables, pads = list(pairs.find(survey, spec)), []
    for header in name_headers(survey):
        if survey.in_a_table[header.row, header.span].any():
            continue
        if rows := score_pad.read(survey, header, spec):
            pads.append((header, rows))
        elif "typed_score" in spec.results and (table := players_across.read(survey, header)):
            tables.append(table)
    return tables + score_pad.stacked_pads(pads)


def as_one_table(
    survey: Survey, spec: GameSpec, settings: Settings, *, has_extra_lines: bool
) -> list[FoundTable]:
    """The table of a sheet that is known to be a row per player, with its header in the first row.

    Raises LacksColumns.
    """
    keys = set(filter(None, survey.fields[:1].ravel()))
    if not spec.has_powers:
        if keys.isdisjoint(spec.results) and not (keys and has_extra_lines):
            raise LacksColumns
        return whole_table(survey, Shape(NAMES, spec.results))
    if "power" not in keys or not has_results(keys, recorded=False):
        raise LacksColumns
    tables = whole_table(survey, by_player.shape_with(PowerCells(survey, powers_of(settings.map))))
    return [by_player.without_spare_rows(survey, table, len(settings.map.powers)) for table in tables]
