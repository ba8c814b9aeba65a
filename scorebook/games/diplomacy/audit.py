"""Finds which system some typed scores were worked out under."""

from collections.abc import Sequence

import numpy as np

from scorebook.core.arrays import TOLERANCE
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import AS_GIVEN, say
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.recorded import agrees_with_typed
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats

_FITS_FROM = 0.8


def recognise_system(
    seats: Seats, sound: SoundBoards, systems: Sequence[System], official: str, log: Log
) -> SystemScores | None:
    given = sound.scored & ~np.isnan(seats["typed_score"])
    # Most systems give a 0 to someone, so zeros are no evidence. They only settle a dead heat.
    evidence = given & (seats["typed_score"] != 0)
    if not evidence.any():
        return None
    fits, tested = {}, {}
    for system in systems:
        scores = sound.score([system])[0].scores
        agree = agrees_with_typed(seats, scores)
        # A score that can't be worked out, as for want of a year, is evidence of nothing.
        tested[system] = int((evidence & ~np.isnan(scores)).sum())
        agreeing = int((agree & evidence).sum())
        if agreeing >= max(_FITS_FROM * tested[system] - TOLERANCE, min(2, evidence.sum())):
            fits[system] = agreeing, int((agree & given).sum())
    at = seats.at("typed_score")[given.argmax()]
    if not fits:
        message = Phrase(
            "The typed scores fit no known system, so they were not checked. The standings use {official}. "
            "To use the typed scores instead, set Official system to Recorded, or run with --official "
            "recorded."
        )
        log.add("score-system-unknown", message, at, official=official)
        return None
    most = max(fits.values())
    best, *others = (system for system, fit in fits.items() if fit == most)
    message = Phrase(
        "The typed scores fit {system} ({fit} of the {tested} that aren't 0), and were checked against it."
    )
    sentences = [say(message, system=best.name, fit=most[0], tested=tested[best])]
    if others:
        sentences.append(say("They fit {others:and} just as well.", others=[other.name for other in others]))
    if best.name != official:
        message = Phrase(
            "The standings still use {official}. To switch, set Official system to {system}, or run with "
            "--official {id}."
        )
        sentences.append(say(message, official=official, system=best.name, id=best.id))
    log.add("score-system-found", AS_GIVEN, at, text=" ".join(sentences))
    return sound.score([best])[0]
