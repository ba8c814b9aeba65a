"""A board's inputs in the calculator, and the checks that say when it can't be scored."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Objects, blanks, group_any
from scorebook.core.live.expression import Expression, LiveSheet
from scorebook.core.live.names import RuleCells
from scorebook.core.live.operations import first_fault, first_text, is_blank, or_zero, says, where
from scorebook.core.live.ranges import count_above, count_level, has_no_text, of_numbers
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.live import GamesSheet
from scorebook.model.maps import Map
from scorebook.model.seats import Result, Seats

RESULTS = ("solo", "concession", "draw", "loss", "not played")


class LiveMap(NamedTuple):
    """Stands in for `Map`, with its figures as named cells."""

    powers: tuple[str, ...]
    centres: Expression
    to_win: Expression
    first_year: Expression
    years: SimpleNamespace

    @classmethod
    def of(cls, on: Map, rules: RuleCells) -> Self:
        return cls(
            on.powers,
            rules.number("map_centres", "Centres on the map", on.centres),
            rules.number("to_win", "Centres to win", on.to_win),
            rules.number("first_year", "The first game year", on.first_year),
            SimpleNamespace(stop=rules.number("year_limit", "Later than any game year", on.years.stop)),
        )


class BoardInputs(NamedTuple):
    """As `Boards` has them, but for a board that can't be scored too."""

    centres: Expression
    eliminated_in: Expression
    final_year: Expression
    winner: Expression
    left_out: Expression
    not_played: Expression
    is_scored: Expression


def board_inputs(games: GamesSheet, sound: SoundBoards, live_map: LiveMap, is_fixed: Bools) -> BoardInputs:
    """`is_fixed` marks the rows whose places go by yearly counts, and so can't follow an edit."""
    on, sheet = games.settings.map, games.sheet
    years = on.years[0], on.years[-1]
    count, year = games.input("centres", (0, on.centres)), games.input("eliminated", years)
    is_first = np.diff(sheet.groups.ids, prepend=-1) > 0
    last_year = sheet.input("Final year", np.where(is_first, games.of("final_year"), np.nan), years)
    result = sheet.input("Result", _results(games.seats, sound)[games.order], RESULTS)

    not_played = says(result, "not played")
    centres = where(not_played, 0, or_zero(count)).named("Count")
    latest, alive = of_numbers("MAX", last_year), (centres > 0).named("Survivor")
    final_year = where(latest > 0, latest, np.nan).named("Board's final year")
    has_enough = centres >= live_map.to_win
    if 2 * on.to_win <= on.centres:
        has_enough = has_enough & (count_above(centres) + count_level(centres) == 1)
    winner = (has_enough | says(result, "solo", "concession")).named("Winner")
    steps = len(sheet.model.expressions)
    winners, is_loss = winner.sum().named("Winners"), says(result, "loss")
    is_marked = says(result, "draw").named("Marked draw")
    losses = (is_loss & alive).named("Survivor marked loss").sum()
    # As in `endings.py`: where several are marked as in the draw and none as a loss, the unmarked are out.
    left_out = (is_loss | (~is_marked & (is_marked.sum() > 1) & (losses == 0))).named("Left out of a draw")

    total_centres = centres.sum().named("Board's centres")
    has_year, this_year = or_zero(year) > 0, or_zero(last_year)
    faults = [
        first_fault(
            {
                "In progress": total_centres == 0,
                "Too many centres": total_centres > live_map.centres,
                "Type a count": (is_blank(count) & ~has_year & ~not_played)
                | (centres != np.floor(np.abs(centres))),
            }
        ).named("Counts check"),
        first_fault(
            {
                "Eliminated, but has centres": has_year & alive,
                "Not a game year": has_year & (or_zero(year) < live_map.first_year),
                "Years out of order": (latest > 0)
                & ((or_zero(year) > latest) | ((this_year > 0) & (this_year < latest))),
            }
        ).named("Years check"),
        first_fault(
            {
                "Result contradicts the counts": ((winner | is_marked) & ~alive)
                | (winner & is_loss)
                | (is_marked & (winners > 0)),
                "Two winners": winners > 1,
                "A draw of one": (winners == 0) & ((alive & ~left_out).named("May be in a draw").sum() < 2),
            }
        ).named("Result check"),
        first_fault({"Choose a Result from the list": ~(is_blank(result) | says(result, *RESULTS))}).named(
            "Words check"
        ),
    ]
    if is_fixed.any():
        faults.append(_was_edited(sheet, is_fixed, centres, or_zero(year), winner))
    check = first_text(*games.only_the_input_can_mend(_cannot_be_edited(games, sound, faults)), *faults)
    is_scored = has_no_text(check.named("Check", is_kept=True)).named("Can be scored")
    for step in sheet.model.expressions[steps:]:
        step.is_aside = step is not left_out and step is not is_scored
    sheet.first += [count, year, last_year, result]
    games.check = check
    eliminated_in = where(not_played, live_map.first_year - 1, where(has_year, or_zero(year), np.nan)).named(
        "Year out"
    )
    return BoardInputs(centres, eliminated_in, final_year, winner, left_out, not_played, is_scored)


def _was_edited(
    sheet: LiveSheet, is_fixed: Bools, centres: Expression, year: Expression, winner: Expression
) -> Expression:
    differs = (
        (centres != sheet.value("Count in the input (value)", centres.values))
        | (year != sheet.value("Year out in the input (value)", year.values))
        | (winner != sheet.value("Winner in the input (value)", winner.values))
    )
    is_edited = sheet.value("Goes by yearly counts (value)", is_fixed) & differs
    return first_fault({"Needs yearly counts: edit the input": is_edited}).named("Edits check")


def _results(seats: Seats, sound: SoundBoards) -> Objects:
    """Each Result in the words that the calculator knows, with the same meaning."""
    boards, result = sound.boards, seats["result"]
    is_conceded = sound.by_row(boards.winner & boards.conceded, False)
    meanings = {
        "not played": seats["not_played"],
        "concession": is_conceded | ((result == Result.SOLO) & ~sound.scored),
        "solo": result == Result.SOLO,
        "loss": sound.by_row(boards.left_out & boards.survivor, False) | (result == Result.LOSS),
        "draw": (result == Result.DRAW) | ((result == Result.WIN) & sound.by_row(boards.member, False)),
    }
    words = np.select(list(meanings.values()), list(meanings), "").astype(object)
    return np.where(words == "", blanks(len(words)), words)


def _cannot_be_edited(games: GamesSheet, sound: SoundBoards, faults: Sequence[Expression]) -> Bools:
    """The rows of boards whose fault is not in these inputs, such as a power that is there twice."""
    ids = games.sheet.groups.ids
    is_explained = group_any(ids, first_text(*faults).values != "")
    is_misshapen = np.bincount(ids)[ids] != len(games.settings.map.powers)
    is_misshapen |= (
        pd.DataFrame({"game": ids, "power": games.of("power")})
        .dropna()
        .duplicated(keep=False)
        .reindex(range(len(ids)), fill_value=False)
        .to_numpy()
    )
    is_unscorable = ~is_explained | is_misshapen | games.of("has_bad_label") | games.of("is_second_seat")
    return np.asarray(~sound.scored[games.order] & is_unscorable & ~games.of("is_recorded"))
