"""Finds which system some typed scores were worked out under."""

import numpy as np

from scorebook.core.arrays import TOLERANCE
from scorebook.core.phrases import listed
from scorebook.games.checker import Checker
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems import Registry
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.recorded import TypedColumn

_FITS_FROM = 0.8


def recognise_system(
    typed: TypedColumn, checked: SoundBoards, registry: Registry, official: str, checker: Checker
) -> System | None:
    rows, log = checker.rows, checker.log
    given = checked.scored & ~np.isnan(typed.values)
    # Most systems give a 0 to someone, so zeros are no evidence. They only settle a dead heat.
    evidence = given & (typed.values != 0)
    if not evidence.any():
        return None
    fits, tested = {}, {}
    for system in registry.systems:
        scores = checked.scores([system])[0]
        agree = typed.agree(scores)
        # A score that can't be worked out, as for want of a year, is evidence of nothing.
        tested[system] = int((evidence & ~np.isnan(scores)).sum())
        agreeing = int((agree & evidence).sum())
        if agreeing >= max(_FITS_FROM * tested[system] - TOLERANCE, min(2, evidence.sum())):
            fits[system] = agreeing, int((agree & given).sum())
    at = rows["Score"].at[given.argmax()]
    if not fits:
        log.add(
            "score-system-unknown",
            "The typed scores fit no known system, so they were not checked. The standings use "
            f"{official}. To use the typed scores instead, set Official system to Recorded, or run "
            "with --official recorded.",
            at,
        )
        return None
    most = max(fits.values())
    best, *others = (system for system, fit in fits.items() if fit == most)
    message = (
        f"The typed scores fit {best.name} ({most[0]} of the {tested[best]} that aren't 0), and were "
        "checked against it."
    )
    if others:
        message += f" They fit {listed(system.name for system in others)} just as well."
    if best.name != official:
        message += (
            f" The standings still use {official}. To switch, set Official system to {best.name}, "
            f"or run with --official {best.id}."
        )
    log.add("score-system-found", message, at)
    return best
