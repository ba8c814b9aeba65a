"""Scores board-game tournaments. The names in `__all__` are the whole Python interface."""

from typing import TYPE_CHECKING

from scorebook.problems import InvalidResults, Problem
from scorebook.version import __version__

__all__ = ["InvalidResults", "Problem", "__version__", "score"]

if TYPE_CHECKING:
    from scorebook.api import score
else:

    def __getattr__(name: str) -> object:
        # Loaded on first use, so that a run with nothing to do never pays for importing pandas.
        if name == "score":
            from scorebook.api import score

            return score
        raise AttributeError(f"module 'scorebook' has no attribute {name!r}")
