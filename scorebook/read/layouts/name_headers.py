"""Which columns are players', where the headers are names."""

import re
from collections.abc import Sequence

import numpy as np

from scorebook.cells.places import is_bye
from scorebook.core.answers import CONFIRM, IGNORE, Way
from scorebook.core.arrays import Bools, Floats, Ints, present
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import is_ignored
from scorebook.core.parsing import as_text, looks_numeric
from scorebook.core.spelling import fold, name_key
from scorebook.model.roster import listed_names
from scorebook.read.blocks import Stack
from scorebook.read.survey import Survey, could_be_a_name

_OUR_WORDS = re.compile(
    r"(?:note|comment|remark|winner|win|won|duration|time|minute|min|length|location|venue|host|date|day|week"
    r"|month|year|title|expansion|variant|no|nr|id|item|cost|price|amount|fee|income|expense|paid|qty"
    r"|quantity|budget|planned|actual|balance|prize|game|gamesplayed|played|rank|place|position|vp|rating"
    r"|difference|margin|best|worst|start|end|count|value|seat\d*|numberofplayer|playercount"
    r"|east|south|west|north|hand|deal|turn|hanchan|match|session|check|sum|pot|event|tournament"
    r"|boardgame|gameplayed|gametitle|spielname|brettspiel|remarque|commentaire|vainqueur|gagnant|victoire|duree|lieu|semaine|annee|titre|jeu|partie|prix|rang"
    r"|classement|tournoi|anmerkung(?:en)?|kommentar|sieger|gewinner|siege|dauer|datum|woche|jahr|titel|spiel"
    r"|partien|preis|platz|turnier|(?:score|points?|pts|vp|punkte|punktzahl)(?:\d+|[ab]))s?"
)
_ABSENT = ("dnp", "absent", "absente", "abwesend", "abs", "na", "x")
_OUT_OF_SCALE = 3


def is_our_word(value: object) -> bool:
    """Whether it usually heads something that is no player's, such as Notes or Wins."""
    text = as_text(value)
    return bool(_OUR_WORDS.fullmatch(fold(text))) or is_ignored(text) or not fold(text)


def has_result(sheet: Survey) -> Bools:
    """The cells that aren't blank, and don't say that the player was absent."""
    is_absent = sheet.grid.each(lambda value: isinstance(value, str) and fold(value) in _ABSENT, False)
    return sheet.grid.has_value & ~is_absent


def columns_of_numbers(stack: Stack) -> list[int]:
    """The columns under a word that hold numbers for the most part, or nothing yet."""
    sheet, grid, top = stack.sheet, stack.sheet.grid, stack.top
    cells = grid.values[grid.codes[stack.lines[:30], stack.columns]]
    is_figure = np.vectorize(
        lambda value: looks_numeric(value) or is_bye(value) or fold(as_text(value)) in _ABSENT, otypes=[bool]
    )(cells)
    figures, filled = (is_figure & present(cells)).sum(axis=0), present(cells).sum(axis=0)
    fits = (2 * figures >= filled) & ~sheet.totals[top, stack.columns] & ~sheet.numeric[top, stack.columns]
    return [c for c in stack.headed if fits[c - stack.columns.start] and not is_ignored(grid.value(top, c))]


def surely_names(stack: Stack, columns: Sequence[int]) -> list[int]:
    """Those of the columns whose header can only be a name, or is vouched for."""
    sheet, top = stack.sheet, stack.top
    return [
        column
        for column in columns
        if is_vouched_for(sheet, sheet.text(top, column))
        or (
            could_be_a_name(value := sheet.grid.value(top, column))
            and not (sheet.meaning(top, column) or is_our_word(value))
        )
    ]


def is_vouched_for(sheet: Survey, name: str) -> bool:
    """Whether the name is on Players or the roll call, or under Confirm."""
    settings = sheet.settings
    called = settings.roll_call.players if settings.roll_call else ()
    return name_key(name) in {*listed_names(settings), *map(name_key, called)} or settings.answers.confirms(
        name
    )


def ask_about_columns(
    stack: Stack, columns: Sequence[int], players: Sequence[int], lines: Ints, log: Log
) -> None:
    """Asks about each column of numbers that is under a word of ours, or is out of scale with the others."""
    sheet, top = stack.sheet, stack.top
    for column in (c for c in columns if sheet.is_number[lines, c].any()):
        header, at = sheet.text(top, column), sheet.grid.address(top, column)
        if column not in players:
            message = Phrase("{header:quoted} may be a player, or something else. It was not counted.")
        elif _is_out_of_scale(sheet.numbers[lines], column, players) and not is_vouched_for(sheet, header):
            message = Phrase(
                "{header:quoted} was counted as a player, but its numbers are unlike the others'."
            )
        else:
            continue
        ways = [Way(Phrase("If it is a player"), CONFIRM, header), Way(Phrase("If not"), IGNORE, header)]
        log.add("column-unclear", message, at, header=header, ways=ways)


def _is_out_of_scale(numbers: Floats, column: int, players: Sequence[int]) -> bool:
    """Whether all its numbers are far below, or far above, nearly all of the others'."""
    own, others = (
        np.abs(numbers[:, columns]).ravel() for columns in ([column], [c for c in players if c != column])
    )
    own, others = own[~np.isnan(own)], others[~np.isnan(others)]
    if len(own) < 2 or len(others) < 4 or len(players) < 3:
        return False
    low, high = np.quantile(others, [0.1, 0.9])
    return bool(own.max() * _OUT_OF_SCALE < low or own.min() > _OUT_OF_SCALE * high > 0)
