"""Finds two names that may be one person, or one team."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice

import numpy as np
import pandas as pd

from scorebook.core.answers import CONFIRM, READ_AS, Way
from scorebook.core.arrays import Ints, distinct, first_rows, objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import UMLAUTS_SPELT_OUT, fold, is_typo, name_key
from scorebook.core.wording import say
from scorebook.model.roster import Appearances
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PlayerEntry

_SHORTEST, _MOST_LETTERS = 4, 40
_MOST_ASKED = 200
_MOST_LONGER = 8
"""How many longer names a part is compared with."""
_BREAKS = re.compile(r"\A(?:Dr|Mr|Mrs|Ms|Prof)\b|\(\D*\)|[\s.,/]+")
_DIGITS = re.compile(r"\d+")


def ask_about_similar_names(named: Appearances, settings: Settings, log: Log) -> set[str]:
    """Names on the Players sheet take part too: a typo there would lose a penalty or a team's points.

    Returns the names that were asked about.
    """
    entries = list(settings.players.values())
    known, names = distinct(np.append(named.coded.uniques, objects(entry.name for entry in entries)))
    texts = ["", *names[1:]]
    pairs = {*_similar_pairs(texts), *_shortened(texts)}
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
    likely: defaultdict[int, list[str]] = defaultdict(list)
    for pair in sorted(pairs, key=lambda pair: sorted(first[list(pair)])):
        on_sheet = {code: name_key(names[code]) in settings.players for code in pair}
        if all(on_sheet.values()) or not set(games_of[pair[0]]).isdisjoint(games_of[pair[1]]):
            continue
        played = {code: sum(game >= 0 for game in games_of[code]) for code in pair}
        is_fuller = {code: len(names[code]) > 2 + min(len(names[other]) for other in pair) for code in pair}
        odd, usual = sorted(
            pair, key=lambda c: (played[c] > 0, on_sheet[c], is_fuller[c], played[c], -first[c])
        )
        if not log.answers.confirms(names[odd]):
            likely[odd].append(names[usual])
    message = Phrase("{odd} may be {usual:or}; they were kept apart.")
    for odd, others in islice(likely.items(), _MOST_ASKED):
        ways = ways_for_a_name(names[odd], others[:3])
        log.add("names-similar", message, at[first[odd]], odd=names[odd], usual=others, ways=ways)
    if len(likely) > _MOST_ASKED:
        message = Phrase("{count} more pairs of names are alike. List everyone on the Players sheet.")
        log.add("names-similar", message, count=len(likely) - _MOST_ASKED)
    return {name for odd, others in likely.items() for name in (names[odd], *others)}


def ways_for_a_name(name: str, others: Sequence[str]) -> list[Way]:
    same = (Way(say("If it is {name}", name=other), READ_AS, f"{name} = {other}") for other in others)
    return [*same, Way(Phrase("If it is someone else"), CONFIRM, name)]


def ask_about_similar_teams(settings: Settings, log: Log) -> None:
    members: defaultdict[str, list[PlayerEntry]] = defaultdict(list)
    for entry in settings.players.values():
        if entry.team:
            members[name_key(entry.team)].append(entry)
    teams = [entries[0] for entries in sorted(members.values(), key=len)]
    pairs = sorted(_similar_pairs([entry.team or "" for entry in teams], shortest=3))
    message = Phrase(
        "The team {odd} may be {usual}; they were kept apart. If they are one team, spell it one way."
    )
    for odd, usual in pairs[:_MOST_ASKED]:
        log.add(
            "names-similar",
            message,
            teams[odd].at,
            odd=teams[odd].team,
            usual=teams[usual].team,
            about=teams[odd].team or "",
        )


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

    A name has one for its letters, one for its letters less each in turn, and one for its letters in any
    order. All of them depend on its numbers, so that Player 1 is not like Player 2.
    """
    texts = np.array([text if text.isalpha() else _DIGITS.sub("", text) for text in folded], dtype=object)
    lengths = np.fromiter(map(len, texts), dtype=np.int64)
    width = min(lengths.max(initial=0), _MOST_LETTERS) + 1
    letters = texts.astype(f"U{width}").view(np.int32).reshape(len(texts), width)
    weights = np.cumprod(np.full(width - 1, 1_000_003, dtype=np.int64))
    # The last column is padding, so leaving it out gives the whole name, up to _MOST_LETTERS.
    keys = np.column_stack([np.delete(letters, column, axis=1) @ weights for column in range(width)])
    keys[lengths < shortest] = keys[lengths < shortest, -1:]
    in_any_order = np.sort(letters, axis=1)[:, 1:] @ weights + 1
    digits = (
        "" if text.isalpha() else " ".join(_DIGITS.findall(name))
        for name, text in zip(names, folded, strict=True)
    )
    numbers = np.fromiter(map(hash, digits), dtype=np.int64)
    keys = np.sort(np.column_stack([keys, in_any_order]) ^ numbers[:, None], axis=1)
    is_new = np.pad(keys[:, 1:] != keys[:, :-1], ((0, 0), (1, 0)), constant_values=True)
    is_new[lengths == 0] = False
    return keys[is_new], np.nonzero(is_new)[0]


def _shortened(names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Pairs in which one name is a part of the other: "Dario Conti" and "D. Conti", "Conti, D." or "Dario".

    Each is listed by its first word and by its last. Sorted, a part comes right before all that it is a part
    of.
    """
    words = list(map(_parts, names))
    keys = sorted((key, code) for code, own in enumerate(words) for key in _ends(own))
    for position, (short, one) in enumerate(keys):
        for long, other in keys[position + 1 : position + 1 + _MOST_LONGER]:
            if not long.startswith(short):
                break
            # "Chris" may be "Christopher" or "Chris Lee", but is too little of "Christopher Lee".
            is_part = " " in short or long.startswith(f"{short} ") or (" " not in long and len(short) > 3)
            middles = {own[1][0] for own in (words[one], words[other]) if len(own) > 2}
            if is_part and len(short.partition(" ")[0]) > 1 and len(middles) < 2 and one != other:
                yield min(one, other), max(one, other)


def _ends(words: list[str]) -> Collection[str]:
    """A name's first and last words, in either order. One with a number has none."""
    if not "".join(words).isalpha():
        return ()
    return words if len(words) == 1 else {f"{words[0]} {words[-1]}", f"{words[-1]} {words[0]}"}


def _parts(name: str) -> list[str]:
    """A name's words, folded, without a title or a remark."""
    return list(filter(None, map(fold, _BREAKS.split(name.translate(UMLAUTS_SPELT_OUT)))))


def _words(name: str) -> list[str]:
    return sorted(filter(None, map(fold, name.replace(",", " ").split())))
