"""Diplomacy's systems as formulas. Each is the function that scores, given a stand-in for its boards."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any, cast

import numpy as np

from scorebook.calculator.diplomacy_inputs import LiveMap, board_inputs
from scorebook.calculator.expressions.expression import Expression
from scorebook.calculator.expressions.names import PLACE
from scorebook.calculator.expressions.operations import if_error, only_if, unguarded, where
from scorebook.calculator.games_sheet import GamesSheet
from scorebook.calculator.own_formulas import live_parts
from scorebook.core.arrays import Array
from scorebook.core.formulas.syntax import Node
from scorebook.core.language import Phrase
from scorebook.core.parts import Part
from scorebook.core.places import Places
from scorebook.core.spelling import fold
from scorebook.core.wording import labelled, say
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.formulas import WORDS, Formulas, word_called
from scorebook.games.diplomacy.game import Diplomacy
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems.system import Need, Parameter, System
from scorebook.model.maps import Map
from scorebook.model.settings import Settings

_HEADERS = {
    "survivors": Phrase("Survivors"),
    "solo": Phrase("Ended in a solo"),
    "drawn": Phrase("Ended in a draw"),
    "conceded": Phrase("Was conceded"),
    "lost_to_solo": Phrase("Lost to a solo"),
    "beaten": Phrase("Eliminated, or lost to a solo"),
    "member": Phrase("In the draw"),
    "top": Phrase("Top count"),
    "behind": Phrase("Behind the top"),
    "leader": Phrase("Leader"),
    "leaders": Phrase("Leaders"),
    "sole_leader": Phrase("Sole leader"),
    "lead": Phrase("Lead"),
    "years_survived": Phrase("Years survived"),
    "years_played": Phrase("Years played"),
}
"""The facts of `Boards` that get a column."""
_KEYS = {
    "centre_points": (Phrase("centres"), 0),
    "shares": (Phrase("behind"), 0),
    "top_points": (Phrase("other leaders"), 0),
}
"""What a table is looked up by, and its first key. Any other is by place."""
PARAMETER_MEANINGS = {
    meaning.replace(" ", "_"): meaning
    for meaning in (
        Phrase("base weight"), Phrase("centre points"), Phrase("centre weight"),
        Phrase("eliminated weight"), Phrase("lasting"), Phrase("lasting past"), Phrase("lead"),
        Phrase("most leaders"), Phrase("near pot"), Phrase("near within"), Phrase("one behind"),
        Phrase("places"), Phrase("playing"), Phrase("pot"), Phrase("shared top"), Phrase("shares"),
        Phrase("sole top"), Phrase("solo"), Phrase("solo centre points"), Phrase("solo factor"),
        Phrase("solo minimum"), Phrase("solo others"), Phrase("solo others factor"), Phrase("survival"),
        Phrase("threshold"), Phrase("tied places"), Phrase("top centre points"), Phrase("top points"),
        Phrase("tribute"), Phrase("two behind"), Phrase("year points"), Phrase("year points cap"),
    )
}  # fmt: skip


class LiveBoards(Boards):
    """`Boards`, with formulas for arrays."""

    fixed_history: Callable[[], Places]

    def __getattribute__(self, name: str) -> Any:
        value = super().__getattribute__(name)
        return value.named(_HEADERS[name]) if name in _HEADERS else value

    @cached_property
    def by_history(self) -> Places:
        return self.fixed_history()


def live_scores(games: GamesSheet, game: Diplomacy, names: list[str]) -> dict[str, Expression]:
    seats = games.seats
    if not names and not seats.filled("centres").any():
        return {}
    on, sound = LiveMap.of(games.settings.map, games.rules), games.checked.boards
    systems = [game.registry.find(name) for name in names]
    by_yearly_counts = [system.name for system in systems if Need.YEARLY_COUNTS in system.needs]
    given = board_inputs(games, sound, on, np.isin(games.of("system"), by_yearly_counts))
    own = games.own_inputs(header for system in systems for header in system.columns)
    arrays: list[Any] = [only_if(given.is_scored, column) for column in given[:5]]
    arrays += [None, own]  # It has no yearly counts.
    boards = LiveBoards(cast(Map, on), *arrays)
    vars(boards)["survivor"] = only_if(given.is_scored, given.centres > 0)
    vars(boards)["fixed_history"] = partial(_fixed_history, games, sound)
    tracer = _Tracer(
        games, boards, given.is_scored, has_several=len(systems) > 1 or any(s.undefined for s in systems)
    )
    games.columns |= {key: unguarded(value) for key, value in _facts(boards, games.settings).items()}
    scores = {}
    for system in systems:
        score = where(given.not_played, np.nan, if_error(tracer.score(system), np.nan))
        is_alone = len(systems) == 1 and not seats["is_recorded"].any()
        score.guard = given.is_scored
        scores[system.name] = unguarded(score.named(Phrase("Score") if is_alone else system.name))
    return scores


def _facts(boards: Any, settings: Settings) -> dict[str, Expression]:
    """What a top board and a replacement go by, where the settings call for those."""
    facts = {}
    if settings.replacements == "pro rata":
        facts["years_played"] = boards.years_played
    if settings.top_board and settings.top_board_by == "centres":
        lasted_to = np.where(boards.survivor, boards.map.years.stop, boards.eliminated_in)
        facts |= {
            "solo": where(boards.winner, 1, 0).named(Phrase("Solo")),
            "centres": where(boards.survivor, boards.centres, 0).named(Phrase("Final centres")),
            "lasted_to": lasted_to.named(Phrase("Lasted to")),
        }
    return facts


def _fixed_history(games: GamesSheet, sound: SoundBoards) -> Places:
    """Yearly counts are not in the calculator, so the places that they settle are values."""
    places = sound.boards.by_history
    assert places.unknown is not None
    found = {
        Phrase("Placed above it, by yearly counts (value)"): sound.by_row(places.above, 0),
        Phrase("Sharing its place, by yearly counts (value)"): sound.by_row(
            places.tied, len(sound.boards.map.powers)
        ),
        Phrase("Lacks yearly counts (value)"): sound.by_row(places.unknown, True),
    }
    games.rules.words.append(
        say("Places that go by yearly counts are values, so a board that is edited has no score.")
    )
    return Places(
        *(cast(Array, games.sheet.value(header, values[games.order])) for header, values in found.items())
    )


class _Tracer:
    def __init__(
        self, games: GamesSheet, boards: LiveBoards, guard: Expression, *, has_several: bool
    ) -> None:
        self.games, self.boards, self.guard, self.has_several = games, boards, guard, has_several
        self._scores: dict[System, Expression] = {}

    def score(self, system: System) -> Expression:
        if system not in self._scores:
            self.games.rules.words.append(labelled(system.name, system.description))
            if isinstance(system.rule, Formulas):
                for called in system.rule.called.values():
                    self.score(called).named(called.name)
                parts = self._parts_of_formulas(system.rule)
            else:
                named = {name: self._named(system, name, value) for name, value in system.parameters.items()}
                parts = system.rule(self.boards, **named, **system.forms)
            prefix = f"{system.name}. " if self.has_several and (self._scores or not system.undefined) else ""
            self._scores[system] = self.games.sum_of_parts(parts, self.guard, prefix)
        return self._scores[system]

    def _named(self, system: System, name: str, value: Parameter) -> object:
        rules, meaning = self.games.rules, labelled(system.name, PARAMETER_MEANINGS[name])
        if not isinstance(value, tuple):
            return rules.number(name, meaning, value)
        if name == "centre_points" and len(value) == 1:
            return (rules.number(name, meaning, value[0]),)
        key, first = _KEYS.get(name, (PLACE, 1))
        if name not in _KEYS:
            value += (0,) * (len(self.boards.map.powers) - len(value))
        return rules.table(name, meaning, value, {key: range(first, first + len(value))})

    def _parts_of_formulas(self, formulas: Formulas) -> list[Part]:
        boards = self.boards

        def of_the_game(node: Node) -> object:
            if node.kind == "call":
                return self.score(formulas.called[fold(node.operands[0].text)])
            return word.value(boards) if (word := word_called(node.text)) else None

        def places_of(node: Node) -> Places | None:
            is_standing = node.kind == "name" and word_called(node.text) is WORDS["standing"]
            return boards.by_elimination if is_standing else None

        parts = live_parts(formulas.steps, self.games, of_the_game, places_of, boards.own, self.guard)
        return [
            part if counts_in == "both" else part.only(boards.drawn if counts_in == "draw" else boards.solo)
            for counts_in, part in parts
        ]
