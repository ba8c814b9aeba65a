"""Reads values with calamine, which is fast, but gives up on some files that are sound."""

import io
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path
from typing import TypeVar

import numpy as np
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from scorebook.core.arrays import Objects
from scorebook.core.problems import InvalidResults
from scorebook.reading.files.grid import Grid, Sheet, empty_cells, make_grid
from scorebook.reading.files.refusals import unsupported

T = TypeVar("T")


def quietly(read: Callable[[], T]) -> T | None:
    """None if it fails. A panic in Rust is no Exception, and prints to the process's own stderr."""
    with ExitStack() as stack:
        with suppress(OSError):  # There may be no stderr.
            stack.callback(os.close, stderr := os.dup(2))
            stack.callback(os.dup2, stderr, 2)
            os.dup2(stack.enter_context(Path(os.devnull).open("wb")).fileno(), 2)
        try:
            return read()
        except (InvalidResults, KeyboardInterrupt, SystemExit, MemoryError):
            raise
        except BaseException:
            return None


def open_workbook(content: bytes) -> CalamineWorkbook | None:
    return quietly(lambda: CalamineWorkbook.from_filelike(io.BytesIO(content)))


def sheet_values(workbook: CalamineWorkbook, name: str, least: tuple[int, int] = (0, 0)) -> Objects | None:
    """From A1, and of at least the given height and width."""
    lines = quietly(lambda: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False))
    if lines is None:
        return None
    height, width = len(lines), len(lines[0]) if lines else 0
    cells = empty_cells(max(height, least[0]), max(width, least[1]))
    if height and width:
        cells[:height, :width] = np.array(lines, dtype=object)
    return cells


def all_sheets(content: bytes, format_name: str) -> Iterator[Sheet]:
    """For a binary format, of which nothing but the values is known."""
    workbook = open_workbook(content)
    if workbook is None:
        raise unsupported(f"an unusual form of {format_name}")

    def read(name: str, number: int) -> Grid:
        if (cells := sheet_values(workbook, name)) is None:
            raise unsupported(f"an unusual form of {format_name}")
        return make_grid(name, number, cells)

    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            yield sheet.name, partial(read, sheet.name) if sheet.visible == SheetVisibleEnum.Visible else None
