"""What a scoring system is: named parameters, and a pure function from boards to parts."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum
from types import MappingProxyType

import numpy as np

from scorebook.arrays import Floats, Objects
from scorebook.diplomacy.boards import Boards
from scorebook.parts import Part, total, working
from scorebook.phrases import number

Table = tuple[float, ...]
Parameter = float | Table
Rule = Callable[..., list[Part]]

_OPTIONAL = re.compile(r"\[([^]{]*\{(\w+)\}[^]]*)\]")
DIPTV = "DipTV (github.com/UEWBot/dipvis)"


class Need(Enum):
    """Facts beyond the final centres that some of a system's scores depend on."""

    ELIMINATION_YEARS = "elimination years"
    FINAL_YEAR = "the final year of a solo"
    YEARLY_COUNTS = "yearly counts, to settle ties"


ELIMINATIONS = (Need.ELIMINATION_YEARS,)
BOTH_YEARS = (Need.ELIMINATION_YEARS, Need.FINAL_YEAR)


@dataclass(frozen=True, eq=False)
class System:
    id: str
    name: str
    rule: Rule
    wording: str
    """The rule in words, with a {field} for each parameter, so that a house rule describes itself."""
    parameters: Mapping[str, Parameter]
    needs: tuple[Need, ...]
    source: str
    decimals: int
    """The fewest decimals to display."""

    def parts(self, boards: Boards) -> list[Part]:
        with np.errstate(all="ignore"):  # A house rule may divide by 0; its scores are then reported blank.
            return self.rule(boards, **self.parameters)

    def score(self, boards: Boards) -> Floats:
        with np.errstate(all="ignore"):
            scores = total(self.parts(boards))
        return np.where(np.isinf(scores), np.nan, scores)

    def working(self, boards: Boards) -> Objects:
        nothing = np.select(
            [boards.lost_to_solo, boards.eliminated, ~boards.member & boards.drawn],
            ["0 for losing to a solo", "0 for being eliminated", "0 outside the draw"],
            "0 in a draw",
        )
        with np.errstate(all="ignore"):
            return working(self.parts(boards), nothing.astype(object))

    @property
    def description(self) -> str:
        words = {name: parameter_text(value, "/") for name, value in self.parameters.items()}
        table = self.parameters.get("centre_points", ())
        if isinstance(table, tuple) and table:
            words["centre_points"] = (
                f"{number(table[0])} a centre"
                if len(table) == 1
                else f"{parameter_text(table)} for 0 to {len(table) - 1} centres (then 1 more a centre)"
            )
        # A clause in brackets is left out when its number is 0.
        wording = _OPTIONAL.sub(lambda clause: clause[1] if self.parameters[clause[2]] else "", self.wording)
        return wording.format(**words)


def system(
    id: str,
    name: str,
    rule: Rule,
    wording: str,
    *,
    needs: tuple[Need, ...] = (),
    source: str = DIPTV,
    decimals: int = 2,
    **parameters: Parameter,
) -> System:
    return System(id, name, rule, wording, MappingProxyType(parameters), needs, source, decimals)


def parameter_text(value: Parameter, between: str = ", ") -> str:
    return between.join(number(v, 9) for v in (value if isinstance(value, tuple) else (value,)))
