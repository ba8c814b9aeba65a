"""Gives each player one spelling throughout."""

from collections import defaultdict

import numpy as np

from scorebook.arrays import Objects, distinct, objects
from scorebook.log import Log
from scorebook.names import name_key
from scorebook.phrases import listed, quoted
from scorebook.settings.model import Settings


def listed_names(settings: Settings, log: Log) -> dict[str, str]:
    """The Players sheet's spelling for the key of each name and alias on it."""
    names = {key: entry.name for key, entry in settings.players.items()}
    for entry in settings.players.values():
        for alias in entry.aliases or ():
            owner = names.setdefault(name_key(alias.text), entry.name)
            if owner != entry.name:
                message = (
                    f"{quoted(alias.text)} can't stand for both {owner} and {entry.name}. Remove one of "
                    "the two."
                )
                log.add("listed-twice", message, alias.at)
    return names


def one_spelling(names: Objects, known: dict[str, str], log: Log) -> Objects:
    """The Players sheet's spelling or, failing that, the commonest. Row order never decides."""
    codes, found = distinct(names)
    counts = dict(zip(found.tolist(), np.bincount(codes, minlength=len(found)).tolist(), strict=True))
    spellings: defaultdict[str, list[str]] = defaultdict(list)
    for name in found[1:]:
        spellings[name_key(name)].append(name)
    chosen: dict[str, str] = {}
    for key, forms in spellings.items():
        best = known.get(key) or min(forms, key=lambda n: (n.islower() or n.isupper(), -counts[n], len(n), n))
        chosen |= dict.fromkeys(forms, best)
        if others := sorted(set(forms) - {best}):
            log.understood(f"Player {listed(map(quoted, others))}", best)
    return objects(map(chosen.get, found))[codes]
