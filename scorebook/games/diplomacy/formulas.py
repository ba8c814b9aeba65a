"""Diplomacy's systems on the Formulas sheet: the names that they may use, and how they score boards."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from scorebook.core.arrays import Array, Bools
from scorebook.core.formulas.functions import Value
from scorebook.core.formulas.syntax import FormulaError, Node
from scorebook.core.language import Phrase
from scorebook.core.parts import Part, total
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.games.diplomacy.boards import Boards, board_sum
from scorebook.games.diplomacy.systems.system import BOTH_YEARS, ELIMINATIONS, Need, System
from scorebook.games.formulas import FormulaCheck, Step, in_words, parts_of, word_of
from scorebook.games.game import UnknownSystem
from scorebook.model.side_sheets import FormulaRule


class Word(NamedTuple):
    meaning: str
    value: Callable[[Boards], Array | float]
    needs: tuple[Need, ...] = ()


def _standing(b: Boards) -> Array:
    """A number to rank each power by. The eliminated are between 0 and 1. A lone one needs no year."""
    is_unsure = np.isnan(b.eliminated_in) & (board_sum(b.eliminated) > 1)
    out = np.where(is_unsure, np.nan, np.nan_to_num(b.years_played) / 100)
    return np.where(b.survivor, b.centres + b.winner * b.map.centres, out)


WORDS = {
    "centres": Word("The power's final count.", lambda b: b.centres),
    "alive": Word("1 if it has a centre.", lambda b: b.survivor),
    "winner": Word("1 if it soloed, or was conceded to.", lambda b: b.winner),
    "member": Word("1 if it is in the draw.", lambda b: b.member),
    "leader": Word("1 if nobody has more centres.", lambda b: b.leader),
    "years_played": Word("Its years, with the last: 5 for 1905.", lambda b: b.years_played, BOTH_YEARS),
    "years_survived": Word("One fewer: 4 for 1905.", lambda b: b.years_survived, BOTH_YEARS),
    "standing": Word(
        "For PLACES: orders by centres, then the later elimination. A winner is first.",
        _standing,
        ELIMINATIONS,
    ),
    "solo": Word("1 if the board ended in a solo or a concession.", lambda b: b.solo),
    "conceded": Word("1 if it ended in a concession.", lambda b: b.conceded),
    "survivors": Word("How many powers have a centre.", lambda b: b.survivors),
    "members": Word("How many are in the draw.", lambda b: board_sum(b.member)),
    "leaders": Word("How many share the highest count.", lambda b: b.leaders),
    "top": Word("The highest count.", lambda b: b.top),
    "lead": Word("The highest count less the next; 0 if it is shared.", lambda b: b.lead),
    "powers": Word("How many powers the map has.", lambda b: len(b.map.powers)),
    "map_centres": Word("How many centres it has.", lambda b: b.map.centres),
    "to_win": Word("How many win.", lambda b: b.map.to_win),
}


def word_called(name: str) -> Word | None:
    return WORDS.get(word_of(name))


@dataclass(frozen=True)
class Formulas:
    """The `rule` of a system that is made of formulas. Every name in them has been checked."""

    steps: tuple[Step, ...]
    called: Mapping[str, System]
    """The systems that SYSTEM names, by folded name. Each comes after those that it names in turn."""

    def __call__(self, boards: Boards) -> list[Part]:
        return [part for part, _ in self._parts(boards, self._called_scores(boards))]

    def undefined(self, boards: Boards) -> list[tuple[int, Bools, bool]]:
        """Each formula's address, the powers for which it has no value, and whether a number overflowed."""
        overflows: list[str] = []
        with np.errstate(all="ignore", over="call", call=lambda kind, flag: overflows.append(kind)):
            parts = self._parts(boards, self._called_scores(boards))
        return [
            (step.line.at, where, bool(overflows)) for step, (_, where) in zip(self.steps, parts, strict=True)
        ]

    def _called_scores(self, boards: Boards) -> dict[str, Value]:
        """The scores of the systems that its formulas call.

        Each is worked out once, however often it is named.
        """
        scores: dict[str, Value] = {}
        for key, system in self.called.items():
            if isinstance(system.rule, Formulas):
                parts, undefined = zip(*system.rule._parts(boards, scores), strict=True)
                scores[key] = Value(total(parts), np.any(undefined, axis=0))
            else:
                scores[key] = Value(system.score(boards))
        return scores

    def _parts(self, boards: Boards, systems: Mapping[str, Value]) -> list[tuple[Part, Bools]]:
        everyone = np.ones_like(boards.winner)
        counts = {
            "draw": boards.drawn & everyone,
            "solo": boards.solo & everyone,
            "both": everyone,
            "neither": ~everyone,
        }

        def of_the_game(node: Node) -> Value | None:
            if node.kind == "call":
                return systems[fold(node.operands[0].text)]
            if word := word_called(node.text):
                places = boards.by_elimination if word is WORDS["standing"] else None
                return Value(np.asarray(word.value(boards), dtype=np.float64), places=places)
            return None

        return parts_of(self.steps, of_the_game, boards.own, counts)


def build_formulas(
    rule: FormulaRule, find: Callable[[str], System], wrong: Callable[[str, int], None]
) -> System | None:
    """The system that a rule's lines make, or None if they have a mistake.

    `find` looks up the systems so far, and `wrong` reports a mistake at an address.
    """
    called: dict[str, System] = {}

    def check_system(node: Node) -> None:
        name, system = _system_named(node, find)
        called.update(system.rule.called if isinstance(system.rule, Formulas) else {})
        called[fold(name)] = system
        check.columns |= system.columns

    check = FormulaCheck(WORDS, ("draw", "solo", "both", "neither"), check_system)
    if (steps := check.steps(rule, wrong)) is None:
        return None
    needs = {need for word in check.words_used for need in WORDS[word].needs}
    needs |= {need for system in called.values() for need in system.needs}
    formulas = Formulas(steps, called)
    return System(
        rule.name.text,
        rule.name.text,
        formulas,
        partial(in_words, steps),
        {},
        {},
        tuple(need for need in Need if need in needs),
        Phrase("the Formulas sheet"),
        2,
        columns=check.columns,
        undefined=formulas.undefined,
    )


def _system_named(call: Node, find: Callable[[str], System]) -> tuple[str, System]:
    if [operand.kind for operand in call.operands] != ["text"]:
        raise FormulaError(say('SYSTEM takes one name, as in SYSTEM("Tribute").'), call.position)
    name = call.operands[0]
    try:
        return name.text, find(name.text)
    except UnknownSystem as unknown:
        complaint = say("{unknown} One of your own must be on earlier lines.", unknown=str(unknown))
        raise FormulaError(complaint, name.position) from None
