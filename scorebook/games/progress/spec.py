"""Progress's input: its columns, and the organiser's Tracks, Skills and Cards."""

from scorebook.core.language import Phrase
from scorebook.core.phrases import english_ordinal
from scorebook.games.progress import CARD_TYPES, MOST_PLAYERS, NAME, TRACKS
from scorebook.games.tie_breaks import BEST_GAME, GAMES_PLAYED, SCORE, WINS, summed
from scorebook.model.fields import DIRECTORS_FIELDS, FINISH, GAME, NAME_FIELDS, REPLACEMENT_FIELDS, ROUND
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
    *(Field(f"{track.key}_points", f"{track.header} points", Kind.WORKED_OUT) for track in TRACK_FIELDS),
    BOARD_POINTS,
    CARD_POINTS,
)
PLACES = tuple(english_ordinal(place + 1) for place in range(MOST_PLAYERS))

_TRACKS = ExtraSheet(
    "tracks",
    "Tracks",
    (
        Field("track", Phrase("Track"), Kind.CHOICE, choices=TRACKS),
        Field("players", Phrase("Players"), Kind.LEVEL, "Number of players", limits=(1, MOST_PLAYERS)),
        *(Field(place, place, Kind.NUMBER, place[0]) for place in PLACES),
    ),
    required=("track", "players"),
)
_SKILLS = ExtraSheet(
    "skills",
    "Skills",
    (
        Field("skill", Phrase("Skill"), Kind.NAME),
        Field("level", Phrase("Level"), Kind.LEVEL),
        Field("points", Phrase("Points"), Kind.NUMBER, "VP, Victory points"),
    ),
    required=("skill", "level", "points"),
    names_columns="skill",
)
_CARDS = ExtraSheet(
    "cards",
    "Cards",
    (
        ROUND,
        GAME,
        Field("player", Phrase("Player"), Kind.NAME, "Player name, Joueur, Spieler"),
        Field("card", Phrase("Card"), Kind.TEXT, "Card name, Carte, Karte"),
        Field("type", Phrase("Type"), Kind.CHOICE, "Card type, Typ", CARD_TYPES),
        Field("points", Phrase("Points"), Kind.NUMBER, "VP, Victory points, Punkte"),
        Field("active", Phrase("Active"), Kind.YES_NO, "Aktiv"),
        Field("counts", Phrase("Counts"), Kind.CHOICE, choices=CARD_TYPES),
    ),
    required=("player", "points"),
    belongs_to_seats=True,
    line="This card",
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
        *DIRECTORS_FIELDS,
        *only_shown(*REPLACEMENT_FIELDS),
        *_PARTS,
    ),
    results=tuple(field.key for field in (*TRACK_FIELDS, BOARD_POINTS, CARD_POINTS)),
    needed_headers="Game, Player, Population, Prestige and Army",
    always_shown=("board", "player", "finish", *(field.key for field in _PARTS)),
    rows_form_games=RowsFormGames.UNDER_ONE_HEADER,
    default_system=NAME,
    settings=("industrial_age", "table_size", "least_table_size"),
    tie_breaks=(summed("tops", "top"), BEST_GAME, GAMES_PLAYED, WINS, SCORE),
    extra_sheets=(_TRACKS, _SKILLS, _CARDS),
    highest_score_wins=True,
    facts=("top", "table_score"),
)
