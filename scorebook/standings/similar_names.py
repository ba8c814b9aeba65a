"""Warns of two names that may be one person, and of one name with two ids, which may be two people."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, islice

import numpy as np
import pandas as pd

from scorebook.core.arrays import Ints, distinct, first_rows, frame_of, mapped, objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import fold, is_typo, name_key
from scorebook.core.wording import plain_number
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PlayerEntry
from scorebook.standings.players import Appearances

_SHORTEST, _MOST_LETTERS = 5, 40
_MOST_WARNINGS = 200
_MAY_BE_ONE = Phrase(
    "{odd} may be {usual}; they were kept apart. If they are one person, correct the name or use Also known "
    "as on the Players sheet. If they are two, list both on that sheet."
)
_DIGITS = re.compile(r"\d+")


def warn_of_similar_names(named: Appearances, settings: Settings, log: Log) -> set[str]:
    """Names on the Players sheet take part too: a typo there would lose a penalty or a team's points.

    Returns the names that were warned of.
    """
    entries = list(settings.players.values())
    known, names = distinct(np.append(named.coded.uniques, objects(entry.name for entry in entries)))
    texts = ["", *names[1:]]
    pairs = {*_similar_pairs(texts), *_first_names_alone(texts)}
    if not pairs:
        return set()
    codes = np.append(known[named.coded.codes], known[len(named.coded.uniques) :])
    games = np.append(named.games, np.full(len(entries), -1))
    at = np.append(named.at, np.array([entry.at for entry in entries], np.int64))
    first = first_rows(codes)
    games_of: defaultdict[int, list[int]] = defaultdict(list)
    is_paired = np.isin(codes, list(pairs))
    for code, game in zip(codes[is_paired].tolist(), games[is_paired].tolist(), strict=True):
        games_of[code].append(game)
    warned, doubted = 0, set()
    for pair in sorted(pairs, key=lambda pair: sorted(first[list(pair)])):
        on_sheet = {code: name_key(names[code]) in settings.players for code in pair}
        is_confirmed = any(name_key(names[code]) in settings.confirmed for code in pair)
        if is_confirmed or all(on_sheet.values()) or not set(games_of[pair[0]]).isdisjoint(games_of[pair[1]]):
            continue
        played = {code: sum(game >= 0 for game in games_of[code]) for code in pair}
        odd, usual = sorted(pair, key=lambda c: (played[c] > 0, on_sheet[c], played[c], -first[c]))
        warned += 1
        doubted |= {names[odd], names[usual]}
        if warned <= _MOST_WARNINGS:
            log.add("names-similar", _MAY_BE_ONE, at[first[odd]], odd=names[odd], usual=names[usual])
    if warned > _MOST_WARNINGS:
        message = Phrase("{count} more pairs of names are alike. List everyone on the Players sheet.")
        log.add("names-similar", message, count=warned - _MOST_WARNINGS)
    return doubted


def warn_of_similar_teams(settings: Settings, log: Log) -> None:
    members: defaultdict[str, list[PlayerEntry]] = defaultdict(list)
    for entry in settings.players.values():
        if entry.team:
            members[name_key(entry.team)].append(entry)
    teams = [entries[0] for entries in sorted(members.values(), key=len)]
    pairs = sorted(_similar_pairs([entry.team or "" for entry in teams], shortest=3))
    message = Phrase(
        "The team {odd} may be {usual}; they were kept apart. If they are one team, spell it one way."
    )
    for odd, usual in pairs[:_MOST_WARNINGS]:
        log.add("names-similar", message, teams[odd].at, odd=teams[odd].team, usual=teams[usual].team)


def _similar_pairs(names: Sequence[str], shortest: int = _SHORTEST) -> Iterator[tuple[int, int]]:
    """Two names are compared only if they share a key, which avoids comparing every pair."""
    folded = [fold(name) for name in names]
    keys, owners = _keys(names, folded, shortest)
    in_order = np.sort(keys)
    is_shared = pd.Index(keys).isin(in_order[1:][in_order[1:] == in_order[:-1]])
    sharing: defaultdict[int, list[int]] = defaultdict(list)
    for key, code in zip(keys[is_shared].tolist(), owners[is_shared].tolist(), strict=True):
        sharing[key].append(code)
    for one, other in {pair for codes in sharing.values() for pair in combinations(codes[:50], 2)}:
        words = _words(names[one]), _words(names[other])
        initials_differ = all(len(word) == 1 for word in set(words[0]) ^ set(words[1]))
        if (
            folded[one] == folded[other]
            or words[0] == words[1]
            or (is_typo(folded[one], folded[other]) and not initials_differ)
        ):
            yield one, other


def _keys(names: Sequence[str], folded: Sequence[str], shortest: int) -> tuple[Ints, Ints]:
    """Hashes, and the position of the name that each is for.

    A name has one for its words in sorted order, one for its letters, and one for its letters less each
    in turn. All of them depend on its numbers, so that Player 1 is not like Player 2.
    """
    texts = np.array([text if text.isalpha() else _DIGITS.sub("", text) for text in folded], dtype=object)
    lengths = np.fromiter(map(len, texts), dtype=np.int64)
    width = min(lengths.max(initial=0), _MOST_LETTERS) + 1
    letters = texts.astype(f"U{width}").view(np.int32).reshape(len(texts), width)
    weights = np.cumprod(np.full(width - 1, 1_000_003, dtype=np.int64))
    # The last column is padding, so leaving it out gives the whole name, up to _MOST_LETTERS.
    keys = np.column_stack([np.delete(letters, column, axis=1) @ weights for column in range(width)])
    keys[lengths < shortest] = keys[lengths < shortest, -1:]
    by_words = np.array([hash("".join(_words(name))) for name in names], dtype=np.int64)
    digits = (
        "" if text.isalpha() else " ".join(_DIGITS.findall(name))
        for name, text in zip(names, folded, strict=True)
    )
    numbers = np.fromiter(map(hash, digits), dtype=np.int64)
    keys = np.sort(np.column_stack([keys, by_words]) ^ numbers[:, None], axis=1)
    is_new = np.pad(keys[:, 1:] != keys[:, :-1], ((0, 0), (1, 0)), constant_values=True)
    is_new[lengths == 0] = False
    return keys[is_new], np.nonzero(is_new)[0]


def _first_names_alone(names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Pairs such as "Dev" and "Dev Patel"."""
    alone = {fold(name): code for code, name in enumerate(names) if len(name) > 2 and " " not in name}
    if not alone:
        return
    for code, name in enumerate(names):
        first, _, rest = name.partition(" ")
        if rest.replace(" ", "").isalpha() and len(rest) > 1 and fold(first) in alone:
            yield min(code, alone[fold(first)]), max(code, alone[fold(first)])


def _words(name: str) -> list[str]:
    return sorted(filter(None, map(fold, name.replace(",", " ").split())))


_OWNER = "player|member|membership|person|spieler|mitglied|mitglieds|joueur|wdd|wdr|db|database"
_ID_HEADER = re.compile(
    rf"(?:{_OWNER})(?:player)?(?:id|no|nr|number|nummer)|id(?:{_OWNER})|homonyme|licen[cs]e"
)


def warn_of_two_ids(scored: ScoredGames, settings: Settings, log: Log) -> None:
    """Ids are the user's own columns, in the results and on the Players sheets."""
    found = []
    for key, column in scored.own.items():
        if _may_be_an_id(key):
            ids = frame_of(
                {
                    "name": scored.seats["player"].to_numpy(),
                    "id": mapped(column.values, _as_id),
                    "at": column.at,
                }
            ).dropna()
            # A bare ID may as well number the rows or the games.
            if key.word != "id" or (
                ids.duplicated(["name", "id"]).any()
                and not ids.drop_duplicates(["name", "id"])["id"].duplicated().any()
            ):
                found.append(ids.assign(header=key.word))
    listed_ids = [
        (entry.name, _as_id(value), entry.at, key.word)
        for entry in settings.players.values()
        for key, value in (*entry.replaced, *entry.own.items())
        if _may_be_an_id(key)
    ]
    if not (found or listed_ids):
        return
    ids = pd.concat([pd.DataFrame(listed_ids, columns=["name", "id", "at", "header"]), *found])
    ids = ids.dropna().drop_duplicates(["name", "header", "id"])
    message = Phrase(
        "{name} has the ids {ids:and}, and may be two people. If so, make their names differ; if not, "
        "correct an id."
    )
    twice = ids[ids.duplicated(["name", "header"], keep=False)].groupby(["name", "header"], sort=False)
    for (name, _), own in islice(twice, _MOST_WARNINGS):
        log.add("player-two-ids", message, own["at"].iloc[1], name=name, ids=own["id"])


def _may_be_an_id(key: OwnColumn) -> bool:
    return key.word == "id" or bool(_ID_HEADER.fullmatch(key.word))


def _as_id(value: object) -> str | None:
    """0 is what a link to an empty cell shows."""
    return (plain_number(value) if isinstance(value, float) else str(value)).strip().lstrip("0") or None
