"""The command line's choices that change a workbook's contents."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Flags:
    official: str | None = None
    systems: tuple[str, ...] | None = None
