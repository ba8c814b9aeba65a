"""A template's sheets of settings. Each game gets those that it can use, and a folder gets them all."""

from collections.abc import Iterable, Sequence

from openpyxl import Workbook

from scorebook.core.phrases import ordinal
from scorebook.games.any_game.game import ANY_GAME
from scorebook.games.diplomacy.other_maps import why_unusable
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.model.maps import STANDARD, Map
from scorebook.model.settings import PLACE_POINTS, RECORDED
from scorebook.model.spec import GameSpec
from scorebook.report.xlsx.forms import FormField, add_settings, add_table
from scorebook.settings.catalogue import FOLDER_ONLY, SETTINGS, YES_NO, Setting
from scorebook.settings.own_rules import COUNTS_IN, FORMULAS
from scorebook.settings.team_adjustments import TEAM_ADJUSTMENTS

Lines = Iterable[Sequence[object]]
Values = dict[str, Sequence[object]]

_IN_DIPLOMACYS_WORDS = ("compare", "replacements", "best_country_by")
_DIPLOMACY_FORMULAS = [
    (
        "# Club",
        "surviving",
        "10 * alive",
        "draw",
        "An example. Remove the # to use it. The parts are added up.",
    ),
    (None, "dots", "2 * centres", "draw"),
    (None, "kills", "5 * alive * (powers - survivors)", "draw", "5 for each power that was eliminated."),
    (None, "topping", "IF(leader, 15 / leaders, 0)", "draw", "The leaders share 15."),
    (None, "winning", "100 * winner", "solo"),
]
_TABLE_FORMULAS = [
    ("# Club", "place", "PLACES(place, 30, 10, -10, -30)", None, "An example. Remove the # to use it."),
    (None, "points", "score / 10", None, "The parts are added up."),
]


def years_of(on: Map) -> tuple[int, int]:
    return on.years[0], on.years[-1]


def with_settings(
    book: Workbook,
    game: GameSpec | None,
    values: Values | None = None,
    players: Lines = (),
    on: Map = STANDARD,
    place_points: Lines = (),
) -> Workbook:
    has_powers = game is None or game.has_powers
    usable = [system.name for system in BUILT_IN.systems if has_powers and not why_unusable(system, on)]
    own = [game.default_system] if game and not has_powers else usable
    systems = list(dict.fromkeys([*own, RECORDED]))
    choices = {"Official system": systems, "Compare with": ["all", *usable]}
    if game:
        choices["Tie-breaks"] = [*(tie_break.name for tie_break in game.tie_breaks), "director"]
    blanks = [(_blank(s, game, choices), s.split is not None) for s in SETTINGS if _applies(s, game)]
    of_map: Values = {} if on == STANDARD else {"Map": [on.name]}
    add_settings(book, blanks, {"Also write": ["calculator"]} | (values or {}) | of_map)
    _add_rounds(book, systems if has_powers else [], on)
    _add_players(book, players)
    team = [FormField("Team", width=18), FormField("Adjustment", "Added to the team's total.")]
    add_table(book, TEAM_ADJUSTMENTS, [*team, FormField("Reason", width=30)])
    if has_powers:
        _add_systems(book, usable)
        _add_formulas(book, "centres, alive, leader and winner", _DIPLOMACY_FORMULAS, COUNTS_IN)
    elif game == ANY_GAME.spec:
        _add_formulas(book, "score, place, players and winner", _TABLE_FORMULAS, ("neither",))
    if not (game and game.has_powers):
        size = FormField("Players", "The number of players at a table. Blank for any number.")
        add_table(book, PLACE_POINTS, [size, *(FormField(ordinal(n)) for n in range(1, 8))], place_points)
    return book


def _applies(setting: Setting, game: GameSpec | None) -> bool:
    if game is None:
        return True
    is_left_out = setting.key in FOLDER_ONLY or (setting.key in _IN_DIPLOMACYS_WORDS and not game.has_powers)
    return not is_left_out and (not setting.optional or setting.key in game.settings)


def _blank(setting: Setting, game: GameSpec | None, choices: dict[str, list[str]]) -> FormField:
    default = game.default_system if game and setting.key == "official" else setting.default
    return FormField(
        setting.name,
        f"{setting.help} Default: {default}.",
        choices.get(setting.name, setting.choices),
        open_ended=setting.name in ("Official system", "Compare with", "Circuit points"),
    )


def _add_rounds(book: Workbook, systems: Sequence[str], on: Map) -> None:
    rounds = [
        FormField("Round"),
        FormField(
            "System", "This round's system, if it isn't the official one.", systems, width=28, open_ended=True
        ),
        FormField("Weight", "Multiplies this round's scores, such as 1.5."),
        FormField("Always counts", "yes: never dropped, and not one of the Best results.", YES_NO),
        FormField("Team round", "yes: counts for the teams. If no round is marked, all do.", YES_NO),
        FormField("Final year", "For drawn boards that don't give their own.", between=years_of(on)),
    ]
    left_out = () if systems else ("System", "Final year")
    add_table(book, "Rounds", [column for column in rounds if column.header not in left_out])


def _add_players(book: Workbook, players: Lines) -> None:
    columns = [
        FormField("Player", "Only those who need something here have to be listed.", width=26),
        FormField(
            "Also known as",
            "Other names for this player in the results, with a semicolon between them.",
            width=28,
        ),
        FormField("Team", width=18),
        FormField("Unranked", "yes: listed without a rank, and wins no award.", YES_NO),
        FormField(
            "Sat out", "The rounds sat out, with a semicolon between them. Each is worth the Sit-out points."
        ),
        FormField("Adjustment", "Added to the player's total. Negative for a penalty."),
        FormField("Reason", width=30),
        FormField(
            "Keep apart", "Players not to seat with this one, with a semicolon between them.", width=28
        ),
        FormField("Tie order", "For the tie-break called director: the lower number wins."),
    ]
    add_table(book, "Players", columns, players)


def _add_systems(book: Workbook, usable: Sequence[str]) -> None:
    rule = [
        FormField(
            "Name", "A name of your own, usable wherever a system's is. Blank means as above.", width=22
        ),
        FormField("Based on", choices=usable, width=28, open_ended=True),
        FormField("Parameter", "Such as solo, solo_others, playing, places or centre_points.", width=18),
        FormField("Value", "A number. A list runs on along the row, one value a cell."),
    ]
    add_table(book, "Systems", rule)


def _add_formulas(book: Workbook, names: str, example: Lines, counts_in: Sequence[str]) -> None:
    columns = [
        FormField(
            "System", "A name of your own, usable wherever a system's is. Blank means as above.", width=16
        ),
        FormField("Part", "What these points are for.", width=16),
        FormField("Formula", f"As in Excel, with names such as {names}.", width=38),
        FormField(
            "Counts in", "Blank means always. neither: a step that only later lines use.", counts_in, width=12
        ),
        FormField("Note", width=60),
    ]
    page = add_table(book, FORMULAS, columns, example)
    page.column_dimensions["C"].number_format = "@"  # As text, so that Excel doesn't calculate them.
    for cell in page["C"][1:]:
        cell.number_format = "@"
