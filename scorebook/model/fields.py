"""The columns that the reader itself understands, for a game's spec to choose from.

Synonyms are in English, French and German, and as the World Diplomacy Database has them. Only add to
them, since stored workbooks use them. A header's translations must be among them, as outputs are pasted back.
"""

from scorebook.core.language import Phrase
from scorebook.model.spec import Field, Kind

ROUND = Field(
    "round",
    Phrase("Round"),
    Kind.ROUND,
    "Rounds, Rd, Rnd, Round nr, Runde Nr, N° ronde, Round no, Round number, Ronde, Tour, Manche, Runde",
)
_TABLES = (
    "Boards, Match, Board nr, Brett Nr, Tisch Nr, N° table, Board no, Board number, Bd, Game no, Game "
    "number, Game id, Game name, Table, Table no, Table number, Partie, Plateau, Brett, Tisch, Spiel"
)
BOARD = Field("board", Phrase("Board"), Kind.BOARD, f"Game, {_TABLES}")
GAME = Field("board", Phrase("Game"), Kind.BOARD, f"Board, {_TABLES}")

PLAYER = Field(
    "player",
    Phrase("Player"),
    Kind.NAME,
    "Player name, Players, Name, Full name, Participant, Joueur, Joueurs, Joueuse, Nom, Nom du joueur, "
    "Spieler, Spielerin, Spielername, Teilnehmer",
)
NAME_FIELDS = (
    PLAYER,
    Field("first_name", Phrase("First name"), Kind.NAME, "Given name, Forename, Prénom, Vorname"),
    Field(
        "last_name",
        Phrase("Last name"),
        Kind.NAME,
        "Surname, Family name, Nom de famille, Nachname, Familienname",
    ),
)
NAMES = tuple(field.key for field in NAME_FIELDS)
REPLACEMENT_FIELDS = (
    Field(
        "substitute",
        Phrase("Replaced by"),
        Kind.NAME,
        "Substitute, Replacement, Remplacé par, Remplaçant, Ersetzt durch, Ersatzspieler",
    ),
    Field(
        "replaced_in",
        Phrase("Replaced in"),
        Kind.YEAR,
        "Replacement year, Year replaced, Remplacé en, Ersetzt in, Ersetzt im Jahr",
    ),
)

SCORE = Field(
    "typed_score", Phrase("Score"), Kind.NUMBER, "Scores, Points, Pts, Game score, Punkte, Punktzahl"
)
ADJUSTMENT = Field(
    "adjustment", Phrase("Adjustment"), Kind.POINTS, "Adjustments, Adjust, Ajustement, Anpassung, Korrektur"
)
OVERRIDE = Field("override", Phrase("Override"), Kind.POINTS, "Score override, Score imposé, Ersatzwert")
WEIGHT = Field(
    "weight",
    Phrase("Weight"),
    Kind.WEIGHT,
    "Weighting, Multiplier, Poids, Coefficient, Gewicht, Gewichtung, Faktor",
)
REASON = Field("reason", Phrase("Reason"), Kind.TEXT, "Raison, Motif, Grund, Begründung")
DIRECTORS_FIELDS = (SCORE, ADJUSTMENT, OVERRIDE, WEIGHT, REASON)
"""What a director may add to any game's result."""
TEAM = Field("team", Phrase("Team"), Kind.NAME, "Équipe, Mannschaft")
FINISH = Field("finish", Phrase("Finish"), Kind.WORKED_OUT)

PLACE_AT_TABLE = Field("place_at_table", Phrase("Place at the table"), Kind.WORKED_OUT)
POWER = Field(
    "power",
    Phrase("Power"),
    Kind.POWER,
    "Powers, Great power, Country, Countries, Nation, Pays, Puissance, Land, Macht, Großmacht",
)
CENTRES = Field(
    "centres",
    Phrase("Centres"),
    Kind.CENTRES,
    "Centers, Centre, Center, SC, SCs, SC count, Dots, Supply centres, Supply centers, Supply centre "
    "count, Supply center count, Centre count, Center count, Final centres, Final centers, Final "
    "count, Final SCs, Final SC count, Final centre count, Final center count, Centres final, Centers "
    "final, Number of centres, # of centres, # of centers, Total centres, Total centers, Number of "
    "centers, No of centres, No of centers, No of SCs, Nb centres, Nb de centres, Nombre de centres, "
    "NB_CENTRE, Zentren, Versorgungszentren, VZ, VZs, Anzahl Zentren",
)
ELIMINATED = Field(
    "eliminated",
    Phrase("Eliminated"),
    Kind.YEAR,
    "Elimination, Elimination year, Year eliminated, Year of elimination, Eliminated in, Eliminated "
    "year, Elim, Elim year, Year out, Out in, YEAR_ELIMINATION, Éliminé, Éliminé en, Année "
    "d'élimination, Ausgeschieden, Ausgeschieden in, Eliminiert, Eliminierungsjahr",
)
FINAL_YEAR = Field(
    "final_year",
    Phrase("Final year"),
    Kind.YEAR,
    "Last year, End year, Ending year, Year ended, Final game year, Dernière année, Année finale, "
    "Année de fin, Letztes Jahr, Endjahr, Schlussjahr",
)
RESULT = Field("result", Phrase("Result"), Kind.RESULT, "Results, Outcome, Résultat, Ergebnis, Resultat")
BOARD_RESULT = Field("board_result", Phrase("Board result"), Kind.WORKED_OUT)
"""In a row per board, a Result that is no one power's."""
POWER_FIELDS = (POWER, CENTRES, ELIMINATED, FINAL_YEAR, RESULT)

# Users had columns of their own by these names, so each counts only where its cells fit.
PLACE = Field(
    "place",
    Phrase("Place"),
    Kind.TEXT,
    "Placing, Placement, Rank, Finish, Position, Pos, Rang, Classement, Platz, Platzierung",
)
WINNER = Field(
    "winner", Phrase("Winner"), Kind.TEXT, "Win, Won, Winners, Vainqueur, Gagnant, Sieger, Gewinner"
)
SURELY_WINNER = ("winner", "vainqueur", "gagnant", "sieger", "gewinner")
"""Those of its headers that can mean nothing else, folded."""
FINISH_HEADERS: dict[str, tuple[str, ...]] = {PLACE.header: ("place", "platz"), WINNER.header: SURELY_WINNER}
"""The columns that a slip asks for if the results have them, under any of these headers."""
OTHER_SCORE = Field(
    "typed_score",
    Phrase("VP"),
    Kind.NUMBER,
    "VPs, Victory points, Final score, Siegpunkte, Points de victoire",
)
POD = Field("pod", Phrase("Pod"), Kind.BOARD)
EVENT = Field("event", Phrase("Event"), Kind.TEXT, "Tournament, Event name, Tournoi, Turnier")
DATE = Field("date", Phrase("Date"), Kind.TEXT, "Date played, Played on, Day, Night, Week, Year, Datum, Jour")
TITLE = Field("title", Phrase("Title"), Kind.TEXT, "Titre, Titel")
WHAT_WAS_PLAYED = Field(
    "title",
    Phrase("Game title"),
    Kind.TEXT,
    "Board game, Game played, Jeu, Titre du jeu, Spieltitel, Spielname, Brettspiel",
)
SEAT = Field("seat", Phrase("Seat"), Kind.LEVEL, "Seat no, Seat number, Turn order, Siège, Sitz")
PICK = Field("pick", Phrase("Pick"), Kind.LEVEL, "Choix, Wahl")
