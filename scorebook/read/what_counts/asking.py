"""Asks about each doubtful block, with the lines that would settle it."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from scorebook.core.answers import CONFIRM, IF_OWN, IGNORE, READ_AS, Way
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.wording import AS_GIVEN, listed, quoted, say
from scorebook.model.checks import Verdict
from scorebook.model.fields import NAMES
from scorebook.read.survey import names_among
from scorebook.read.what_counts.read_blocks import ReadBlock
from scorebook.read.what_counts.rules import Block, BlockRule
from scorebook.read.what_counts.unread_blocks import UnreadBlock

_MOST_QUESTIONS = 200
_NOT_COUNTED = Phrase("{cells} was not counted: {reason}.")
_IF_RESULTS = Phrase("If it holds results")


def ask_about_blocks(verdicts: Mapping[Block, BlockRule[Any]], log: Log) -> None:
    """A sheet that has nothing else of weight is asked about once, by its name."""
    weighty = [block for block, rule in verdicts.items() if rule.verdict is not Verdict.OWN]
    doubtful = [block for block in weighty if verdicts[block].verdict is Verdict.DOUBTFUL]
    counting = {block.sheet.grid.number for block in weighty if verdicts[block].verdict is Verdict.COUNTED}
    asked: set[str] = set()
    for block in doubtful[:_MOST_QUESTIONS]:
        grid = block.sheet.grid
        cells = f"{grid.name}!{block.area.name(grid)}"
        entry = log.answers.here(cells) if grid.number in counting or grid.is_text else grid.name
        text = say(_NOT_COUNTED, cells=cells, reason=verdicts[block].reason)
        ignore = [Way(IF_OWN, IGNORE, entry)] if counting or grid.is_hidden else []
        if isinstance(block, ReadBlock) and entry not in asked:
            asked.add(entry)
            at = (
                int(block.table.rows.section[block.rows[0]])
                if len(block.rows)
                else grid.address(*block.area[:2])
            )
            ways = [Way(_IF_RESULTS, CONFIRM, entry), *ignore]
            log.add("sheet-passed-over", AS_GIVEN, at, severity="error", text=text, ways=ways)
        elif isinstance(block, ReadBlock):
            continue
        elif block.faults:
            for fault in block.faults:
                log.add(
                    fault.problem.code,
                    AS_GIVEN,
                    fault.at,
                    severity="error",
                    text=fault.problem.message,
                    ways=ignore,
                )
        elif block.header is None and counting:
            advice = say("If it holds results, put it in a table, under a whole header.")
            log.add("row-passed-over", AS_GIVEN, block.first_cell, text=f"{text} {advice}", ways=ignore)
        else:
            advice, ways = what_it_needs(block)
            log.add(
                "column-missing", AS_GIVEN, block.first_cell, text=f"{text} {advice}", ways=[*ways, *ignore]
            )


def warn_of_unread_results(blocks: Iterable[Block], log: Log) -> None:
    """Warns of labelled figures in a workbook that seems yet to begin. One of their headers may have a
    slip."""
    for block in (
        block for block in blocks if isinstance(block, UnreadBlock) and not block.sheet.grid.is_hidden
    ):
        fields, labels = set(filter(None, block.fields)), {"round", "board"}
        if fields & labels and fields - labels and block.has_number.any():
            grid = block.sheet.grid
            cells, (advice, ways) = f"{grid.name}!{block.area.name(grid)}", what_it_needs(block)
            text = say(_NOT_COUNTED, cells=cells, reason=Phrase("it is nearly a table of results"))
            ways = [*ways, Way(IF_OWN, IGNORE, log.answers.here(cells))]
            log.add("sheet-passed-over", AS_GIVEN, block.first_cell, text=f"{text} {advice}", ways=ways)


def what_it_needs(block: UnreadBlock) -> tuple[str, list[Way]]:
    """What its headers are, and either the line that would have it read or the headers that it needs."""
    spec = block.sheet.spec
    headers = listed((quoted(text) for text in block.headers if text), most=30)
    found = (
        say("It has no headers.")
        if block.header is None
        else say("Its headers are {headers}.", headers=headers)
    )
    if meanings := _meanings(block):
        return found, [Way(_IF_RESULTS, READ_AS, " | ".join(meanings))]
    if "typed_score" in block.fields and spec.has_powers:
        message = Phrase("It needs {needed}; or set Official system to Recorded, to use the typed scores.")
    else:
        message = Phrase("To be read as results, it needs {needed}.")
    return f"{found} {say(message, needed=spec.needed_headers)}", []


def _meanings(block: UnreadBlock) -> list[str]:
    """What its headers would have to mean, such as "Member = Player". Nothing unless that is all it lacks.

    Each goes by what its column holds. The players' is the one with the most different names.
    """
    spec, fields = block.sheet.spec, block.fields
    free = [column for column, text in enumerate(block.headers) if text and fields[column] is None]
    columns: dict[str, int | None] = {}
    if block.boards_down:
        columns["power"], columns["centres"] = block.boards_down
    elif block.has_boards_across or (spec.has_powers and "centres" in fields):
        return []
    elif {*spec.results, "typed_score"}.isdisjoint(fields):
        numbers = {column: int((~np.isnan(block.numbers[:, column])).sum()) for column in reversed(free)}
        columns["typed_score"] = _most(numbers) if "typed_score" in spec.results else None
    if set(NAMES).isdisjoint(fields):
        player = _most({column: len(names_among(block.texts[:, column])) for column in free})
        columns |= {} if player is None and block.boards_down else {"player": player}
    lacking = {key: column for key, column in columns.items() if key not in fields}
    if any(column is None or not block.headers[column] for column in lacking.values()):
        return []
    header = block.sheet.vocabulary.header
    return [f"{block.headers[column or 0]} = {translated(header(key))}" for key, column in lacking.items()]


def _most(counts: Mapping[int, int]) -> int | None:
    """The first of the columns that have the most, unless none has any."""
    return max(counts, key=counts.__getitem__) if any(counts.values()) else None
