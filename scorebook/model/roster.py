"""Gives each player one spelling throughout, and lists where each is named."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd

from scorebook.core.arrays import Coded, Ints, Objects, distinct, objects
from scorebook.core.log import Log
from scorebook.core.spelling import fold, name_key, word_breaks
from scorebook.core.wording import quoted, say
from scorebook.model.setting_values import header_and_meaning
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import title_key


def listed_names(settings: Settings) -> dict[str, str]:
    """The Players sheet's spelling for the key of each name and alias on it, and for any under Read as."""
    names = {key: entry.name for key, entry in settings.players.items()}
    for entry in settings.players.values():
        for alias in entry.aliases or ():
            names.setdefault(name_key(alias.text), entry.name)
    for theirs, ours in (header_and_meaning(entry.text) for entry in settings.read_as):
        names.setdefault(name_key(theirs), names.get(name_key(ours), ours))
    return names


def one_spelling(names: Coded, known: dict[str, str], log: Log) -> Coded:
    """The Players sheet's spelling or, failing that, the commonest. Row order never decides."""
    found = names.uniques.copy()
    keys = pd.Series(objects(map(name_key, found[1:])), index=range(1, len(found)), dtype=object)
    keys = _with_spaces_restored(keys, known)
    counts = np.bincount(names.codes, minlength=len(found))
    spellings: defaultdict[str, list[int]] = defaultdict(list)
    keys = keys[keys.duplicated(keep=False) | keys.isin(known)]
    for code, key in zip(keys.index, keys, strict=True):
        spellings[key].append(code)
    for key, codes in spellings.items():
        forms = dict(zip(found[codes], counts[codes], strict=True))
        best = known.get(key) or min(forms, key=lambda n: (n.islower() or n.isupper(), -forms[n], len(n), n))
        found[codes] = best
        if others := sorted(set(forms) - {best}):
            log.understood(say("Player {names:and}", names=map(quoted, others)), best)
    return names.recoded(found) if spellings else names


def _with_spaces_restored(keys: "pd.Series[Any]", known: Collection[str]) -> "pd.Series[Any]":
    """ "DeVries" is "De Vries" with a space left out. "Ann Aly" and "Anna Ly" are two names."""
    forms = pd.Series(list({*keys, *known}), dtype=object)
    letters = pd.Series([key.replace(" ", "") for key in forms], dtype=object)
    restored = {}
    for _, group in forms[letters.duplicated(keep=False)].groupby(letters):
        breaks = {key: word_breaks(key) for key in group}
        for key in (key for key in group if key not in known):
            related = [
                other for other in group if breaks[key] <= breaks[other] or breaks[other] <= breaks[key]
            ]
            listed_forms = [other for other in related if other in known]
            fullest = [a for a in related if not any(breaks[a] < breaks[b] for b in related)]
            if len(choices := listed_forms or fullest) == 1:
                restored[key] = choices[0]
    return keys.map(lambda key: restored.get(key, key)) if restored else keys


class Appearances(NamedTuple):
    """Each cell that names a player."""

    coded: Coded
    """Codes into the names in alphabetical order."""
    games: Ints
    """Two names that have the same number here are two people: it is their game's or their round's."""
    at: Ints

    @classmethod
    def of(cls, names: Objects, games: Ints, at: Ints) -> Self:
        codes, found = distinct(names)
        keys = [f"{fold(name)} {name_key(name)}" for name in found[1:]]
        order = np.array([0, *(code + 1 for code in sorted(range(len(keys)), key=keys.__getitem__))])
        return cls(Coded(np.argsort(order)[codes], found[order]), games, at)

    @property
    def names(self) -> "pd.Index[Any]":
        """The players' names. A player is known by their position here."""
        return pd.Index(self.coded.uniques[1:], dtype=object)


def one_title_spelling(titles: Objects, listed: Iterable[str] = ()) -> Objects:
    """The Titles sheet's spelling of each or, failing that, the first in the alphabet."""
    codes, found = distinct(titles)
    spellings = {title_key(title): title for title in (*sorted(found[1:], reverse=True), *listed)}
    return objects(title and spellings[title_key(title)] for title in found)[codes]
