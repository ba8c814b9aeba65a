"""Matches headers to fields. Case, accents, spacing and punctuation never matter."""

import re
from collections.abc import Collection, Iterable, Mapping

from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import fold, is_typo
from scorebook.model.maps import Map
from scorebook.model.rows import Column
from scorebook.model.spec import Field, Kind

_REMARKS = {
    "help", "notes", "note", "comment", "comments", "meaning", "description", "default", "reason", "example",
}  # fmt: skip
_FOREIGN_REMARKS = {
    "aide", "remarques", "remarque", "commentaire", "commentaires", "signification", "pardefaut", "motif",
    "exemple", "hilfe", "anmerkungen", "anmerkung", "hinweis", "hinweise", "kommentar", "bedeutung",
    "beschreibung", "standardwert", "grund", "beispiel",
}  # fmt: skip
_OTHER_WORDS = (
    "scorer",
    "played",
    "plays",
    "pace",
    "games",
    "names",
    "finished",
    "march",
    "partner",
    "winter",
    "siege",
)
_YEAR = re.compile(r"(?:ct|sc|w)(\d\d)|0([1-9])|(?:ct|sc|scs|centres|centers|w|winter)?(\d{1,4})")
_QUALIFIER = (
    r"(?:board|table|game|round|ronde|runde|grand|sub|cent(?:re|er)s?|zentren|scs?|dots|points|score"
    r"|des?|of|for|\d+)"
)
_TOTAL_WORD = (
    "totals?|totaux|gesamt|insgesamt|summe|somme|sum|averages?|mean|moyenne|durchschnitt|neutrals?|neutres?"
)
_TOTAL = re.compile(
    rf"\W*(?:{_QUALIFIER}\W*){{0,3}}(?:{_TOTAL_WORD})(?:\W*{_QUALIFIER}){{0,4}}\W*", re.IGNORECASE
)


class Vocabulary:
    """The headers of some fields, in every spelling. With a map, its years are headers too."""

    def __init__(self, fields: Iterable[Field], yearly_on: Map | None = None) -> None:
        fields = tuple(fields)  # Several may share a key, as Score and VP do.
        self.fields = {field.key: field for field in fields}
        self._map = yearly_on
        self._fields = {
            fold(word): field.key
            for field in fields
            for word in field.spellings
            if field.kind is not Kind.WORKED_OUT
        }

    def header(self, key: str) -> str:
        return self.fields[key].header if key in self.fields else key

    def field(self, header: object) -> str | None:
        """The key of the field that a header names."""
        if isinstance(header, str):
            key = fold(header)
            digits = key.removesuffix("0") if header.strip().endswith((".0", ",0")) else key
            if self._map and self._map.first_year < 100:  # A bare 1 makes a poor header.
                digits = digits.removeprefix("year")
            if not (self._map and (year := _YEAR.fullmatch(digits))):
                return self._fields.get(key)
            header = int(year[3]) if year[3] else self._map.full_year(int(year[1] or year[2]))
        if self._map and isinstance(header, int | float) and header in self._map.years:
            return str(int(header))
        return None

    def fields_among(self, words: Collection[str]) -> set[str]:
        """The fields that any of these folded words name, apart from years."""
        return {name for word, name in self._fields.items() if word in words}

    def is_first_year(self, field: str) -> bool:
        return self._map is not None and field == str(self._map.first_year)

    def nearly(self, header: str) -> str | None:
        """The field that an unknown header misses by one letter."""
        key = fold(header)
        return next((name for word, name in self._fields.items() if is_a_slip(key, word)), None)


def is_a_slip(typed: str, ours: str) -> bool:
    """Whether a folded header or name is ours but for one letter. Season is not Reason, nor Scorer Score."""
    is_another_word = typed in _OTHER_WORDS or (typed[1:] == ours[1:] and typed != ours)
    return (
        min(len(typed) + 1, len(ours)) > 4
        and typed.isalpha()
        and not is_another_word
        and is_typo(typed, ours)
    )


def heads_remarks(header: str, *, is_foreign: bool) -> bool:
    """Whether it ends a list of values that runs along a row. On an English sheet, only English does."""
    return fold(header) in _REMARKS or (is_foreign and fold(header) in _FOREIGN_REMARKS)


def is_total(value: object) -> bool:
    """Whether a cell says "Total", "Board 2 total" or the like, and nothing else: not "Total War"."""
    return isinstance(value, str) and len(value) < 40 and bool(_TOTAL.fullmatch(value))


def columns_headed(field: Field, own: Mapping[OwnColumn, Column]) -> dict[OwnColumn, Column]:
    """Those of the user's own columns that have one of the field's headers, in the order of its headers."""
    words = list(map(fold, field.spellings))
    return {key: own[key] for word in words for key in own if key.word == word and own[key].filled.any()}
