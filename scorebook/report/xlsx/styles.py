"""The workbook's few looks. Colour is restrained, and always repeats something that is said in words."""

from functools import cache
from typing import Literal, NamedTuple

from openpyxl.cell import Cell, MergedCell
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side

INK, NAVY, GREY, RULE_GREY = "000000", "1F3864", "6B6B6B", "D9D9D9"
PALE_BLUE, GOLD, PALE_GOLD = "E4ECF7", "7F6000", "FFF6DD"
SEVERITY_FILLS = {"error": "F8CBAD", "warning": "FFE699", "note": "EDEDED"}


class Style(NamedTuple):
    format: str = "General"
    size: int = 11
    colour: str = INK
    fill: str | None = None
    bold: bool = False
    italic: bool = False
    strike: bool = False
    link: bool = False
    wrap: bool = False
    ruled: bool = False
    align: Literal["left", "center", "right"] | None = None
    indent: int = 0

    def apply(self, cell: Cell | MergedCell) -> None:
        cell.number_format = self.format
        cell.font, cell.alignment = _font_and_alignment(self._replace(format="", fill=None, ruled=False))
        if self.fill:
            cell.fill = solid(self.fill)
        if self.ruled:
            cell.border = _RULED


_RULED = Border(bottom=Side(style="thin", color=RULE_GREY))


@cache
def _font_and_alignment(s: Style) -> tuple[Font, Alignment]:
    font = Font(
        "Calibri", s.size, b=s.bold, i=s.italic, strike=s.strike, color="0563C1" if s.link else s.colour
    )
    font.underline = "single" if s.link else None
    return font, Alignment(horizontal=s.align, vertical="center", wrap_text=s.wrap, indent=s.indent)


@cache
def solid(colour: str) -> PatternFill:
    return PatternFill("solid", start_color=colour, end_color=colour)


PLAIN = Style()
TEXT = Style(align="left", indent=1)
CENTRED = Style(align="center")
HEADER = Style(colour="FFFFFF", fill=NAVY, bold=True, wrap=True, align="center")
OFFICIAL_HEADER = HEADER._replace(fill=GOLD)
TITLE = Style(size=18, colour=NAVY, bold=True, wrap=True)
SUBTITLE = Style(size=12, wrap=True)
ALERT = Style(size=12, colour="FFFFFF", fill="C00000", bold=True, wrap=True)


def number_style(decimals: int) -> Style:
    return Style(format="#,##0" + ("." + "0" * decimals if decimals else ""), align="right", indent=1)
