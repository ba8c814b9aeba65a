"""Warns of names that may be one person. They are never merged unasked."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, distinct, first_rows, objects
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.spelling import fold, is_slip
from scorebook.model.settings import PlayerEntry, Settings

_SHORTEST = 5
_MOST_WARNINGS = 200
_ADVICE = (
    "If they are one person, correct the name or use Also known as on the Players sheet. If they are two, "
    "list both on that sheet."
)
_DIGITS = re.compile(r"\d+")
_WORDS = re.compile(r"[\s,]+")


def warn_of_similar_names(seats: pd.DataFrame, settings: Settings, log: Log) -> set[str]:
    """Names on the Players sheet take part too: a typo there would lose a penalty or a team's points.

    Returns the names that were warned of.
    """
    entries = list(settings.players.values())
    typed = (seats["player"], seats["substitute"], objects(entry.name for entry in entries))
    codes, names = distinct(np.concatenate([blanks(1), *typed]))
    texts = ["", *names[1:]]
    pairs = sorted({*_similar_pairs(texts), *_first_names_alone(texts)})
    if not pairs:
        return set()
    games = np.concatenate([[-1], seats["game"], seats["game"], np.full(len(entries), -1)])
    at = np.concatenate(
        [[0], seats["player_at"], seats["player_at"], np.array([e.at for e in entries], dtype=np.int64)]
    )
    games_of = np.split(games[np.argsort(codes, kind="stable")], np.cumsum(np.bincount(codes))[:-1])
    first = first_rows(codes)
    warned, doubted = 0, set()
    for pair in pairs:
        on_sheet = {code: name_key(names[code]) in settings.players for code in pair}
        if all(on_sheet.values()) or not set(games_of[pair[0]].tolist()).isdisjoint(
            games_of[pair[1]].tolist()
        ):
            continue
        played = {code: int((games_of[code] >= 0).sum()) for code in pair}
        odd, usual = sorted(pair, key=lambda code: (played[code] > 0, on_sheet[code], played[code], -code))
        warned += 1
        doubted |= {names[odd], names[usual]}
        if warned <= _MOST_WARNINGS:
            message = f"{names[odd]} may be {names[usual]}; they were kept apart. {_ADVICE}"
            log.add("names-similar", message, at[first[odd]])
    if warned > _MOST_WARNINGS:
        message = f"{warned - _MOST_WARNINGS} more pairs of names are alike."
        log.add("names-similar", f"{message} List everyone on the Players sheet.")
    return doubted


def warn_of_similar_teams(settings: Settings, log: Log) -> None:
    members: defaultdict[str, list[PlayerEntry]] = defaultdict(list)
    for entry in settings.players.values():
        if entry.team:
            members[name_key(entry.team)].append(entry)
    teams = sorted(members.values(), key=len)
    for odd, usual in sorted(_similar_pairs([team[0].team or "" for team in teams], shortest=3))[
        :_MOST_WARNINGS
    ]:
        message = f"The team {teams[odd][0].team} may be {teams[usual][0].team}; they were kept apart."
        log.add("names-similar", f"{message} If they are one team, spell it one way.", teams[odd][0].at)


def _similar_pairs(names: Sequence[str], shortest: int = _SHORTEST) -> Iterator[tuple[int, int]]:
    """Names meet only if they share a key, so the work grows with their number and not with its square."""
    folded = [fold(name) for name in names]
    keys = array("q")
    counts: list[int] = []
    for name, letters in zip(names, folded, strict=True):
        numbers = hash(" ".join(_DIGITS.findall(name)))
        letters = letters if letters.isalpha() else _DIGITS.sub("", letters)
        forms = {letters, "".join(_words(name))} if letters else set()
        if shortest <= len(letters) < 60:
            forms.update([letters[:i] + letters[i + 1 :] for i in range(len(letters))])
        keys.extend([hash(form) ^ numbers for form in forms])
        counts.append(len(forms))
    owners = pd.Series(np.repeat(np.arange(len(names)), counts), index=np.array(keys, dtype=np.int64))
    owners = owners[owners.index.duplicated(keep=False)]
    sharing: defaultdict[int, list[int]] = defaultdict(list)
    for key, code in zip(owners.index.tolist(), owners.tolist(), strict=True):
        sharing[key].append(int(code))
    for one, other in {pair for codes in sharing.values() for pair in combinations(codes[:50], 2)}:
        words = _words(names[one]), _words(names[other])
        initials_differ = all(len(word) == 1 for word in set(words[0]) ^ set(words[1]))
        if (
            folded[one] == folded[other]
            or words[0] == words[1]
            or (is_slip(folded[one], folded[other]) and not initials_differ)
        ):
            yield one, other


def _first_names_alone(names: Sequence[str]) -> Iterator[tuple[int, int]]:
    """Pairs such as "Dev" and "Dev Patel"."""
    alone = {fold(name): code for code, name in enumerate(names) if len(name) > 2 and " " not in name}
    for code, name in enumerate(names if alone else ()):
        first, _, rest = name.partition(" ")
        if rest.replace(" ", "").isalpha() and len(rest) > 1 and fold(first) in alone:
            yield min(code, alone[fold(first)]), max(code, alone[fold(first)])


def _words(name: str) -> list[str]:
    return sorted(filter(None, map(fold, _WORDS.split(name))))
