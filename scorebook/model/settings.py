"""Every setting, declared once. The templates, the manual, About and Changes all follow these."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace

from scorebook.core.answers import NO_ANSWERS, Answers
from scorebook.core.labels import Label, label_key, round_label, round_title, subject_key
from scorebook.core.language import LANGUAGES, Keyword, Phrase
from scorebook.core.numbers import decimal_number, whole_number
from scorebook.core.parsing import as_text, plain_text
from scorebook.core.spelling import fold
from scorebook.model.maps import MAPS, MOST_POWERS, STANDARD, Map
from scorebook.model.setting import Bearing, Form, Given, Scope, Setting, declared
from scorebook.model.setting_values import (
    parse_encoding,
    parse_language,
    parse_link,
    parse_map,
    parse_read_as,
    parse_result_weight,
    round_and_board,
    split_board,
    split_numbers,
    split_ranges,
    split_read_as,
)
from scorebook.model.side_sheets import (
    FormulaRule,
    HouseRule,
    PlacePoints,
    PlayerEntry,
    RollCall,
    RoundEntry,
    TeamAdjustment,
    TitleEntry,
)

_ALL = Keyword("all", "tous, toutes, tout; alle")
_NONE = Keyword("none", "aucun, aucune; keine")
_NOTHING = Keyword("nothing", "rien; nichts")
_THE_MAPS = Keyword("the map's", "selon la carte; laut Karte")
_THE_RULES = Keyword("the rule's", "selon la règle; laut Regel")
_RECORDED = Keyword("Recorded", "Saisi, Scores saisis; Eingetragen, Punkte eingetragen")
_HIGHEST = Keyword("highest", "le plus haut, plus haut; höchste; high")
_SEPARATE = Keyword("separate", "séparées; getrennt")
_SPLIT = Keyword("split", "divisées; geteilt")
_SCORE = Keyword("score", "score; Punktzahl")
_CENTRES = Keyword("centres", "centres; Zentren; centers")
_TOTAL = Keyword("total", "total; Gesamt")
_DIRECTOR = Keyword("director", "directeur; Turnierleitung")
_STARTER = Keyword("starter", "titulaire; Startspieler")
_VARIETY = Keyword("variety", "variété; Abwechslung")
_ROTATION = Keyword("rotation", "rotation; Rotation")
LOWEST_FIRST = Keyword("choice, lowest first", "choix inversé; umgekehrte Wahl")
_MINIMUM_GAMES = Keyword(
    "Minimum games", "Minimum de parties, Parties minimum; Mindestpartien, Mindestanzahl Partien"
)
# The games and `competitions/circuit/rules.py` define these. A test keeps them the same.
TIE_BREAKS = (
    Keyword("solos", "solos; Soli"),
    Keyword("draws", "nulles; Remis"),
    Keyword("tops", "premières places; erste Plätze"),
    Keyword("best game", "meilleure partie; beste Partie; best games"),
    _CENTRES,
    Keyword("games", "parties; Partien"),
    Keyword("wins", "victoires; Siege"),
    _SCORE,
    Keyword("opponents", "adversaires; Gegner; Buchholz"),
    Keyword("head to head", "face à face; direkter Vergleich"),
    _DIRECTOR,
)
CIRCUIT_RULES = ("percentile", "bismark-2017", "grand-prix-2010", "tour-de-france-2022")
_SCORE_A_GAME = ("official", "house_rules", "formulas", "place_points")
_COUNT = whole_number(1, 100_000)
_NOT_NEGATIVE = decimal_number(least=0)


def _name(value: object) -> Given:
    return Given(plain_text(value))


@dataclass(frozen=True)
class Settings:
    """The settings in force for one event. A setting's key is its attribute here."""

    event: str | None = declared(
        None,
        Keyword("Event", "Tournoi, Événement; Turnier, Veranstaltung"),
        Phrase("The title of the standings."),
        Bearing.OUTPUT,
        parse=as_text,
        default_text=Phrase("the file's name"),
        form=Form.TITLE,
        is_always_listed=True,
    )
    date: str | None = declared(
        None,
        Keyword("Date", "Date; Datum"),
        Phrase("When it was played, for an archive and for Standings by."),
        Bearing.READING,
        parse=as_text,
        default_text=Phrase("any in the file's path"),
        form=Form.TITLE,
    )
    official: Given | None = declared(
        None,
        Keyword("Official system", "Système officiel; Offizielles System"),
        Phrase("The system that decides the standings. Recorded takes the typed Score, and suits any game."),
        Bearing.SCORES,
        parse=_name,
        default_text="Sum of Squares",
        keywords=(_RECORDED,),
        blanks_by_itself=True,
        is_always_listed=True,
    )
    compare: tuple[Given, ...] | None = declared(
        None,
        Keyword("Compare with", "Comparer avec; Vergleichen mit"),
        Phrase("Further systems to score under, one a cell, or all."),
        Bearing.OUTPUT,
        parse=_name,
        default_text=Phrase("the three default systems"),
        keywords=(_RECORDED, _ALL, _NONE),
        scope=Scope.DIPLOMACY | Scope.RECORDED,
        form=Form.LIST,
        is_always_listed=True,
    )
    best_score: str = declared(
        _HIGHEST,
        Keyword("Best score", "Meilleur score; Beste Punktzahl"),
        Phrase(
            "highest or lowest: which typed score wins a table and, with no Place points, which total wins."
        ),
        Bearing.SCORES,
        choices=(_HIGHEST, Keyword("lowest", "le plus bas, plus bas; niedrigste; low")),
        scope=Scope.RECORDED,
    )
    shared_wins: str = declared(
        _SPLIT,
        Keyword("Shared wins", "Victoires partagées; Geteilte Siege"),
        Phrase(
            "split: those who win a game together share the win and its points. whole: each gets them all."
        ),
        Bearing.SCORES,
        choices=(_SPLIT, Keyword("whole", "entières; ganz")),
        scope=Scope.RECORDED,
    )
    several_games: str | None = declared(
        None,
        Keyword("Several games in a round", "Plusieurs parties par ronde; Mehrere Partien pro Runde"),
        Phrase(
            "How a player's games in one round count: separate, best or sum. While it is unset, such a "
            "player is asked about."
        ),
        Bearing.TOTALS,
        default_text=_SEPARATE,
        choices=(_SEPARATE, Keyword("best", "meilleure; beste"), Keyword("sum", "somme; Summe")),
        is_always_listed=True,
    )
    best_results: int | None = declared(
        None,
        Keyword("Best results", "Meilleurs résultats; Beste Ergebnisse"),
        Phrase("How many of a player's results count, besides rounds that always count."),
        Bearing.TOTALS,
        parse=_COUNT,
        default_text=_ALL,
        is_always_listed=True,
    )
    result_weights: tuple[float, ...] | None = declared(
        None,
        Keyword("Result weights", "Poids des résultats; Gewichte der Ergebnisse"),
        Phrase(
            "Weights from the best result down, one a cell, such as 1, 1, 0.5. Results past the list don't "
            "count."
        ),
        Bearing.TOTALS,
        parse=parse_result_weight,
        default_text=_NONE,
        form=Form.LIST,
        split=split_numbers,
        is_always_listed=True,
    )
    rest_weight: float = declared(
        0,
        Keyword("Rest average weight", "Poids de la moyenne du reste; Gewicht des Restdurchschnitts"),
        Phrase("Adds this share of the mean of the results that didn't count."),
        Bearing.TOTALS,
        parse=_NOT_NEGATIVE,
        is_always_listed=True,
    )
    divide_plus: float | None = declared(
        None,
        Keyword("Divide by games plus", "Diviser par les parties plus; Teilen durch Partien plus"),
        Phrase("Divides the total by (games + this), so 0 gives the average."),
        Bearing.TOTALS,
        parse=_NOT_NEGATIVE,
        default_text=Keyword("off", "désactivé; aus"),
        is_always_listed=True,
    )
    minimum_games: int = declared(
        0,
        _MINIMUM_GAMES,
        Phrase("Players with fewer games are listed unranked. For a league, use Season minimum games."),
        Bearing.RANKS,
        parse=whole_number(0, 100_000),
        is_always_listed=True,
    )
    score_decimals: int | None = declared(
        None,
        Keyword("Score decimals", "Décimales du score, Décimales; Nachkommastellen"),
        Phrase("Rounds each game to this many decimals before adding, a half upward."),
        Bearing.TOTALS,
        parse=whole_number(0, 9),
        default_text=Keyword("unrounded", "sans arrondi; ungerundet"),
        is_always_listed=True,
    )
    tie_breaks: tuple[str, ...] = declared(
        (),
        Keyword("Tie-breaks", "Départages, Départage; Feinwertung"),
        Phrase(
            "In order, one a cell, from those that the game has. More is better, over all games played; "
            "director takes the lower Tie order on the Players sheet."
        ),
        Bearing.RANKS,
        default_text=_NONE,
        choices=TIE_BREAKS,
        form=Form.LIST,
        is_always_listed=True,
    )
    standings_by: tuple[str, ...] = declared(
        (),
        Keyword("Standings by", "Classement par; Rangliste nach"),
        Phrase("Adds a sheet that ranks each year, month, title or event by itself. One a cell."),
        Bearing.OUTPUT,
        default_text=_NONE,
        choices=(
            Keyword("year", "année; Jahr"),
            Keyword("month", "mois; Monat"),
            Keyword("title", "titre; Titel"),
            Keyword("event", "tournoi; Turnier"),
        ),
        form=Form.LIST,
    )
    top_board: tuple[Label, Label] | None = declared(
        None,
        Keyword("Top board", "Table finale; Finalbrett, Spitzenbrett"),
        Phrase("The board that decides the first places: its round in one cell, its board in the next."),
        Bearing.RANKS,
        parse=as_text,
        default_text=_NONE,
        form=Form.LIST,
        split=split_board,
        combine=round_and_board,
        is_always_listed=True,
    )
    top_places: int | None = declared(
        None,
        Keyword("Top board places", "Places de la table finale; Plätze am Finalbrett"),
        Phrase("How many of the first places the top board decides."),
        Bearing.RANKS,
        parse=whole_number(1, MOST_POWERS),
        default_text=_NONE,
        is_always_listed=True,
    )
    top_board_by: str = declared(
        _SCORE,
        Keyword("Top board by", "Table finale selon; Finalbrett nach"),
        Phrase("What orders the top board: score, or centres and then the later elimination."),
        Bearing.RANKS,
        choices=(_SCORE, _CENTRES),
        scope=Scope.DIPLOMACY,
    )
    top_board_ties: str = declared(
        _TOTAL,
        Keyword("Top board ties", "Égalités à la table finale; Gleichstand am Finalbrett"),
        Phrase(
            "Who wins a tie on the top board. total: the higher total. last pick: the later Pick in the "
            "results. director: the lower Tie order on the Players sheet."
        ),
        Bearing.RANKS,
        choices=(_TOTAL, Keyword("last pick", "dernier choix; letzte Wahl"), _DIRECTOR),
    )
    sit_out_points: float = declared(
        0,
        Keyword("Sit-out points", "Points d'exempt; Freilospunkte"),
        Phrase("The result for a round that was sat out. It is not counted as a game."),
        Bearing.TOTALS,
        parse=decimal_number(),
        is_always_listed=True,
    )
    replacements: str = declared(
        _STARTER,
        Keyword("Replacements", "Remplacements; Ersatzspieler"),
        Phrase(
            "Who gets a replaced position's score: starter, finisher, nobody, or pro rata by years played."
        ),
        Bearing.TOTALS,
        choices=(
            _STARTER,
            Keyword("finisher", "remplaçant; Ersatz"),
            Keyword("nobody", "personne; niemand"),
            Keyword("pro rata", "au prorata; anteilig"),
        ),
        scope=Scope.DIPLOMACY | Scope.RECORDED,
        is_always_listed=True,
    )
    best_country_by: str = declared(
        _SCORE,
        Keyword("Best country by", "Meilleur pays selon; Beste Großmacht nach"),
        Phrase(
            "score (then centres) or centres (then score; a loss to a solo comes after every other result)."
        ),
        Bearing.AWARDS,
        choices=(_SCORE, _CENTRES),
        scope=Scope.DIPLOMACY | Scope.RECORDED,
        is_always_listed=True,
    )
    team_best: int | None = declared(
        None,
        Keyword("Team best", "Meilleurs de l'équipe; Beste der Mannschaft"),
        Phrase("How many of a team's members count, each with their sum over the team rounds."),
        Bearing.TEAMS,
        parse=_COUNT,
        default_text=_ALL,
        is_always_listed=True,
    )
    adjustments_for_teams: bool = declared(
        False,
        Keyword("Adjustments count for teams", "Ajustements pour les équipes; Korrekturen für Mannschaften"),
        Phrase("yes: a member's Adjustment on the Players sheet goes to their team too."),
        Bearing.TEAMS,
    )
    industrial_age: bool = declared(
        False,
        Keyword("Industrial Age", "Âge industriel; Industriezeitalter"),
        Phrase(
            "Progress only. yes: a negative card adds a fifth of the player's cards of one type. no: it is "
            "subtracted."
        ),
        Bearing.SCORES,
        scope=Scope.PROGRESS,
        blanks_by_itself=True,
        is_always_listed=True,
    )
    results_in: tuple[Given, ...] = declared(
        (),
        Keyword("Results in", "Résultats dans; Ergebnisse in"),
        Phrase(
            "Sheets or ranges, one a cell, such as Round 1 or Results!A:G. Only these are results, and "
            "nothing else is questioned."
        ),
        Bearing.READING,
        parse=_name,
        default_text=Keyword("wherever they are", "où qu'ils soient; überall"),
        form=Form.LINES,
        split=split_ranges,
    )
    confirm: tuple[Given, ...] = declared(
        (),
        Keyword("Confirm", "Confirmer; Bestätigen"),
        Phrase(
            "What is right as it stands, and counts, one a cell: a sheet, a range, a round, a game, a "
            "header or a name."
        ),
        Bearing.READING,
        parse=_name,
        default_text=_NOTHING,
        form=Form.ADDED_LINES,
        split=split_ranges,
    )
    ignore: tuple[Given, ...] = declared(
        (),
        Keyword("Ignore", "Ignorer; Ignorieren"),
        Phrase(
            "What to leave out, one a cell: a sheet, a range, a header, a round or a game such as Round 2 "
            "Board 3."
        ),
        Bearing.READING,
        parse=_name,
        default_text=_NOTHING,
        form=Form.ADDED_LINES,
        split=split_ranges,
    )
    read_as: tuple[Given, ...] = declared(
        (),
        Keyword("Read as", "Lire comme; Lesen als"),
        Phrase(
            "Your word and the one that it means, one a cell: a header such as Member = Player, a sheet's "
            "name or a player's."
        ),
        Bearing.READING,
        parse=lambda value: Given(parse_read_as(value)),
        default_text=_NONE,
        form=Form.ADDED_LINES,
        split=split_read_as,
    )
    entries_in: tuple[Given, ...] = declared(
        (),
        Keyword("Entries in", "Envois dans; Meldungen in"),
        Phrase(
            "Sheets of this workbook, or files beside it such as Slips*, that hold results as they were sent "
            "in. They fill the blanks of boards that are seated."
        ),
        Bearing.READING,
        parse=_name,
        default_text=_NOTHING,
        scope=Scope.EVERY_GAME | Scope.WORKBOOK,
        form=Form.LINES,
        split=split_ranges,
    )
    finished: bool = declared(
        False,
        Keyword("Finished", "Terminé; Beendet"),
        Phrase(
            "yes: whatever fails on Checks is as it should be, and a season or a circuit is over. It answers "
            "no other question, and never outranks an error."
        ),
        Bearing.READING,
    )
    fixed_seats: tuple[Given, ...] = declared(
        (),
        Keyword("Fixed seats", "Places fixées; Feste Plätze"),
        Phrase(
            "Rounds whose roll call is complete, one a cell. Each gets a file of its own beside this "
            "workbook, with its seats, to type the results in."
        ),
        Bearing.SEATING,
        parse=lambda value: Given(round_title(round_label(value))),
        default_text=_NONE,
        scope=Scope.EVERY_GAME | Scope.WORKBOOK,
        form=Form.LINES,
    )
    seat_by: str = declared(
        _VARIETY,
        Keyword("Seat by", "Placer selon; Setzen nach"),
        Phrase(
            "variety: the fewest repeat meetings. standings: the best present share board 1, and so on. "
            "swiss: likewise, but with no rematch that can be avoided."
        ),
        Bearing.SEATING,
        choices=(
            _VARIETY,
            Keyword("standings", "classement; Rangliste"),
            Keyword("swiss", "suisse; Schweizer System, Schweizer"),
        ),
    )
    powers_by: str | None = declared(
        None,
        Keyword("Powers by", "Puissances par; Großmächte durch"),
        Phrase(
            "rotation: nobody has a power twice. choice: players choose, best standing first. choice, lowest "
            "first: the other way round. While it is unset, the top board chooses."
        ),
        Bearing.SEATING,
        default_text=_ROTATION,
        choices=(_ROTATION, Keyword("choice", "choix; Wahl"), LOWEST_FIRST),
        scope=Scope.DIPLOMACY,
    )
    table_size: int = declared(
        4,
        Keyword("Table size", "Taille des tables; Tischgröße"),
        Phrase("The most players to seat at a table. Not for Diplomacy."),
        Bearing.SEATING,
        parse=whole_number(2, 100),
        scope=Scope.RECORDED | Scope.PROGRESS,
    )
    least_table_size: int | None = declared(
        None,
        Keyword("Least table size", "Taille minimale des tables; Kleinste Tischgröße"),
        Phrase("The fewest players to seat at a table. Not for Diplomacy."),
        Bearing.SEATING,
        parse=whole_number(1, 100),
        default_text=Phrase("3, or Table size if that is less"),
        scope=Scope.RECORDED | Scope.PROGRESS,
    )
    seating_seed: int = declared(
        1,
        Keyword("Seating seed", "Numéro du tirage; Nummer der Auslosung"),
        Phrase("Another number draws other seats that are as good."),
        Bearing.SEATING,
        parse=whole_number(0, 999_999_999),
    )
    named_map: Map = declared(
        STANDARD,
        Keyword("Map", "Carte; Karte"),
        Phrase(
            "The map that the games are played on. The next four settings change it, or describe another."
        ),
        Bearing.MAP,
        parse=parse_map,
        default_text=STANDARD.name,
        choices=tuple(on.name for on in MAPS),
        scope=Scope.DIPLOMACY,
    )
    powers: tuple[str, ...] | None = declared(
        None,
        Keyword("Powers", "Puissances; Großmächte, Mächte"),
        Phrase("The powers' names, one a cell."),
        Bearing.MAP,
        parse=plain_text,
        default_text=_THE_MAPS,
        scope=Scope.DIPLOMACY,
        form=Form.LIST,
    )
    map_centres: int | None = declared(
        None,
        Keyword("Centres on the map", "Centres sur la carte; Zentren auf der Karte"),
        Phrase("How many supply centres there are."),
        Bearing.MAP,
        parse=whole_number(2, 999),
        default_text=_THE_MAPS,
        scope=Scope.DIPLOMACY,
    )
    to_win: int | None = declared(
        None,
        Keyword("Centres to win", "Centres pour gagner; Zentren zum Sieg"),
        Phrase("How many make a solo, with a sole lead."),
        Bearing.MAP,
        parse=whole_number(2, 999),
        default_text=_THE_MAPS,
        scope=Scope.DIPLOMACY,
    )
    first_year: int | None = declared(
        None,
        Keyword("First year", "Première année; Erstes Jahr"),
        Phrase("The first game year."),
        Bearing.MAP,
        parse=whole_number(1, 9900),
        default_text=_THE_MAPS,
        scope=Scope.DIPLOMACY,
    )
    also_write: tuple[str, ...] = declared(
        (),
        Keyword("Also write", "Écrire aussi; Auch schreiben"),
        Phrase(
            "Beside the workbook, one a cell: calculator, the event as live formulas; html, a page for the "
            "players; json, for other programs."
        ),
        Bearing.OUTPUT,
        default_text=_NONE,
        choices=("html", "json", Keyword("calculator", "calculateur; Rechner")),
        form=Form.LIST,
    )
    form_link: str | None = declared(
        None,
        Keyword("Form link", "Lien du formulaire; Formularlink"),
        Phrase(
            "An https address, in which {round} and {board} are filled in. The players' page offers it on "
            "each board that has no result."
        ),
        Bearing.OUTPUT,
        parse=parse_link,
        default_text=_NONE,
        form=Form.TITLE,
    )
    language: str = declared(
        "en",
        Keyword("Language", "Langue; Sprache"),
        Phrase(
            "English, Français or Deutsch: the language of the outputs. Input is understood in all three."
        ),
        Bearing.OUTPUT,
        parse=parse_language,
        default_text="English",
        choices=tuple(language.name for language in LANGUAGES.values()),
    )
    encoding: str | None = declared(
        None,
        Keyword("Encoding", "Encodage; Zeichensatz"),
        Phrase(
            "Only in a folder's settings.xlsx: the code page of text files that aren't Unicode, such as "
            "mac_roman, cp1250 or cp1251."
        ),
        Bearing.READING,
        parse=parse_encoding,
        default_text=Keyword("guessed", "deviné; erraten"),
        scope=Scope.FOLDER,
        is_always_listed=True,
    )
    season: str | None = declared(
        None,
        Keyword("Season", "Saison; Saison"),
        Phrase(
            "Only in a folder's settings.xlsx: also pools the folder's games into one more workbook of this "
            "name."
        ),
        Bearing.READING,
        parse=plain_text,
        default_text=_NONE,
        scope=Scope.FOLDER | Scope.EVERY_GAME,
        form=Form.TITLE,
        is_always_listed=True,
    )
    season_minimum_games: int | None = declared(
        None,
        Keyword("Season minimum games", "Minimum de parties de la saison; Mindestpartien der Saison"),
        Phrase(
            "Only in a folder's settings.xlsx: players with fewer games are unranked in the season, but not "
            "in each file's own standings."
        ),
        Bearing.RANKS,
        parse=whole_number(0, 100_000),
        default_text=_MINIMUM_GAMES,
        scope=Scope.FOLDER,
        is_always_listed=True,
    )
    circuit: str | None = declared(
        None,
        Keyword("Circuit", "Circuit; Turnierserie"),
        Phrase(
            "Only in a folder's settings.xlsx: ranks the final places of the folder's events, in one more "
            "workbook of this name."
        ),
        Bearing.READING,
        parse=plain_text,
        default_text=_NONE,
        scope=Scope.FOLDER | Scope.CIRCUIT,
        form=Form.TITLE,
        is_always_listed=True,
    )
    circuit_points: str = declared(
        "percentile",
        Keyword("Circuit points", "Points du circuit; Serienpunkte"),
        Phrase("A rule's id, or a formula over place, players and boards."),
        Bearing.SCORES,
        parse=as_text,
        choices=CIRCUIT_RULES,
        scope=Scope.FOLDER | Scope.CIRCUIT,
        form=Form.FORMULA,
        is_always_listed=True,
    )
    best_events: int | None = declared(
        None,
        Keyword("Best events", "Meilleurs tournois; Beste Turniere"),
        Phrase("In place of the rule's total, adds up this many of a player's events."),
        Bearing.TOTALS,
        parse=_COUNT,
        default_text=_THE_RULES,
        scope=Scope.FOLDER | Scope.CIRCUIT,
        is_always_listed=True,
    )
    minimum_events: int | None = declared(
        None,
        Keyword("Minimum events", "Minimum de tournois; Mindestturniere"),
        Phrase("Players with fewer events are listed unranked."),
        Bearing.RANKS,
        parse=whole_number(0, 100_000),
        default_text=_THE_RULES,
        scope=Scope.FOLDER | Scope.CIRCUIT,
        is_always_listed=True,
    )
    archive: str | None = declared(
        None,
        Keyword("Archive", "Archives; Archiv"),
        Phrase(
            "Makes one more workbook of this name, with careers, ratings and records. In a folder's "
            "settings.xlsx, it takes all the results in the folder and its subfolders."
        ),
        Bearing.READING,
        parse=plain_text,
        default_text=_NONE,
        form=Form.TITLE,
    )

    map: Map = STANDARD
    """The named map, with whatever the settings after it change."""

    rounds: Mapping[str, RoundEntry] = field(default_factory=dict)
    players: Mapping[str, PlayerEntry] = field(default_factory=dict)
    team_adjustments: Mapping[str, tuple[TeamAdjustment, ...]] = field(default_factory=dict)
    """By the key of the team's name."""
    house_rules: Mapping[str, HouseRule] = field(default_factory=dict)
    formulas: Mapping[str, FormulaRule] = field(default_factory=dict)
    place_points: PlacePoints | None = None
    titles: Mapping[str, TitleEntry] = field(default_factory=dict)
    """By `title_key`."""
    roll_call: RollCall | None = None

    given: Mapping[str, Given] = field(default_factory=dict)
    """What was typed for each setting that isn't at its default."""
    broken: frozenset[str] = frozenset()
    """The keys of the settings and lists that have an error. What depends on one is left blank."""
    answers: Answers = NO_ANSWERS

    def at(self, key: str) -> int:
        return self.given[key].at if key in self.given else 0

    def with_broken(self, *keys: str) -> "Settings":
        return replace(self, broken=self.broken.union(keys))

    def with_systems_of(self, other: "Settings") -> "Settings":
        """These, but for how a game is scored and who gets it, which are as in an archive's settings."""
        taken = {key: getattr(other, key) for key in _SCORE_A_GAME}
        rounds = {key: replace(entry, system=None) for key, entry in self.rounds.items()}
        broken = (self.broken - taken.keys()) | (other.broken & taken.keys())
        taken |= {
            key: getattr(other, key)
            for key in ("best_score", "shared_wins", "replacements")
            if key in other.given
        }
        taken |= {
            "compare": other.compare or (),
            "roll_call": None,
            "titles": {**self.titles, **other.titles},
        }
        return replace(self, **taken, rounds=rounds, broken=broken)

    @property
    def names_a_map(self) -> bool:
        return not self.given.keys().isdisjoint(MAP_SETTINGS)

    @property
    def can_total(self) -> bool:
        """Whether every setting that all systems' totals depend on could be read."""
        return self.broken.isdisjoint(_BLANK_TOTALS)

    @property
    def pays_only_winners(self) -> bool:
        """Whether a game is worth the same to all who lose it."""
        tables = self.place_points.tables.values() if self.place_points else [(1,)] * bool(self.titles)
        return max(map(len, tables), default=0) == 1 and not self.formulas

    @property
    def fewest_at_a_table(self) -> int:
        return min(self.least_table_size or 3, self.table_size)

    @property
    def has_recorded(self) -> bool:
        """Whether typed scores count, in the event or in some round."""
        return any(named.is_recorded for named in self.official_systems)

    @property
    def named_systems(self) -> set[str]:
        """The folded name of every system that is official or compared."""
        return {fold(named.text) for named in (*self.official_systems, *(self.compare or ()))}

    @property
    def compares_all(self) -> bool:
        return any(fold(named.text) == "all" for named in self.compare or ())

    def is_team_round(self, key: str) -> bool:
        """Whether a round counts for the teams. If no round is marked as one, all are."""
        marked = {key for key, entry in self.rounds.items() if entry.team_round}
        return key in marked or not marked

    def is_fixed(self, round_: Label) -> bool:
        return subject_key(round_title(round_)) in (subject_key(entry.text) for entry in self.fixed_seats)

    def is_top_board(self, round_: Label | None, board: Label) -> bool:
        return tuple(map(label_key, self.top_board or ())) == (label_key(str(round_)), label_key(board))

    @property
    def credits_starter(self) -> bool:
        """Whether a player who was replaced gets some of the seat's score."""
        return self.replacements in ("starter", "pro rata")

    @property
    def credits_substitute(self) -> bool:
        return self.replacements in ("finisher", "pro rata")

    @property
    def official_systems(self) -> list[Given]:
        """Every system that is named as official, for the event or for a round."""
        return list(filter(None, (self.official, *(entry.system for entry in self.rounds.values()))))


SETTINGS: dict[str, Setting] = {
    one.name: replace(one.metadata["setting"], key=one.name) for one in fields(Settings) if one.metadata
}


def bearing_on(*bearings: Bearing) -> list[str]:
    """The keys of the settings that bear on any of those, in one event's own standings."""
    return [
        key for key, one in SETTINGS.items() if one.bears_on in bearings and Scope.FOLDER not in one.scope
    ]


MAP_SETTINGS = bearing_on(Bearing.MAP)
CIRCUIT_SETTINGS = [key for key, one in SETTINGS.items() if Scope.CIRCUIT in one.scope]
_BLANK_TOTALS = {"rounds"} | {
    key for key in bearing_on(Bearing.SCORES, Bearing.TOTALS) if not SETTINGS[key].blanks_by_itself
}
