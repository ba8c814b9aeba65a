"""Finds which system some typed scores were worked out under."""

from collections.abc import Sequence

import numpy as np

from scorebook.core.answers import Way
from scorebook.core.arrays import TOLERANCE
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.wording import AS_GIVEN, say
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.games.diplomacy.systems.system import System
from scorebook.games.recorded import agrees_with_typed, to_ignore_scores
from scorebook.model.scored import SystemScores
from scorebook.model.seats import Seats
from scorebook.model.setting import RECORDED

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

    def report(code: str, text: str, system: str) -> None:
        """Standings that go by the default, beside scores that don't, are in doubt."""
        if system == official or not seats["player_id"].any():
            log.add(code, AS_GIVEN, at, severity="note", text=text)
            return
        text += " " + say("No Official system is set, so the standings use {official}.", official=official)
        ways = [
            Way(say("To use {system}", system=system), Phrase("Official system"), system),
            *to_ignore_scores(seats),
        ]
        log.add(code, AS_GIVEN, at, severity="question", text=text, ways=ways)

    if not fits:
        report(
            "score-system-unknown",
            say("The typed scores fit no known system, so they were not checked."),
            RECORDED,
        )
        return None
    most = max(fits.values())
    best, *others = (system for system, fit in fits.items() if fit == most)
    message = Phrase(
        "The typed scores fit {system} ({fit} of the {tested} that aren't 0), and were checked against it."
    )
    sentences = [say(message, system=best.name, fit=most[0], tested=tested[best])]
    if others:
        sentences.append(say("They fit {others:and} just as well.", others=[other.name for other in others]))
    report("score-system-found", " ".join(sentences), best.name)
    return sound.score([best])[0]
