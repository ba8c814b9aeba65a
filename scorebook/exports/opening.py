"""Opens an export as a workbook."""

from collections.abc import Sequence

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, refusal
from scorebook.core.wording import say
from scorebook.exports import bg_stats, diptv
from scorebook.files.book import Book
from scorebook.files.grid import Grid, coded_lines, make_grid
from scorebook.model.source import NO_EXPORT, Source, parse_export


def open_export(source: Source, log: Log) -> Book:
    """The log has the file's name for each of its sheets. Raises InvalidResults if it is none, or is
    damaged."""
    advice = Phrase("The file is damaged: {how}. Export it again.")
    try:
        program, data = parse_export(source.content)
    except RecursionError as error:
        raise refusal("file-damaged", advice, how=Phrase("it is nested too deeply")) from error
    except ValueError as error:
        raise refusal("file-damaged", advice, how=Phrase("it is not JSON, or is cut short")) from error
    if program is None:
        raise refusal("file-unsupported", NO_EXPORT)
    try:
        sheets = (diptv if program == "DipTV" else bg_stats).sheets_of(data)
        if len(sheets["Results"]) < 2:
            raise refusal("no-results", Phrase("The export has no games yet."))
        return Book([_grid(name, rows, log.register(source.name)) for name, rows in sheets.items()], [])
    except InvalidResults:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, OverflowError) as error:
        raise refusal(
            "file-damaged", advice, how=say("it is not as {program} writes it", program=program)
        ) from error


def _grid(name: str, rows: Sequence[Sequence[object]], number: int) -> Grid:
    """Raises TypeError for a list or an object where a value should be."""
    cells, _ = coded_lines(["" if value is None else value for value in row] for row in rows)
    return make_grid(name, number, cells)
