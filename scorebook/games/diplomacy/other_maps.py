"""Which systems carry over to another map, and which map some results may be on."""

import re
from collections.abc import Iterator, Sequence

from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.games.diplomacy.systems.system import OtherMaps, System
from scorebook.model.maps import MAPS, STANDARD, Map
from scorebook.sheets.powers import powers_of

_FIELDS = "player|name|centres|centers|scs?"
_BESIDE_A_POWER = re.compile(rf"\A(?:{_FIELDS})|(?:{_FIELDS}|\d+)\Z")


def applies_as_it_is(system: System, on: Map) -> bool:
    return on.is_standard_sized or system.other_maps is OtherMaps.AS_IT_IS


def why_unusable(system: System, on: Map) -> str:
    if on.is_standard_sized or system.other_maps is not OtherMaps.NEVER:
        return ""
    return (
        f"{system.name} is built on tables for the standard map, so it can't be used on {on.name}. Choose "
        "another, or write your own on a Formulas sheet."
    )


def likely_maps(grids: Sequence[Grid], *, only_larger: bool) -> Iterator[Map]:
    """The other maps whose powers are all on a sheet that has no further standard power. The largest
    first."""
    sheets = [{*grid.words, *(_BESIDE_A_POWER.sub("", word) for word in grid.words)} for grid in grids]
    for on in sorted(MAPS, key=lambda on: -len(on.powers)):
        if on.powers == STANDARD.powers or (only_larger and len(on.powers) <= len(STANDARD.powers)):
            continue
        holders = [words for words in sheets if words.issuperset(map(fold, on.powers))]
        if any(
            all(powers_of(on).find(p) >= 0 or fold(p) not in words for p in STANDARD.powers)
            for words in holders
        ):
            yield on
