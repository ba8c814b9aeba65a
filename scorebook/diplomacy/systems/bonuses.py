"""Systems that add bonuses, mostly for the top, to points for centres."""

import numpy as np

from scorebook.arrays import Floats
from scorebook.diplomacy.boards import Boards, board_sum
from scorebook.diplomacy.systems.centres_and_places import NAMUR_CENTRES
from scorebook.diplomacy.systems.system import BOTH_YEARS, ELIMINATIONS, System, Table, system
from scorebook.diplomacy.systems.terms import (
    SOLO,
    for_centres,
    for_lasting,
    for_surviving,
    for_top,
    for_years,
    only,
    solo_or,
    survivors_split,
)
from scorebook.parts import Part


def bangkok(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    year_points: float,
    pot: float,
    shares: Table,
    solo: float,
    solo_others: float,
    solo_centre_points: float,
) -> list[Part]:
    held = _looked_up(shares, board.behind)
    all_held = board_sum(held)
    draw = [
        for_centres(board, centre_points),
        for_surviving(board, survival),
        for_years(board, year_points, played=False).only(board.eliminated),
        Part("top", pot * held / all_held, "{0} × {1} / {2:share} near the top", (pot, held, all_held)),
    ]
    consolation = for_centres(board, (solo_centre_points,)).only(board.lost_to_solo)
    return [*solo_or(board, solo, solo_others, draw), consolation]


def bangkok_pike(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    year_points: float,
    sole_top: float,
    shared_top: float,
    one_behind: float,
    two_behind: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    near = _looked_up((0, one_behind, two_behind), board.behind)
    unclaimed = one_behind * (board.lead > 1) + two_behind * (board.lead > 2)
    draw = [
        for_centres(board, centre_points),
        for_surviving(board, survival),
        for_top(board, np.where(board.leaders == 1, sole_top, shared_top)),
        Part("near the top", near, "{points} for being {0} behind the top", (board.behind,)),
        Part("lead", unclaimed, "{points} for leading by {0}", (board.lead,)).only(board.sole_leader),
    ]
    years = for_years(board, year_points, played=True).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


def top_bonus(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    top_points: Table,
    solo: float,
    solo_others: float,
) -> list[Part]:
    top = for_top(board, _looked_up(top_points, board.leaders - 1))
    return solo_or(
        board, solo, solo_others, [for_centres(board, centre_points), for_surviving(board, survival), top]
    )


def vulcan(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    pot: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    margins = np.zeros_like(board.centres)
    for other in board.centres.T:
        margins += np.maximum(board.centres - other[:, None], 0)
    draw = only(
        board.survivor,
        for_centres(board, centre_points),
        for_surviving(board, survival),
        Part("margins", margins, "{points} for margins over smaller powers"),
        for_top(board, pot / board.leaders),
    )
    return [*solo_or(board, solo, 0, draw), for_surviving(board, solo_others).only(board.lost_to_solo)]


def whipping(
    board: Boards,
    *,
    centre_points: Table,
    pot: float,
    top_centre_points: float,
    year_points: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    top = for_top(board, top_centre_points * board.centres).only(board.sole_leader)
    draw = only(board.survivor, for_centres(board, centre_points), survivors_split(board, pot), top)
    years = for_years(board, year_points, played=True).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


def world_classic(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    pot: float,
    most_leaders: float,
    year_points: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    top = for_top(board, pot / board.leaders).only(board.leaders <= most_leaders)
    draw = only(board.survivor, for_centres(board, centre_points), for_surviving(board, survival), top)
    years = for_years(board, year_points, played=False).only(board.beaten)
    return [*solo_or(board, solo, solo_others, draw), years]


def your_draw_size(board: Boards, *, centre_points: Table, solo: float, solo_others: float) -> list[Part]:
    return solo_or(board, solo, solo_others, [for_centres(board, centre_points)])


def win_namur(
    board: Boards,
    *,
    centre_points: Table,
    pot: float,
    near_pot: float,
    near_within: float,
    solo: float,
    solo_others: float,
) -> list[Part]:
    near = board.survivor & (board.behind <= near_within)
    sharing = board_sum(near)
    words = "{0} / {1} within {2} of the top"
    near_share = Part("near the top", near_pot / sharing, words, (near_pot, sharing, near_within)).only(near)
    draw = only(
        board.survivor, for_centres(board, centre_points), for_top(board, pot / board.leaders), near_share
    )
    return solo_or(board, solo, solo_others, draw)


def kis(
    board: Boards,
    *,
    centre_points: Table,
    survival: float,
    lasting: float,
    lasting_past: float,
    solo: float,
    solo_others: float,
    solo_centre_points: float,
    solo_minimum: float,
) -> list[Part]:
    draw = [for_centres(board, centre_points), for_surviving(board, survival)]
    points = np.maximum(solo_centre_points * board.centres, solo_minimum)
    consolation = Part("centres", points, "{points} for {0:centre} against a solo", (board.centres,))
    return [
        *solo_or(board, solo, solo_others, draw),
        consolation.only(board.lost_to_solo & board.survivor),
        for_lasting(board, lasting, lasting_past),
    ]


def _looked_up(table: Table, position: Floats) -> Floats:
    """The table's value at each position, and 0 past its end."""
    return np.array([*table, 0.0])[np.minimum(position, len(table)).astype(np.intp)]


def _bangkok(id: str, name: str, shares: Table, solo: float, solo_centre_points: float) -> System:
    wording = (
        (
            "Draw: {centre_points}, plus {survival} for a survivor or {year_points} × years survived for the "
            "eliminated. {pot} more are split by shares: {shares} for each power on the top, one centre "
            "behind it, and so on."
        )
        + SOLO
        + "[ The others add {solo_centre_points} a centre.]"
    )
    return system(
        id,
        name,
        bangkok,
        wording,
        needs=ELIMINATIONS,
        centre_points=(1,),
        survival=3,
        year_points=0.3,
        pot=12,
        shares=shares,
        solo=solo,
        solo_others=0,
        solo_centre_points=solo_centre_points,
    )


def _world_classic(id: str, name: str, most_leaders: float) -> System:
    wording = (
        (
            "Draw: a survivor gets {centre_points} plus {survival}, and the leaders split {pot} if they are "
            "no more than {most_leaders}."
        )
        + SOLO
        + _YEARS
        + "survived."
    )
    return system(
        id,
        name,
        world_classic,
        wording,
        needs=BOTH_YEARS,
        decimals=0,
        centre_points=(10,),
        survival=30,
        pot=48,
        most_leaders=most_leaders,
        year_points=1,
        solo=420,
        solo_others=0,
    )


def _your_draw_size(id: str, name: str, solo: float) -> System:
    steps = (0, *[21] * 3, *[30] * 4, *[42] * 3, *[70] * 3, *[105] * 4)
    return system(
        id,
        name,
        your_draw_size,
        "Draw: {centre_points}." + SOLO,
        decimals=0,
        centre_points=steps,
        solo=solo,
        solo_others=0,
    )


_YEARS = " The eliminated, and everyone who lost to a solo, get {year_points} × years "
_TOP_BONUS = (
    "Draw: {centre_points}[, plus {survival} for a survivor]. Each leader adds {top_points} when there are "
    "1, 2 and so on."
) + SOLO

SYSTEMS = (
    _bangkok("bangkok", "Bangkok", (3, 2, 1), solo=41, solo_centre_points=0.5),
    _bangkok("olympic", "Olympic", (4, 1.5, 0.5), solo=46, solo_centre_points=0),
    system(
        "bangkok-pike",
        "Bangkok Pike",
        bangkok_pike,
        (
            "Draw: {centre_points}, plus {survival} for a survivor. A sole leader adds {sole_top} and joint "
            "leaders {shared_top} each. Powers one centre behind add {one_behind}, and two behind "
            "{two_behind}. A sole leader takes the {one_behind} with a lead of two, and both with a lead of "
            "three or more."
        )
        + SOLO
        + _YEARS
        + "played.",
        needs=BOTH_YEARS,
        centre_points=(1,),
        survival=3,
        year_points=0.1,
        sole_top=6,
        shared_top=4,
        one_behind=4,
        two_behind=2,
        solo=60,
        solo_others=0,
    ),
    system(
        "base-3",
        "Base 3",
        top_bonus,
        _TOP_BONUS,
        centre_points=(1,),
        survival=3,
        top_points=tuple(9 / 3**k for k in range(7)),
        solo=46,
        solo_others=0,
    ),
    system(
        "mischief",
        "Mischief",
        top_bonus,
        _TOP_BONUS,
        decimals=0,
        centre_points=(1,),
        survival=0,
        top_points=(5, 1),
        solo=34,
        solo_others=0,
    ),
    system(
        "vulcan",
        "Vulcan",
        vulcan,
        "Draw: a survivor gets {centre_points}, plus {survival}, plus its margins over every power with "
        "fewer centres. The leaders split {pot}. Solo {solo}, other survivors {solo_others}. The "
        "eliminated always get 0.",
        decimals=0,
        centre_points=(1,),
        survival=5,
        pot=10,
        solo=130,
        solo_others=5,
    ),
    system(
        "whipping",
        "Whipping",
        whipping,
        (
            "Draw: survivors get {centre_points} and split {pot}. A sole leader adds {top_centre_points} a "
            "centre."
        )
        + SOLO
        + _YEARS
        + "played.",
        needs=BOTH_YEARS,
        centre_points=(10,),
        pot=60,
        top_centre_points=2,
        year_points=1,
        solo=468,
        solo_others=0,
    ),
    _world_classic("world-classic", "World Classic", most_leaders=7),
    _world_classic("summer-classic", "Summer Classic", most_leaders=2),
    _your_draw_size("your-draw-size-short", "Your Draw Size (short games)", solo=300),
    _your_draw_size("your-draw-size", "Your Draw Size", solo=320),
    system(
        "win-namur",
        "Win Namur",
        win_namur,
        (
            "Draw: a survivor gets {centre_points}. The leaders split {pot}, and the powers within "
            "{near_within} centres of the top, leaders included, split another {near_pot}."
        )
        + SOLO,
        source="AFJD, the French association",
        centre_points=NAMUR_CENTRES,
        pot=18,
        near_pot=18,
        near_within=2,
        solo=82,
        solo_others=0,
    ),
    system(
        "kis",
        "KIS",
        kis,
        "Draw: {centre_points}, plus {survival} for a survivor."
        + SOLO
        + " Another survivor of a solo adds {solo_centre_points} a "
        "centre, and at least {solo_minimum}. A power eliminated after {lasting_past} always gets {lasting}.",
        needs=ELIMINATIONS,
        source="DAANZ",
        decimals=0,
        centre_points=(1,),
        survival=2,
        lasting=1,
        lasting_past=1905,
        solo=34,
        solo_others=0,
        solo_centre_points=0.5,
        solo_minimum=1,
    ),
)
