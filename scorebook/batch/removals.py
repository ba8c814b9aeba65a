"""Notices the results that a season, a circuit or an archive has lost since the last run."""

from typing import TYPE_CHECKING

from scorebook.batch.outcome import Outcome
from scorebook.core.language import Phrase, translated
from scorebook.core.problems import Problem, problem
from scorebook.core.wording import say
from scorebook.model.changes import REMOVED

if TYPE_CHECKING:
    from scorebook.model.event import Ranked

Parts = dict[str, list[int]]
"""By the name of each file, or of each event or round in one: how many results it has, and a hash of them."""


def parts_in(ranked: "Ranked") -> Parts:
    import pandas as pd

    from scorebook.model.event import RankedArchive, RankedCircuit

    if isinstance(ranked, RankedArchive):
        events = ranked.rounds
        names = events["file"].mask(
            events["file"].duplicated(keep=False), events["file"] + ": " + events["title"]
        )
        part, results = ranked.results["event"].map(names), ranked.results[["player", "score"]]
    elif isinstance(ranked, RankedCircuit):
        part, results = ranked.places["event"].map(ranked.events["file"]), ranked.places[["player", "place"]]
    else:
        part, results = ranked.scored.seats["file"], ranked.scored.seats[["player", "official"]]
    found = pd.util.hash_pandas_object(results, index=False).groupby(part).agg(["size", "sum"])
    if isinstance(ranked, RankedCircuit):
        found["size"] = ranked.events.set_index("file")["results"]
    return {str(name): [int(size), int(total)] for name, size, total in found.itertuples()}


def removals(before: Parts, outcome: Outcome, now: Parts) -> list[Problem]:
    """A note, if any results have gone. Those that are there under another name have not."""
    kept = set(map(tuple, now.values()))
    counts = {
        name: size - now.get(name, [0])[0]
        for name, (size, contents) in before.items()
        if (size, contents) not in kept
    }
    lost = [
        say("{name} ({count:result})", name=name, count=count) for name, count in counts.items() if count > 0
    ]
    # Changes also knows of a result that has gone while another came.
    lost = lost or [change.what for change in outcome.changes if change.now == translated(REMOVED)]
    message = Phrase(
        "Results have been removed since the last run: {lost:and}. If that wasn't meant, put them back."
    )
    return [problem("results-removed", message, lost=lost)] if lost else []
