"""Keeps the French and German catalogues in step with the code. `generate.py` runs it."""

import ast
import io
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from scorebook.core.language import CATALOGUES, ENGLISH, LANGUAGES

PACKAGE = CATALOGUES.parent
CODES = [code for code in LANGUAGES if code != ENGLISH.code]
MessageId = str | tuple[str, ...]
"""An English text, or its singular and its plural."""
_MARKERS = {"say": 1, "Phrase": 1, "Keyword": 1, "Plural": 2}
"""Each with how many of its first arguments are texts."""


def messages() -> dict[MessageId, list[str]]:
    """Every text to translate, with the files that have it."""
    found: dict[MessageId, list[str]] = {}
    for path in sorted([*PACKAGE.rglob("*.py"), *PACKAGE.rglob("*.html")], key=Path.as_posix):
        for marker, arguments in (_calls if path.suffix == ".py" else _calls_on_page)(
            path.read_text("utf-8")
        ):
            texts = tuple(text for text in arguments[: _MARKERS.get(marker, 0)] if isinstance(text, str))
            if any(texts):
                files = found.setdefault(texts if marker == "Plural" else texts[0], [])
                files += {path.relative_to(PACKAGE).as_posix()} - {*files}
    return found


def _calls(source: str) -> Iterator[tuple[str, list[object]]]:
    """Babel's own extractor can't see into an f-string before Python 3.12."""
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: call.lineno):
        if isinstance(call.func, ast.Name):
            yield call.func.id, [isinstance(given, ast.Constant) and given.value for given in call.args]


def _calls_on_page(source: str) -> Iterator[tuple[str, list[object]]]:
    for call in Environment(autoescape=True).parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name):
            yield call.node.name, [isinstance(given, nodes.Const) and given.value for given in call.args]


def stored(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return _with_no_percent_formats(read_po(file, abort_invalid=True))


def _with_no_percent_formats(catalogue: Catalog) -> Catalog:
    """Babel takes "10% each" for a format, and ours are all in braces."""
    for entry in catalogue:
        entry.flags.discard("python-format")
    return catalogue


def updated(catalogue: Catalog, wanted: dict[MessageId, list[str]]) -> Catalog:
    """A text that is new or has changed gets an empty entry, and one that has gone loses its own."""
    template = Catalog(creation_date=catalogue.creation_date)
    for english, files in wanted.items():
        template.add(english, locations=[(file, 0) for file in files])
    catalogue.update(template, no_fuzzy_matching=True)
    return _with_no_percent_formats(catalogue)


def compiled(catalogue: Catalog) -> bytes:
    write_mo(content := io.BytesIO(), catalogue)
    return content.getvalue()


def save(code: str, catalogue: Catalog) -> None:
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=110, sort_output=True, include_lineno=False, ignore_obsolete=True)
    (CATALOGUES / f"{code}.mo").write_bytes(compiled(stored(code)))


def regenerate() -> None:
    wanted = messages()
    for code in CODES:
        save(code, updated(stored(code), wanted))
