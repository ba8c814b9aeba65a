"""Systems that add bonuses, mostly for the top, to points for centres."""

import numpy as np

from scorebook.core.language import Phrase
from scorebook.core.parts import Part
from scorebook.core.places import looked_up, margins_over
from scorebook.games.diplomacy.boards import Boards, board_sum
from scorebook.games.diplomacy.systems.centres_and_places import AFJD, NAMUR_CENTRES
from scorebook.games.diplomacy.systems.system import BOTH_YEARS, ELIMINATIONS, Family, OtherMaps, Points
from scorebook.games.diplomacy.systems.terms import (
    BEATEN_PLAYED,
    BEATEN_SURVIVED,
    PLAYED,
    SOLO,
    SURVIVED,
    for_centres,
    for_lasting,
    for_surviving,
    for_top,
    for_years,
    only,
    solo_or,
    survivors_split,
)

family = Family()


@family.system(
    "bangkok",
    "Bangkok",
    (
        Phrase(
            "Draw: {centre_points}, plus {survival} for a survivor or {year_points} × {years} for the "
            "eliminated. {pot} more are split by shares: {shares} for each power on the top, one centre "
            "behind it, and so on."
        ),
        SOLO,
        Phrase("[The others add {solo_centre_points} a centre.]"),
    ),
    ELIMINATIONS,
    Phrase("its 2020 rules, on the World Diplomacy Wiki. DipTV pays the eliminated for one year fewer"),
)
def bangkok(
    board: Boards,
    *,
    centre_points: Points = (1,),
    survival: float = 3,
    year_points: float = 0.3,
    years: str = PLAYED,
    pot: float = 12,
    shares: Points = (3, 2, 1),
    solo: float = 41,
    solo_others: float = 0,
    solo_centre_points: float = 0.5,
) -> list[Part]:
    held = looked_up(board.behind, shares)
    all_held = board_sum(held)
    draw = [
        for_centres(board, centre_points),
        for_surviving(board, survival),
        for_years(board, year_points, years).only(board.eliminated),
        Part(
            Phrase("top"),
            pot * held / all_held,
            Phrase("{0} × {1} / {2:share} near the top"),
            (pot, held, all_held),
        ),
    ]
    consolation = for_centres(board, (solo_centre_points,)).only(board.lost_to_solo)
    return [*solo_or(board, solo, solo_others, draw), consolation]


family.variant(
    bangkok, "olympic", "Olympic", years=SURVIVED, shares=(4, 1.5, 0.5), solo=46, solo_centre_points=0
)


@family.system(
    "bangkok-pike",
    "Bangkok Pike",
    (
        Phrase(
            "Draw: {centre_points}, plus {survival} for a survivor. A sole leader adds {sole_top} and joint "
            "leaders {shared_top} each. Powers one centre behind add {one_behind}, and two behind "
            "{two_behind}. A sole leader takes the {one_behind} with a lead of two, and both with a lead of "
            "three or more."
        ),
        SOLO,
        BEATEN_PLAYED,
    ),
    BOTH_YEARS,
)
def bangkok_pike(
    board: Boards,
    *,
    centre_points: Points = (1,),
    survival: float = 3,
    year_points: float = 0.1,
    sole_top: float = 6,
    shared_top: float = 4,
    one_behind: float = 4,
    two_behind: float = 2,
    solo: float = 60,
    solo_others: float = 0,
) -> list[Part]:
    near = looked_up(board.behind, (0, one_behind, two_behind))
    unclaimed = one_behind * (board.lead > 1) + two_behind * (board.lead > 2)
    draw = [
        for_centres(board, centre_points),
        for_surviving(board, survival),
        for_top(board, np.where(board.leaders == 1, sole_top, shared_top)),
        Part(Phrase("near the top"), near, Phrase("{points} for being {0} behind the top"), (board.behind,)),
        Part(Phrase("lead"), unclaimed, Phrase("{points} for leading by {0}"), (board.lead,)).only(
            board.sole_leader
        ),
    ]
    years = for_years(board, year_points, PLAYED).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


@family.system(
    "base-3",
    "Base 3",
    (
        Phrase(
            "Draw: {centre_points}[, plus {survival} for a survivor]. Each leader adds {top_points} when "
            "there are 1, 2 and so on."
        ),
        SOLO,
    ),
)
def top_bonus(
    board: Boards,
    *,
    centre_points: Points = (1,),
    survival: float = 3,
    top_points: Points = (9, 3, 1, 1 / 3, 1 / 9, 1 / 27, 1 / 81),
    solo: float = 46,
    solo_others: float = 0,
) -> list[Part]:
    top = for_top(board, looked_up(board.leaders - 1, top_points))
    return solo_or(
        board, solo, solo_others, [for_centres(board, centre_points), for_surviving(board, survival), top]
    )


family.variant(top_bonus, "mischief", "Mischief", decimals=0, survival=0, top_points=(5, 1), solo=34)


@family.system(
    "vulcan",
    "Vulcan",
    (
        Phrase(
            "Draw: a survivor gets {centre_points}, plus {survival}, plus its margins over every power with "
            "fewer centres. The leaders split {pot}. Solo {solo}, other survivors {solo_others}. The "
            "eliminated always get 0."
        ),
    ),
    decimals=0,
)
def vulcan(
    board: Boards,
    *,
    centre_points: Points = (1,),
    survival: float = 5,
    pot: float = 10,
    solo: float = 130,
    solo_others: float = 5,
) -> list[Part]:
    draw = only(
        board.survivor,
        for_centres(board, centre_points),
        for_surviving(board, survival),
        Part(
            Phrase("margins"), margins_over(board.centres), Phrase("{points} for margins over smaller powers")
        ),
        for_top(board, pot / board.leaders),
    )
    return [*solo_or(board, solo, 0, draw), for_surviving(board, solo_others).only(board.lost_to_solo)]


@family.system(
    "whipping",
    "Whipping",
    (
        Phrase(
            "Draw: survivors get {centre_points} and split {pot}. A sole leader adds {top_centre_points} a "
            "centre."
        ),
        SOLO,
        BEATEN_PLAYED,
    ),
    BOTH_YEARS,
)
def whipping(
    board: Boards,
    *,
    centre_points: Points = (10,),
    pot: float = 60,
    top_centre_points: float = 2,
    year_points: float = 1,
    solo: float = 468,
    solo_others: float = 0,
) -> list[Part]:
    top = for_top(board, top_centre_points * board.centres).only(board.sole_leader)
    draw = only(board.survivor, for_centres(board, centre_points), survivors_split(board, pot), top)
    years = for_years(board, year_points, PLAYED).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


@family.system(
    "world-classic",
    "World Classic",
    (
        Phrase(
            "Draw: a survivor gets {centre_points} plus {survival}, and the leaders split {pot} if they are "
            "no more than {most_leaders}."
        ),
        SOLO,
        BEATEN_SURVIVED,
    ),
    BOTH_YEARS,
    decimals=0,
)
def world_classic(
    board: Boards,
    *,
    centre_points: Points = (10,),
    survival: float = 30,
    pot: float = 48,
    most_leaders: float = 7,
    year_points: float = 1,
    solo: float = 420,
    solo_others: float = 0,
) -> list[Part]:
    top = for_top(board, pot / board.leaders).only(board.leaders <= most_leaders)
    draw = only(board.survivor, for_centres(board, centre_points), for_surviving(board, survival), top)
    years = for_years(board, year_points, SURVIVED).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


family.variant(world_classic, "summer-classic", "Summer Classic", most_leaders=2)


@family.system(
    "your-draw-size",
    "Your Draw Size",
    (Phrase("Draw: {centre_points}."), SOLO),
    decimals=0,
    other_maps=OtherMaps.NEVER,
)
def your_draw_size(
    board: Boards,
    *,
    centre_points: Points = (0, 21, 21, 21, 30, 30, 30, 30, 42, 42, 42, 70, 70, 70, 105, 105, 105, 105),
    solo: float = 320,
    solo_others: float = 0,
) -> list[Part]:
    return solo_or(board, solo, solo_others, [for_centres(board, centre_points)])


family.variant(your_draw_size, "your-draw-size-short", "Your Draw Size (short games)", solo=300)


@family.system(
    "win-namur",
    "Win Namur",
    (
        Phrase(
            "Draw: a survivor gets {centre_points}. The leaders split {pot}, and the powers within "
            "{near_within} centres of the top, leaders included, split another {near_pot}."
        ),
        SOLO,
    ),
    source=AFJD,
)
def win_namur(
    board: Boards,
    *,
    centre_points: Points = NAMUR_CENTRES,
    pot: float = 18,
    near_pot: float = 18,
    near_within: float = 2,
    solo: float = 82,
    solo_others: float = 0,
) -> list[Part]:
    near = board.survivor & (board.behind <= near_within)
    sharing = board_sum(near)
    words = Phrase("{0} / {1} within {2} of the top")
    near_share = Part(
        Phrase("near the top"), near_pot / sharing, words, (near_pot, sharing, near_within)
    ).only(near)
    draw = only(
        board.survivor, for_centres(board, centre_points), for_top(board, pot / board.leaders), near_share
    )
    return solo_or(board, solo, solo_others, draw)


@family.system(
    "kis",
    "KIS",
    (
        Phrase("Draw: {centre_points}, plus {survival} for a survivor."),
        SOLO,
        Phrase(
            "Another survivor of a solo adds {solo_centre_points} a centre, and at least {solo_minimum}. A "
            "power eliminated after {lasting_past} always gets {lasting}."
        ),
    ),
    ELIMINATIONS,
    source="DAANZ",
    decimals=0,
)
def kis(
    board: Boards,
    *,
    centre_points: Points = (1,),
    survival: float = 2,
    lasting: float = 1,
    lasting_past: float = 1905,
    solo: float = 34,
    solo_others: float = 0,
    solo_centre_points: float = 0.5,
    solo_minimum: float = 1,
) -> list[Part]:
    draw = [for_centres(board, centre_points), for_surviving(board, survival)]
    points = np.maximum(solo_centre_points * board.centres, solo_minimum)
    consolation = Part(
        Phrase("centres"), points, Phrase("{points} for {0:centre} against a solo"), (board.centres,)
    )
    return [
        *solo_or(board, solo, solo_others, draw),
        consolation.only(board.lost_to_solo & board.survivor),
        for_lasting(board, lasting, lasting_past),
    ]
