"""The catalogues have every text of the code, and nothing else."""

from functools import cache
from string import Formatter

import pytest
from babel.messages import Catalog

from docs import catalogues
from scorebook.core.language import CATALOGUES

stored, messages = cache(catalogues.stored), cache(catalogues.messages)
each_language = pytest.mark.parametrize("code", catalogues.CODES)


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name is not None}


def faults(catalogue, wanted):
    entries = {entry.id: entry for entry in catalogue if entry.id}
    yield from (("missing", english) for english in wanted if english not in entries)
    for english, entry in entries.items():
        if english not in wanted:
            yield "stale", english
        elif entry.fuzzy or not all(forms(entry.string)):
            yield "missing", english
        elif list(map(placeholders, forms(english))) != list(map(placeholders, forms(entry.string))):
            yield "placeholder", english


@each_language
def test_no_entry_is_missing_or_stale_or_has_other_placeholders(code):
    assert list(faults(stored(code), messages())) == [], "Run docs/generate.py, and fill in the empty entries"


def test_each_kind_of_fault_is_found():
    catalogue = Catalog("fr")
    for english, french in {
        "Gone": "Parti",
        "Empty": "",
        "{name:quoted}": "{name}",
        "{a} {b}": "{b} {a}",
    }.items():
        catalogue.add(english, french)
    assert sorted(faults(catalogue, ["New", "Empty", "{name:quoted}", "{a} {b}"])) == [
        ("missing", "Empty"),
        ("missing", "New"),
        ("placeholder", "{name:quoted}"),
        ("stale", "Gone"),
    ]


@each_language
def test_babel_finds_nothing_wrong_and_the_compiled_catalogue_is_current(code):
    assert list(stored(code).check()) == []
    assert catalogues.compiled(stored(code)) == (CATALOGUES / f"{code}.mo").read_bytes(), (
        "Run docs/generate.py"
    )
    assert "Model-translated" in stored(code).header_comment
