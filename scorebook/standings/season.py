"""Pools the scored games of a folder's files. Each file keeps its own rounds and its games' scores."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath

import numpy as np
import pandas as pd

from scorebook.arrays import (
    Objects,
    blanks,
    first_rows,
    group_any,
    group_ids,
    group_sum,
    mapped,
    objects,
    present,
)
from scorebook.log import Log, address, sheet_of
from scorebook.names import name_key
from scorebook.phrases import listed
from scorebook.problems import refusal
from scorebook.scored import Scored, Scoring
from scorebook.seats.games import game_title
from scorebook.seats.roster import listed_names, one_spelling
from scorebook.settings.model import Settings
from scorebook.sheets.rows import Column, absent, stacked


@dataclass(frozen=True)
class Played:
    """One file's games, ready to be ranked alone or in a season."""

    scored: Scored
    rounds: pd.DataFrame
    sit_outs: pd.DataFrame


@dataclass(frozen=True)
class Member:
    name: str
    played: Played
    log: Log


def pool(members: Sequence[Member], settings: Settings, log: Log) -> Played:
    if len({member.played.scored.word for member in members}) > 1:
        raise refusal(
            "games-mixed",
            "The season's folder holds both Diplomacy and Progress. Give each game a folder of its own.",
        )
    first = members[0].played.scored
    examples = {member.played.scored.event_system: member.name for member in members}
    if len(examples) > 1:
        systems = listed(f"{file} has {name}" for (name, _), file in examples.items())
        log.add(
            "season-systems-differ",
            f"The files have different official systems, whose scores can't be added up: {systems}. Give "
            "them all the same one.",
        )
        settings.broken.add("Official system")

    stems = [PurePath(member.name).stem for member in members]
    titles = stems if len(set(stems)) == len(stems) else [member.name for member in members]
    pieces: list[Played] = []
    for member, title in zip(members, titles, strict=True):
        pieces.append(
            _adopted(
                member,
                title,
                sum(len(p.rounds) for p in pieces),
                sum(len(p.scored.boards) for p in pieces),
                log,
            )
        )
    parts = [piece.scored for piece in pieces]
    seats = pd.concat([part.seats for part in parts], ignore_index=True)
    sit_outs = pd.concat([piece.sit_outs for piece in pieces], ignore_index=True)
    names = np.concatenate([seats["player"], seats["substitute"], sit_outs["player"]])
    spelt = np.split(one_spelling(names, listed_names(settings, log), log), [len(seats), 2 * len(seats)])
    seats["player"], seats["substitute"], sit_outs["player"] = (
        pd.Series(column, dtype=object) for column in spelt
    )

    lengths = [len(part.seats) for part in parts]
    shown = stacked([part.shown for part in parts], lengths)
    shown["Player"] = Column(
        np.where(present(spelt[0]), spelt[0], shown["Player"].values), shown["Player"].at
    )
    scored = Scored(
        first.word,
        _without_repeats(seats, first.word, log),
        _pooled_scorings(parts),
        listed(dict.fromkeys(part.official for part in parts)),
        list(dict.fromkeys(n for part in parts for n in part.official_names)),
        first.event_system,
        shown,
        stacked([part.own for part in parts], lengths),
        np.concatenate([part.sources for part in parts]),
        pd.concat([part.boards for part in parts], ignore_index=True),
        first.tie_breaks,
        list(dict.fromkeys(notice for part in parts for notice in part.notices)),
    )
    return Played(scored, pd.concat([piece.rounds for piece in pieces], ignore_index=True), sit_outs)


def _adopted(member: Member, title: str, rounds_before: int, games_before: int, log: Log) -> Played:
    """The file's games with their numbers and addresses made the season's. Its problems come too."""
    played, scored = member.played, member.played.scored
    sheets = [
        name if name.startswith("[") or name == member.name else f"[{member.name}]{name}"
        for name in member.log.sheets
    ]
    numbers = np.array(
        [0, *(log.sheets.index(name) if name in log.sheets else log.register(name) for name in sheets[1:])]
    )
    shift = address(1, 0, 0) * (numbers - np.arange(len(numbers)))
    for entry in member.log.entries:
        if entry.problem.severity != "note" or entry.problem.code in ("in-progress", "year-missing"):
            message = entry.problem.message if entry.at else f"{member.name}: {entry.problem.message}"
            log.add(
                entry.problem.code,
                message,
                entry.at + shift[sheet_of(entry.at)],
                severity=entry.problem.severity,
                harmless=not entry.unsettles,
            )

    files = objects([member.name] * len(scored.seats))
    at = scored.seats["player_at"].to_numpy()
    seats = scored.seats.assign(
        file=pd.Series(files, dtype=object),
        round_id=scored.seats["round_id"] + rounds_before,
        game=scored.seats["game"] + games_before,
        player_at=at + shift[sheet_of(at)],
    )
    shown = {"File": Column(files, absent(len(files)).at)} | {
        name: Column(c.values, c.at + shift[sheet_of(c.at)]) for name, c in scored.shown.items()
    }
    boards = scored.boards.copy()
    boards.insert(0, "File", pd.Series(files[: len(boards)], dtype=object))
    sources = scored.sources if member.name in member.log.sheets else f"[{member.name}]" + scored.sources
    rounds = played.rounds.assign(
        title=pd.Series(f"{title}: " + played.rounds["title"].to_numpy(), dtype=object),
        order=played.rounds["order"] + rounds_before,
    )
    return Played(
        replace(scored, seats=seats, shown=shown, boards=boards, sources=sources),
        rounds,
        played.sit_outs.assign(round_id=played.sit_outs["round_id"] + rounds_before),
    )


def _pooled_scorings(parts: Sequence[Scored]) -> list[Scoring]:
    """Each system that any file has; blank for the files that lack it, or mean another rule by its name."""

    def working(found: list[Scoring | None]) -> Objects:
        return np.concatenate(
            [s.working() if s else blanks(len(part.seats)) for s, part in zip(found, parts, strict=True)]
        )

    pooled: dict[str, Scoring] = {}
    for scoring in (scoring for part in parts for scoring in part.scorings):
        if scoring.name not in pooled:
            found = [
                next((s for s in part.scorings if (s.name, s.rule) == (scoring.name, scoring.rule)), None)
                for part in parts
            ]
            scores = np.concatenate(
                [
                    s.scores if s else np.full(len(part.seats), np.nan)
                    for s, part in zip(found, parts, strict=True)
                ]
            )
            pooled[scoring.name] = replace(scoring, scores=scores, working=partial(working, found))
    return list(pooled.values())


def _without_repeats(seats: pd.DataFrame, word: str, log: Log) -> pd.DataFrame:
    """A game with the same players, powers and centres as an earlier one is credited to nobody."""
    games = seats["game"].to_numpy()
    # Typed scores with no boards are compared a round at a time.
    alone = np.bincount(games)[games] == 1
    games = group_ids(alone, np.where(alone, seats["round_id"], games))
    result = seats["centres"].fillna(seats["score"])
    facts = pd.DataFrame(
        {"player": mapped(seats["player"].to_numpy(), name_key), "power": seats["power"], "result": result}
    )
    signature = np.zeros(games.max() + 1, dtype=np.uint64)
    np.add.at(signature, games, pd.util.hash_pandas_object(facts, index=False).to_numpy())
    first = first_rows(games)
    comparable = np.flatnonzero(
        (group_sum(games, seats["player"].notna().to_numpy()) > 1)
        & ~group_any(games, result.isna().to_numpy())[first]
    )
    _, earliest, same_as = np.unique(signature[comparable], return_index=True, return_inverse=True)
    original = comparable[earliest[same_as]]
    repeats = comparable[original != comparable]
    for repeat, earlier in zip(first[repeats], first[original[original != comparable]], strict=True):
        one, other = (
            f"{game_title(word, seat['round'], seat['board'])} of {seat['file']}"
            for seat in (seats.iloc[repeat], seats.iloc[earlier])
        )
        log.add(
            "season-game-twice",
            f"{one} is the same game as {other}, so it counts once. Remove one of the two.",
            seats["player_at"].iloc[repeat],
        )
    counts = ~np.isin(games, repeats)
    nobody = {
        column: pd.Series(np.where(counts, seats[column].to_numpy(), blanks(len(seats))), dtype=object)
        for column in ("player", "substitute")
    }
    return seats.assign(**nobody, official=seats["official"].where(counts))
