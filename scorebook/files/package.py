"""Finds the parts of an xlsx file by their links, whatever they are called."""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from functools import cached_property
from typing import IO

from lxml import etree

PARSER = etree.XMLParser(resolve_entities=False, no_network=True, huge_tree=True)

_DATE_FORMATS = {*range(14, 23), *range(27, 37), *range(45, 48), *range(50, 59)}
_PERCENT_FORMATS = {9, 10}
_LITERALS = re.compile(r'"[^"]*"|\\.|[_*].|\[(?![hms]+\])[^]]*\]|General', re.IGNORECASE)


def number_kind(code: str) -> str:
    """What a number format shows: "date", "percentage" or "number"."""
    code = _LITERALS.sub("", code)
    return "percentage" if "%" in code else "date" if re.search("(?i)[dmyhs]", code) else "number"


class Package:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        self._names = {name.replace("\\", "/").lstrip("/").lower(): name for name in archive.namelist()}
        self.main = next(
            (path for kind, path in self._links("").values() if kind == "officeDocument"), "xl/workbook.xml"
        )

    def __contains__(self, path: str) -> bool:
        return path.lower() in self._names

    def read(self, path: str) -> bytes:
        return self._archive.read(self._names[path.lower()])

    def open(self, path: str) -> IO[bytes]:
        return self._archive.open(self._names[path.lower()])

    @cached_property
    def workbook(self) -> etree._Element:
        return etree.fromstring(self.read(self.main), PARSER)

    def worksheets(self) -> Iterator[tuple[str, str, bool]]:
        """Each sheet's name and part, and whether it is hidden."""
        links = self._links(self.main)
        for sheet in self.workbook.iterfind(".//{*}sheet"):
            link = next((value for key, value in sheet.items() if key.endswith("}id")), "")
            is_hidden = sheet.get("state", "visible") != "visible"
            if link and (link in links or not is_hidden) and links[link][0] == "worksheet":
                yield sheet.get("name", ""), links[link][1], is_hidden

    def has_option(self, element: str, name: str) -> bool:
        return any(found.get(name) in ("1", "true") for found in self.workbook.iterfind(f"{{*}}{element}"))

    @cached_property
    def strings(self) -> list[str]:
        return [rich_text(item) for part in self._linked("sharedStrings") for item in part.iterfind("{*}si")]

    @cached_property
    def styles(self) -> dict[int, str]:
        """The `number_kind` of each cell style."""
        kinds = dict.fromkeys(_DATE_FORMATS, "date") | dict.fromkeys(_PERCENT_FORMATS, "percentage")
        for part in self._linked("styles"):
            for found in part.iterfind("{*}numFmts/{*}numFmt"):
                kinds[int(found.get("numFmtId", 0))] = number_kind(found.get("formatCode", ""))
            formats = (int(style.get("numFmtId", 0)) for style in part.iterfind("{*}cellXfs/{*}xf"))
            return {style: kinds.get(number, "number") for style, number in enumerate(formats)}
        return {}

    @cached_property
    def struck_styles(self) -> list[int]:
        """The cell styles whose font is struck through."""
        for part in self._linked("styles"):
            strikes = (font.find("{*}strike") for font in part.iterfind("{*}fonts/{*}font"))
            fonts = [
                str(n)
                for n, on in enumerate(strikes)
                if on is not None and on.get("val", "1") in ("1", "true")
            ]
            return [
                n for n, style in enumerate(part.iterfind("{*}cellXfs/{*}xf")) if style.get("fontId") in fonts
            ]
        return []

    def _linked(self, kind: str) -> Iterator[etree._Element]:
        links = dict(self._links(self.main).values())
        if (path := links.get(kind, f"xl/{kind}.xml")) in self and (content := self.read(path)).strip():
            yield etree.fromstring(content, PARSER)

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that one links to, by the link's id."""
        folder, name = posixpath.split(part)
        path = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id", ""): (
                link.get("Type", "").rpartition("/")[2],
                posixpath.normpath(
                    posixpath.join("/", folder, link.get("Target", "").replace("\\", "/"))
                ).lstrip("/"),
            )
            for link in (
                etree.fromstring(self.read(path), PARSER).iterfind("{*}Relationship") if path in self else ()
            )
        }


def rich_text(item: etree._Element) -> str:
    """A string with its runs joined, and without any phonetic guide."""
    text = "".join(piece.text or "" for path in ("{*}t", "{*}r/{*}t") for piece in item.iterfind(path))
    return re.sub("(?:_x[0-9A-Fa-f]{4}_)+", _unescaped, text)


def _unescaped(escapes: re.Match[str]) -> str:
    """The text that some escapes stand for.

    Each is a unit of UTF-16, so an emoji takes two: _xD83D__xDE00_.
    """
    return bytes.fromhex(re.sub("_x|_", "", escapes[0])).decode("utf-16-be", "replace")
