"""Turns a text file's bytes into text. Excel's plain CSV doesn't say which code page it is in."""

from typing import NamedTuple

import numpy as np

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import refusal
from scorebook.core.wording import say
from scorebook.files.grid import Grid
from scorebook.files.refusals import damaged

# With more to choose from, Windows-1252 itself is often misread, and that is the common case.
_CANDIDATES = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "mac_roman", "cp1251",
)  # fmt: skip


class Decoded(NamedTuple):
    text: str
    encoding: str
    is_guessed: bool

    def report(self, grid: Grid, log: Log) -> Grid:
        log.understood(say("{sheet}: encoding", sheet=grid.name), self.encoding.upper().removesuffix("-SIG"))
        if not self.is_guessed:
            return grid
        accented = np.argwhere(grid.each(lambda value: not str(value).isascii(), False))
        if len(accented):
            row, column = accented[0].tolist()
            message = Phrase(
                "The file doesn't say how its letters are encoded. Read as {encoding}, this cell is "
                "{text:quoted}. If that is wrong, save the file as CSV UTF-8; or set Encoding in the "
                "folder's settings.xlsx, or run with --encoding, to a name such as mac_roman or cp1250."
            )
            at, text = grid.address(row, column), grid.value(row, column)
            log.add("encoding-unsure", message, at, encoding=self.encoding, text=text)
        return grid


def decode(content: bytes, chosen: str | None) -> Decoded:
    """`chosen` is the Encoding setting. It is for a whole folder, so a file in Unicode is read as such."""
    import chardet  # Only text files need it.

    found = chardet.detect(content, max_bytes=len(content), include_encodings=_CANDIDATES)["encoding"]
    is_unicode = found is not None and found.lower().startswith(("utf", "ascii"))
    encoding = found if is_unicode else chosen or found
    if encoding is None:
        raise damaged(Phrase("it is neither a spreadsheet nor a table of text"))
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        message = Phrase("The file can't be read as {encoding}. Save it as CSV UTF-8, or correct Encoding.")
        raise refusal("file-damaged", message, encoding=encoding) from error
    return Decoded(text.lstrip("\ufeff").rstrip("\x1a\x00"), encoding, is_guessed=not (is_unicode or chosen))
