"""The command line's choices that change a workbook's contents."""

from dataclasses import dataclass

EXTRA_FORMATS = ("html", "json")


@dataclass(frozen=True)
class Flags:
    official: str | None = None
    systems: tuple[str, ...] | None = None
    also: tuple[str, ...] | None = None
    encoding: str | None = None
