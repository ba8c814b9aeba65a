"""A score is the sum of named parts, and its working is those same parts put into words."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats, Objects, map_rows, mapped
from scorebook.core.language import Phrase
from scorebook.core.wording import number, say

_NAMED = Phrase("{points} {name}")


class Part(NamedTuple):
    """Some of the points of every player in every game.

    `words` is a template or a function of the points and the facts. A `name` of ours is a `Phrase`.

    In a template, `{points}` is the points, `{0}` is the first fact, `{0:centre}` counts it ("7 centres"),
    and `{inner}` is the working of the parts that this one is scaled from. No text is made until `working`
    is called.
    """

    name: str
    points: Floats | float
    words: Phrase | Callable[..., str] = _NAMED
    facts: tuple[Array | float, ...] = ()
    inner: tuple["Part", ...] = ()
    applies: Bools | None = None

    def only(self, mask: Bools) -> "Part":
        """This part where the mask holds. Elsewhere it is 0, even if a fact behind it is missing."""
        return self._replace(applies=mask if self.applies is None else self.applies & mask)

    @property
    def earned(self) -> Floats:
        if self.applies is None:
            return cast(Floats, np.add(self.points, 0.0))
        return np.where(self.applies, self.points, 0.0)


def total(parts: Sequence[Part]) -> Floats:
    points = parts[0].earned
    for part in parts[1:]:
        points = points + (part.points if part.applies is None else part.earned)
    return points


def working(parts: Sequence[Part], nothing: Objects) -> Objects:
    """Each score as a sum in words; `nothing` is the text for a score with no parts. None if blank."""
    score = np.broadcast_to(total(parts), nothing.shape).ravel()
    sums = _sum_text(parts, nothing.shape)
    known = np.isfinite(score)
    text = np.where(sums == "", nothing.ravel(), sums + " = " + mapped(np.where(known, score, 0), number))
    text[~known] = None
    return text.reshape(nothing.shape)


def _sum_text(parts: Sequence[Part], shape: tuple[int, ...]) -> Objects:
    text = np.full(shape, "", dtype=object).ravel()
    for part in parts:
        points = np.broadcast_to(part.earned, shape).ravel()
        shown = np.flatnonzero(np.isfinite(points) & (points != 0))
        inner = _sum_text(part.inner, shape)[shown] if part.inner else np.zeros(len(shown))
        facts = [np.broadcast_to(fact, shape).ravel()[shown] for fact in part.facts]
        text[shown] += map_rows(_term(part), text[shown] == "", points[shown], inner, *facts)
    return text


def _term(part: Part) -> Callable[..., str]:
    def term(first: bool, points: float, inner: str, *facts: float) -> str:
        if callable(part.words):
            return ("" if first else " + ") + part.words(points, *facts)
        sign = ("−" if first else " − ") if points < 0 else ("" if first else " + ")
        return sign + say(
            part.words, *map(float, facts), points=abs(float(points)), name=part.name, inner=inner
        )

    return term
