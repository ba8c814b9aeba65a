"""Which systems carry over to another map."""

from scorebook.core.language import Phrase
from scorebook.core.wording import say
from scorebook.games.diplomacy.systems.system import OtherMaps, System
from scorebook.model.maps import Map


def applies_as_it_is(system: System, on: Map) -> bool:
    return on.is_standard_sized or system.other_maps is OtherMaps.AS_IT_IS


def why_unusable(system: System, on: Map) -> str:
    if on.is_standard_sized or system.other_maps is not OtherMaps.NEVER:
        return ""
    message = Phrase(
        "{system} is built on tables for the standard map, so it can't be used on {map}. Choose another, or "
        "write your own on a Formulas sheet."
    )
    return say(message, system=system.name, map=on.name)
