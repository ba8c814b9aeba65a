"""Who should not share a board."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import name_key, suggestion
from scorebook.core.wording import say
from scorebook.model.event import RankedEvent
from scorebook.model.roster import listed_names
from scorebook.model.side_sheets import RollCall

_TEAM_MATES = Phrase("{board}: {one} and {other} are team-mates.")
_KEPT_APART = Phrase("{board}: {one} and {other} should be kept apart.")


def pairs_kept_apart(
    event: RankedEvent, people: Sequence[str], round_key: str
) -> dict[tuple[int, int], Phrase]:
    """What to say if two people who should be apart share a board, for each such pair, the lower number
    first."""
    settings = event.settings
    numbers = {name_key(name): number for number, name in enumerate(people)}
    known = listed_names(settings)
    wishes: dict[tuple[int, int], Phrase] = {}
    teams: defaultdict[str, list[int]] = defaultdict(list)
    is_team_round = settings.is_team_round(round_key)
    for key, entry in settings.players.items():
        if key in numbers and entry.team and is_team_round:
            teams[name_key(entry.team)].append(numbers[key])
    for members in teams.values():
        wishes |= dict.fromkeys(combinations(sorted(members), 2), _TEAM_MATES)
    for key, entry in settings.players.items():
        for named in entry.keep_apart or ():
            other = name_key(known.get(name_key(named.text), named.text))
            if key != other and key in numbers and other in numbers:
                wishes[min(numbers[key], numbers[other]), max(numbers[key], numbers[other])] = _KEPT_APART
    return wishes


def warn_of_unknown_wishes(event: RankedEvent, roll_call: RollCall, log: Log) -> None:
    settings = event.settings
    everyone = [
        *roll_call.players,
        *event.players["name"],
        *(entry.name for entry in settings.players.values()),
    ]
    known = {*map(name_key, everyone), *listed_names(settings)}
    for entry in settings.players.values():
        for named in entry.keep_apart or ():
            if name_key(named.text) not in known:
                advice = suggestion(
                    named.text, everyone, say("Type names as on the roll call, with semicolons between them.")
                )
                log.add(
                    "player-unknown",
                    Phrase("There is nobody called {other:quoted} to keep {name} apart from. {advice}"),
                    named.at,
                    other=named.text,
                    name=entry.name,
                    advice=advice,
                )
