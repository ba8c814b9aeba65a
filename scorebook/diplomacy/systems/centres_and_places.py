"""Systems that add points for centres to points for a place."""

from dataclasses import replace
from functools import partial

import numpy as np

from scorebook.diplomacy.boards import SOLO_CENTRES, Boards
from scorebook.diplomacy.systems.system import BOTH_YEARS, ELIMINATIONS, Need, System, Table, system
from scorebook.diplomacy.systems.terms import (
    SOLO,
    for_centres,
    for_lead,
    for_place,
    for_surviving,
    for_years,
    only,
    solo_or,
)
from scorebook.parts import Part, total
from scorebook.phrases import number
from scorebook.places import Places, place_name, shared_working


def centres_plus_places(
    board: Boards,
    *,
    by_elimination: bool,
    playing: float,
    centre_points: Table,
    places: Table,
    lead: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    order = board.by_elimination if by_elimination else board.by_centres
    draw = [
        Part("playing", playing),
        for_centres(board, centre_points),
        for_place(order, places),
        for_lead(board, lead),
    ]
    return solo_or(board, solo, solo_others, draw)


def haight(
    board: Boards,
    *,
    centre_points: Table,
    year_points: float,
    places: Table,
    lead: float,
    solo: float,
    solo_others: float,
    solo_centre_points: float,
) -> list[Part]:
    years = for_years(board, year_points, played=True)
    draw = [
        for_centres(board, centre_points).only(board.survivor),
        for_place(board.by_elimination, places, "lowest"),
        for_lead(board, lead),
    ]
    centres = solo_centre_points * board.centres
    words = "{points} as the greater of {0} for centres and {1} for years played"
    consolation = Part("survival", np.maximum(centres, years.earned), words, (centres, years.points))
    return [
        *solo_or(board, solo, solo_others, draw),
        consolation.only(board.lost_to_solo & board.survivor),
        years.only(board.eliminated),
    ]


def southern_sun(
    board: Boards,
    *,
    survival: float,
    centre_points: Table,
    places: Table,
    year_points: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    def words(points: float, above: int, tied: int) -> str:
        exact = shared_working(places, above, tied)
        return f"{number(points)} ({exact}, rounded)" if tied > 1 else exact

    shared = for_place(board.by_centres, places)
    place = replace(shared, points=np.rint(shared.earned), words=words)  # A half goes to the even number.
    draw = [
        *only(board.survivor, for_surviving(board, survival), for_centres(board, centre_points), place),
        for_years(board, year_points, played=True).only(board.eliminated),
    ]
    return solo_or(board, solo, solo_others, draw)


def sydney_league(
    board: Boards,
    *,
    places: Table,
    centre_points: Table,
    year_points: float,
    solo_factor: float,
    solo_others_factor: float,
) -> list[Part]:
    figures = (
        for_place(board.by_elimination, places),
        for_centres(board, centre_points),
        for_years(board, year_points, played=True).only(board.eliminated),
    )
    factor = np.where(board.winner, solo_factor, solo_others_factor)
    scaled = Part("solo", factor * total(figures), "({inner}) × {0} in a solo", (factor,), figures)
    return [*only(board.drawn, *figures), scaled.only(board.solo)]


def ranked_classic(
    board: Boards,
    *,
    wide_ties_as_pairs: bool,
    survival: float,
    centre_points: Table,
    places: Table,
    tied_places: Table,
    year_points: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    order = board.by_centres
    worst_place = order.points(places, "lowest")
    worst_pair = Places(order.above, order.tied - 1).points(tied_places, "lowest")
    as_pair = order.tied >= 2 if wide_ties_as_pairs else order.tied == 2
    place = Part(
        "place",
        np.where(as_pair, worst_pair, worst_place),
        lambda points, above, tied: f"{number(points)} for {place_name(above, tied)}",
        (order.above, order.tied),
    )
    draw = only(board.survivor, for_surviving(board, survival), for_centres(board, centre_points), place)
    years = for_years(board, year_points, played=False).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


def maxonian(board: Boards, *, places: Table, threshold: float) -> list[Part]:
    extra = np.maximum(np.minimum(board.centres, SOLO_CENTRES) - threshold, 0)
    bonus = Part("centres", extra, "{points} for centres above {0}", (threshold,))
    return [for_place(board.by_history, places), bonus.only(~board.lost_to_solo)]


def dixie(board: Boards, *, centre_points: Table, places: Table) -> list[Part]:
    order = board.by_elimination_after(board.winner | board.member)
    return [for_centres(board, centre_points), for_place(order, places)]


def _centres_plus_places(
    id: str,
    name: str,
    playing: float,
    centre_points: Table,
    places: Table,
    solo: float,
    *,
    solo_others: float = 0,
    lead: float = 0,
    by_elimination: bool = False,
    source: str = "",
    decimals: int = 2,
) -> System:
    order = "by centres and elimination" if by_elimination else "by centres"
    wording = (
        "Draw: [{playing} for playing, plus ]{centre_points}, plus places {places} "
        + order
        + "[, plus {lead} × the lead to a sole leader]."
        + SOLO
    )
    built = system(
        id,
        name,
        partial(centres_plus_places, by_elimination=by_elimination),
        wording,
        needs=ELIMINATIONS if by_elimination else (),
        decimals=decimals,
        playing=playing,
        centre_points=centre_points,
        places=places,
        lead=lead,
        solo=solo,
        solo_others=solo_others,
    )
    return replace(built, source=source) if source else built


def _ranked_classic(id: str, name: str, wide_ties_as_pairs: bool) -> System:
    wide = (
        "two-way value of the worst two places" if wide_ties_as_pairs else "untied value of the worst place"
    )
    wording = (
        (
            "Draw: a survivor gets {survival}, plus {centre_points}, plus places {places}. Two tied powers "
            "each get {tied_places}; three or more get the "
        )
        + wide
        + " they cover."
        + SOLO
        + " The eliminated, and everyone who lost to a solo, get {year_points} × years survived."
    )
    return system(
        id,
        name,
        partial(ranked_classic, wide_ties_as_pairs=wide_ties_as_pairs),
        wording,
        needs=BOTH_YEARS,
        decimals=0,
        survival=30,
        centre_points=(10,),
        places=(200, 90, 60, 40, 30, 20, 10),
        tied_places=(135, 70, 50, 35, 25, 15),
        year_points=1,
        solo=550,
        solo_others=0,
    )


def _maxonian(id: str, name: str, threshold: float) -> System:
    wording = (
        "Places {places}, in a solo too. Powers level on centres are ordered by the latest year in which "
        "their counts differed. Each centre above {threshold}, counting to 18, adds 1; in a solo, for the "
        "winner only."
    )
    needs = (Need.ELIMINATION_YEARS, Need.YEARLY_COUNTS)
    return system(
        id,
        name,
        maxonian,
        wording,
        needs=needs,
        decimals=0,
        places=(7, 6, 5, 4, 3, 2, 1),
        threshold=threshold,
    )


NAMUR_CENTRES = (0, 5, 9, 12, 14, 16, 18)
_C_DIPLO = (38, 14, 7)
_CARNAGE = (7000, 6000, 5000, 4000, 3000, 2000, 1000)
_CENTRE_COUNT = (7007, 6006, 5005, 4004, 3003, 2002, 1001)
_DUCT_TAPE = (40, 24, 15, 9, 6, 3, 3)
_carnage = partial(_centres_plus_places, by_elimination=True, decimals=0)

SYSTEMS = (
    _centres_plus_places(
        "namur-18centres",
        "C-Diplo de Namur (18centres)",
        1,
        (0, 5, 9, 12, 14),
        _C_DIPLO,
        83,
        source="Lei Saarlainen, modified by Jacob Madamour; World Diplomacy Database",
    ),
    _centres_plus_places("c-diplo-100", "C-Diplo 100", 1, (1,), _C_DIPLO, 100),
    _centres_plus_places("c-diplo-80", "C-Diplo 80", 0, (1,), (25, 14, 7), 80),
    _centres_plus_places(
        "c-diplo-73", "C-Diplo 73", 1, (1,), _C_DIPLO, 73, source="AFJD, the French association"
    ),
    _centres_plus_places("namur", "C-Diplo Namur", 1, NAMUR_CENTRES, _C_DIPLO, 85),
    _carnage("carnage", "Carnage", 0, (1,), _CARNAGE, 28034),
    _carnage("carnage-dead-equal", "Carnage (dead equal)", 0, (1,), _CARNAGE, 28034, by_elimination=False),
    _carnage("carnage-2023", "Carnage 2023", 0, (1,), _CARNAGE, 28034, lead=300),
    _carnage(
        "carnage-centre-count", "Centre-count Carnage", 0, (500,), _CENTRE_COUNT, 39028, solo_others=1000
    ),
    _centres_plus_places("duct-tape-v2", "Duct Tape V2", 0, (1,), _DUCT_TAPE, 75),
    _centres_plus_places(
        "duct-tape-v2-elimination",
        "Duct Tape V2 (elimination order)",
        0,
        (1,),
        _DUCT_TAPE,
        75,
        by_elimination=True,
    ),
    system(
        "haight",
        "Haight",
        haight,
        (
            "Draw: {centre_points} for a survivor, plus places {places} by centres and elimination with ties "
            "paid as the worst place they cover, plus {lead} × the lead to a sole leader."
        )
        + SOLO
        + (
            " Another survivor of a solo adds the greater of {solo_centre_points} a centre and the points "
            "for years. The eliminated always add {year_points} × years played."
        ),
        needs=BOTH_YEARS,
        decimals=0,
        centre_points=(10,),
        year_points=1,
        places=(66, 55, 44, 33, 22, 11, 0),
        lead=5,
        solo=451,
        solo_others=0,
        solo_centre_points=5,
    ),
    system(
        "southern-sun",
        "Southern Sun",
        southern_sun,
        (
            "Draw: a survivor gets {survival}, plus {centre_points}, plus places {places} rounded to a whole "
            "number, a half to the even one. The eliminated get {year_points} × years played."
        )
        + SOLO,
        needs=ELIMINATIONS,
        decimals=0,
        survival=30,
        centre_points=(10,),
        places=(130, 80, 50, 30, 20, 10, 10),
        year_points=3,
        solo=500,
        solo_others=0,
    ),
    system(
        "sydney-league",
        "Sydney League",
        sydney_league,
        "Places {places} by centres and elimination, plus {centre_points}, plus {year_points} × years "
        "played for the eliminated. In a solo all that is multiplied by {solo_factor} for the winner and "
        "{solo_others_factor} for the rest.",
        needs=ELIMINATIONS,
        decimals=0,
        places=(700, 600, 500, 400, 300, 200, 100),
        centre_points=(25,),
        year_points=1,
        solo_factor=1.5,
        solo_others_factor=0.5,
    ),
    _ranked_classic("ranked-classic", "Ranked Classic", wide_ties_as_pairs=False),
    _ranked_classic("ranked-classic-v2", "Ranked Classic v2", wide_ties_as_pairs=True),
    _maxonian("maxonian", "Maxonian", threshold=13),
    _maxonian("seven-eleven", "7Eleven", threshold=11),
    system(
        "dixie",
        "Dixie",
        dixie,
        "{centre_points}, plus places {places}. The members of a draw share the first places whatever "
        "their centres, and the winner of a solo takes the first. The rest follow by centres and "
        "elimination.",
        needs=ELIMINATIONS,
        source="DixieCon's rules",
        centre_points=(4,),
        places=(270, 70, 50, 34, 20, 10, 0),
    ),
)
