"""Compares an event with what DipTV made of it. Its file doesn't say by what rule it totals and ranks."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd

from scorebook.core.answers import Way
from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.wording import AS_GIVEN, say
from scorebook.model.checks import Check, Finding, failed_check
from scorebook.model.event import RankedEvent
from scorebook.model.scored import ScoredGames
from scorebook.model.source import DIPTV_RANK, DIPTV_TOTAL


def checked_against_diptv(event: RankedEvent, log: Log) -> RankedEvent:
    entries = [entry for entry in event.settings.players.values() if OwnColumn(DIPTV_TOTAL) in entry.own]
    if not entries:
        return event
    theirs = pd.DataFrame(
        [[entry.own.get(OwnColumn(header)) for header in (DIPTV_TOTAL, DIPTV_RANK)] for entry in entries],
        [entry.name for entry in entries],
        ["their_total", "their_rank"],
    ).apply(pd.to_numeric, errors="coerce")
    # Its totals take in an unfinished game as it stands.
    players = event.players.join(theirs, on="name").dropna(subset="their_total").query("not is_provisional")
    checks = _check_scores(event.scored), _check_totals(event, players, entries[0].at, log)
    return replace(event, checks=(*event.checks, *checks))


def _check_scores(scored: ScoredGames) -> Check:
    seats = scored.seats.dropna(subset=["typed_score", "score"])
    worked, name = seats[~seats["is_recorded"]], say("DipTV's scores")
    agree = int(_agree(worked["score"], worked["typed_score"]).sum())
    detail = say(
        "{agree} of the {count} that were worked out here agree with them.", agree=agree, count=len(worked)
    )
    if taken := len(seats) - len(worked):
        message = Phrase(
            "{count} more were taken as they are, since their system is unknown or needs what the file lacks."
        )
        detail += " " + say(message, count=taken)
    return Check(
        name, Finding.FAILED if agree < len(worked) else Finding.LOOK if taken else Finding.OK, detail
    )


def _check_totals(event: RankedEvent, players: pd.DataFrame, at: int, log: Log) -> Check:
    name = say("DipTV's totals")
    differing, ways = players[~_agree(players["total"], players["their_total"])], []
    if len(differing):
        key, header = "total", DIPTV_TOTAL
        advice = say("Try Best results, Result weights or Sit-out points, or a Weight on a Rounds sheet.")
        ways = [
            Way(Phrase("To get its totals"), Phrase("Best results"), count)
            for count in _best_that_fit(event, players)
        ]
    elif not event.players["is_provisional"].any():
        differing = players[players["rank"].fillna(0) != players["their_rank"].fillna(0)]
        key, header, advice = "rank", DIPTV_RANK, say("Try Top board and Top board places, or Tie-breaks.")
    if differing.empty:
        return Check(
            name,
            Finding.OK,
            say("They agree for the {players:player} whose games are over.", players=len(players)),
        )
    first = differing.iloc[0]
    detail = say(
        "{header} differs from ours for {players:player}: {name} has {theirs} there, and {ours} here.",
        header=header,
        players=len(differing),
        name=first["name"],
        theirs=float(first[f"their_{key}"]),
        ours=float(first[key]),
    )
    log.add(
        "export-differs",
        AS_GIVEN,
        at,
        text=f"{detail} {advice}",
        ways=ways[:1],
        about=log.answers.here(header),
    )
    return failed_check(name, detail, is_accepted=log.answers.confirms(header))


def _best_that_fit(event: RankedEvent, players: pd.DataFrame) -> Iterator[int]:
    """Each number of best results that would give all its totals."""
    best_first = event.results.sort_values("value", ascending=False).groupby("player")
    for count in range(1, len(event.rounds) + 1):
        totals = best_first.head(count).groupby("player")["value"].sum().reindex(players.index)
        if _agree(totals, players["their_total"]).all():
            yield count


def _agree(ours: "pd.Series[float]", theirs: "pd.Series[float]") -> Bools:
    return np.isclose(ours, theirs, rtol=0, atol=1e-6)
