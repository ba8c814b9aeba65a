"""Systems that share out a pot."""

import numpy as np

from scorebook.core.arrays import round_half_up
from scorebook.core.language import Phrase
from scorebook.core.parts import Part, total
from scorebook.games.diplomacy.boards import Boards, board_sum
from scorebook.games.diplomacy.systems.system import BOTH_YEARS, ELIMINATIONS, Family, OtherMaps, Points
from scorebook.games.diplomacy.systems.terms import (
    PLAYED,
    SOLO,
    SURVIVED,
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

family = Family()


@family.system(
    "sum-of-squares",
    "Sum of Squares",
    (Phrase("Draw: {pot} × the power's centres squared / the board's sum of squares."), SOLO),
    source=Phrase("Windy City Weasels; used at the 2012 World Diplomacy Championship"),
    other_maps=OtherMaps.AS_IT_IS,
)
def sum_of_squares(
    board: Boards, *, pot: float = 100, solo: float = 100, solo_others: float = 0
) -> list[Part]:
    squares = board.centres**2
    all_squares = board_sum(squares)
    words = Phrase("{0} × {1}² / {2} (the board's sum of squares)")
    share = Part(Phrase("share"), pot * squares / all_squares, words, (pot, board.centres, all_squares))
    return solo_or(board, solo, solo_others, [share])


@family.system(
    "detour09",
    "Detour09",
    (
        Phrase(
            "Draw: raw points are {centre_points}, plus {survival} for a survivor, plus {lead} × the lead "
            "to a sole leader, plus places {places} with ties paid as the worst place they cover. They are "
            "scaled to add up to {pot}."
        ),
        SOLO,
        Phrase(
            "Then the eliminated, and everyone who lost to a solo, get {year_points} × years survived, "
            "{year_points_cap} at most. A survivor who lost to a concession counts the final year too."
        ),
    ),
    BOTH_YEARS,
    other_maps=OtherMaps.AS_IT_IS,
)
def detour09(
    board: Boards,
    *,
    centre_points: Points = (1,),
    survival: float = 2,
    lead: float = 1,
    places: Points = (4, 3, 2, 1),
    pot: float = 100,
    year_points: float = 0.25,
    year_points_cap: float = 2,
    solo: float = 110,
    solo_others: float = 0,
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
    consolation = Part(Phrase("years"), points, Phrase("{points} for {0:year} survived"), (years,))
    return [*solo_or(board, solo, solo_others, [share]), consolation.only(board.beaten)]


@family.system(
    "detour-98f",
    "Detour 98f",
    (
        Phrase(
            "Draw: raw points are {centre_points}, plus {survival} for a survivor, plus {lead} × the lead "
            "to a sole leader, plus places {places} with ties paid as the worst place they cover, plus "
            "{lasting} for a survivor or a power eliminated after {lasting_past}. They are scaled to {pot} "
            "and rounded to two decimals."
        ),
        SOLO,
    ),
    ELIMINATIONS,
    source=Phrase(
        "DAANZ, which doesn't cover games ending before 1905; here their survivors get both points"
    ),
)
def detour_98f(
    board: Boards,
    *,
    centre_points: Points = (1,),
    survival: float = 1,
    lasting: float = 1,
    lasting_past: float = 1905,
    lead: float = 1,
    places: Points = (4, 3, 2, 1),
    pot: float = 100,
    solo: float = 110,
    solo_others: float = 0,
) -> list[Part]:
    exact = _scaled(
        pot,
        for_centres(board, centre_points),
        for_surviving(board, survival + lasting),
        for_lasting(board, lasting, lasting_past),
        for_lead(board, lead),
        for_place(board.by_centres, places, "lowest"),
    )
    share = Part(Phrase("share"), round_half_up(exact.earned, 2), Phrase("{inner}, rounded"), inner=(exact,))
    return solo_or(board, solo, solo_others, [share])


def _scaled(pot: float, *raw: Part) -> Part:
    points = total(raw)
    all_points = board_sum(points)
    words = Phrase("({inner}) × {0} / {1} (the board's raw points)")
    return Part(Phrase("share"), pot * points / all_points, words, (pot, all_points), raw)


@family.system(
    "draw-size",
    "Draw Size",
    (Phrase("Draw: its members split {pot} equally."), SOLO),
    other_maps=OtherMaps.AS_IT_IS,
)
def draw_size(board: Boards, *, pot: float = 100, solo: float = 100, solo_others: float = 0) -> list[Part]:
    members = board_sum(board.member)
    share = Part(Phrase("draw"), pot / members, Phrase("{0} / {1} in the draw"), (pot, members))
    return solo_or(board, solo, solo_others, [share.only(board.member)])


@family.system(
    "solo-or-bust", "Solo or Bust", (Phrase("Draw: 0."), SOLO), decimals=0, other_maps=OtherMaps.AS_IT_IS
)
def solo_or_bust(board: Boards, *, solo: float = 100, solo_others: float = 0) -> list[Part]:
    return solo_or(board, solo, solo_others, draw=[])


@family.system(
    "manorcon",
    "ManorCon",
    (
        Phrase(
            "Draw: a survivor weighs c² + {centre_weight}c + {base_weight} for its c centres, an eliminated "
            "power weighs {eliminated_weight}, and each survivor gets its weight's share of {pot}."
        ),
        SOLO,
        Phrase("The eliminated, and everyone who lost to a solo, get {year_points} × {years}."),
    ),
    BOTH_YEARS,
    source=Phrase(
        "ManorCon's rules, which count the year of elimination; DipTV doesn't, and gives those "
        "players 0.1 less"
    ),
    other_maps=OtherMaps.AS_IT_IS,
)
def manorcon(
    board: Boards,
    *,
    pot: float = 100,
    centre_weight: float = 4,
    base_weight: float = 16,
    eliminated_weight: float = 16,
    year_points: float = 0.1,
    years: str = PLAYED,
    solo: float = 75,
    solo_others: float = 0,
) -> list[Part]:
    c = board.centres
    weight = np.where(board.survivor, c**2 + centre_weight * c + base_weight, eliminated_weight)
    all_weight = board_sum(weight)
    words = Phrase("{0} × ({1}² + {2} × {1} + {3}) / {4} (the board's weight)")
    share = Part(
        Phrase("share"), pot * weight / all_weight, words, (pot, c, centre_weight, base_weight, all_weight)
    )
    consolation = for_years(board, year_points, years).only(board.beaten)
    return [*solo_or(board, solo, solo_others, [share.only(board.survivor)]), consolation]


family.variant(manorcon, "manorcon-original", "Original ManorCon", years=SURVIVED, solo=100)
family.variant(manorcon, "manorcon-v2", "ManorCon v2", eliminated_weight=0, years=SURVIVED, solo=100)


@family.system(
    "tribute",
    "Tribute",
    (
        Phrase(
            "Draw: survivors get {centre_points} and split {pot}. Each who is not a leader pays {tribute} "
            "for every centre that the top exceeds {threshold}, but no more than that share. The leaders "
            "split the payments."
        ),
        SOLO,
    ),
)
def tribute(
    board: Boards,
    *,
    centre_points: Points = (1,),
    pot: float = 66,
    tribute: float = 1,
    threshold: float = 6,
    solo: float = 100,
    solo_others: float = 0,
) -> list[Part]:
    share = survivors_split(board, pot)
    due = np.minimum(tribute * np.maximum(board.top - threshold, 0), share.points)
    paid = Part(Phrase("tribute"), -due, Phrase("{points} paid in tribute")).only(~board.leader)
    payers = board.survivors - board.leaders
    words = Phrase("{0} × {1:payer} / {2:leader} in tribute")
    received = Part(
        Phrase("tribute received"), due * payers / board.leaders, words, (due, payers, board.leaders)
    )
    draw = only(board.survivor, for_centres(board, centre_points), share, paid, received.only(board.leader))
    return solo_or(board, solo, solo_others, draw)


family.variant(tribute, "half-tribute", "Half-Tribute", source="Windy City Weasels", tribute=0.5)


@family.system(
    "open-tribute",
    "OpenTribute",
    (
        Phrase(
            "Draw: a survivor gets {survival}, plus {centre_points}, less 1 for each centre that it trails "
            "the top. The pot is what all the powers trail by, and each of k leaders adds pot / k², rounded "
            "down."
        ),
        SOLO,
    ),
    decimals=0,
)
def open_tribute(
    board: Boards,
    *,
    survival: float = 34,
    centre_points: Points = (3,),
    solo: float = 340,
    solo_others: float = 0,
) -> list[Part]:
    paid = Part(Phrase("tribute"), -board.behind, Phrase("{points} for trailing the top"))
    pot = board_sum(board.behind)
    words = Phrase("{points} from the pot ({0} / {1}², rounded down)")
    received = Part(Phrase("tribute received"), np.floor(pot / board.leaders**2), words, (pot, board.leaders))
    own = (for_surviving(board, survival), for_centres(board, centre_points))
    return solo_or(board, solo, solo_others, only(board.survivor, *own, paid, received.only(board.leader)))


@family.system(
    "open-mind-the-gap",
    "Open Mind the Gap",
    (
        Phrase(
            "Draw: {centre_points}, plus {survival} for a survivor, plus places {places}. Each other power "
            "then pays a sole leader the lead, but no more than half of its own points."
        ),
        SOLO,
    ),
)
def open_mind_the_gap(
    board: Boards,
    *,
    centre_points: Points = (1.5,),
    survival: float = 9,
    places: Points = (4.5, 3, 1.5),
    solo: float = 100,
    solo_others: float = 0,
) -> list[Part]:
    own = [
        for_centres(board, centre_points),
        for_surviving(board, survival),
        for_place(board.by_centres, places),
    ]
    due = np.where(board.leader, 0, np.minimum(board.lead, total(own) / 2))
    paid = Part(Phrase("gap"), -due, Phrase("{points} paid to the leader"))
    received = Part(
        Phrase("gap received"),
        board_sum(due),
        Phrase("{points} from the others for leading by {0}"),
        (board.lead,),
    )
    return solo_or(board, solo, solo_others, [*own, paid, received.only(board.sole_leader)])
