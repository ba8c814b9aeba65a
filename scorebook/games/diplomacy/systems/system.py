"""What a scoring system is: named parameters, and a pure function from boards to parts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from types import MappingProxyType

import numpy as np

from scorebook.core.arrays import Bools, Floats, Objects
from scorebook.core.language import Phrase
from scorebook.core.parts import Part, total, working
from scorebook.core.wording import commas, number, say
from scorebook.games.diplomacy.boards import Boards
from scorebook.model.maps import Map

Points = tuple[float, ...]
Parameter = float | Points
ScoringFunction = Callable[..., list[Part]]

_OPTIONAL = re.compile(r"\[([^]{]*\{(\w+)\}[^]]*)\]")
DIPTV = "DipTV (github.com/UEWBot/dipvis)"


class Need(Enum):
    """Facts beyond the final centres that some of a system's scores depend on."""

    ELIMINATION_YEARS = Phrase("elimination years")
    FINAL_YEAR = Phrase("the final year of a solo")
    YEARLY_COUNTS = Phrase("yearly counts, to settle ties")


class OtherMaps(Enum):
    """How a system carries over to a map of another size. No source says how most would change."""

    AS_IT_IS = auto()
    WITH_A_WARNING = auto()
    NEVER = auto()  # It is built on tables for the standard map.


ELIMINATIONS = (Need.ELIMINATION_YEARS,)
BOTH_YEARS = (Need.ELIMINATION_YEARS, Need.FINAL_YEAR)


@dataclass(frozen=True, eq=False)
class System:
    id: str
    name: str
    rule: ScoringFunction
    wording: tuple[Phrase, ...] | Callable[[], str]
    """The rule's sentences, with a {field} for each parameter, so that a house rule describes itself.
    A clause in [brackets] is left out when its number is 0. Formulas put themselves into words."""
    parameters: Mapping[str, Parameter]
    forms: Mapping[str, Phrase]
    needs: tuple[Need, ...]
    source: str
    """A `Phrase`, unless it is only a name or is translated already."""
    decimals: int
    """The fewest decimals to display."""
    columns: Mapping[str, int] = field(default_factory=dict)
    """The headers of the user's own columns that it reads, each with the address that names it."""
    undefined: Callable[[Boards], list[tuple[int, Bools, bool]]] | None = None
    """For formulas: each one's address, and where it has no value."""
    other_maps: OtherMaps = OtherMaps.WITH_A_WARNING

    def parts(self, boards: Boards) -> list[Part]:
        with np.errstate(all="ignore"):  # A house rule may divide by 0; its scores are then reported blank.
            return self.rule(boards, **self.parameters, **self.forms)

    def score(self, boards: Boards) -> Floats:
        with np.errstate(all="ignore"):
            scores = total(self.parts(boards))
        is_infinite = np.isinf(scores)
        return np.where(is_infinite, np.nan, scores) if is_infinite.any() else scores

    def working(self, boards: Boards) -> Objects:
        nothing = np.select(
            [boards.lost_to_solo, boards.eliminated, ~boards.member & boards.drawn, boards.winner],
            [
                say("0 for losing to a solo"),
                say("0 for being eliminated"),
                say("0 outside the draw"),
                say("0 for the solo"),
            ],
            say("0 in a draw"),
        )
        with np.errstate(all="ignore"):
            return working(self.parts(boards), nothing.astype(object))

    @property
    def description(self) -> str:
        """The rule in the language spoken."""
        if callable(self.wording):
            return self.wording()
        words = {name: parameter_text(value, "/") for name, value in self.parameters.items()}
        words |= {name: say(form) for name, form in self.forms.items()}
        table = self.parameters.get("centre_points", ())
        if isinstance(table, tuple) and table:
            words["centre_points"] = _centre_points_text(table)
        text = " ".join(map(say, self.wording))
        text = _OPTIONAL.sub(lambda clause: clause[1] if self.parameters[clause[2]] else "", text)
        return text.format(**words).strip()


class Family:
    """The systems of one module."""

    def __init__(self) -> None:
        self.systems: list[System] = []

    def system(
        self,
        id: str,
        name: str,
        wording: tuple[Phrase, ...],
        needs: tuple[Need, ...] = (),
        source: str = DIPTV,
        decimals: int = 2,
        other_maps: OtherMaps = OtherMaps.WITH_A_WARNING,
    ) -> Callable[[ScoringFunction], System]:
        """Makes a system of a function, whose keyword arguments are its parameters.

        One that is a `Phrase` chooses between forms of the rule, and no house rule can change it.
        """

        def add(rule: ScoringFunction) -> System:
            base = System(id, name, rule, wording, {}, {}, needs, source, decimals, other_maps=other_maps)
            return self.variant(base, id, name, source=source, **(rule.__kwdefaults__ or {}))

        return add

    def variant(
        self,
        base: System,
        id: str,
        name: str,
        *,
        needs: tuple[Need, ...] = (),
        source: str = DIPTV,
        decimals: int | None = None,
        other_maps: OtherMaps | None = None,
        **changes: Parameter | Phrase,
    ) -> System:
        """A system with the same function as another, and some other parameters."""
        numbers = {key: value for key, value in changes.items() if not isinstance(value, Phrase)}
        forms = {key: value for key, value in changes.items() if isinstance(value, Phrase)}
        system = replace(
            base,
            id=id,
            name=name,
            source=source,
            parameters=MappingProxyType({**base.parameters, **numbers}),
            forms={**base.forms, **forms},
            needs=needs or base.needs,
            decimals=base.decimals if decimals is None else decimals,
            other_maps=other_maps or base.other_maps,
        )
        self.systems.append(system)
        return system


def parameter_text(value: Parameter, between: str | None = None) -> str:
    """A parameter's value as it is shown.

    By default there are commas between a table's numbers, or semicolons if they have decimal commas.
    """
    numbers = [number(v, 9) for v in (value if isinstance(value, tuple) else (value,))]
    return between.join(numbers) if between else commas(numbers)


def _centre_points_text(table: Points) -> str:
    if len(table) == 1:
        return say("{points} a centre", points=number(table[0]))
    words = Phrase("{points} for 0 to {last} centres (then 1 more a centre)")
    return say(words, points=parameter_text(table), last=len(table) - 1)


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
