"""The workbook's shared strings. Previews on phones are reported to show a cell's own text as blank."""

import re

PART = "xl/sharedStrings.xml"
_MAIN = b"http://schemas.openxmlformats.org/spreadsheetml/2006/main"
_INLINE = re.compile(rb't="inlineStr"><is>(.*?)</is>', re.DOTALL)
_LISTED_IN = {
    "[Content_Types].xml": (
        b"</Types>",
        b'<Override PartName="/xl/sharedStrings.xml" '
        b'ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.sharedStrings+xml"/>',
    ),
    "xl/_rels/workbook.xml.rels": (
        b"</Relationships>",
        b'<Relationship Id="rIdStrings" Target="sharedStrings.xml" '
        b'Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/sharedStrings"/>',
    ),
}


class SharedStrings:
    def __init__(self) -> None:
        self._numbers: dict[bytes, int] = {}

    def shared(self, cells: bytes) -> bytes:
        """The XML of some cells, with a number in place of each text."""
        numbers = self._numbers
        return _INLINE.sub(lambda text: b't="s"><v>%d</v>' % numbers.setdefault(text[1], len(numbers)), cells)

    @property
    def xml(self) -> bytes:
        items = b"".join(b"<si>%s</si>" % text for text in self._numbers)
        return b'<sst xmlns="%s" uniqueCount="%d">%s</sst>' % (_MAIN, len(self._numbers), items)


def with_strings_listed(name: str, content: bytes) -> bytes:
    """A part of the workbook, with the shared strings in any list of parts that it holds."""
    if name not in _LISTED_IN or b"sharedStrings" in content:  # Some versions of openpyxl list them.
        return content
    end, entry = _LISTED_IN[name]
    return content.replace(end, entry + end)
