"""The headers that all games share. Case, accents, spacing and punctuation never matter."""

import re
from collections.abc import Collection, Mapping

from scorebook.core.spelling import fold, is_typo
from scorebook.model.maps import Map

# Each field's own name comes first; then English, French, German and World Diplomacy Database forms.
SEAT_HEADERS = {
    "Round": (
        "Rounds, Rd, Rnd, Round nr, Runde Nr, N° ronde, Round no, Round number, Ronde, Tour, Manche, Runde"
    ),
    "Player": (
        "Player name, Players, Name, Full name, Participant, Joueur, Joueurs, Joueuse, Nom, Nom du "
        "joueur, Spieler, Spielerin, Spielername, Teilnehmer"
    ),
    "First name": "Given name, Forename, Prénom, Vorname",
    "Last name": "Surname, Family name, Nom de famille, Nachname, Familienname",
    "Score": "Scores, Points, Pts, Game score, Punkte, Punktzahl",
    "Adjustment": "Adjustments, Adjust, Ajustement, Anpassung, Korrektur",
    "Override": "Score override, Score imposé, Ersatzwert",
    "Weight": "Weighting, Multiplier, Poids, Coefficient, Gewicht, Gewichtung, Faktor",
    "Reason": "Raison, Motif, Grund, Begründung",
}
GAME_WORDS = (
    "Boards, Match, Board nr, Brett Nr, Tisch Nr, N° table, Board no, Board number, Bd, Game no, Game "
    "number, Game id, Game name, Table, Table no, Table number, Partie, Plateau, Brett, Tisch, Spiel"
)
REPLACEMENT_HEADERS = {
    "Replaced by": "Substitute, Replacement, Remplacé par, Remplaçant, Ersetzt durch, Ersatzspieler",
    "Replaced in": "Replacement year, Year replaced, Remplacé en, Ersetzt in, Ersetzt im Jahr",
}
_FINAL_YEAR_HEADERS = {
    "Final year": (
        "Last year, End year, Ending year, Year ended, Final game year, Dernière année, Année finale, "
        "Année de fin, Letztes Jahr, Endjahr, Schlussjahr"
    )
}
NAMES = ("Player", "First name", "Last name")
REMARKS = {
    "help", "notes", "note", "comment", "comments", "meaning", "description", "default", "reason", "example",
}  # fmt: skip
"""Headers that end a list of values running along a row."""
_YEAR = re.compile(r"(?:ct|sc|w)(\d\d)|0([1-9])|(?:ct|sc|scs|centres|centers|w|winter)?(\d{1,4})")


class Vocabulary:
    """With a map, its years are headers too."""

    def __init__(self, synonyms: Mapping[str, str], yearly_on: Map | None = None) -> None:
        self.synonyms = synonyms
        self._map = yearly_on
        self._fields = {
            fold(word): name
            for name, words in synonyms.items()
            for word in (name, *words.split(", "))
            if word
        }

    def field(self, header: object) -> str | None:
        """The field that a header names. A yearly count's field is its year, such as "1903"."""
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
        near = (name for word, name in self._fields.items() if len(word) > 5 and is_typo(word, key))
        return next(near, None) if len(key) > 4 and key.isalpha() else None


def is_year(field: str | None) -> bool:
    return field is not None and field.isdigit()


def synonyms_of(*fields: str) -> dict[str, str]:
    """Some of the shared fields, for the vocabulary of a smaller table."""
    return {field: (SEAT_HEADERS | REPLACEMENT_HEADERS | _FINAL_YEAR_HEADERS)[field] for field in fields}
