"""Progress: its check and its score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np

from scorebook.core.arrays import blanks
from scorebook.core.parts import Part, total, working
from scorebook.core.wording import AS_GIVEN, say
from scorebook.games.game import Game
from scorebook.games.progress import ID, NAME, RULE, SOURCE
from scorebook.games.progress.cards import card_parts
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.skills import board_parts, skill_tables
from scorebook.games.progress.spec import SPEC, TRACK_FIELDS
from scorebook.games.progress.tracks import track_parts
from scorebook.model.rows import Column
from scorebook.model.scored import Checked, SystemScores
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings


class Progress(Game[list[Part]]):
    spec = SPEC

    def check(self, seats: Seats) -> Checked[list[Part]]:
        return _check(seats, self.settings)

    def score(self, checked: Checked[list[Part]], names: Sequence[str] | None = None) -> list[SystemScores]:
        scores = total(checked.boards)
        in_parts = partial(working, checked.boards, np.full(len(scores), "0", dtype=object))
        return [SystemScores(ID, NAME, say(RULE), say(SOURCE), 0, scores, in_parts)]


def _check(seats: Seats, settings: Settings) -> Checked[list[Part]]:
    checker = ProgressChecker(seats, settings)
    begun = seats.anywhere(np.any([seats.filled(key) for key in seats.spec.results], axis=0))
    if not begun.any() and "cards" in seats.extra:
        begun[:] = True  # The event is scored on cards alone.
    checker.note_in_progress(~begun & ~seats["is_recorded"], seats["row_at"])
    playing = checker.reportable = begun & checker.sound

    skills = skill_tables(checker)
    parts = track_parts(checker) | {
        "board_points": board_parts(checker, skills),
        "card_points": card_parts(checker),
    }
    checker.update(
        **{key: np.where(playing, total(own) if own else np.nan, np.nan) for key, own in parts.items()}
    )
    # A total is shown as it was worked out, and is blank if it couldn't be.
    cells = {key: Column(blanks(len(seats)), seats.cells[key].at) for key in parts if key in seats.cells}
    notices = _notices(checker)
    return Checked(
        replace(checker.finish(is_unfinished=~begun), cells={**seats.cells, **cells}),
        [Part("unscored", np.where(playing, 0, np.nan)), *chain(*parts.values())],
        checker.log.entries,
        to_fill_in=(*(track.key for track in TRACK_FIELDS), *(skills or ["board_points"]), "card_points"),
        also_shown=tuple(key for key in checker.levels_used if key in seats.cells),
        notices=notices,
    )


def _notices(checker: ProgressChecker) -> tuple[str, ...]:
    if not checker.illustrative:
        return ()
    notice = say(
        "Scored with the illustrative points in {sheets:and}, which are made up. Check them against the "
        "game's own board.",
        sheets=checker.illustrative,
    )
    checker.log.add("tables-illustrative", AS_GIVEN, text=notice)
    return (notice,)
