"""The blank workbooks. The examples are these same ones, filled in."""

from collections.abc import Sequence

from openpyxl import Workbook

from scorebook.cli.starter.side_sheets import Lines, Values, language_setting, with_settings, years_of
from scorebook.core.addresses import column_letters
from scorebook.core.labels import round_title
from scorebook.core.language import Phrase, translated
from scorebook.core.places import place_header
from scorebook.core.wording import say
from scorebook.games.any_game.game import AnyGame
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.diplomacy.systems.system import why_unusable
from scorebook.games.progress import CARD_TYPES, MOST_PLAYERS, TRACKS, illustrative
from scorebook.games.progress.game import Progress
from scorebook.model.maps import STANDARD, Map, power_name
from scorebook.model.setting import RECORDED, YES_NO
from scorebook.model.settings import SETTINGS
from scorebook.report.xlsx.forms import (
    LAST_ROW,
    FormField,
    add_how_to,
    add_settings,
    add_table,
    highlight,
    new_book,
)
from scorebook.settings.circuit_events import EVENTS
from scorebook.settings.roll_call import MARKS, ROLL_CALL

_BOARDS, _ROUNDS = 60, 4
_ROUND = FormField(Phrase("Round"), Phrase("A number or a name. Blank means as above."))
_BOARD = FormField(Phrase("Board"), _ROUND.help)
_ADJUSTMENTS = (
    FormField(Phrase("Score"), Phrase("Optional: a score worked out by hand, to be checked.")),
    FormField(Phrase("Adjustment"), Phrase("Optional: added to this game's score. Negative for a penalty.")),
    FormField(Phrase("Override"), Phrase("Optional: put in place of this game's score.")),
    FormField(Phrase("Weight"), Phrase("Optional: multiplies this game's score, such as 1.5.")),
    FormField(Phrase("Reason"), Phrase("Why it was adjusted or overridden."), width=26),
)
_RUN = (
    Phrase(
        "Save a copy of this workbook in the input folder, under your event's name, and run scorebook. The "
        "scored workbook appears in the output folder."
    ),
    Phrase("If its Problems sheet lists anything, correct it here, not there, and run scorebook again."),
)
_OPTIONAL = (
    Phrase("Everything on the other sheets is optional. Select a cell there to see what it is for."),
    Phrase(
        "Settings names the event and says how totals are made. A list runs along its row, one value a cell. "
        "A blank setting takes its default."
    ),
    Phrase(
        "Rounds gives a round its own rules. Players gives teams, other spellings, sit-outs and adjustments."
    ),
)
_HOUSE_RULES = Phrase(
    "Systems makes a house rule: a name, the system it is based on, and a line for each parameter that "
    "differs. `scorebook systems ID` shows the parameters. Formulas is for a system that is all your own."
)
_SEATING = Phrase(
    "To have each round seated, list the players on Roll call, and keep a column there for each round: add "
    "or delete some to suit. Mark who is present, add the round under Fixed seats on Settings, and save. The "
    "round then gets a file of its own, to type the results in."
)
_CHECK = Phrase(
    "A board's centres turn yellow while they don't add up to {centres}. Fewer is right if some centres "
    "were neutral."
)


def simple(on: Map = STANDARD) -> Workbook:
    """All that a director needs to get scores."""
    book = new_book()
    columns = [
        _ROUND,
        _BOARD,
        FormField(Phrase("Power"), choices=_powers(on), width=12),
        FormField(Phrase("Player"), width=26),
        FormField(Phrase("Centres"), between=(0, on.centres)),
    ]
    _add_boards(book, columns, [], on)
    systems = [system.name for system in BUILT_IN.systems if not why_unusable(system, on)]
    official = FormField(
        Phrase("Official system"), Phrase("The system that decides the standings."), systems, open_ended=True
    )
    values: Values = {official.header: [Diplomacy.spec.default_system]}
    values |= ({} if on == STANDARD else {"Map": [on.name]}) | language_setting()
    settings = (
        official,
        FormField(Phrase("Map")),
        FormField(Phrase("Language"), choices=SETTINGS["language"].choices),
    )
    add_settings(book, [(setting, False) for setting in settings if setting.header in values], values)
    return book


def _add_boards(book: Workbook, columns: Sequence[FormField], results: Lines, on: Map) -> None:
    """The Results sheet, with its powers filled in and a line above each board. Centres is column E."""
    rows, size = list(results), len(on.powers)
    rows += [(None, None, power_name(on.powers[row % size])) for row in range(len(rows), _BOARDS * size)]
    page = add_table(book, Phrase("Results"), columns, rows, frozen=4)
    # Excel refuses the range operator between two INDEX calls in a conditional format.
    board, starts_a_board = f"OFFSET($E$2,ROW()-2-MOD(ROW()-2,{size}),0,{size},1)", f"MOD(ROW()-2,{size})=0"
    highlight(page, "E:E", f"AND(COUNT({board})>0,SUM({board})<>{on.centres})", starts_a_board)
    highlight(page, "A:D", "", starts_a_board)
    if len(columns) > 5:
        highlight(page, f"F:{column_letters(len(columns))}", "", starts_a_board)


def row_per_player(on: Map = STANDARD) -> Workbook:
    """All that most weekends need."""
    return everything(on=on, is_short=True)


def everything(
    results: Lines = (),
    values: Values | None = None,
    players: Lines = (),
    about: Sequence[str] = (),
    roll_call: Lines = (),
    on: Map = STANDARD,
    *,
    is_short: bool = False,
) -> Workbook:
    book = new_book()
    columns = [
        _ROUND,
        _BOARD,
        FormField(Phrase("Power"), choices=_powers(on), width=12),
        FormField(
            Phrase("Player"),
            width=26,
            choices_at=f"'{translated(ROLL_CALL)}'!$A$2:$A${LAST_ROW}",
            open_ended=True,
        ),
        FormField(Phrase("Centres"), between=(0, on.centres)),
        FormField(
            Phrase("Eliminated"),
            Phrase("The game year in which the power lost its last centre."),
            between=years_of(on),
        ),
        _final_year(on),
        FormField(
            Phrase("Result"),
            Phrase(
                "Only if the counts don't tell: concession for its winner, or loss for a survivor left out "
                "of the draw."
            ),
            (Phrase("solo"), Phrase("concession"), Phrase("draw"), Phrase("loss"), Phrase("not played")),
            width=12,
        ),
        FormField(Phrase("Pick"), Phrase("Where powers are chosen: the player's turn to choose, from 1.")),
        *_ADJUSTMENTS,
        FormField(Phrase("Replaced by"), Phrase("Optional: a substitute."), width=22),
        FormField(
            Phrase("Replaced in"),
            Phrase("The game year in which the substitute took over."),
            between=years_of(on),
        ),
    ]
    rare = ("Score", "Override", "Weight", "Replaced by", "Replaced in") if is_short else ()
    _add_boards(book, [column for column in columns if column.header not in rare], results, on)
    marks = Phrase("yes: plays. standby: plays if needed to fill a board. twice: plays two boards.")
    _add_roll_call(book, roll_call, marks)
    how = say(
        "On Results, type a row for each power: {count:spelt} rows to a board, between the lines, with no "
        "gaps. Only Power and Centres are required.",
        count=len(on.powers),
    )
    others = Phrase("templates/everything.xlsx has every other setting and sheet. Copy any that you need.")
    more = (_OPTIONAL[0], others) if is_short else (*_OPTIONAL, _HOUSE_RULES)
    add_how_to(
        book,
        Phrase("Diplomacy: a row per player"),
        [*about, how, say(_CHECK, centres=on.centres), *_RUN, _SEATING, *more],
    )
    return with_settings(book, Diplomacy.spec, values, players, on, is_short=is_short)


def row_per_board(on: Map = STANDARD) -> Workbook:
    book = new_book()
    columns = [
        _ROUND,
        FormField(Phrase("Board")),
        *(FormField(say("{power} player", power=power), width=18) for power in _powers(on)),
        *(FormField(power, between=(0, on.centres)) for power in _powers(on)),
        *(
            FormField(say("{power} eliminated", power=power), between=years_of(on), width=12)
            for power in _powers(on)
        ),
        _final_year(on),
        FormField(
            Phrase("Result"),
            Phrase("Only if the game was conceded."),
            (Phrase("draw"), *(say("concession to {power}", power=power) for power in _powers(on))),
            width=22,
        ),
    ]
    first, last = column_letters(3 + len(on.powers)), column_letters(2 + 2 * len(on.powers))
    highlight(
        add_table(book, Phrase("Results"), columns, frozen=2),
        f"{first}:{last}",
        f"AND(COUNT(${first}2:${last}2)>0,SUM(${first}2:${last}2)<>{on.centres})",
    )
    how = Phrase(
        "On Results, type a row for each board: the players, then each power's centres under its name, "
        "then the years in which any were eliminated."
    )
    add_how_to(
        book,
        Phrase("Diplomacy: a row per board"),
        [how, say(_CHECK, centres=on.centres), *_RUN, *_OPTIONAL, _HOUSE_RULES],
    )
    return with_settings(book, Diplomacy.spec, on=on)


def progress(
    results: Lines = (), values: Values | None = None, cards: Lines = (), about: Sequence[str] = ()
) -> Workbook:
    book = new_book()
    game = FormField(Phrase("Game"), Phrase("A number or a name. Blank means as above."))
    levels = [
        FormField(name, Phrase("The level reached."), between=(0, 999))
        for name in (*TRACKS, *illustrative.SKILL_POINTS)
    ]
    totals = [
        FormField(Phrase("Board points"), Phrase("Instead of the skill levels: their total points.")),
        FormField(Phrase("Card points"), Phrase("Instead of the Cards sheet: the total points.")),
    ]
    add_table(
        book,
        Phrase("Results"),
        [game, FormField(Phrase("Player"), width=26), *levels, *totals],
        results,
        frozen=2,
    )
    counts = FormField(
        Phrase("Counts"),
        Phrase("For an Industrial Age card with negative points: the type that it counts."),
        CARD_TYPES,
        width=14,
    )
    card = [
        game,
        FormField(Phrase("Player"), width=26),
        FormField(Phrase("Card"), width=24),
        FormField(Phrase("Type"), choices=CARD_TYPES, width=14),
        FormField(Phrase("Points"), between=(-99, 99)),
    ]
    add_table(
        book,
        Phrase("Cards"),
        [*card, FormField(Phrase("Active"), Phrase("Blank means yes."), YES_NO), counts],
        cards,
    )
    note = FormField(Phrase("Note"), width=58)
    tracks = [
        (*key, *points, *[None] * (MOST_PLAYERS - len(points)), illustrative.LABEL)
        for key, points in illustrative.TRACK_POINTS.items()
    ]
    keys = [
        FormField(Phrase("Track"), choices=TRACKS, width=14),
        FormField(Phrase("Players"), between=(1, MOST_PLAYERS)),
    ]
    places = [FormField(place_header(place)) for place in range(1, MOST_PLAYERS + 1)]
    add_table(book, Phrase("Tracks"), [*keys, *places, note], tracks)
    skills = [
        (skill, *line, illustrative.LABEL)
        for skill, table in illustrative.SKILL_POINTS.items()
        for line in table.items()
    ]
    add_table(
        book,
        Phrase("Skills"),
        [FormField(Phrase("Skill"), width=16), FormField(Phrase("Level")), FormField(Phrase("Points")), note],
        skills,
    )
    how = (
        Phrase(
            "The points on Tracks and Skills are illustrative. Replace them with those on the game's own "
            "board, and give Results a column for each skill."
        ),
        Phrase(
            "On Results, type a row for each player in each game. List their cards on Cards, or type each "
            "player's Card points."
        ),
        Phrase(
            "To add up games of different sizes, fill in Place points. A game is then worth the points "
            "for its place."
        ),
    )
    add_how_to(book, Phrase("Progress: Evolution of Technology"), [*about, *how, *_RUN, *_OPTIONAL])
    return with_settings(book, Progress.spec, values)


def other_games(
    results: Lines = (),
    values: Values | None = None,
    about: Sequence[str] = (),
    roll_call: Lines = (),
    place_points: Lines = (),
    rounds: int = _ROUNDS,
) -> Workbook:
    book = new_book()
    columns = [
        _ROUND,
        FormField(Phrase("Table"), Phrase("A number or a name, or bye. Blank means as above.")),
        FormField(Phrase("Seat"), Phrase("Optional: 1 for the player who started.")),
        FormField(Phrase("Player"), width=26),
        FormField(Phrase("Score"), Phrase("The game's own points.")),
        FormField(
            Phrase("Place"),
            Phrase("Only where the game's own tie-break split equal scores, or there are no scores."),
        ),
        _ADJUSTMENTS[1],
        _ADJUSTMENTS[-1],
    ]
    add_table(book, Phrase("Results"), columns, results, frozen=4)
    _add_roll_call(
        book,
        roll_call,
        Phrase("yes: plays. standby: plays if needed to fill a table. bye: sits out."),
        rounds,
    )
    how = (
        Phrase("On Results, type a row for each player at each table. Only Player and Score are required."),
        Phrase(
            "To have a game be worth the points for a player's place, fill in Place points. If the lowest "
            "score wins, say so on Settings."
        ),
    )
    add_how_to(book, Phrase("Any table game"), [*about, *how, *_RUN, _SEATING, *_OPTIONAL])
    values = {"Official system": [RECORDED]} | (values or {})
    return with_settings(book, AnyGame.spec, values, place_points=place_points)


def _add_roll_call(book: Workbook, lines: Lines, marks: str, count: int = _ROUNDS) -> None:
    rounds = [FormField(round_title(n), marks, MARKS, width=12, open_ended=True) for n in range(1, count + 1)]
    player = FormField(Phrase("Player"), Phrase("Everyone who is registered."), width=26)
    add_table(book, ROLL_CALL, [player, *rounds], lines, frozen=1)


def folder_settings(
    on: Map = STANDARD, values: Values | None = None, events: Lines = (), about: Sequence[str] = ()
) -> Workbook:
    book = new_book()
    how = (
        Phrase(
            "Put this workbook, still called settings.xlsx, in a folder of results files. It gives defaults "
            "to each of them, CSV files included."
        ),
        Phrase(
            "Fill in Season to also pool the folder's games into one more workbook. For the games that a "
            "rank there needs, use Season minimum games. Set Finished to yes when it is over."
        ),
        Phrase(
            "Fill in Archive for careers, ratings and records from all the results in the folder and its "
            "subfolders."
        ),
        Phrase(
            "Fill in Circuit to rank the events' final places in one. A file may then be a bare list of "
            "Rank and Player, and Events gives its weight and any figures that it doesn't show."
        ),
    )
    add_how_to(book, Phrase("Settings for a folder"), [*about, *how, *_OPTIONAL, _HOUSE_RULES])
    columns = [
        FormField(
            Phrase("File"),
            Phrase("Only for a circuit, and only the events that need something here."),
            width=26,
        ),
        FormField(Phrase("Weight"), Phrase("Multiplies the event's points, such as 1.5.")),
        FormField(Phrase("Major"), Phrase("yes: counts in full under tour-de-france-2022."), YES_NO),
        FormField(Phrase("Players"), Phrase("How many were ranked, if the list leaves some out.")),
        FormField(
            Phrase("Boards"),
            Phrase("How many were played. For grand-prix-2010, in the three largest rounds."),
        ),
    ]
    add_table(with_settings(book, None, values, on=on), EVENTS, columns, events)
    return book


def _powers(on: Map) -> list[str]:
    return list(map(power_name, on.powers))


def _final_year(on: Map) -> FormField:
    text = say(
        "The last game year played, such as {year}. Once for each board is enough.", year=on.first_year + 7
    )
    return FormField(Phrase("Final year"), text, between=years_of(on))
