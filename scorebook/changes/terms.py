"""The keys and texts that a snapshot stores, and how they are shown. What the user typed stays as it is."""

import math
import re
from collections.abc import Iterable

from scorebook.core.labels import game_title, round_heading
from scorebook.core.language import Phrase, spoken, translated
from scorebook.core.wording import commas, plain_number, say
from scorebook.model.changes import GameSnapshot
from scorebook.model.fields import DATE, EVENT, FINISH_HEADERS, POWER, TITLE
from scorebook.model.maps import Map, power_name
from scorebook.model.scored import ScoredGames
from scorebook.model.setting import YES_NO
from scorebook.model.spec import Field, Kind

SAT_OUT, OWN = "sat_out", "own "
"""The key of a sit-out's one value, and what the key of one of the user's own columns starts with."""
BLANK = Phrase("(blank)")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_AS_TYPED = (Kind.TEXT, Kind.NAME, Kind.ROUND, Kind.BOARD, Kind.POWER, Kind.RESULT)
OCCASIONS = (TITLE, DATE, EVENT)
"""Of a game. They are taken down only while they matter, so one that comes or goes is no change."""
_FURTHER_FIELDS = (*OCCASIONS, Field("file", Phrase("File")), Field(SAT_OUT, Phrase("Sat out"), Kind.YES_NO))


def stored_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if math.isnan(value) else plain_number(value, 9)
    if isinstance(value, Map):
        return value.name
    if isinstance(value, tuple):
        return ", ".join(map(stored_text, value))
    return "" if value is None else str(value)


def as_words(text: str, words: Iterable[str] = YES_NO) -> str:
    """A stored value or list in the language spoken: its numbers, and any of those words."""
    pieces, known = text.split(", "), {word: word for word in words}
    if not all(map(_NUMBER.fullmatch, pieces)):
        return ", ".join(translated(known.get(piece, piece)) for piece in pieces)
    return commas(piece.replace(".", spoken().decimal_mark) for piece in pieces)


class Terms:
    """Puts one event's snapshots into the language spoken."""

    def __init__(self, scored: ScoredGames) -> None:
        self._fields = {field.key: field for field in (POWER, *scored.spec.fields, *_FURTHER_FIELDS)}
        self._headers = {key: field.header for key, field in self._fields.items()} | dict(scored.shown)
        self._headers |= {OWN + header: header for header in FINISH_HEADERS}
        self._word, self._has_powers = scored.spec.word, bool(scored.powers)

    def header(self, key: str) -> str:
        return translated(self._headers.get(key, key.removeprefix(OWN)))

    def power(self, power: str) -> str:
        return power_name(power) if self._has_powers else power

    def cell(self, key: str, text: str) -> str:
        kind = self._fields[key].kind if key in self._fields else None
        if not text:
            return say(BLANK)
        if key == "power":
            return self.power(text)
        return text if kind in _AS_TYPED else as_words(text, YES_NO if kind is Kind.YES_NO else ())

    def title(self, game: GameSnapshot) -> str:
        file, round_, board = (label or None for label in game.name)
        if SAT_OUT in game.labels:
            return round_heading(self._word, file, round_, board)
        return ", ".join(filter(None, (file, game_title(self._word, round_, board))))
