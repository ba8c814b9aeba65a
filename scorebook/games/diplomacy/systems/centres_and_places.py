"""Systems that add points for centres to points for a place."""

import numpy as np

from scorebook.core.language import Phrase
from scorebook.core.parts import Part, total
from scorebook.core.places import Places, place_name, shared_working
from scorebook.core.wording import say
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.systems.system import BOTH_YEARS, ELIMINATIONS, Family, Need, OtherMaps, Points
from scorebook.games.diplomacy.systems.terms import (
    BEATEN_SURVIVED,
    PLAYED,
    SOLO,
    SURVIVED,
    for_centres,
    for_lead,
    for_place,
    for_surviving,
    for_years,
    only,
    solo_or,
)

family = Family()
AFJD = Phrase("AFJD, the French association")
NAMUR_CENTRES = (0, 5, 9, 12, 14, 16, 18)
# The forms of a rule. Each is also the wording that its description uses.
_BY_CENTRES, _BY_ELIMINATION = Phrase("by centres"), Phrase("by centres and elimination")
_AS_WORST, _AS_PAIRS = (
    Phrase("untied value of the worst place"),
    Phrase("two-way value of the worst two places"),
)


@family.system(
    "c-diplo-100",
    "C-Diplo 100",
    (
        Phrase(
            "Draw: [{playing} for playing, plus ]{centre_points}, plus places {places} {order}[, plus "
            "{lead} × the lead to a sole leader]."
        ),
        SOLO,
    ),
)
def centres_plus_places(
    board: Boards,
    *,
    playing: float = 1,
    centre_points: Points = (1,),
    places: Points = (38, 14, 7),
    order: str = _BY_CENTRES,
    lead: float = 0,
    solo: float = 100,
    solo_others: float = 0,
) -> list[Part]:
    placed = board.by_centres if order == _BY_CENTRES else board.by_elimination
    draw = [
        Part(Phrase("playing"), playing),
        for_centres(board, centre_points),
        for_place(placed, places),
        for_lead(board, lead),
    ]
    return solo_or(board, solo, solo_others, draw)


family.variant(centres_plus_places, "c-diplo-80", "C-Diplo 80", playing=0, places=(25, 14, 7), solo=80)
family.variant(centres_plus_places, "c-diplo-73", "C-Diplo 73", source=AFJD, solo=73)
family.variant(centres_plus_places, "namur", "C-Diplo Namur", centre_points=NAMUR_CENTRES, solo=85)
family.variant(
    centres_plus_places,
    "namur-18centres",
    "C-Diplo de Namur (18centres)",
    source=Phrase("Lei Saarlainen, modified by Jacob Madamour; World Diplomacy Database"),
    centre_points=(0, 5, 9, 12, 14),
    solo=83,
)
dead_equal = family.variant(
    centres_plus_places,
    "carnage-dead-equal",
    "Carnage (dead equal)",
    decimals=0,
    playing=0,
    places=(7000, 6000, 5000, 4000, 3000, 2000, 1000),
    solo=28034,
)
carnage = family.variant(dead_equal, "carnage", "Carnage", needs=ELIMINATIONS, order=_BY_ELIMINATION)
family.variant(carnage, "carnage-2023", "Carnage 2023", lead=300)
family.variant(
    carnage,
    "carnage-centre-count",
    "Centre-count Carnage",
    centre_points=(500,),
    places=(7007, 6006, 5005, 4004, 3003, 2002, 1001),
    solo=39028,
    solo_others=1000,
)
duct_tape = family.variant(
    centres_plus_places,
    "duct-tape-v2",
    "Duct Tape V2",
    playing=0,
    places=(40, 24, 15, 9, 6, 3, 3),
    solo=75,
    other_maps=OtherMaps.NEVER,
)
family.variant(
    duct_tape,
    "duct-tape-v2-elimination",
    "Duct Tape V2 (elimination order)",
    needs=ELIMINATIONS,
    order=_BY_ELIMINATION,
)


@family.system(
    "haight",
    "Haight",
    (
        Phrase(
            "Draw: {centre_points} for a survivor, plus places {places} by centres and elimination with "
            "ties paid as the worst place they cover, plus {lead} × the lead to a sole leader."
        ),
        SOLO,
        Phrase(
            "Another survivor of a solo adds the greater of {solo_centre_points} a centre and the points "
            "for years. The eliminated always add {year_points} × years played."
        ),
    ),
    BOTH_YEARS,
    decimals=0,
)
def haight(
    board: Boards,
    *,
    centre_points: Points = (10,),
    year_points: float = 1,
    places: Points = (66, 55, 44, 33, 22, 11, 0),
    lead: float = 5,
    solo: float = 451,
    solo_others: float = 0,
    solo_centre_points: float = 5,
) -> list[Part]:
    years = for_years(board, year_points, PLAYED)
    draw = [
        for_centres(board, centre_points).only(board.survivor),
        for_place(board.by_elimination, places, "lowest"),
        for_lead(board, lead),
    ]
    centres = solo_centre_points * board.centres
    words = Phrase("{points} as the greater of {0} for centres and {1} for years played")
    consolation = Part(Phrase("survival"), np.maximum(centres, years.earned), words, (centres, years.points))
    return [
        *solo_or(board, solo, solo_others, draw),
        consolation.only(board.lost_to_solo & board.survivor),
        years.only(board.eliminated),
    ]


@family.system(
    "southern-sun",
    "Southern Sun",
    (
        Phrase(
            "Draw: a survivor gets {survival}, plus {centre_points}, plus places {places} rounded to a "
            "whole number, a half to the even one. The eliminated get {year_points} × years played."
        ),
        SOLO,
    ),
    ELIMINATIONS,
    decimals=0,
    other_maps=OtherMaps.NEVER,
)
def southern_sun(
    board: Boards,
    *,
    survival: float = 30,
    centre_points: Points = (10,),
    places: Points = (130, 80, 50, 30, 20, 10, 10),
    year_points: float = 3,
    solo: float = 500,
    solo_others: float = 0,
) -> list[Part]:
    def words(points: float, above: int, tied: int) -> str:
        exact = shared_working(places, above, tied)
        return say("{points} ({exact}, rounded)", points=points, exact=exact) if tied > 1 else exact

    shared = for_place(board.by_centres, places)
    place = shared._replace(points=np.rint(shared.earned), words=words)  # A half goes to the even number.
    draw = [
        *only(board.survivor, for_surviving(board, survival), for_centres(board, centre_points), place),
        for_years(board, year_points, PLAYED).only(board.eliminated),
    ]
    return solo_or(board, solo, solo_others, draw)


@family.system(
    "sydney-league",
    "Sydney League",
    (
        Phrase(
            "Places {places} by centres and elimination, plus {centre_points}, plus {year_points} × years "
            "played for the eliminated. In a solo all that is multiplied by {solo_factor} for the winner "
            "and {solo_others_factor} for the rest."
        ),
    ),
    ELIMINATIONS,
    decimals=0,
)
def sydney_league(
    board: Boards,
    *,
    places: Points = (700, 600, 500, 400, 300, 200, 100),
    centre_points: Points = (25,),
    year_points: float = 1,
    solo_factor: float = 1.5,
    solo_others_factor: float = 0.5,
) -> list[Part]:
    figures = (
        for_place(board.by_elimination, places),
        for_centres(board, centre_points),
        for_years(board, year_points, PLAYED).only(board.eliminated),
    )
    factor = np.where(board.winner, solo_factor, solo_others_factor)
    scaled = Part(
        Phrase("solo"), factor * total(figures), Phrase("({inner}) × {0} in a solo"), (factor,), figures
    )
    return [*only(board.drawn, *figures), scaled.only(board.solo)]


@family.system(
    "ranked-classic",
    "Ranked Classic",
    (
        Phrase(
            "Draw: a survivor gets {survival}, plus {centre_points}, plus places {places}. Two tied powers "
            "each get {tied_places}; three or more get the {wide_ties} they cover."
        ),
        SOLO,
        BEATEN_SURVIVED,
    ),
    BOTH_YEARS,
    decimals=0,
    other_maps=OtherMaps.NEVER,
)
def ranked_classic(
    board: Boards,
    *,
    survival: float = 30,
    centre_points: Points = (10,),
    places: Points = (200, 90, 60, 40, 30, 20, 10),
    tied_places: Points = (135, 70, 50, 35, 25, 15),
    wide_ties: str = _AS_WORST,
    year_points: float = 1,
    solo: float = 550,
    solo_others: float = 0,
) -> list[Part]:
    order = board.by_centres
    worst_place = order.points(places, "lowest")
    worst_pair = Places(order.above, order.tied - 1).points(tied_places, "lowest")
    as_pair = order.tied >= 2 if wide_ties == _AS_PAIRS else order.tied == 2
    place = Part(
        Phrase("place"),
        np.where(as_pair, worst_pair, worst_place),
        lambda points, above, tied: say("{points} for {place}", points=points, place=place_name(above, tied)),
        (order.above, order.tied),
    )
    draw = only(board.survivor, for_surviving(board, survival), for_centres(board, centre_points), place)
    years = for_years(board, year_points, SURVIVED).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


family.variant(ranked_classic, "ranked-classic-v2", "Ranked Classic v2", wide_ties=_AS_PAIRS)


@family.system(
    "maxonian",
    "Maxonian",
    (
        Phrase(
            "Places {places}, in a solo too. Powers level on centres are ordered by the latest year in "
            "which their counts differed. Each centre above {threshold}, up to the number that wins, adds "
            "1; in a solo, for the winner only."
        ),
    ),
    (Need.ELIMINATION_YEARS, Need.YEARLY_COUNTS),
    decimals=0,
)
def maxonian(board: Boards, *, places: Points = (7, 6, 5, 4, 3, 2, 1), threshold: float = 13) -> list[Part]:
    extra = np.maximum(np.minimum(board.centres, board.map.to_win) - threshold, 0)
    bonus = Part(Phrase("centres"), extra, Phrase("{points} for centres above {0}"), (threshold,))
    return [for_place(board.by_history, places), bonus.only(~board.lost_to_solo)]


family.variant(maxonian, "seven-eleven", "7Eleven", threshold=11)


@family.system(
    "dixie",
    "Dixie",
    (
        Phrase(
            "{centre_points}, plus places {places}. The members of a draw share the first places whatever "
            "their centres, and the winner of a solo takes the first. The rest follow by centres and "
            "elimination."
        ),
    ),
    ELIMINATIONS,
    source=Phrase("DixieCon's rules"),
    other_maps=OtherMaps.NEVER,
)
def dixie(
    board: Boards, *, centre_points: Points = (4,), places: Points = (270, 70, 50, 34, 20, 10, 0)
) -> list[Part]:
    order = board.by_elimination_after(board.winner | board.member)
    return [for_centres(board, centre_points), for_place(order, places)]
