"""A map's powers, as people type them."""

import re
from functools import cache

from scorebook.cells.foreign_powers import FOREIGN_NAMES
from scorebook.cells.headers import Vocabulary
from scorebook.core.language import Phrase
from scorebook.core.parsing import Unreadable, cleaned
from scorebook.core.spelling import fold, suggestion
from scorebook.core.wording import say
from scorebook.model.fields import (
    BOARD,
    DIRECTORS_FIELDS,
    NAME_FIELDS,
    POWER_FIELDS,
    REPLACEMENT_FIELDS,
    ROUND,
)
from scorebook.model.maps import Map, power_name

_SPELLINGS = {
    "Austria": (
        "Austria-Hungary, Austria and Hungary, Austro-Hungary, Austro-Hungarian Empire, Autriche, "
        "Autriche-Hongrie, Österreich, Oesterreich, Österreich-Ungarn, Oesterreich-Ungarn, AUS, AUT, ÖST, "
        "AH, 0AU, Austrian Empire, Empire austro-hongrois"
    ),
    "England": (
        "Britain, Great Britain, United Kingdom, Angleterre, Grande-Bretagne, Royaume-Uni, "
        "Großbritannien, ENG, ANG, GBR, BRI, UK, GB, 0EN, British Empire, Vereinigtes Königreich"
    ),
    "France": "French Republic, Frankreich, FRA, 0FR",
    "Germany": (
        "German Empire, Allemagne, Deutschland, Deutsches Reich, GER, ALL, DEU, 0GE, Deutsches "
        "Kaiserreich, Empire allemand"
    ),
    "Italy": "Kingdom of Italy, Italie, Italien, Königreich Italien, ITA, 0IT",
    "Russia": "Russian Empire, Russie, Russland, Russisches Reich, Empire russe, RUS, 0RU",
    "Turkey": (
        "Ottoman, Ottomans, Ottoman Empire, Türkiye, Turquie, Empire ottoman, Türkei, Tuerkei, "
        "Osmanisches Reich, TUR, OTT, 0TU"
    ),
}
_SAME_AS = {"Britain": "England", "Austria-Hungary": "Austria"}
_WORD = re.compile(r"[^\W_]+")
_FIELDS = (ROUND, BOARD, *NAME_FIELDS, *DIRECTORS_FIELDS, *POWER_FIELDS, *REPLACEMENT_FIELDS)
_WHO_PLAYED = ("whoplayed", "playedby", "quiajoue", "werspielte")
"""As a form asks it."""
_LINKS = {"of", "for", "de", "d", "l", "s"}


class Powers:
    def __init__(self, on: Map) -> None:
        self.names = on.powers
        self.half = len(on.powers) // 2
        """A row or column that names more powers than this is about the powers."""
        self.vocabulary = Vocabulary(_FIELDS, on)
        others = {
            name: index
            for index, power in enumerate(on.powers)
            if (usual := _SAME_AS.get(power, power)) in _SPELLINGS
            and (usual == power or usual not in on.powers)
            for name in (usual, *_SPELLINGS[usual].split(", "))
        }
        others |= {name: n for n, power in enumerate(on.powers) for name in FOREIGN_NAMES.get(power, ())}
        self._spellings = others | {power: index for index, power in enumerate(on.powers)}
        self.by_word = {fold(name): index for name, index in others.items()}
        self.by_word |= {fold(power): index for index, power in enumerate(on.powers)}
        self._words = {fold(word) for name in self._spellings for word in (name, *_WORD.findall(name))}
        initials = {fold(power)[0]: index for index, power in enumerate(on.powers)}
        self._by_initial = initials if len(initials) == len(on.powers) else {}

    def find(self, value: object, *, initials: bool = True) -> int:
        """The power's position on the map, or -1."""
        key = fold(value) if isinstance(value, str) else ""
        power = self.by_word.get(key, self._by_initial.get(key, -1) if initials else -1)
        return (
            self.with_player(value, power_first=True)[0] if power < 0 and key and "(" in str(value) else power
        )

    def with_player(self, value: object, *, power_first: bool = False) -> tuple[int, str | None]:
        """The power (or -1) and the player in "Austria (Ana)", "Ana (Austria)" or "Austria - Ana"."""
        if not isinstance(value, str) or (power_first and "(" not in value):
            return -1, None
        pair = re.fullmatch(r"\s*(.+?)\s*\((.+)\)\s*", value) or re.fullmatch(
            r"(.+?)(?::|\s[-–])\s(.+)", value
        )
        if not pair:
            return -1, None
        orders = [pair.groups()] if power_first else [pair.groups(), pair.groups()[::-1]]
        for power, player in orders:
            if fold(power) in self.by_word and not self.vocabulary.field(player):
                return self.by_word[fold(power)], player.strip()
        return -1, None

    def in_power_column(self, value: object) -> int:
        return max(self.find(value), self.with_player(value)[0])

    def parse(self, value: object) -> int:
        if (power := self.in_power_column(text := cleaned(value))) < 0:
            in_full = (name for name in self._spellings if len(name) > 3)
            otherwise = say("Type one of {names:commas}.", names=map(power_name, self.names))
            advice = suggestion(text, in_full, otherwise)
            message = Phrase("is not one of the {count:spelt} powers. {advice}")
            raise Unreadable("power-unknown", message, count=len(self.names), advice=advice)
        return power

    def split_header(self, text: str) -> tuple[int, str | None]:
        """The power (or -1) and the field in a header such as "Austria", "Austria player" or "SCs (AUS)"."""
        words = _WORD.findall(text)
        if (power := self.find(text)) >= 0 or not 1 < len(words) <= 6:
            return power, None
        if not any(len(end) == 1 or fold(end) in self._words for end in (words[0], words[-1])):
            return -1, None  # Most texts are players' names.
        for cut in range(1, len(words)):
            for name, rest in ((words[:cut], words[cut:]), (words[cut:], words[:cut])):
                if (power := self.find("".join(name))) >= 0:
                    without_links = "".join(word for word in rest if word.lower() not in _LINKS)
                    field = self.vocabulary.field("".join(rest)) or self.vocabulary.field(without_links)
                    field = "player" if fold(without_links) in _WHO_PLAYED else field
                    if field not in (None, "round", "board", "power"):
                        return power, field
        return -1, None


powers_of = cache(Powers)
