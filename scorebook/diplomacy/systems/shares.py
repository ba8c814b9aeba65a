"""Systems that share out a pot."""

from functools import partial

import numpy as np

from scorebook.arrays import round_half_up
from scorebook.diplomacy.boards import Boards, board_sum
from scorebook.diplomacy.systems.system import BOTH_YEARS, DIPTV, ELIMINATIONS, System, Table, system
from scorebook.diplomacy.systems.terms import (
    SOLO,
    for_centres,
    for_lasting,
    for_lead,
    for_place,
    for_surviving,
    for_years,
    only,
    solo_or,
    survivors_split,
)
from scorebook.parts import Part, total


def sum_of_squares(board: Boards, *, pot: float, solo: float, solo_others: float) -> list[Part]:
    squares = board.centres**2
    all_squares = board_sum(squares)
    words = "{0} × {1}² / {2} (the board's sum of squares)"
    share = Part("share", pot * squares / all_squares, words, (pot, board.centres, all_squares))
    return solo_or(board, solo, solo_others, [share])


def detour09(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    lead: float,
    places: Table,
    pot: float,
    year_points: float,
    year_points_cap: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    share = _scaled(
        pot,
        for_centres(board, centre_points),
        for_surviving(board, survival),
        for_lead(board, lead),
        for_place(board.by_centres, places, "lowest"),
    )
    # A year counts if the power held a centre in its winter and nobody else held 18.
    years = board.years_survived + (board.survivor & board.conceded)
    points = np.minimum(year_points * years, year_points_cap)
    consolation = Part("years", points, "{points} for {0:year} survived", (years,))
    return [*solo_or(board, solo, solo_others, [share]), consolation.only(board.beaten)]


def detour_98f(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    lasting: float,
    lasting_past: float,
    lead: float,
    places: Table,
    pot: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    exact = _scaled(
        pot,
        for_centres(board, centre_points),
        for_surviving(board, survival + lasting),
        for_lasting(board, lasting, lasting_past),
        for_lead(board, lead),
        for_place(board.by_centres, places, "lowest"),
    )
    share = Part("share", round_half_up(exact.earned, 2), "{inner}, rounded", inner=(exact,))
    return solo_or(board, solo, solo_others, [share])


def _scaled(pot: float, *raw: Part) -> Part:
    points = total(raw)
    all_points = board_sum(points)
    words = "({inner}) × {0} / {1} (the board's raw points)"
    return Part("share", pot * points / all_points, words, (pot, all_points), raw)


def draw_size(board: Boards, *, pot: float, solo: float, solo_others: float) -> list[Part]:
    members = board_sum(board.member)
    share = Part("draw", pot / members, "{0} / {1} in the draw", (pot, members))
    return solo_or(board, solo, solo_others, [share.only(board.member)])


def solo_or_bust(board: Boards, *, solo: float, solo_others: float) -> list[Part]:
    return solo_or(board, solo, solo_others, draw=[])


def manorcon(
    board: Boards,
    *,
    played: bool,
    pot: float,
    centre_weight: float,
    base_weight: float,
    eliminated_weight: float,
    year_points: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    c = board.centres
    weight = np.where(board.survivor, c**2 + centre_weight * c + base_weight, eliminated_weight)
    all_weight = board_sum(weight)
    words = "{0} × ({1}² + {2} × {1} + {3}) / {4} (the board's weight)"
    share = Part("share", pot * weight / all_weight, words, (pot, c, centre_weight, base_weight, all_weight))
    years = for_years(board, year_points, played=played).only(board.beaten)
    return [*solo_or(board, solo, solo_others, [share.only(board.survivor)]), years]


def tribute(
    board: Boards,
    *,
    centre_points: Table,
    pot: float,
    tribute: float,
    threshold: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    share = survivors_split(board, pot)
    due = np.minimum(tribute * np.maximum(board.top - threshold, 0), share.points)
    paid = Part("tribute", -due, "{points} paid in tribute").only(~board.leader)
    payers = board.survivors - board.leaders
    words = "{0} × {1:payer} / {2:leader} in tribute"
    received = Part("tribute received", due * payers / board.leaders, words, (due, payers, board.leaders))
    draw = only(board.survivor, for_centres(board, centre_points), share, paid, received.only(board.leader))
    return solo_or(board, solo, solo_others, draw)


def open_tribute(
    board: Boards, *, survival: float, centre_points: Table, solo: float, solo_others: float
) -> list[Part]:
    paid = Part("tribute", -board.behind, "{points} for trailing the top")
    pot = board_sum(board.behind)
    words = "{points} from the pot ({0} / {1}², rounded down)"
    received = Part("tribute received", np.floor(pot / board.leaders**2), words, (pot, board.leaders))
    own = (for_surviving(board, survival), for_centres(board, centre_points))
    return solo_or(board, solo, solo_others, only(board.survivor, *own, paid, received.only(board.leader)))


def open_mind_the_gap(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    places: Table,
    solo: float,
    solo_others: float,
) -> list[Part]:
    own = [
        for_centres(board, centre_points),
        for_surviving(board, survival),
        for_place(board.by_centres, places),
    ]
    due = np.where(board.leader, 0, np.minimum(board.lead, total(own) / 2))
    paid = Part("gap", -due, "{points} paid to the leader")
    received = Part(
        "gap received", board_sum(due), "{points} from the others for leading by {0}", (board.lead,)
    )
    return solo_or(board, solo, solo_others, [*own, paid, received.only(board.sole_leader)])


def _manorcon(
    id: str, name: str, solo: float, eliminated_weight: float, played: bool, source: str = DIPTV
) -> System:
    wording = (
        (
            "Draw: a survivor weighs c² + {centre_weight}c + {base_weight} for its c centres, an eliminated "
            "power weighs {eliminated_weight}, and each survivor gets its weight's share of {pot}."
        )
        + SOLO
        + " The eliminated, and everyone who lost to a solo, get {year_points} × years "
        + ("played." if played else "survived.")
    )
    return system(
        id,
        name,
        partial(manorcon, played=played),
        wording,
        needs=BOTH_YEARS,
        source=source,
        pot=100,
        centre_weight=4,
        base_weight=16,
        eliminated_weight=eliminated_weight,
        year_points=0.1,
        solo=solo,
        solo_others=0,
    )


def _tribute(id: str, name: str, rate: float, source: str = DIPTV) -> System:
    wording = (
        "Draw: survivors get {centre_points} and split {pot}. Each who is not a leader pays {tribute} for "
        "every centre that the top exceeds {threshold}, but no more than that share. The leaders split "
        "the payments."
    ) + SOLO
    return system(
        id,
        name,
        tribute,
        wording,
        source=source,
        centre_points=(1,),
        pot=66,
        tribute=rate,
        threshold=6,
        solo=100,
        solo_others=0,
    )


_DETOUR_RAW = (
    "Draw: raw points are {centre_points}, plus {survival} for a survivor, plus {lead} × the lead to a "
    "sole leader, plus places {places} with ties paid as the worst place they cover"
)

SYSTEMS = (
    system(
        "sum-of-squares",
        "Sum of Squares",
        sum_of_squares,
        "Draw: {pot} × the power's centres squared / the board's sum of squares." + SOLO,
        source="Windy City Weasels; used at the 2012 World Diplomacy Championship",
        pot=100,
        solo=100,
        solo_others=0,
    ),
    system(
        "detour09",
        "Detour09",
        detour09,
        _DETOUR_RAW
        + ". They are scaled to add up to {pot}."
        + SOLO
        + (
            " Then the eliminated, and everyone who lost to a solo, get {year_points} × years survived, "
            "{year_points_cap} at most. A survivor who lost to a concession counts the final year too."
        ),
        needs=BOTH_YEARS,
        centre_points=(1,),
        survival=2,
        lead=1,
        places=(4, 3, 2, 1),
        pot=100,
        year_points=0.25,
        year_points_cap=2,
        solo=110,
        solo_others=0,
    ),
    system(
        "detour-98f",
        "Detour 98f",
        detour_98f,
        _DETOUR_RAW
        + (
            ", plus {lasting} for a survivor or a power eliminated after {lasting_past}. They are scaled "
            "to {pot} and rounded to two decimals."
        )
        + SOLO,
        needs=ELIMINATIONS,
        source="DAANZ, which doesn't cover games ending before 1905; here their survivors get both points",
        centre_points=(1,),
        survival=1,
        lasting=1,
        lasting_past=1905,
        lead=1,
        places=(4, 3, 2, 1),
        pot=100,
        solo=110,
        solo_others=0,
    ),
    system(
        "draw-size",
        "Draw Size",
        draw_size,
        "Draw: its members split {pot} equally." + SOLO,
        pot=100,
        solo=100,
        solo_others=0,
    ),
    system(
        "solo-or-bust", "Solo or Bust", solo_or_bust, "Draw: 0." + SOLO, decimals=0, solo=100, solo_others=0
    ),
    _manorcon(
        "manorcon",
        "ManorCon",
        75,
        16,
        played=True,
        source=(
            "ManorCon's rules, which count the year of elimination; DipTV doesn't, and gives those "
            "players 0.1 less"
        ),
    ),
    _manorcon("manorcon-original", "Original ManorCon", 100, 16, played=False),
    _manorcon("manorcon-v2", "ManorCon v2", 100, 0, played=False),
    _tribute("tribute", "Tribute", 1),
    _tribute("half-tribute", "Half-Tribute", 0.5, source="Windy City Weasels"),
    system(
        "open-tribute",
        "OpenTribute",
        open_tribute,
        (
            "Draw: a survivor gets {survival}, plus {centre_points}, less 1 for each centre that it "
            "trails the top. The pot is what all seven powers trail by, and each of k leaders adds pot / "
            "k², rounded down."
        )
        + SOLO,
        decimals=0,
        survival=34,
        centre_points=(3,),
        solo=340,
        solo_others=0,
    ),
    system(
        "open-mind-the-gap",
        "Open Mind the Gap",
        open_mind_the_gap,
        (
            "Draw: {centre_points}, plus {survival} for a survivor, plus places {places}. Each other power "
            "then pays a sole leader the lead, but no more than half of its own points."
        )
        + SOLO,
        centre_points=(1.5,),
        survival=9,
        places=(4.5, 3, 1.5),
        solo=100,
        solo_others=0,
    ),
)
