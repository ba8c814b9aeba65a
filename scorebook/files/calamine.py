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

from scorebook.core.arrays import Coded
from scorebook.core.language import Phrase
from scorebook.core.problems import InvalidResults
from scorebook.files.grid import (
    Grid,
    SheetLoader,
    check_size,
    coded_cells,
    coded_lines,
    empty_cells,
    make_grid,
)
from scorebook.model.source import unsupported

T = TypeVar("T")


def quietly(read: Callable[[], T]) -> T | None:
    """What `read` returns, or None if it fails.

    A panic in Rust is no Exception, and prints to the process's own stderr.
    """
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


def sheet_values(workbook: CalamineWorkbook, name: str) -> Coded | None:
    """A sheet's values, from A1."""

    def read() -> Coded:
        sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end is None:
            return coded_cells(empty_cells(0, 0))
        (codes, values), _ = coded_lines(sheet.iter_rows())
        check_size(*(shape := np.add(sheet.end, 1)))
        return Coded(np.pad(codes, [(skipped, 0) for skipped in shape - codes.shape]), values)

    return quietly(read)


def all_sheets(content: bytes, if_unread: Phrase) -> Iterator[SheetLoader]:
    """The sheets of a binary format, of which nothing but the values is known.

    `if_unread` is for the refusal.
    """
    workbook = open_workbook(content)
    if workbook is None:
        raise unsupported(if_unread)

    def read(name: str, number: int) -> Grid:
        if (cells := sheet_values(workbook, name)) is None:
            raise unsupported(if_unread)
        return make_grid(name, number, cells)

    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet:
            yield sheet.name, partial(read, sheet.name), sheet.visible != SheetVisibleEnum.Visible
