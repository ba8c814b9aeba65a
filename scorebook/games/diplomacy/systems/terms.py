"""The parts that many systems are built from."""

from collections.abc import Sequence

import numpy as np

from scorebook.core.arrays import Bools, Floats
from scorebook.core.language import Phrase
from scorebook.core.parts import Part
from scorebook.core.places import Places, Ties, last_position, looked_up, place_name, shared_working
from scorebook.core.wording import ordinal, say
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.systems.system import Points

SOLO = Phrase("Solo {solo}, others {solo_others}.")
BEATEN_PLAYED = Phrase("The eliminated, and everyone who lost to a solo, get {year_points} × years played.")
BEATEN_SURVIVED = Phrase(
    "The eliminated, and everyone who lost to a solo, get {year_points} × years survived."
)
PLAYED, SURVIVED = Phrase("years played"), Phrase("years survived")
"""The two ways of counting a power's years."""


def only(mask: Bools, *parts: Part) -> list[Part]:
    return [part.only(mask) for part in parts]


def solo_or(board: Boards, solo: float, solo_others: float, draw: Sequence[Part]) -> list[Part]:
    """Fixed points on a board that ended in a solo, and the given parts on any other."""
    parts = [
        Part(Phrase("solo"), solo, Phrase("{points} for the solo")).only(board.winner),
        *only(board.drawn, *draw),
    ]
    if solo_others:
        parts.append(
            Part(Phrase("loss"), solo_others, Phrase("{points} for losing to a solo")).only(
                board.lost_to_solo
            )
        )
    return parts


def for_centres(board: Boards, centre_points: Points) -> Part:
    """The part for a power's centres.

    One number is the points a centre. A table is the points for 0, 1, 2 … and then 1 more a centre.
    """
    if len(centre_points) == 1:
        points = centre_points[0] * board.centres
    else:
        in_table = np.minimum(board.centres, last_position(centre_points))
        points = looked_up(in_table, centre_points) + (board.centres - in_table)
    return Part(Phrase("centres"), points, Phrase("{points} for {0:centre}"), (board.centres,))


def for_surviving(board: Boards, points: float) -> Part:
    return Part(Phrase("survival"), points, Phrase("{points} for surviving")).only(board.survivor)


def survivors_split(board: Boards, pot: float) -> Part:
    words = Phrase("{0} / {1:survivor}")
    return Part(Phrase("survival"), pot / board.survivors, words, (pot, board.survivors)).only(board.survivor)


def for_place(places: Places, table: Points, ties: Ties = "shared") -> Part:
    def words(points: float, above: int, tied: int, unknown: bool = False) -> str:
        best, worst = ordinal(above + 1), ordinal(above + tied)
        if unknown:
            return say("{points} for any place from {best} to {worst}", points=points, best=best, worst=worst)
        if ties == "shared" or tied == 1:
            return shared_working(table, above, tied)
        place = place_name(above, tied)
        return say("{points} for {place} (paid as {worst})", points=points, place=place, worst=worst)

    facts = (places.above, places.tied, *([] if places.unknown is None else [places.unknown]))
    return Part(Phrase("place"), places.points(table, ties), words, facts)


def for_lead(board: Boards, rate: float) -> Part:
    return Part(Phrase("lead"), rate * board.lead, Phrase("{points} for leading by {0}"), (board.lead,)).only(
        board.sole_leader
    )


def for_top(board: Boards, points: Floats | float) -> Part:
    def words(points: float, leaders: float) -> str:
        if leaders > 1:
            return say("{points} for the top shared by {leaders}", points=points, leaders=leaders)
        return say("{points} for the top", points=points)

    return Part(Phrase("top"), points, words, (board.leaders,)).only(board.leader)


def for_years(board: Boards, rate: float, kind: str) -> Part:
    """The part for a power's years. `kind` is PLAYED or SURVIVED."""
    if kind == PLAYED:
        years, words = board.years_played, Phrase("{points} for {0:year} played")
    else:
        years, words = board.years_survived, Phrase("{points} for {0:year} survived")
    return Part(Phrase("years"), rate * years, words, (years,))


def for_lasting(board: Boards, points: float, past_year: float) -> Part:
    """Points for an eliminated power that was still in the game after a given year."""
    earned = np.where(np.isnan(board.eliminated_in), np.nan, points * (board.eliminated_in > past_year))
    return Part(Phrase("lasting"), earned, Phrase("{points} for lasting past {0}"), (past_year,)).only(
        board.eliminated
    )
