"""A tournament from DipTV's API: its seats, counts, years and draws, and each round's system.

Its own scores go under Score and its totals on Players, where ours are compared with them.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from scorebook.games.diplomacy.systems import BUILT_IN
from scorebook.games.diplomacy.systems.system import Need
from scorebook.model.maps import STANDARD
from scorebook.model.setting import RECORDED
from scorebook.model.source import DIPTV_RANK, DIPTV_TOTAL

_HEADERS = ["Round", "Board", "Power", "Player", "Centres", "Eliminated", "Result", "Neutral", "Score"]


def sheets_of(data: Mapping[str, Any]) -> dict[str, list[list[object]]]:
    rounds = data["rounds"]
    systems = {label: _system(round_) for label, round_ in rounds.items()}
    official = Counter(systems.values()).most_common(1)[0][0] if systems else None
    seats = (
        [label, name, *seat]
        for label, round_ in rounds.items()
        for name, game in round_["games"].items()
        for seat in _seats(game)
    )
    starts = (game.get("started") for round_ in rounds.values() for game in round_["games"].values())
    players = (
        [one["player_name"], one["ranking"] is None, one["score"], one["ranking"]]
        for one in data.get("results") or ()
    )
    return {
        "Results": [[*_HEADERS], *seats],
        "Rounds": [
            ["Round", "System"],
            *([label, None if name == official else name] for label, name in systems.items()),
        ],
        "Players": [["Player", "Unranked", DIPTV_TOTAL, DIPTV_RANK], *players],
        "Settings": [
            ["Event", f"{data['name']} {data['year']}"],
            ["Official system", official],
            ["Compare with", "none"],
            ["Date", min(filter(None, starts), default=str(data["year"]))[:10]],
        ],
    }


def _seats(game: Mapping[str, Any]) -> Iterator[list[object]]:
    """Until a game is over, only those who are out have a count, and nothing is taken."""
    counts = [seat.get("final_scs") for seat in game["players"].values()]
    drawn = (game.get("draw") or {}).get("powers", ())
    for power, seat in game["players"].items():
        if None in counts:
            yield [power, seat["name"]]
            continue
        result = ("draw" if len(drawn) > 1 else "solo") if power in drawn else "loss" if drawn else None
        neutral = STANDARD.centres - sum(counts)
        yield [
            power,
            seat["name"],
            seat["final_scs"],
            seat.get("elimination_year"),
            result,
            max(neutral, 0),
            seat.get("score"),
        ]


def _system(round_: Mapping[str, Any]) -> str:
    """Its scores are taken as they are if we lack its system, or the file lacks what that needs."""
    name = round_["scoring_system"]
    if name not in BUILT_IN or any(
        "draw" not in game for game in round_["games"].values()
    ):  # An old copy has none.
        return RECORDED
    seats = [seat for game in round_["games"].values() for seat in game["players"].values()]
    has_years = all(seat.get("elimination_year") for seat in seats if seat.get("final_scs") == 0)
    has_solo = any(
        len((game.get("draw") or {}).get("powers", ())) == 1
        or any((seat.get("final_scs") or 0) >= STANDARD.to_win for seat in game["players"].values())
        for game in round_["games"].values()
    )
    known = {Need.ELIMINATION_YEARS: has_years, Need.FINAL_YEAR: not has_solo, Need.YEARLY_COUNTS: False}
    system = BUILT_IN.find(name)
    return system.name if all(known[need] for need in system.needs) else RECORDED
