"""Progress's input: its columns, and the organiser's Tracks, Skills and Cards."""

from collections.abc import Sized

from scorebook.core.arrays import Floats
from scorebook.core.language import Keyword, Phrase
from scorebook.games.game import BEST_GAME, GAMES_PLAYED, SCORE, WINS, summed
from scorebook.games.progress import CARD_TYPES, MOST_PLAYERS, NAME, TRACKS
from scorebook.model.fields import (
    DIRECTORS_FIELDS,
    FINISH,
    GAME,
    NAME_FIELDS,
    PLACE_AT_TABLE,
    REPLACEMENT_FIELDS,
    ROUND,
)
from scorebook.model.setting import Scope
from scorebook.model.spec import ExtraSheet, Field, GameSpec, Kind, RowsFormGames, only_shown

TRACK_FIELDS = (
    Field("population", Phrase("Population"), Kind.LEVEL, "Population level, Bevölkerung"),
    Field("prestige", Phrase("Prestige"), Kind.LEVEL, "Prestige level, Ansehen"),
    Field("army", Phrase("Army"), Kind.LEVEL, "Army level, Armée, Armee"),
)
BOARD_POINTS = Field(
    "board_points",
    Phrase("Board points"),
    Kind.NUMBER,
    "Player board points, Player board, Points de plateau, Tableaupunkte",
)
CARD_POINTS = Field(
    "card_points", Phrase("Card points"), Kind.NUMBER, "Cards points, Points de cartes, Kartenpunkte"
)
_PARTS = (
    Field("population_points", Phrase("Population points"), Kind.WORKED_OUT),
    Field("prestige_points", Phrase("Prestige points"), Kind.WORKED_OUT),
    Field("army_points", Phrase("Army points"), Kind.WORKED_OUT),
    BOARD_POINTS,
    CARD_POINTS,
)
_PLACE_SYNONYMS = {
    Phrase("1st"): "1, 1er, 1re, 1ère, 1. Platz",
    Phrase("2nd"): "2, 2e, 2ème, 2. Platz",
    Phrase("3rd"): "3, 3e, 3ème, 3. Platz",
    Phrase("4th"): "4, 4e, 4ème, 4. Platz",
    Phrase("5th"): "5, 5e, 5ème, 5. Platz",
}
PLACES = tuple(_PLACE_SYNONYMS)

# Each has the English words, then the French and the German in the same order. See `chosen`.
_TRACK_WORDS = (*TRACKS, "Population", "Prestige", "Armée", "Bevölkerung", "Ansehen", "Armee")
_TYPE_WORDS = (*CARD_TYPES, "science", "ingénierie", "culture", "Wissenschaft", "Technik", "Kultur")
_POINTS = Field(
    "points", Phrase("Points"), Kind.NUMBER, "VP, Victory points, Points de victoire, Punkte, Siegpunkte"
)


def chosen(positions: Floats, choices: Sized) -> Floats:
    """The positions among `TRACKS` or `CARD_TYPES`, whichever language each word was in."""
    return positions % len(choices)


_TRACKS = ExtraSheet(
    "tracks",
    Keyword("Tracks", "Pistes; Leisten"),
    (
        Field("track", Phrase("Track"), Kind.CHOICE, "Piste, Leiste", _TRACK_WORDS),
        Field(
            "players",
            Phrase("Players"),
            Kind.LEVEL,
            "Number of players, Joueurs, Nombre de joueurs, Spieler, Spielerzahl",
            limits=(1, MOST_PLAYERS),
        ),
        *(Field(str(place), place, Kind.NUMBER, synonyms) for place, synonyms in _PLACE_SYNONYMS.items()),
    ),
    required=("track", "players"),
)
_SKILLS = ExtraSheet(
    "skills",
    Keyword("Skills", "Compétences; Fähigkeiten"),
    (
        Field("skill", Phrase("Skill"), Kind.NAME, "Compétence, Fähigkeit"),
        Field("level", Phrase("Level"), Kind.LEVEL, "Niveau, Stufe"),
        _POINTS,
    ),
    required=("skill", "level", "points"),
    names_columns="skill",
)
_CARDS = ExtraSheet(
    "cards",
    Keyword("Cards", "Cartes; Karten"),
    (
        ROUND,
        GAME,
        Field("player", Phrase("Player"), Kind.NAME, "Player name, Joueur, Spieler"),
        Field("card", Phrase("Card"), Kind.TEXT, "Card name, Carte, Karte"),
        Field("type", Phrase("Type"), Kind.CHOICE, "Card type, Type de carte, Typ, Kartentyp", _TYPE_WORDS),
        _POINTS,
        Field("active", Phrase("Active"), Kind.YES_NO, "Aktiv"),
        Field("counts", Phrase("Counts"), Kind.CHOICE, "Compte, Zählt", _TYPE_WORDS),
    ),
    required=("player", "points"),
    belongs_to_seats=True,
    line=Phrase("This card"),
    lookalikes=r"(?:(?:game|round|more)\d*)?(?:cards|cartes|karten)(?:game|round|g|r)?\d*",
)

SPEC = GameSpec(
    NAME,
    (
        ROUND,
        GAME,
        *NAME_FIELDS,
        *TRACK_FIELDS,
        FINISH,
        PLACE_AT_TABLE,
        *DIRECTORS_FIELDS,
        *only_shown(*REPLACEMENT_FIELDS),
        *_PARTS,
    ),
    results=tuple(field.key for field in (*TRACK_FIELDS, BOARD_POINTS, CARD_POINTS)),
    needed_headers=Phrase("Game, Player, Population, Prestige and Army"),
    always_shown=("board", "player", "finish", *(field.key for field in _PARTS)),
    rows_form_games=RowsFormGames.UNDER_ONE_HEADER,
    default_system=NAME,
    scope=Scope.PROGRESS,
    tie_breaks=(summed(Phrase("tops"), "top"), BEST_GAME, GAMES_PLAYED, WINS, SCORE),
    extra_sheets=(_TRACKS, _SKILLS, _CARDS),
    highest_score_wins=True,
    facts=("top", "table_score"),
)
