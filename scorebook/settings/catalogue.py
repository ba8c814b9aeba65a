"""Every setting: its name, its help and how its value is read. The templates and the docs follow this."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from scorebook.cells.numbers import decimal_number, whole_number
from scorebook.cells.parsing import (
    Parser,
    as_text,
    plain_text,
    yes_or_no,
)
from scorebook.core.language import LANGUAGES, Phrase
from scorebook.model.maps import MAPS, MOST_POWERS, STANDARD
from scorebook.model.settings import CIRCUIT_SETTINGS, LOWEST_FIRST
from scorebook.settings.parsers import (
    among,
    or_word,
    parse_encoding,
    parse_language,
    parse_map,
    parse_read_as,
    parse_result_weight,
    split_board,
    split_numbers,
    split_ranges,
    split_read_as,
    split_words,
)

# Later steps define these: the games, and `standings/circuit/rules.py`. A test keeps them the same.
TIE_BREAKS = (
    Phrase("solos"),
    Phrase("draws"),
    Phrase("tops"),
    Phrase("best game"),
    Phrase("centres"),
    Phrase("games"),
    Phrase("wins"),
    Phrase("score"),
    Phrase("director"),
)
CIRCUIT_RULES = ("percentile", "bismark-2017", "grand-prix-2010", "tour-de-france-2022")
YES_NO = (Phrase("yes"), Phrase("no"))


class Setting(NamedTuple):
    name: Phrase
    key: str
    """Its attribute in `Settings`."""
    default: str
    help: Phrase
    parse: Parser[object]
    choices: tuple[str, ...] = ()
    split: Callable[[object], Sequence[object]] | None = None
    """For a list, how to take one cell that holds several values apart."""
    optional: bool = False
    """Whether it applies only to the games that ask for it."""
    always_listed: bool = True
    """If not, About lists it only where it is set, or where there is a roll call."""


_SEVERAL = (Phrase("separate"), Phrase("best"), Phrase("sum"))
_REPLACEMENTS = (Phrase("starter"), Phrase("finisher"), Phrase("nobody"), Phrase("pro rata"))
_TOP_BOARD_TIES = (Phrase("total"), Phrase("last pick"), Phrase("director"))
_POWERS_BY = (Phrase("rotation"), Phrase("choice"), LOWEST_FIRST)
_BEST_SCORE = (Phrase("highest"), Phrase("lowest"))
_ORDER_BY = (Phrase("score"), Phrase("centres"))
_SEAT_BY = (Phrase("variety"), Phrase("standings"))
_ALSO_WRITE = ("html", "json", Phrase("calculator"))
_COUNT = whole_number(1, 100_000)
_NOT_NEGATIVE = decimal_number(least=0)

SETTINGS = (
    Setting(
        Phrase("Event"), "event", Phrase("the file's name"), Phrase("The title of the standings."), as_text
    ),
    Setting(
        Phrase("Date"),
        "date",
        Phrase("any in the file's path"),
        Phrase("When it was played. Only an archive uses it."),
        as_text,
        always_listed=False,
    ),
    Setting(
        Phrase("Official system"),
        "official",
        "Sum of Squares",
        Phrase("The system that decides the standings. Recorded takes the typed Score, and suits any game."),
        plain_text,
    ),
    Setting(
        Phrase("Compare with"),
        "compare",
        Phrase("the three default systems"),
        Phrase("Further systems to score under, one a cell, or all."),
        plain_text,
        split=split_words,
        optional=True,
    ),
    Setting(
        Phrase("Best score"),
        "best_score",
        Phrase("highest"),
        Phrase(
            "highest or lowest: which typed score wins a table and, with no Place points, which total wins."
        ),
        among(*_BEST_SCORE, high="highest", low="lowest"),
        _BEST_SCORE,
        optional=True,
        always_listed=False,
    ),
    Setting(
        Phrase("Several games in a round"),
        "several_games",
        Phrase("separate"),
        Phrase(
            "How a player's games in one round count: separate, best or sum. While it is unset, such a "
            "player is a warning."
        ),
        among(*_SEVERAL),
        _SEVERAL,
    ),
    Setting(
        Phrase("Best results"),
        "best_results",
        Phrase("all"),
        Phrase("How many of a player's results count, besides rounds that always count."),
        or_word("all", _COUNT),
    ),
    Setting(
        Phrase("Result weights"),
        "result_weights",
        Phrase("none"),
        Phrase(
            "Weights from the best result down, one a cell, such as 1, 1, 0.5. Results past the list don't "
            "count."
        ),
        or_word("none", parse_result_weight),
        split=split_numbers,
    ),
    Setting(
        Phrase("Rest average weight"),
        "rest_weight",
        "0",
        Phrase("Adds this share of the mean of the results that didn't count."),
        _NOT_NEGATIVE,
    ),
    Setting(
        Phrase("Divide by games plus"),
        "divide_plus",
        Phrase("off"),
        Phrase("Divides the total by (games + this), so 0 gives the average."),
        or_word("off", _NOT_NEGATIVE),
    ),
    Setting(
        Phrase("Minimum games"),
        "minimum_games",
        "0",
        Phrase("Players with fewer games are listed unranked. For a league, use Season minimum games."),
        whole_number(0, 100_000),
    ),
    Setting(
        Phrase("Score decimals"),
        "score_decimals",
        Phrase("unrounded"),
        Phrase("Rounds each game to this many decimals before adding, a half upward."),
        or_word("unrounded", whole_number(0, 9)),
    ),
    Setting(
        Phrase("Tie-breaks"),
        "tie_breaks",
        Phrase("none"),
        Phrase(
            "In order, one a cell, from those that the game has. More is better, over all games played; "
            "director takes the lower Tie order on the Players sheet."
        ),
        or_word("none", among(*TIE_BREAKS, centers="centres", bestgames="best game")),
        TIE_BREAKS,
        split=split_words,
    ),
    Setting(
        Phrase("Top board"),
        "top_board",
        Phrase("none"),
        Phrase("The board that decides the first places: its round in one cell, its board in the next."),
        or_word("none", as_text),
        split=split_board,
    ),
    Setting(
        Phrase("Top board places"),
        "top_places",
        Phrase("none"),
        Phrase("How many of the first places the top board decides."),
        or_word("none", whole_number(1, MOST_POWERS)),
    ),
    Setting(
        Phrase("Top board by"),
        "top_board_by",
        Phrase("score"),
        Phrase("What orders the top board: score, or centres and then the later elimination."),
        among(*_ORDER_BY, centers="centres"),
        _ORDER_BY,
        optional=True,
        always_listed=False,
    ),
    Setting(
        Phrase("Top board ties"),
        "top_board_ties",
        Phrase("total"),
        Phrase(
            "Who wins a tie on the top board. total: the higher total. last pick: the later Pick in the "
            "results. director: the lower Tie order on the Players sheet."
        ),
        among(*_TOP_BOARD_TIES),
        _TOP_BOARD_TIES,
        always_listed=False,
    ),
    Setting(
        Phrase("Sit-out points"),
        "sit_out_points",
        "0",
        Phrase("The result for a round that was sat out. It is not counted as a game."),
        decimal_number(),
    ),
    Setting(
        Phrase("Replacements"),
        "replacements",
        Phrase("starter"),
        Phrase(
            "Who gets a replaced position's score: starter, finisher, nobody, or pro rata by years played."
        ),
        among(*_REPLACEMENTS),
        _REPLACEMENTS,
        optional=True,
    ),
    Setting(
        Phrase("Best country by"),
        "best_country_by",
        Phrase("score"),
        Phrase(
            "score (then centres) or centres (then score; a loss to a solo comes after every other result)."
        ),
        among(*_ORDER_BY, centers="centres"),
        _ORDER_BY,
        optional=True,
    ),
    Setting(
        Phrase("Team best"),
        "team_best",
        Phrase("all"),
        Phrase("How many of a team's members count, each with their sum over the team rounds."),
        or_word("all", _COUNT),
    ),
    Setting(
        Phrase("Adjustments count for teams"),
        "adjustments_for_teams",
        Phrase("no"),
        Phrase("yes: a member's Adjustment on the Players sheet goes to their team too."),
        yes_or_no,
        YES_NO,
        always_listed=False,
    ),
    Setting(
        Phrase("Industrial Age"),
        "industrial_age",
        Phrase("no"),
        Phrase(
            "Progress only. yes: a negative card adds a fifth of the player's cards of one type. no: it is "
            "subtracted."
        ),
        yes_or_no,
        YES_NO,
        optional=True,
    ),
    Setting(
        Phrase("Results in"),
        "results_in",
        Phrase("wherever they are"),
        Phrase(
            "Sheets or ranges, one a cell, such as Round 1 or Results!A:G. Only these are results, and "
            "nothing else is questioned."
        ),
        or_word("wherever they are", plain_text),
        split=split_ranges,
        always_listed=False,
    ),
    Setting(
        Phrase("Ignore"),
        "ignore",
        Phrase("nothing"),
        Phrase("Sheets, ranges or column headers that are your own, one a cell."),
        or_word("nothing", plain_text),
        split=split_ranges,
        always_listed=False,
    ),
    Setting(
        Phrase("Read as"),
        "read_as",
        Phrase("none"),
        Phrase("Headers of yours that mean one of ours, one a cell, such as Member = Player."),
        or_word("none", parse_read_as),
        split=split_read_as,
        always_listed=False,
    ),
    Setting(
        Phrase("Finished"),
        "finished",
        Phrase("no"),
        Phrase(
            "yes: whatever fails on Checks is as it should be, and a season or a circuit is over. It never "
            "outranks an error."
        ),
        yes_or_no,
        YES_NO,
        always_listed=False,
    ),
    Setting(
        Phrase("Seat by"),
        "seat_by",
        Phrase("variety"),
        Phrase("variety: the fewest repeat meetings. standings: the best present share board 1, and so on."),
        among(*_SEAT_BY),
        _SEAT_BY,
        always_listed=False,
    ),
    Setting(
        Phrase("Powers by"),
        "powers_by",
        Phrase("rotation"),
        Phrase(
            "rotation: nobody has a power twice. choice: players choose, best standing first. choice, lowest "
            "first: the other way round. While it is unset, the top board chooses."
        ),
        among(*_POWERS_BY),
        _POWERS_BY,
        optional=True,
        always_listed=False,
    ),
    Setting(
        Phrase("Table size"),
        "table_size",
        "4",
        Phrase("The most players to seat at a table. Not for Diplomacy."),
        whole_number(2, 100),
        optional=True,
        always_listed=False,
    ),
    Setting(
        Phrase("Least table size"),
        "least_table_size",
        Phrase("3, or Table size if that is less"),
        Phrase("The fewest players to seat at a table. Not for Diplomacy."),
        whole_number(1, 100),
        optional=True,
        always_listed=False,
    ),
    Setting(
        Phrase("Seating seed"),
        "seating_seed",
        "1",
        Phrase("Another number draws other seats that are as good."),
        whole_number(0, 999_999_999),
        always_listed=False,
    ),
    Setting(
        Phrase("Map"),
        "named_map",
        STANDARD.name,
        Phrase(
            "The map that the games are played on. The next four settings change it, or describe another."
        ),
        parse_map,
        tuple(on.name for on in MAPS),
        optional=True,
        always_listed=False,
    ),
    Setting(
        Phrase("Powers"),
        "powers",
        Phrase("the map's"),
        Phrase("The powers' names, one a cell."),
        or_word("the map's", plain_text),
        split=split_words,
        optional=True,
        always_listed=False,
    ),
    *(
        Setting(
            name,
            key,
            Phrase("the map's"),
            text,
            or_word("the map's", parse),
            optional=True,
            always_listed=False,
        )
        for name, key, text, parse in (
            (
                Phrase("Centres on the map"),
                "map_centres",
                Phrase("How many supply centres there are."),
                whole_number(2, 999),
            ),
            (
                Phrase("Centres to win"),
                "to_win",
                Phrase("How many make a solo, with a sole lead."),
                whole_number(2, 999),
            ),
            (Phrase("First year"), "first_year", Phrase("The first game year."), whole_number(1, 9900)),
        )
    ),
    Setting(
        Phrase("Also write"),
        "also_write",
        Phrase("none"),
        Phrase(
            "Beside the workbook, one a cell: calculator, the event as live formulas; html, a page for the "
            "players; json, for other programs."
        ),
        or_word("none", among(*_ALSO_WRITE)),
        _ALSO_WRITE,
        split=split_words,
        always_listed=False,
    ),
    Setting(
        Phrase("Language"),
        "language",
        "English",
        Phrase(
            "English, Français or Deutsch: the language of the outputs. Input is understood in all three."
        ),
        parse_language,
        tuple(language.name for language in LANGUAGES.values()),
        always_listed=False,
    ),
    Setting(
        Phrase("Encoding"),
        "encoding",
        Phrase("guessed"),
        Phrase(
            "Only in a folder's settings.xlsx: the code page of text files that aren't Unicode, such as "
            "mac_roman, cp1250 or cp1251."
        ),
        or_word("guessed", parse_encoding),
        optional=True,
    ),
    Setting(
        Phrase("Season"),
        "season",
        Phrase("none"),
        Phrase(
            "Only in a folder's settings.xlsx: also pools the folder's games into one more workbook of this "
            "name."
        ),
        or_word("none", plain_text),
    ),
    Setting(
        Phrase("Season minimum games"),
        "season_minimum_games",
        Phrase("Minimum games"),
        Phrase(
            "Only in a folder's settings.xlsx: players with fewer games are unranked in the season, but not "
            "in each file's own standings."
        ),
        or_word("minimum games", whole_number(0, 100_000)),
        optional=True,
    ),
    Setting(
        Phrase("Circuit"),
        "circuit",
        Phrase("none"),
        Phrase(
            "Only in a folder's settings.xlsx: ranks the final places of the folder's events, in one more "
            "workbook of this name."
        ),
        or_word("none", plain_text),
        optional=True,
    ),
    Setting(
        Phrase("Circuit points"),
        "circuit_points",
        "percentile",
        Phrase("A rule's id, or a formula over place, players and boards."),
        as_text,
        CIRCUIT_RULES,
        optional=True,
    ),
    Setting(
        Phrase("Best events"),
        "best_events",
        Phrase("the rule's"),
        Phrase("In place of the rule's total, adds up this many of a player's events."),
        or_word("the rule's", _COUNT),
        optional=True,
    ),
    Setting(
        Phrase("Minimum events"),
        "minimum_events",
        Phrase("the rule's"),
        Phrase("Players with fewer events are listed unranked."),
        or_word("the rule's", whole_number(0, 100_000)),
        optional=True,
    ),
    Setting(
        Phrase("Archive"),
        "archive",
        Phrase("none"),
        Phrase(
            "Only in a folder's settings.xlsx: makes one more workbook of this name, with careers and "
            "ratings from all the results in the folder and its subfolders."
        ),
        or_word("none", plain_text),
        optional=True,
    ),
)
FOLDER_ONLY = ("encoding", "season", "season_minimum_games", "archive", *CIRCUIT_SETTINGS)
BY_KEY = {setting.key: setting for setting in SETTINGS}
