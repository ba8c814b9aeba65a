"""A template's sheets of settings. Each game gets those that it can use, and a folder gets them all."""

from collections.abc import Iterable, Sequence

from openpyxl import Workbook

from scorebook.core.language import ENGLISH, Phrase, spoken
from scorebook.core.places import place_header
from scorebook.core.wording import say
from scorebook.games.any_game.game import AnyGame
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.diplomacy.systems.system import why_unusable
from scorebook.model.maps import STANDARD, Map
from scorebook.model.setting import RECORDED, YES_NO, Scope, Setting
from scorebook.model.settings import SETTINGS
from scorebook.model.side_sheets import PLACE_POINTS, TITLES
from scorebook.model.spec import GameSpec
from scorebook.report.xlsx.forms import FormField, add_settings, add_table
from scorebook.settings.own_rules import COUNTS_IN, FORMULAS
from scorebook.settings.team_adjustments import TEAM_ADJUSTMENTS
from scorebook.standings.tie_breaks import OF_EVERY_GAME

Lines = Iterable[Sequence[object]]
Values = dict[str, Sequence[object]]

_MOST_USED = (
    *("event", "official", "best_results", "several_games", "sit_out_points", "tie_breaks", "top_board"),
    *("top_places", "fixed_seats", "entries_in", "confirm", "also_write"),
)
_IN_DIPLOMACYS_WORDS = ("compare", "replacements", "best_country_by")
_DIPLOMACY_FORMULAS = [
    (
        "# Club",
        Phrase("surviving"),
        "10 * alive",
        Phrase("draw"),
        Phrase("An example. Remove the # to use it. The parts are added up."),
    ),
    (None, Phrase("dots"), "2 * centres", Phrase("draw")),
    (
        None,
        Phrase("kills"),
        "5 * alive * (powers - survivors)",
        Phrase("draw"),
        Phrase("5 for each power that was eliminated."),
    ),
    (None, Phrase("topping"), "IF(leader, 15 / leaders, 0)", Phrase("draw"), Phrase("The leaders share 15.")),
    (None, Phrase("winning"), "100 * winner", Phrase("solo")),
]
_TABLE_FORMULAS = [
    (
        "# Club",
        Phrase("place"),
        "PLACES(place, 30, 10, -10, -30)",
        None,
        Phrase("An example. Remove the # to use it."),
    ),
    (None, Phrase("points"), "score / 10", None, Phrase("The parts are added up.")),
]


def years_of(on: Map) -> tuple[int, int]:
    return on.years[0], on.years[-1]


def language_setting() -> Values:
    """The Language setting, so that a workbook in French gives outputs in French."""
    return {} if spoken() is ENGLISH else {"Language": [spoken().name]}


def with_settings(
    book: Workbook,
    game: GameSpec | None,
    values: Values | None = None,
    players: Lines = (),
    on: Map = STANDARD,
    place_points: Lines = (),
    *,
    is_short: bool = False,
) -> Workbook:
    """A short one has only Players, and the settings that most events use."""
    has_powers = game is None or game.has_powers
    usable = [system.name for system in BUILT_IN.systems if has_powers and not why_unusable(system, on)]
    own = [game.default_system] if game and not has_powers else usable
    systems = list(dict.fromkeys([*own, RECORDED]))
    choices = {"Official system": systems, "Compare with": [Phrase("all"), *usable]}
    if game:
        choices["Tie-breaks"] = [*(tie_break.name for tie_break in game.tie_breaks), *OF_EVERY_GAME]
    values = (values or {}) | ({} if on == STANDARD else {"Map": [on.name]}) | language_setting()
    wanted = (s for s in SETTINGS.values() if not is_short or s.key in _MOST_USED or s.name in values)
    add_settings(
        book, [(_blank(s, game, choices), s.form.is_list) for s in wanted if _applies(s, game)], values
    )
    if is_short:
        _add_players(book, players)
        return book
    _add_rounds(book, systems if has_powers else [], on)
    _add_players(book, players)
    team = [
        FormField(Phrase("Team"), width=18),
        FormField(Phrase("Adjustment"), Phrase("Added to the team's total.")),
    ]
    add_table(book, TEAM_ADJUSTMENTS, [*team, FormField(Phrase("Reason"), width=30)])
    if has_powers:
        _add_systems(book, usable)
        _add_formulas(book, ("centres", "alive", "leader", "winner"), _DIPLOMACY_FORMULAS, COUNTS_IN)
    elif game == AnyGame.spec:
        _add_formulas(book, ("score", "place", "players", "winner"), _TABLE_FORMULAS, (Phrase("neither"),))
    if not (game and game.has_powers):
        size = FormField(Phrase("Players"), Phrase("The number of players at a table. Blank for any number."))
        add_table(
            book, PLACE_POINTS, [size, *(FormField(place_header(n)) for n in range(1, 8))], place_points
        )
    if game in (None, AnyGame.spec):
        _add_titles(book)
    return book


def _add_titles(book: Workbook) -> None:
    columns = [
        FormField(
            Phrase("Title"),
            Phrase("Only where several games are played. With a line here, the total is the games won."),
            width=26,
        ),
        FormField(Phrase("Best score"), choices=SETTINGS["best_score"].choices),
        FormField(Phrase("Co-operative"), Phrase("yes: all win or lose together."), YES_NO, width=14),
    ]
    add_table(book, TITLES, columns)


def _applies(setting: Setting, game: GameSpec | None) -> bool:
    if game is None:
        return Scope.WORKBOOK not in setting.scope
    is_left_out = Scope.FOLDER in setting.scope or (
        setting.key in _IN_DIPLOMACYS_WORDS and not game.has_powers
    )
    return not is_left_out and game.takes(setting.key)


def _blank(setting: Setting, game: GameSpec | None, choices: dict[str, list[str]]) -> FormField:
    default = game.default_system if game and setting.key == "official" else setting.default_text
    return FormField(
        setting.name,
        say("{help} Default: {default}.", help=setting.help, default=default),
        choices.get(setting.name, setting.choices),
        open_ended=setting.name in ("Official system", "Compare with", "Circuit points"),
    )


def _add_rounds(book: Workbook, systems: Sequence[str], on: Map) -> None:
    rounds = [
        FormField(Phrase("Round")),
        FormField(
            Phrase("System"),
            Phrase("This round's system, if it isn't the official one."),
            systems,
            width=28,
            open_ended=True,
        ),
        FormField(Phrase("Weight"), Phrase("Multiplies this round's scores, such as 1.5.")),
        FormField(
            Phrase("Always counts"), Phrase("yes: never dropped, and not one of the Best results."), YES_NO
        ),
        FormField(
            Phrase("Team round"), Phrase("yes: counts for the teams. If no round is marked, all do."), YES_NO
        ),
        FormField(
            Phrase("Final year"), Phrase("For drawn boards that don't give their own."), between=years_of(on)
        ),
    ]
    left_out = () if systems else ("System", "Final year")
    add_table(book, Phrase("Rounds"), [column for column in rounds if column.header not in left_out])


def _add_players(book: Workbook, players: Lines) -> None:
    columns = [
        FormField(
            Phrase("Player"), Phrase("Only those who need something here have to be listed."), width=26
        ),
        FormField(
            Phrase("Also known as"),
            Phrase("Other names for this player in the results, with a semicolon between them."),
            width=28,
        ),
        FormField(Phrase("Team"), width=18),
        FormField(Phrase("Unranked"), Phrase("yes: listed without a rank, and wins no award."), YES_NO),
        FormField(
            Phrase("Sat out"),
            Phrase("The rounds sat out, with a semicolon between them. Each is worth the Sit-out points."),
        ),
        FormField(Phrase("Adjustment"), Phrase("Added to the player's total. Negative for a penalty.")),
        FormField(Phrase("Reason"), width=30),
        FormField(
            Phrase("Keep apart"),
            Phrase("Players not to seat with this one, with a semicolon between them."),
            width=28,
        ),
        FormField(Phrase("Tie order"), Phrase("For the tie-break called director: the lower number wins.")),
    ]
    add_table(book, Phrase("Players"), columns, players)


def _add_systems(book: Workbook, usable: Sequence[str]) -> None:
    rule = [
        FormField(
            Phrase("Name"),
            Phrase("A name of your own, usable wherever a system's is. Blank means as above."),
            width=22,
        ),
        FormField(Phrase("Based on"), choices=usable, width=28, open_ended=True),
        FormField(
            Phrase("Parameter"),
            Phrase("Such as solo, solo_others, playing, places or centre_points."),
            width=18,
        ),
        FormField(Phrase("Value"), Phrase("A number. A list runs on along the row, one value a cell.")),
    ]
    add_table(book, Phrase("Systems"), rule)


def _add_formulas(book: Workbook, names: Sequence[str], example: Lines, counts_in: Sequence[str]) -> None:
    columns = [
        FormField(
            Phrase("System"),
            Phrase("A name of your own, usable wherever a system's is. Blank means as above."),
            width=16,
        ),
        FormField(Phrase("Part"), Phrase("What these points are for."), width=16),
        FormField(
            Phrase("Formula"), say("As in Excel, with names such as {names:and}.", names=names), width=38
        ),
        FormField(
            Phrase("Counts in"),
            Phrase("Blank means always. neither: a step that only later lines use."),
            counts_in,
            width=12,
        ),
        FormField(Phrase("Note"), width=60),
    ]
    page = add_table(book, FORMULAS, columns, example)
    page.column_dimensions["C"].number_format = "@"  # As text, so that Excel doesn't calculate them.
    for cell in page["C"][1:]:
        cell.number_format = "@"
