"""The one table of header synonyms. Case, accents, spacing and punctuation never matter."""

import re
from collections.abc import Mapping

from scorebook.spelling import fold, is_slip

# Each field's own name comes first; then English, French, German and World Diplomacy Database forms.
_SEAT = {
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
_GAME = (
    "Boards, Match, Board nr, Brett Nr, Tisch Nr, N° table, Board no, Board number, Bd, Game no, Game "
    "number, Game id, Game name, Table, Table no, Table number, Partie, Plateau, Brett, Tisch, Spiel"
)
_DIPLOMACY = {
    "Board": f"Game, {_GAME}",
    "Power": "Powers, Great power, Country, Countries, Nation, Pays, Puissance, Land, Macht, Großmacht",
    "Centres": (
        "Centers, Centre, Center, SC, SCs, SC count, Dots, Supply centres, Supply centers, Supply centre "
        "count, Supply center count, Centre count, Center count, Final centres, Final centers, Final "
        "count, Final SCs, Final SC count, Final centre count, Final center count, Centres final, Centers "
        "final, Number of centres, # of centres, # of centers, Total centres, Total centers, Number of "
        "centers, No of centres, No of centers, No of SCs, Nb centres, Nb de centres, Nombre de centres, "
        "NB_CENTRE, Zentren, Versorgungszentren, VZ, VZs, Anzahl Zentren"
    ),
    "Eliminated": (
        "Elimination, Elimination year, Year eliminated, Year of elimination, Eliminated in, Eliminated "
        "year, Elim, Elim year, Year out, Out in, YEAR_ELIMINATION, Éliminé, Éliminé en, Année "
        "d'élimination, Ausgeschieden, Ausgeschieden in, Eliminiert, Eliminierungsjahr"
    ),
    "Final year": (
        "Last year, End year, Ending year, Year ended, Final game year, Dernière année, Année finale, "
        "Année de fin, Letztes Jahr, Endjahr, Schlussjahr"
    ),
    "Result": "Results, Outcome, Résultat, Ergebnis, Resultat",
    "Replaced by": "Substitute, Replacement, Remplacé par, Remplaçant, Ersetzt durch, Ersatzspieler",
    "Replaced in": "Replacement year, Year replaced, Remplacé en, Ersetzt in, Ersetzt im Jahr",
}
_PROGRESS = {
    "Game": f"Board, {_GAME}",
    "Population": "Population level, Bevölkerung",
    "Prestige": "Prestige level, Ansehen",
    "Army": "Army level, Armée, Armee",
    "Board points": "Player board points, Player board, Points de plateau, Tableaupunkte",
    "Card points": "Cards points, Points de cartes, Kartenpunkte",
}
NAMES = ("Player", "First name", "Last name")
REMARKS = {
    "help",
    "notes",
    "note",
    "comment",
    "comments",
    "meaning",
    "description",
    "default",
    "reason",
    "example",
}
"""Headers that end a list of values running along a row."""
_YEAR = re.compile(r"(?:ct|sc|scs|centres|centers|w|winter)?19(\d\d)|(?:ct|sc|w)(\d\d)|0([1-9])")


class Vocabulary:
    def __init__(self, synonyms: Mapping[str, str], *, yearly: bool = False) -> None:
        self.synonyms = synonyms
        self._yearly = yearly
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
            if self._yearly and (
                year := _YEAR.fullmatch(
                    key.removesuffix("0") if header.strip().endswith((".0", ",0")) else key
                )
            ):
                number = int(year[1] or year[2] or year[3])
                return str(1900 + number) if number else None
            return self._fields.get(key)
        if self._yearly and isinstance(header, int | float) and header in range(1901, 2000):
            return str(int(header))
        return None

    def nearly(self, header: str) -> str | None:
        """The field that an unknown header misses by one letter."""
        key = fold(header)
        near = (name for word, name in self._fields.items() if len(word) > 5 and is_slip(word, key))
        return next(near, None) if len(key) > 4 and key.isalpha() else None


def is_year(field: str | None) -> bool:
    return field is not None and field.isdigit()


def synonyms_of(*fields: str) -> dict[str, str]:
    """Some of the shared fields, for the vocabulary of a smaller table."""
    return {field: {**_SEAT, **_DIPLOMACY, **_PROGRESS}[field] for field in fields}


DIPLOMACY = Vocabulary({**_SEAT, **_DIPLOMACY}, yearly=True)
PROGRESS = Vocabulary({**_SEAT, **_PROGRESS})
