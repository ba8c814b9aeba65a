"""Says what became of each block: an error for each doubtful one, and the ranges for Checks."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import numpy as np

from scorebook.core.addresses import sheet_of
from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.wording import AS_GIVEN, listed, quoted, say
from scorebook.files.areas import Area
from scorebook.model.checks import SheetRange, Verdict
from scorebook.model.fields import NAMES
from scorebook.model.seats import Seats
from scorebook.model.spec import GameSpec
from scorebook.sheets.what_counts.judging import Judged
from scorebook.sheets.what_counts.kinds import CellKind
from scorebook.sheets.what_counts.rules import Block
from scorebook.sheets.what_counts.tables import TableBlock
from scorebook.sheets.what_counts.unread import UnreadBlock

_MOST_DOUBTS = 200
_NOT_COUNTED = Phrase("{cells} was not counted: {reason}.")
_WAY_OUT = Phrase('If it is your own, add this line to {settings}: "Ignore | {own}".')


def report_doubts(judged: Judged, spec: GameSpec, log: Log) -> None:
    """Reports each doubtful block. Each error gives both ways out, with the line to type."""
    counted, doubtful = judged.blocks(Verdict.COUNTED), judged.blocks(Verdict.DOUBTFUL)
    on_sheet = Counter(block.grid.number for block in (*counted, *doubtful))
    holding = list(
        dict.fromkeys(block.grid.name for block in sorted(counted, key=lambda block: block.grid.number))
    )
    for block in doubtful[:_MOST_DOUBTS]:
        grid = block.grid
        cells = f"{grid.name}!{block.area.name(grid)}"
        settings = _where_settings_go(block)
        why = say(_NOT_COUNTED, cells=cells, reason=judged.verdicts[block].reason)
        if isinstance(block, TableBlock):
            message = Phrase(
                'If it holds results, add this line to {settings}: "Results in | {sheets}". Only the '
                "sheets on that line are then read."
            )
            advice = say(message, settings=settings, sheets=" | ".join(dict.fromkeys([*holding, grid.name])))
            found = [("sheet-passed-over", f"{why} {advice}", block.source.table.rows.section[block.rows[0]])]
        elif block.faults:
            found = [(fault.problem.code, fault.problem.message, fault.at) for fault in block.faults]
        elif block.header is None and counted:
            advice = say("If it holds results, put it in a table, under a whole header.")
            found = [("row-passed-over", f"{why} {advice}", grid.address(*block.first_cell))]
        else:
            advice = f"{_its_headers(block)} {_what_it_needs(block, spec, settings)}"
            found = [("column-missing", f"{why} {advice}", grid.address(*block.first_cell))]
        own = grid.name if on_sheet[grid.number] == 1 and not grid.is_text else cells
        way_out = say(_WAY_OUT, settings=settings, own=own)
        for code, text, at in found:
            log.add(code, AS_GIVEN, at, severity="error", text=f"{text} {way_out}" if counted else text)


def warn_of_unread_results(judged: Judged, spec: GameSpec, log: Log) -> None:
    """Warns of a block that is nearly a table of results.

    With a roll call and no table of results, an event seems yet to begin. A header may have a slip.
    """
    if any(sheet.found for sheet in judged.sheets):
        return
    for block in judged.blocks(Verdict.OWN):
        if isinstance(block, UnreadBlock) and block.has_labelled_figures:
            grid, settings = block.grid, _where_settings_go(block)
            cells = f"{grid.name}!{block.area.name(grid)}"
            sentences = (
                say(_NOT_COUNTED, cells=cells, reason=Phrase("it is nearly a table of results")),
                _its_headers(block),
                _what_it_needs(block, spec, settings),
                say(_WAY_OUT, settings=settings, own=cells),
            )
            log.add("sheet-passed-over", AS_GIVEN, grid.address(*block.first_cell), text=" ".join(sentences))


def _where_settings_go(block: Block) -> Phrase:
    is_text = block.grid.is_text
    return Phrase("Settings in the folder's settings.xlsx") if is_text else Phrase("the Settings sheet")


def _its_headers(block: UnreadBlock) -> str:
    if block.header is None:
        return say("It has no headers.")
    headers = listed((quoted(text) for text in block.headers if text), most=30)
    return say("Its headers are {headers}.", headers=headers)


def _what_it_needs(block: UnreadBlock, spec: GameSpec, settings: Phrase) -> str:
    if meanings := " | ".join(_meanings(block, spec)):
        message = Phrase('If it holds results, add this line to {settings}: "Read as | {meanings}".')
    elif "typed_score" in block.fields and spec.has_powers:
        message = Phrase("It needs {needed}; or set Official system to Recorded, to use the typed scores.")
    else:
        message = Phrase("To be read as results, it needs {needed}.")
    return say(message, settings=settings, meanings=meanings, needed=spec.needed_headers)


def _meanings(block: UnreadBlock, spec: GameSpec) -> list[str]:
    """What its headers would have to mean, such as "Member = Player". Nothing unless that is all it lacks."""
    is_free = np.array(
        [bool(text) and key is None for text, key in zip(block.headers, block.fields, strict=True)]
    )
    vocabulary = block.cells.survey.vocabulary
    is_name = np.isin(block.kinds, (CellKind.PLAYER, CellKind.OTHER))
    columns: dict[str, int | None] = {}
    if block.boards_down:
        columns["power"], columns["centres"] = block.boards_down
    elif block.has_boards_across or (spec.has_powers and "centres" in block.fields):
        return []
    if set(NAMES).isdisjoint(block.fields):
        columns["player"] = _fullest(is_name & is_free)
    if not block.boards_down and {*spec.results, "typed_score"}.isdisjoint(block.fields):
        columns["typed_score"] = (
            _fullest(~np.isnan(block.numbers) & is_free) if "typed_score" in spec.results else None
        )
    if block.boards_down and columns.get("player", 0) is None:
        del columns["player"]
    lacking = {key: column for key, column in columns.items() if key not in block.fields}
    if any(column is None or not block.headers[column] for column in lacking.values()):
        return []
    return [
        f"{block.headers[column or 0]} = {translated(vocabulary.header(key))}"
        for key, column in lacking.items()
    ]


def _fullest(cells: Bools) -> int | None:
    """The last of the columns that have the most."""
    counts = cells.sum(axis=0)
    return len(counts) - 1 - int(counts[::-1].argmax()) if counts.any() else None


def list_ranges(judged: Judged, seats: Seats) -> Iterator[SheetRange]:
    """What was counted on each sheet, and then what was not, with one entry for each sheet and reason."""
    by_table: dict[object, tuple[Block, Area]] = {}
    for block, rule in sorted(judged.verdicts.items(), key=lambda item: (item[0].grid.number, item[0].area)):
        key = block.source if isinstance(block, TableBlock) and rule.verdict is Verdict.COUNTED else block
        by_table[key] = block, by_table.get(key, (block, block.area))[1].joined(block.area)
    names: defaultdict[tuple[int, Verdict, str], list[str]] = defaultdict(list)
    for block, area in by_table.values():
        rule = judged.verdicts[block]
        names[block.grid.number, rule.verdict, "" if rule.verdict is Verdict.COUNTED else rule.reason].append(
            area.name(block.grid)
        )
    for (sheet, verdict, reason), areas in sorted(names.items(), key=lambda item: item[0][1].value):
        games = seats["game"][sheet_of(seats["row_at"]) == sheet] if verdict is Verdict.COUNTED else []
        cells = f"{seats.sheets[sheet]}!{listed(areas, most=8)}"
        yield SheetRange(cells, verdict, reason, len(np.unique(games)), len(games))
