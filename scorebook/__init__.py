"""Scores board-game tournaments. The names in `__all__` are the whole Python interface."""

from typing import TYPE_CHECKING

from scorebook.core.problems import InvalidResults, Problem
from scorebook.version import __version__

__all__ = ["Event", "InvalidResults", "Problem", "__version__", "score", "score_event"]

if TYPE_CHECKING:
    from scorebook.api.events import Event, score_event
    from scorebook.api.scores import score
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a run with nothing to do never pays for importing pandas.
        if name in __all__:
            from scorebook.api import events, scores

            return getattr(scores if name == "score" else events, name)
        raise AttributeError(f"module 'scorebook' has no attribute {name!r}")
