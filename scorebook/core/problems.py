"""The one record for anything wrong, and the catalogue of its codes."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from scorebook.core.language import Phrase
from scorebook.core.wording import Template, say

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
Level = Severity | Literal["question"]
"""What a problem is logged as. A question is a warning that keeps the standings provisional."""
SEVERITY_NAMES = {"error": Phrase("error"), "warning": Phrase("warning"), "note": Phrase("note")}

UNKNOWN = Phrase("unknown (see Problems)")
HAS_ERROR = Phrase("Error: see Problems")
IS_PROVISIONAL = Phrase("Provisional: see Problems")
"""What stands in for a system's name, for a game's ending and for a player's note."""
WITHOUT_PROBLEMS = {
    UNKNOWN: Phrase("unknown"),
    HAS_ERROR: Phrase("Error"),
    IS_PROVISIONAL: Phrase("Provisional"),
}
"""The same for the players, who have no Problems sheet to see."""


@dataclass(frozen=True)
class Problem:
    """Something found in a file. `sheet` and `cell` are "" when it concerns no one place."""

    severity: Severity
    code: str
    sheet: str
    cell: str
    message: str
    question: bool = field(default=False, compare=False)
    """Whether its answer could change a total or a rank, so that the standings are provisional."""
    lines: tuple[str, ...] = field(default=(), compare=False)
    """The lines for the Settings sheet that would answer it, such as "Confirm | Round 2"."""

    def __str__(self) -> str:
        place = "!".join(filter(None, (self.sheet, self.cell)))
        return f"{place}: {self.message}" if place else self.message


class InvalidResults(ValueError):
    """Raised when the results have errors, which `problems` lists."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = list(problems)
        super().__init__(self.problems)

    def __str__(self) -> str:
        rest = [f"… and {len(self.problems) - 10} more"] if len(self.problems) > 10 else []
        return "\n".join([*map(str, self.problems[:10]), *rest])


def problem(code: str, template: Template, /, **values: object) -> Problem:
    """A problem of a whole file, at its code's usual level."""
    return problem_at(CODES[code][0], code, "", "", say(template, **values))


def problem_at(level: Level, code: str, sheet: str, cell: str, message: str, *lines: str) -> Problem:
    severity = "warning" if level == "question" else level
    return Problem(severity, code, sheet, cell, message, level == "question" or bool(lines), lines)


def refusal(code: str, template: Template, /, **values: object) -> InvalidResults:
    """The exception for a file that can't be scored at all."""
    return InvalidResults([problem(code, template, **values)])


CATALOGUE: dict[str, dict[str, tuple[Level, str]]] = {
    "Files": {
        "file-unreadable": ("error", "The file could not be opened."),
        "file-empty": ("error", "The file holds nothing."),
        "file-damaged": ("error", "The file is cut short or corrupt."),
        "file-unsupported": ("error", "The file is in a format that scorebook can't read."),
        "file-passed-over": ("note", "A file in the input folder is of a kind that is not read."),
        "encoding-unsure": ("note", "A text file isn't Unicode, so its accented letters were guessed."),
        "file-protected": ("error", "The file needs a password."),
        "file-too-large": ("error", "The file is past a documented limit."),
        "file-already-scored": ("error", "The file is one of scorebook's own outputs."),
        "file-changed": ("warning", "The file changed while it was being scored; the next run redoes it."),
        "format-hides-errors": ("note", "In xls and xlsb, some faulty formulas look like empty cells."),
        "no-results": ("error", "No sheet holds any results."),
        "internal-error": ("error", "scorebook itself failed on this file."),
    },
    "Tables": {
        "column-missing": ("error", "A table nearly holds results, but lacks a column that it needs."),
        "column-twice": ("error", "Two columns could be the same thing."),
        "column-misspelt": (
            "question",
            "A column that may matter was not used: its header is missing, or nearly a known one.",
        ),
        "row-too-long": ("error", "A line of a text file has more cells than its header."),
        "row-passed-over": (
            "error",
            "Lines that may be results have no header, and were not counted.",
        ),
        "column-unclear": (
            "error",
            "A column of numbers may be a player's or a round's, or may be something else.",
        ),
        "column-passed-over": (
            "question",
            "A column or a remark that seems to bear on the result was not used.",
        ),
        "sheet-passed-over": (
            "question",
            "A sheet that may matter was not used. An error for a table that may hold games.",
        ),
        "label-missing": ("error", "A round or board is blank, with none above it."),
        "label-conflict": ("question", "A sheet's name and its caption name different rounds."),
        "boards-unclear": ("error", "There is no Board column, and the rows don't fall into whole boards."),
        "games-mixed": ("error", "One workbook or season holds both Diplomacy and Progress."),
    },
    "Cells": {
        "cell-error": ("error", "The cell shows an error such as #REF!."),
        "cell-date": ("error", "The spreadsheet program turned the cell into a date."),
        "formula-not-calculated": ("error", "A formula has no saved value."),
        "formula-zero": ("question", "A formula is saved as 0 in a file that asks to be recalculated."),
        "bad-count": ("error", "A count is not a whole number that the map allows."),
        "bad-year": ("error", "A year is unreadable or before the first game year."),
        "bad-number": ("error", "A number is unreadable, out of range, or could be read in two ways."),
        "bad-value": ("error", "A cell holds none of the words that it may hold."),
        "value-missing": ("error", "A cell that is needed is blank."),
    },
    "Diplomacy boards": {
        "power-unknown": ("error", "A power is not on the map."),
        "powers-wrong": ("error", "A board has a power twice, or lacks one."),
        "centres-over": ("error", "A board has more centres than the map."),
        "centres-under": (
            "question",
            "A board's centres, with any under Neutral, don't add up to the map's.",
        ),
        "eliminated-with-centres": ("error", "A power has both an elimination year and centres."),
        "years-out-of-order": ("error", "A board's years can't all be true."),
        "counts-disagree": ("error", "Yearly counts contradict each other or the other columns."),
        "result-contradicted": ("error", "A result doesn't fit the counts or the other results."),
        "draw-members": ("note", "Some survivors are marked as in the draw, and others are not marked."),
        "in-progress": ("note", "Some games have no result yet. One note names them all."),
        "year-missing": (
            "note",
            "A score is blank for want of a year or of yearly counts. It is an error if the official "
            "system needs them, and a warning if a system that you asked for does.",
        ),
    },
    "Typed scores": {
        "score-mismatch": (
            "question",
            "A typed score differs from the worked one, or a Total from its parts.",
        ),
        "place-against-score": ("question", "Someone is placed below a player with a worse score."),
        "place-unclear": (
            "error",
            "A table's Place or Winner cells don't fit together. A warning if no points depend on them.",
        ),
        "table-of-one": ("question", "Someone is alone at a table, and was paid for its first place."),
        "score-system-found": (
            "note",
            "Names the system that the typed scores fit. A question if it isn't the default.",
        ),
        "score-system-unknown": ("question", "The typed scores fit no system."),
    },
    "Players": {
        "player-twice": ("error", "A player is in one game twice. A question if once as a substitute."),
        "player-in-two-games": (
            "question",
            "A player has several games in a round, and no setting says how they count.",
        ),
        "player-missing": ("question", "A seat has no player, and so is in nobody's total."),
        "player-never-played": (
            "note",
            "Someone on the Players sheet has a sit-out but no game. A question for an adjustment.",
        ),
        "player-not-listed": (
            "warning",
            "Someone played who isn't on the Players sheet, although most are. A question if the name is "
            "like a listed one.",
        ),
        "player-two-ids": ("question", "One name has two ids, and may be two people. They were merged."),
        "names-similar": ("question", "Two names may be one person, or one team. They were not merged."),
        "adjustment-dropped": ("question", "A penalty was dropped from the total with its game."),
        "tie-unsettled": (
            "question",
            "A tie stands, because its tie-break needs a count, a year or a pick that is blank.",
        ),
        "substitute-unclear": (
            "error",
            "A replacement can't be understood. A question if it may be one name.",
        ),
        "sat-out-but-played": ("error", "A player both sat out and played in a round."),
    },
    "Games": {
        "game-twice": ("question", "Two games have the same players and results. Both count."),
        "game-marked": ("question", "A game is struck through, or marked as void or practice. It counts."),
        "table-size-odd": ("question", "A table has more or fewer seats than it seems meant to have."),
        "weight-doubtful": ("question", "A column that is read as Weight may be something else."),
        "titles-added": ("question", "The scores of different titles were added up."),
        "title-unlisted": (
            "question",
            "Some games may not have got their title's rule.",
        ),
        "running-totals": ("question", "Each line may be the total so far. They were added up."),
    },
    "Totals": {
        "lead-from-absence": (
            "question",
            "The lowest total wins, and the leader has played less than others.",
        ),
        "export-differs": ("question", "Our totals or ranks are not those in DipTV's file."),
        "points-unbalanced": ("question", "The totals don't account for the points that were awarded."),
    },
    "Settings": {
        "setting-unknown": ("error", "A setting's name is not known."),
        "settings-conflict": ("error", "Two settings contradict each other."),
        "setting-unused": (
            "warning",
            "A setting has nothing to apply to. A question if it was meant to change a result.",
        ),
        "listed-twice": ("error", "A setting, round, player, parameter or table row is given twice."),
        "round-without-games": (
            "question",
            "A setting names a round or board that has no games, and doesn't seem to be still to come.",
        ),
        "system-unknown": ("error", "A system's name is not known."),
        "house-rule-solo": (
            "warning",
            "Under a house rule, a draw scores more than the solo that it inherited.",
        ),
        "formula-wrong": ("error", "A formula has a mistake, or no value on some board."),
        "map-unset": ("error", "The results have the powers of another map, but Map isn't set."),
        "system-for-standard-map": (
            "warning",
            "A system whose numbers were set for the standard map is used on another.",
        ),
        "place-points-missing": (
            "error",
            "A game's places can't be paid, for want of a line, a label or a score.",
        ),
        "house-rule-wrong": ("error", "A house rule has a wrong name, parameter or value."),
    },
    "Running an event": {
        "roll-call-unclear": (
            "warning",
            "The roll call has an unknown mark, a name or a round twice, or a column that may be a round.",
        ),
        "roll-call-differs": ("question", "A finished round disagrees with its roll call."),
        "player-unknown": (
            "warning",
            "A name under Keep apart is nobody's, or a team with an adjustment has no players. The latter "
            "is a question.",
        ),
        "board-missing": ("question", "A round's board numbers have a gap."),
        "round-not-seated": (
            "warning",
            "Those present don't fill whole boards, or tables that are large enough.",
        ),
        "seating-unsure": (
            "warning",
            "Seats by the standings rest on a tie or on missing scores, or the top board is too small.",
        ),
        "top-board-outdated": (
            "warning",
            "The top board doesn't hold the best who are present, or its picks are out of order. A question "
            "once it is played.",
        ),
        "seating-repeats": (
            "note",
            "A round that is seated in the results repeats a meeting or a power, or breaks a wish.",
        ),
    },
    "An event in several files": {
        "round-file-made": ("note", "A round under Fixed seats has been given its file."),
        "round-file-unmade": ("error", "A round's file could not be written. Paste the seats instead."),
        "round-file-missing": (
            "error",
            "A round under Fixed seats has no file, and is past being drawn again.",
        ),
        "round-file-unclaimed": ("question", "A round's file belongs to no event. It was not counted."),
        "typed-twice": (
            "question",
            "A seat is in two files, with different values. The main workbook's counts.",
        ),
        "entries-unconfirmed": (
            "question",
            "Results that were sent in count, but Confirm doesn't name them yet.",
        ),
        "entries-differ": ("question", "Two sound entries for one game differ. Neither counts."),
        "entry-unsound": ("question", "An entry can't be right, or names no game. It was not used."),
        "entries-unread": (
            "error",
            "A sheet or a file under Entries in can't be used. A note if there is none yet.",
        ),
    },
    "Progress": {
        "track-table-missing": ("error", "Tracks has no points for that number of players, or for a place."),
        "skill-level-missing": ("error", "Skills has no points for that level."),
        "card-unmatched": ("error", "A card belongs to a player who isn't in that game."),
        "card-counts-missing": ("error", "A negative Industrial Age card doesn't say which type it counts."),
        "card-subtracted": ("question", "A negative card was subtracted, because Industrial Age is off."),
        "cards-none": ("question", "A player has no cards, although others in the game have."),
        "total-disagrees": ("error", "A typed total differs from the details given."),
        "part-left-out": ("question", "One of the three parts has no input at all."),
        "tables-illustrative": ("note", "The point tables are the made-up ones from the template."),
    },
    "Seasons": {
        "season-file-unread": ("error", "A file of the season could not be scored."),
        "season-systems-differ": ("error", "The season's files have different official systems."),
        "season-systems-mixed": (
            "warning",
            "Rounds or files that are pooled go by different systems or tables of points.",
        ),
        "season-game-alike": ("question", "Two files have games so alike that they may be one. Both count."),
        "season-game-twice": ("error", "One game was found twice. It counts once."),
    },
    "Circuits": {
        "circuit-event-unread": ("error", "A file of the circuit could not be read."),
        "circuit-event-open": (
            "warning",
            "An event is provisional or unfinished, and so the circuit is provisional.",
        ),
        "circuit-list-unclear": ("question", "Something on a bare list of places had to be assumed."),
        "circuit-event-twice": ("question", "Two files have like names and the same places. Both count."),
        "circuit-figure-missing": ("error", "An event's points need its number of players, boards or games."),
    },
    "Archives": {
        "archive-file-unread": ("error", "A file of the archive could not be scored."),
        "archive-event-open": ("question", "An event is provisional, and so the archive is."),
        "archive-date-unclear": ("warning", "A date can't be read, or can be read in two ways."),
    },
    "Outputs": {
        "output-unwritable": ("error", "The output could not be written. The next run tries again."),
        "output-clash": (
            "error",
            "Two inputs would have the same output, or an output would replace an input.",
        ),
        "output-locked": ("note", "The output is open in another program, so a (new) one was written."),
        "output-moved": (
            "note",
            "An edited or foreign file, or another event's output, was moved out of the output's way.",
        ),
        "output-stale": ("note", "One file was scored, and its season, circuit or archive was not."),
        "results-removed": ("note", "A season, a circuit or an archive has lost results since the last run."),
        "output-shortened": ("note", "Some detail was left out of a very large workbook."),
    },
}
CODES = {code: entry for group in CATALOGUE.values() for code, entry in group.items()}
