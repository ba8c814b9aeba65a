"""Puts what a snapshot has in English into the language spoken. What the user typed stays as it is."""

import re
from collections.abc import Iterable

from scorebook.changes.snapshot import (
    FILE,
    OF_A_PLAYER_OR_TEAM,
    OF_A_ROUND,
    OF_A_SYSTEM,
    SAT_OUT,
    game_heading,
)
from scorebook.core.language import Phrase, speaking, spoken, translated
from scorebook.core.problems import UNKNOWN
from scorebook.core.wording import labelled, say
from scorebook.model.changes import GameSnapshot
from scorebook.model.fields import BOARD, FINISH_HEADERS, GAME, ROUND
from scorebook.model.power_names import power_name
from scorebook.model.scored import ScoredGames, system_name
from scorebook.model.setting import YES_NO
from scorebook.model.settings import SETTINGS
from scorebook.model.side_sheets import PLACE_POINTS
from scorebook.model.spec import Kind

_BLANK = Phrase("(blank)")
_NUMBER = re.compile(r"-?\d+(\.\d+)?")
_AS_TYPED = (Kind.TEXT, Kind.NAME, Kind.ROUND, Kind.BOARD, Kind.POWER, Kind.RESULT)
_CHOICES: dict[str, tuple[str, ...]] = {setting.name: setting.choices for setting in SETTINGS.values()}


class Terms:
    """For one event's games."""

    def __init__(self, scored: ScoredGames) -> None:
        self._kinds: dict[str, Kind] = {field.header: field.kind for field in scored.spec.fields}
        self._kinds |= {FILE: Kind.TEXT, SAT_OUT: Kind.YES_NO}
        self._headers = [*self._kinds, *scored.shown.values(), *FINISH_HEADERS]
        self._has_powers = bool(scored.powers)

    def header(self, header: str) -> str:
        return _among(self._headers, header)

    def power(self, power: str) -> str:
        return power_name(power) if self._has_powers else power

    def cell(self, header: str, text: str) -> str:
        kind = self._kinds.get(header)
        if not text:
            return say(_BLANK)
        if header == "Power":
            return self.power(text)
        if kind is Kind.YES_NO:
            return _among(YES_NO, text)
        return text if kind in _AS_TYPED else _figures(text)


def title_of(game: GameSnapshot) -> str:
    if SAT_OUT in game.labels:
        return _title(game.title)
    file, round_ = game.labels.get(FILE), game.labels.get(ROUND.header)
    before = game_heading(file, BOARD.header, round_, None)
    with speaking(None):
        # The board is taken from the title, since the labels lack a number that was only given.
        rest = game.title.removeprefix(game_heading(file, BOARD.header, round_, None))
    board = rest.lstrip(", ")
    return before + rest.removesuffix(board) + _title(board)


def setting_name(name: str) -> str:
    subject, _, own = name.rpartition(": ")
    if not subject:
        return translated(name)
    detail = _among((*OF_A_ROUND, *OF_A_PLAYER_OR_TEAM, OF_A_SYSTEM), own)
    return labelled(_title(subject) if own in OF_A_ROUND else subject, detail)


def setting_value(name: str, text: str) -> str:
    own = name.rpartition(": ")[2]
    if not text:
        return say(_BLANK)
    if name == PLACE_POINTS:
        return "; ".join(map(_place_points, text.split("; ")))
    if own in ("Official system", "System", "Map", OF_A_SYSTEM):
        return _among([UNKNOWN], system_name(text))
    words = (*YES_NO, *_CHOICES.get(name, ()))
    return (
        ", ".join(_among(words, word) for word in text.split(", ")) if text[0].isalpha() else _figures(text)
    )


def _place_points(table: str) -> str:
    size, _, points = table.rpartition(" players: ")
    return say("{size} players: {points}", size=size, points=_figures(points)) if size else _figures(points)


def _among(phrases: Iterable[str], text: str) -> str:
    return translated(next((phrase for phrase in phrases if phrase == text), text))


def _figures(text: str) -> str:
    """A number or a list of them. Any other text stays as it is."""
    pieces = text.split(", ")
    if not all(map(_NUMBER.fullmatch, pieces)):
        return text
    figures = [piece.replace(".", spoken().decimal_mark) for piece in pieces]
    return (", " if figures == pieces else "; ").join(figures)


def _title(title: str) -> str:
    """Of a round or a board."""
    file, colon, own = title.rpartition(": ")
    for word in (ROUND.header, BOARD.header, GAME.header, Phrase("Bye")):
        label = own.removeprefix(word)
        if own.startswith(word) and re.fullmatch(r"( \d.*| ..?)?", label):  # "Round robin" is a name.
            return f"{file}{colon}{translated(word)}{label}"
    return title
