"""Whose totals and ranks moved between two runs, in words."""

from collections.abc import Iterable

from scorebook.changes.matching import spelling_key
from scorebook.core.arrays import TOLERANCE
from scorebook.core.phrases import number, ordinal
from scorebook.core.wording import say
from scorebook.model.changes import Snapshot, Standing

_MOST_NAMED = 12
_ABSENT = Standing(None, None)


class Effects:
    def __init__(self, before: Snapshot, after: Snapshot, *, has_new_results: bool) -> None:
        was, now = ({spelling_key(name): own for name, own in s.standings.items()} for s in (before, after))
        names = {spelling_key(name): name for name in (*after.standings, *before.standings)}
        self.has_new_results = has_new_results
        self._moves: dict[str, str] = {}
        self._displaced: list[str] = []
        """Those whose rank moved although their total didn't."""
        for key, name in names.items():
            old, new = was.get(key, _ABSENT), now.get(key, _ABSENT)
            if move := _move(old, new):
                self._moves[key] = f"{name} {move}"
                if not differ(old.total, new.total):
                    self._displaced.append(key)
        self.any_rank_moved = any(own.rank != now.get(key, _ABSENT).rank for key, own in was.items())

    def on_everyone(self) -> str:
        return self._listed(list(self._moves))

    def on(self, players: Iterable[str]) -> str:
        keys = [key for key in dict.fromkeys(map(spelling_key, players)) if key in self._moves]
        return self._listed(list(dict.fromkeys(keys + self._displaced)))

    def _listed(self, keys: list[str]) -> str:
        if not keys:
            return say("No total or rank moved.")
        moves = "; ".join(self._moves[key] for key in keys[:_MOST_NAMED])
        if len(keys) > _MOST_NAMED:
            moves = say("{moves}; and {more:,} more", moves=moves, more=len(keys) - _MOST_NAMED)
        moves = moves.removesuffix(".")  # A German ordinal's full stop ends the sentence too.
        if self.has_new_results:
            return say("Together with the new results: {moves}.", moves=moves)
        return f"{moves}."


def differ(a: float | None, b: float | None) -> bool:
    return a != b if a is None or b is None else abs(a - b) > TOLERANCE


def figure(value: float | None, decimals: int = 2) -> str:
    return say("none") if value is None else number(value, decimals)


def _standing(own: Standing) -> str:
    return f"{figure(own.total)} ({ordinal(own.rank)})" if own.rank else figure(own.total)


def _move(old: Standing, new: Standing) -> str:
    """ "41.2 to 38 (1st to 2nd)", or "" if nothing moved."""
    if old.total is not None and new.total is None:
        return say("had {standing}, and now has no total", standing=_standing(old))
    if old.total is None and new.total is not None:
        return say("comes in with {standing}", standing=_standing(new))
    ranks = totals = ""
    if old.rank != new.rank:
        was, now = (ordinal(rank) if rank else say("unranked") for rank in (old.rank, new.rank))
        ranks = say("{was} to {now}", was=was, now=now)
    if differ(old.total, new.total):
        decimals = next((d for d in range(2, 9) if figure(old.total, d) != figure(new.total, d)), 9)
        totals = say("{was} to {now}", was=figure(old.total, decimals), now=figure(new.total, decimals))
    return f"{totals} ({ranks})" if totals and ranks else totals or ranks
