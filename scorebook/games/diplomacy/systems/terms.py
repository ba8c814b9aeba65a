"""The parts that many systems are built from."""

from collections.abc import Sequence

import numpy as np

from scorebook.core.arrays import Bools, Floats
from scorebook.core.parts import Part
from scorebook.core.phrases import number, ordinal
from scorebook.core.places import Places, Ties, last_position, looked_up, place_name, shared_working
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.systems.system import Points

SOLO = " Solo {solo}, others {solo_others}."
BEATEN = " The eliminated, and everyone who lost to a solo, get {year_points} × years "


def only(mask: Bools, *parts: Part) -> list[Part]:
    return [part.only(mask) for part in parts]


def solo_or(board: Boards, solo: float, solo_others: float, draw: Sequence[Part]) -> list[Part]:
    """Fixed points on a board that ended in a solo, and the given parts on any other."""
    parts = [Part("solo", solo, "{points} for the solo").only(board.winner), *only(board.drawn, *draw)]
    if solo_others:
        parts.append(Part("loss", solo_others, "{points} for losing to a solo").only(board.lost_to_solo))
    return parts


def for_centres(board: Boards, centre_points: Points) -> Part:
    """One number is the points a centre. A table is the points for 0, 1, 2 … and then 1 more a centre."""
    if len(centre_points) == 1:
        points = centre_points[0] * board.centres
    else:
        in_table = np.minimum(board.centres, last_position(centre_points))
        points = looked_up(in_table, centre_points) + (board.centres - in_table)
    return Part("centres", points, "{points} for {0:centre}", (board.centres,))


def for_surviving(board: Boards, points: float) -> Part:
    return Part("survival", points, "{points} for surviving").only(board.survivor)


def survivors_split(board: Boards, pot: float) -> Part:
    words = "{0} / {1:survivor}"
    return Part("survival", pot / board.survivors, words, (pot, board.survivors)).only(board.survivor)


def for_place(places: Places, table: Points, ties: Ties = "shared") -> Part:
    def words(points: float, above: int, tied: int, unknown: bool = False) -> str:
        if unknown:
            return f"{number(points)} for any place from {ordinal(above + 1)} to {ordinal(above + tied)}"
        if ties == "shared" or tied == 1:
            return shared_working(table, above, tied)
        return f"{number(points)} for {place_name(above, tied)} (paid as {ordinal(above + tied)})"

    facts = (places.above, places.tied, *([] if places.unknown is None else [places.unknown]))
    return Part("place", places.points(table, ties), words, facts)


def for_lead(board: Boards, rate: float) -> Part:
    return Part("lead", rate * board.lead, "{points} for leading by {0}", (board.lead,)).only(
        board.sole_leader
    )


def for_top(board: Boards, points: Floats | float) -> Part:
    def words(points: float, leaders: float) -> str:
        shared = f" shared by {number(leaders)}" if leaders > 1 else ""
        return f"{number(points)} for the top{shared}"

    return Part("top", points, words, (board.leaders,)).only(board.leader)


def for_years(board: Boards, rate: float, kind: str) -> Part:
    """`kind` is "played" or "survived"."""
    years = {"played": board.years_played, "survived": board.years_survived}[kind]
    return Part("years", rate * years, "{points} for {0:year} " + kind, (years,))


def for_lasting(board: Boards, points: float, past_year: float) -> Part:
    """Points for an eliminated power that was still in the game after a given year."""
    earned = np.where(np.isnan(board.eliminated_in), np.nan, points * (board.eliminated_in > past_year))
    return Part("lasting", earned, "{points} for lasting past {0}", (past_year,)).only(board.eliminated)
