"""A board's inputs in the calculator, and the checks that say when it can't be scored."""

from collections.abc import Sequence
from types import SimpleNamespace
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from scorebook.calculator.expressions.expression import Expression, LiveSheet
from scorebook.calculator.expressions.names import RuleCells
from scorebook.calculator.expressions.operations import (
    first_fault,
    first_text,
    is_blank,
    or_zero,
    says,
    where,
)
from scorebook.calculator.expressions.ranges import count_above, count_level, has_no_text, of_numbers
from scorebook.calculator.games_sheet import GamesSheet, count_header
from scorebook.core.arrays import Bools, Objects, blanks, group_any
from scorebook.core.language import Phrase, translated
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.model.maps import Map
from scorebook.model.seats import Result, Seats

SOLO, CONCESSION, DRAW, LOSS = Phrase("solo"), Phrase("concession"), Phrase("draw"), Phrase("loss")
NOT_PLAYED = Phrase("not played")
RESULTS = (SOLO, CONCESSION, DRAW, LOSS, NOT_PLAYED)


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
            rules.number(Phrase("map_centres"), Phrase("Centres on the map"), on.centres),
            rules.number(Phrase("to_win"), Phrase("Centres to win"), on.to_win),
            rules.number(Phrase("first_year"), Phrase("The first game year"), on.first_year),
            SimpleNamespace(
                stop=rules.number(Phrase("year_limit"), Phrase("Later than any game year"), on.years.stop)
            ),
        )


class BoardInputs(NamedTuple):
    """The inputs of each board as `Boards` has them, but for one that can't be scored too."""

    centres: Expression
    eliminated_in: Expression
    final_year: Expression
    winner: Expression
    left_out: Expression
    not_played: Expression
    is_scored: Expression


def board_inputs(games: GamesSheet, sound: SoundBoards, live_map: LiveMap, is_fixed: Bools) -> BoardInputs:
    """The input columns of the boards.

    `is_fixed` marks the rows whose places go by yearly counts, and so can't follow an edit.
    """
    on, sheet = games.settings.map, games.sheet
    years = on.years[0], on.years[-1]
    count, year = games.input("centres", (0, on.centres)), games.input("eliminated", years)
    is_first = np.diff(sheet.groups.ids, prepend=-1) > 0
    last_year = sheet.input(Phrase("Final year"), np.where(is_first, games.of("final_year"), np.nan), years)
    result = sheet.input(
        Phrase("Result"), _results(games.seats, sound)[games.order], list(map(translated, RESULTS))
    )

    not_played = says(result, NOT_PLAYED)
    centres = where(not_played, 0, or_zero(count)).named(Phrase("Count"))
    latest, alive = of_numbers("MAX", last_year), (centres > 0).named(Phrase("Survivor"))
    final_year = where(latest > 0, latest, np.nan).named(Phrase("Board's final year"))
    has_enough = centres >= live_map.to_win
    if 2 * on.to_win <= on.centres:
        has_enough = has_enough & (count_above(centres) + count_level(centres) == 1)
    winner = (has_enough | says(result, SOLO, CONCESSION)).named(Phrase("Winner"))
    steps = len(sheet.model.expressions)
    winners = winner.sum().named(count_header(Phrase("Winners"), Phrase("Number of winners")))
    is_loss = says(result, LOSS)
    is_marked = says(result, DRAW).named(Phrase("Marked draw"))
    losses = (is_loss & alive).named(Phrase("Survivor marked loss")).sum()
    # As in `endings.py`: where several are marked as in the draw and none as a loss, the unmarked are out.
    left_out = (is_loss | (~is_marked & (is_marked.sum() > 1) & (losses == 0))).named(
        Phrase("Left out of a draw")
    )

    total_centres = centres.sum().named(Phrase("Board's centres"))
    has_year, this_year = or_zero(year) > 0, or_zero(last_year)
    faults = [
        first_fault(
            {
                Phrase("In progress"): total_centres == 0,
                Phrase("Too many centres"): total_centres > live_map.centres,
                Phrase("Type a count"): (is_blank(count) & ~has_year & ~not_played)
                | (centres != np.floor(np.abs(centres))),
            }
        ).named(Phrase("Counts check")),
        first_fault(
            {
                Phrase("Eliminated, but has centres"): has_year & alive,
                Phrase("Not a game year"): has_year & (or_zero(year) < live_map.first_year),
                Phrase("Years out of order"): (latest > 0)
                & ((or_zero(year) > latest) | ((this_year > 0) & (this_year < latest))),
            }
        ).named(Phrase("Years check")),
        first_fault(
            {
                Phrase("Result contradicts the counts"): ((winner | is_marked) & ~alive)
                | (winner & is_loss)
                | (is_marked & (winners > 0)),
                Phrase("Two winners"): winners > 1,
                Phrase("A draw of one"): (winners == 0)
                & ((alive & ~left_out).named(Phrase("May be in a draw")).sum() < 2),
            }
        ).named(Phrase("Result check")),
        first_fault(
            {Phrase("Choose a Result from the list"): ~(is_blank(result) | says(result, *RESULTS))}
        ).named(Phrase("Words check")),
    ]
    if is_fixed.any():
        faults.append(_was_edited(sheet, is_fixed, centres, or_zero(year), winner))
    check = first_text(*games.only_the_input_can_mend(_cannot_be_edited(games, sound, faults)), *faults)
    is_scored = has_no_text(check.named(Phrase("Check"), is_kept=True)).named(Phrase("Can be scored"))
    for step in sheet.model.expressions[steps:]:
        step.is_aside = step is not left_out and step is not is_scored
    sheet.first += [count, year, last_year, result]
    games.check = check
    eliminated_in = where(not_played, live_map.first_year - 1, where(has_year, or_zero(year), np.nan)).named(
        Phrase("Year out")
    )
    return BoardInputs(centres, eliminated_in, final_year, winner, left_out, not_played, is_scored)


def _was_edited(
    sheet: LiveSheet, is_fixed: Bools, centres: Expression, year: Expression, winner: Expression
) -> Expression:
    differs = (
        (centres != sheet.value(Phrase("Count in the input (value)"), centres.values))
        | (year != sheet.value(Phrase("Year out in the input (value)"), year.values))
        | (winner != sheet.value(Phrase("Winner in the input (value)"), winner.values))
    )
    is_edited = sheet.value(Phrase("Goes by yearly counts (value)"), is_fixed) & differs
    return first_fault({Phrase("Needs yearly counts: edit the input"): is_edited}).named(
        Phrase("Edits check")
    )


def _results(seats: Seats, sound: SoundBoards) -> Objects:
    """Each Result in the words that the calculator knows, with the same meaning."""
    boards, result = sound.boards, seats["result"]
    is_conceded = sound.by_row(boards.winner & boards.conceded, False)
    meanings = {
        NOT_PLAYED: seats["not_played"],
        CONCESSION: is_conceded | ((result == Result.SOLO) & ~sound.scored),
        SOLO: result == Result.SOLO,
        LOSS: sound.by_row(boards.left_out & boards.survivor, False) | (result == Result.LOSS),
        DRAW: (result == Result.DRAW) | ((result == Result.WIN) & sound.by_row(boards.member, False)),
    }
    words = np.select(list(meanings.values()), list(map(translated, meanings)), "").astype(object)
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
