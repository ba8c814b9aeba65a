"""The blank workbooks. The examples are these same ones, filled in."""

from collections.abc import Sequence

from openpyxl import Workbook

from scorebook.cli.starter.side_sheets import Lines, Values, with_settings, years_of
from scorebook.core.addresses import column_letters
from scorebook.core.phrases import spelt
from scorebook.games.any_game.game import ANY_GAME
from scorebook.games.diplomacy.game import DIPLOMACY
from scorebook.games.diplomacy.other_maps import why_unusable
from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.progress import CARD_TYPES, MOST_PLAYERS, TRACKS, illustrative
from scorebook.games.progress.game import PROGRESS
from scorebook.games.progress.spec import PLACES
from scorebook.model.maps import STANDARD, Map
from scorebook.model.settings import RECORDED
from scorebook.report.xlsx.forms import LAST_ROW, FormField, add_how_to, add_settings, add_table, highlight
from scorebook.settings.catalogue import YES_NO
from scorebook.settings.circuit_events import EVENTS
from scorebook.settings.roll_call import MARKS, ROLL_CALL

_BOARDS, _ROUNDS = 60, 4
_ROUND = FormField("Round", "A number or a name. Blank means as above.")
_BOARD = FormField("Board", _ROUND.help)
_ADJUSTMENTS = (
    FormField("Score", "Optional: a score worked out by hand, to be checked."),
    FormField("Adjustment", "Optional: added to this game's score. Negative for a penalty."),
    FormField("Override", "Optional: put in place of this game's score."),
    FormField("Weight", "Optional: multiplies this game's score, such as 1.5."),
    FormField("Reason", "Why it was adjusted or overridden.", width=26),
)
_RUN = (
    "Save a copy of this workbook in the input folder, under your event's name, and run scorebook. The "
    "scored workbook appears in the output folder.",
    "If its Problems sheet lists anything, correct it here, not there, and run scorebook again.",
)
_OPTIONAL = (
    "Everything on the other sheets is optional. Select a cell there to see what it is for.",
    "Settings names the event and says how totals are made. A list runs along its row, one value a cell. "
    "A blank setting takes its default.",
    "Rounds gives a round its own rules. Players gives teams, other spellings, sit-outs and adjustments.",
)
_HOUSE_RULES = (
    "Systems makes a house rule: a name, the system it is based on, and a line for each parameter that "
    "differs. `scorebook systems ID` shows the parameters. Formulas is for a system that is all your own."
)
_SEATING = (
    "To have each round seated, list the players on Roll call, and keep a column there for each round: add "
    "or delete some to suit. Mark who is present, save, and run scorebook. It says which cells of its "
    "Seating sheet to copy, and where on Results to paste them."
)
_CHECK = (
    "A board's centres turn yellow while they don't add up to {}. Fewer is right if some centres "
    "were neutral."
)


def simple(on: Map = STANDARD) -> Workbook:
    """All that a director needs to get scores."""
    book = _new_book()
    columns = [
        _ROUND,
        _BOARD,
        FormField("Power", choices=on.powers, width=12),
        FormField("Player", width=26),
        FormField("Centres", between=(0, on.centres)),
    ]
    _add_boards(book, columns, [], on)
    systems = [system.name for system in BUILT_IN.systems if not why_unusable(system, on)]
    official = FormField(
        "Official system", "The system that decides the standings.", systems, open_ended=True
    )
    settings = [(official, False), *[(FormField("Map"), False)] * (on != STANDARD)]
    add_settings(book, settings, {official.header: [DIPLOMACY.spec.default_system], "Map": [on.name]})
    return book


def _add_boards(book: Workbook, columns: Sequence[FormField], results: Lines, on: Map) -> None:
    """The Results sheet, with its powers filled in and a line above each board. Centres is column E."""
    rows, size = list(results), len(on.powers)
    rows += [(None, None, on.powers[row % size]) for row in range(len(rows), _BOARDS * size)]
    page = add_table(book, "Results", columns, rows, frozen=4)
    # Excel refuses the range operator between two INDEX calls in a conditional format.
    board, starts_a_board = f"OFFSET($E$2,ROW()-2-MOD(ROW()-2,{size}),0,{size},1)", f"MOD(ROW()-2,{size})=0"
    highlight(page, "E:E", f"AND(COUNT({board})>0,SUM({board})<>{on.centres})", starts_a_board)
    highlight(page, "A:D", "", starts_a_board)
    if len(columns) > 5:
        highlight(page, f"F:{column_letters(len(columns))}", "", starts_a_board)


def row_per_player(
    results: Lines = (),
    values: Values | None = None,
    players: Lines = (),
    about: Sequence[str] = (),
    roll_call: Lines = (),
    on: Map = STANDARD,
) -> Workbook:
    book = _new_book()
    columns = [
        _ROUND,
        _BOARD,
        FormField("Power", choices=on.powers, width=12),
        FormField("Player", width=26, choices_at=f"'{ROLL_CALL}'!$A$2:$A${LAST_ROW}", open_ended=True),
        FormField("Centres", between=(0, on.centres)),
        FormField(
            "Eliminated", "The game year in which the power lost its last centre.", between=years_of(on)
        ),
        _final_year(on),
        FormField(
            "Result",
            "Only if the counts don't tell: concession for its winner, or loss for a survivor left out of "
            "the draw.",
            ("solo", "concession", "draw", "loss", "not played"),
            width=12,
        ),
        FormField("Pick", "Where powers are chosen: the player's turn to choose, from 1."),
        *_ADJUSTMENTS,
        FormField("Replaced by", "Optional: a substitute.", width=22),
        FormField("Replaced in", "The game year in which the substitute took over.", between=years_of(on)),
    ]
    _add_boards(book, columns, results, on)
    marks = "yes: plays. standby: plays if needed to fill a board. twice: plays two boards."
    _add_roll_call(book, roll_call, marks)
    how = (
        f"On Results, type a row for each power: {spelt(len(on.powers))} rows to a board, between the "
        f"lines, with "
        "no gaps. Only Power and Centres are required."
    )
    add_how_to(
        book,
        "Diplomacy: a row per player",
        [*about, how, _CHECK.format(on.centres), *_RUN, _SEATING, *_OPTIONAL, _HOUSE_RULES],
    )
    return with_settings(book, DIPLOMACY.spec, values, players, on)


def row_per_board(on: Map = STANDARD) -> Workbook:
    book = _new_book()
    columns = [
        _ROUND,
        FormField("Board"),
        *(FormField(f"{power} player", width=18) for power in on.powers),
        *(FormField(power, between=(0, on.centres)) for power in on.powers),
        *(FormField(f"{power} eliminated", between=years_of(on), width=12) for power in on.powers),
        _final_year(on),
        FormField(
            "Result",
            "Only if the game was conceded.",
            ("draw", *(f"concession to {power}" for power in on.powers)),
            width=22,
        ),
    ]
    first, last = column_letters(3 + len(on.powers)), column_letters(2 + 2 * len(on.powers))
    highlight(
        add_table(book, "Results", columns, frozen=2),
        f"{first}:{last}",
        f"AND(COUNT(${first}2:${last}2)>0,SUM(${first}2:${last}2)<>{on.centres})",
    )
    how = (
        "On Results, type a row for each board: the players, then each power's centres under its name, "
        "then the years in which any were eliminated."
    )
    add_how_to(
        book, "Diplomacy: a row per board", [how, _CHECK.format(on.centres), *_RUN, *_OPTIONAL, _HOUSE_RULES]
    )
    return with_settings(book, DIPLOMACY.spec, on=on)


def progress(
    results: Lines = (), values: Values | None = None, cards: Lines = (), about: Sequence[str] = ()
) -> Workbook:
    book = _new_book()
    game = FormField("Game", "A number or a name. Blank means as above.")
    levels = [
        FormField(name, "The level reached.", between=(0, 999))
        for name in (*TRACKS, *illustrative.SKILL_POINTS)
    ]
    totals = [
        FormField("Board points", "Instead of the skill levels: their total points."),
        FormField("Card points", "Instead of the Cards sheet: the total points."),
    ]
    add_table(book, "Results", [game, FormField("Player", width=26), *levels, *totals], results, frozen=2)
    counts = FormField(
        "Counts",
        "For an Industrial Age card with negative points: the type that it counts.",
        CARD_TYPES,
        width=14,
    )
    card = [
        game,
        FormField("Player", width=26),
        FormField("Card", width=24),
        FormField("Type", choices=CARD_TYPES, width=14),
        FormField("Points", between=(-99, 99)),
    ]
    add_table(book, "Cards", [*card, FormField("Active", "Blank means yes.", YES_NO), counts], cards)
    note = FormField("Note", width=58)
    tracks = [
        (*key, *points, *[None] * (MOST_PLAYERS - len(points)), illustrative.LABEL)
        for key, points in illustrative.TRACK_POINTS.items()
    ]
    keys = [FormField("Track", choices=TRACKS, width=14), FormField("Players", between=(1, MOST_PLAYERS))]
    add_table(book, "Tracks", [*keys, *map(FormField, PLACES), note], tracks)
    skills = [
        (skill, *line, illustrative.LABEL)
        for skill, table in illustrative.SKILL_POINTS.items()
        for line in table.items()
    ]
    add_table(
        book, "Skills", [FormField("Skill", width=16), FormField("Level"), FormField("Points"), note], skills
    )
    how = (
        "The points on Tracks and Skills are illustrative. Replace them with those on the game's own "
        "board, and give Results a column for each skill.",
        "On Results, type a row for each player in each game. List their cards on Cards, or type each "
        "player's Card points.",
        "To add up games of different sizes, fill in Place points. A game is then worth the points "
        "for its place.",
    )
    add_how_to(book, "Progress: Evolution of Technology", [*about, *how, *_RUN, *_OPTIONAL])
    return with_settings(book, PROGRESS.spec, values)


def other_games(
    results: Lines = (),
    values: Values | None = None,
    about: Sequence[str] = (),
    roll_call: Lines = (),
    place_points: Lines = (),
    rounds: int = _ROUNDS,
) -> Workbook:
    book = _new_book()
    columns = [
        _ROUND,
        FormField("Table", "A number or a name, or bye. Blank means as above."),
        FormField("Seat", "Optional: 1 for the player who started."),
        FormField("Player", width=26),
        FormField("Score", "The game's own points."),
        FormField("Place", "Only where the game's own tie-break split equal scores, or there are no scores."),
        _ADJUSTMENTS[1],
        _ADJUSTMENTS[-1],
    ]
    add_table(book, "Results", columns, results, frozen=4)
    _add_roll_call(
        book, roll_call, "yes: plays. standby: plays if needed to fill a table. bye: sits out.", rounds
    )
    how = (
        "On Results, type a row for each player at each table. Only Player and Score are required.",
        "To have a game be worth the points for a player's place, fill in Place points. If the lowest score "
        "wins, say so on Settings.",
    )
    add_how_to(book, "Any table game", [*about, *how, *_RUN, _SEATING, *_OPTIONAL])
    values = {"Official system": [RECORDED]} | (values or {})
    return with_settings(book, ANY_GAME.spec, values, place_points=place_points)


def _add_roll_call(book: Workbook, lines: Lines, marks: str, count: int = _ROUNDS) -> None:
    rounds = [FormField(f"Round {n}", marks, MARKS, width=12, open_ended=True) for n in range(1, count + 1)]
    player = FormField("Player", "Everyone who is registered.", width=26)
    add_table(book, ROLL_CALL, [player, *rounds], lines, frozen=1)


def folder_settings(
    on: Map = STANDARD, values: Values | None = None, events: Lines = (), about: Sequence[str] = ()
) -> Workbook:
    book = _new_book()
    how = (
        "Put this workbook, still called settings.xlsx, in a folder of results files. It gives defaults "
        "to each of them, CSV files included.",
        "Fill in Season to also pool the folder's games into one more workbook. For the games that a rank "
        "there needs, use Season minimum games. Set Finished to yes when it is over.",
        "Fill in Archive for careers, ratings and records from all the results in the folder and its "
        "subfolders.",
        "Fill in Circuit to rank the events' final places in one. A file may then be a bare list of "
        "Rank and Player, "
        "and Events gives its weight and any figures that it doesn't show.",
    )
    add_how_to(book, "Settings for a folder", [*about, *how, *_OPTIONAL, _HOUSE_RULES])
    columns = [
        FormField("File", "Only for a circuit, and only the events that need something here.", width=26),
        FormField("Weight", "Multiplies the event's points, such as 1.5."),
        FormField("Major", "yes: counts in full under tour-de-france-2022.", YES_NO),
        FormField("Players", "How many were ranked, if the list leaves some out."),
        FormField("Boards", "How many were played. For grand-prix-2010, in the three largest rounds."),
    ]
    add_table(with_settings(book, None, values, on=on), EVENTS, columns, events)
    return book


def _final_year(on: Map) -> FormField:
    text = f"The last game year played, such as {on.first_year + 7}. Once for each board is enough."
    return FormField("Final year", text, between=years_of(on))


def _new_book() -> Workbook:
    book = Workbook()
    book.remove(book.worksheets[0])
    book.properties.creator = "scorebook"
    return book
