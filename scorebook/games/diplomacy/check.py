"""Checks every board at once, and turns the sound ones into arrays. Any error costs its whole board."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Floats, group_ids
from scorebook.core.language import Phrase
from scorebook.core.own_columns import is_own_key
from scorebook.core.wording import say
from scorebook.games.checker import Checker
from scorebook.games.diplomacy.boards import Boards
from scorebook.games.diplomacy.counts import check_years, settle_counts
from scorebook.games.diplomacy.endings import Endings, settle_endings
from scorebook.games.diplomacy.facts import describe_boards, sum_on_board
from scorebook.games.diplomacy.sound_boards import SoundBoards
from scorebook.model.maps import Map, power_name
from scorebook.model.scored import Checked
from scorebook.model.seats import Result, Seats
from scorebook.model.settings import Settings


def check_boards(seats: Seats, settings: Settings) -> Checked[SoundBoards]:
    """The seats also gain `lacks_centres`, for a board whose counts add up to less than the map's."""
    checker, on = Checker(seats, settings), settings.map
    checker.has_error |= seats.unreadable("power") | seats.unreadable("result")
    not_played = seats["result"] == Result.NOT_PLAYED
    yearly = settle_counts(checker, not_played)
    finished, at = ~checker.seats["is_unfinished"], checker.seats["centres_at"]
    needs_counts = finished | ~seats["is_recorded"]
    _check_powers(checker, needs_counts)

    total, counted = sum_on_board(seats, np.nan_to_num(checker.seats["centres"])), finished & checker.sound
    message = Phrase("{game} has {total} centres, and there are only {most}. Correct a count.")
    checker.reject(
        seats.first(counted & (total > on.centres)), "centres-over", message, at, total=total, most=on.centres
    )
    message = Phrase("{game} has no survivor. Correct the counts and the elimination years.")
    checker.reject(seats.first(counted & (total == 0)), "result-contradicted", message, at)
    endings = settle_endings(checker)
    if round_years := {key: entry.final_year for key, entry in settings.rounds.items() if entry.final_year}:
        given = checker.seats["final_year"]
        fills = np.isnan(given) & ~seats.anywhere(endings.winner) & finished
        checker.update(final_year=np.where(fills, seats.by_round(round_years).astype(float), given))
    check_years(checker)

    is_sound = checker.sound & finished
    checker.update(lacks_centres=(lacks := is_sound & (total < on.centres) & ~seats.anywhere(not_played)))
    _ask_about_short_boards(checker, lacks, total)
    _note_unfinished(checker, seats.first(~finished & needs_counts), np.any(yearly > 0, axis=1))

    seats = checker.finish(~finished, not_played)
    boards = _sound_boards(seats, is_sound, endings, yearly, on)
    to_fill_in: tuple[str, ...] = ("centres", "eliminated", "final_year", "result")
    if seats["is_recorded"].any():
        to_fill_in += ("typed_score",)
    return Checked(seats, boards, checker.log.entries, to_fill_in, partial(describe_boards, seats, boards))


def _ask_about_short_boards(checker: Checker, lacks: Bools, total: Floats) -> None:
    """Where the neutral centres are typed, Checks sees that the board adds up."""
    seats, settings = checker.seats, checker.settings
    is_explained = seats.anywhere(~np.isnan(seats["neutral"])) if "neutral" in seats else np.False_
    if not settings.finished:
        seats.ask(
            checker.log,
            lacks & ~is_explained & checker.reportable,
            "centres-under",
            Phrase("{game} has {total} centres, not {most}."),
            seats["centres_at"],
            advice=Phrase("Correct a count, unless the rest were neutral."),
            total=total,
            most=settings.map.centres,
        )


def _check_powers(checker: Checker, wanted: Bools) -> None:
    seats, names = checker.seats, checker.settings.map.powers
    ids, power, unfinished = seats["game"], seats["power_id"], seats["is_unfinished"]
    # Players may be seated before their powers are drawn.
    wanted = wanted & ~(unfinished & ~seats.anywhere(seats.filled("power")))
    # Where powers are chosen in turn, they may be typed one by one.
    is_choosing = unfinished & (np.bincount(ids)[ids] == len(names))
    message = Phrase("A row in {game} has no power. Fill it in, or clear the row.")
    checker.reject(~seats.filled("power") & wanted & ~is_choosing, "value-missing", message, "power")
    known, width = ~np.isnan(power), len(names) + 1
    keys = ids * width + np.where(known, power, len(names)).astype(np.int64)
    # How often each board has each power, and in a last column an unknown one.
    held = np.bincount(keys, minlength=width * (ids.max(initial=0) + 1)).reshape(-1, width)
    if (held[:, :-1] == 1).all():
        return

    def faults(row: int) -> Iterator[str]:
        times = dict(zip(names, held[ids[row]], strict=False))
        for name, count in times.items():
            if count > 1:
                yield say(
                    Phrase("{power} twice") if count == 2 else Phrase("{power} {count} times"),
                    power=power_name(name),
                    count=count,
                )
        if missing := [power_name(name) for name, count in times.items() if count == 0]:
            yield say("{powers:and} missing", powers=missing)

    repeat = known & pd.Index(keys).duplicated()
    # An unknown power has been reported, and accounts for one that is missing.
    short = (held.sum(axis=1) < len(names))[ids] & ~seats.anywhere(repeat)
    message = Phrase(
        "{game} has {faults:and}. A board needs each power once: correct the powers or the board's label."
    )
    checker.reject(seats.first((repeat | short) & wanted), "powers-wrong", message, "power", faults=faults)


def _note_unfinished(checker: Checker, rows: Bools, has_counts: Bools) -> None:
    at = checker.seats["centres_at"]
    checker.note_in_progress(rows & ~has_counts, at)
    message = Phrase(
        "In progress, since the counts stop before the final year: {games}. If a board ended earlier, "
        "correct that year."
    )
    checker.note_in_progress(rows & has_counts, at, message)


def _sound_boards(seats: Seats, is_sound: Bools, endings: Endings, yearly: Floats, on: Map) -> SoundBoards:
    width, good = len(on.powers), np.flatnonzero(is_sound)
    slots = np.full(len(seats), len(good))
    slots[good] = group_ids(seats["game"][good]) * width + seats["power_id"][good].astype(np.int64)
    order = np.empty((len(good) // width, width), dtype=np.int64)
    order.ravel()[slots[good]] = good
    boards = Boards(
        on,
        seats["centres"][order],
        np.where(seats["not_played"], on.first_year - 1, seats["eliminated"])[order],
        seats["final_year"][order[:, :1]],
        endings.winner[order],
        endings.left_out[order],
        yearly[order],
        {key: seats[key][order] for key in seats.frame.columns if is_own_key(key)},
    )
    return SoundBoards(boards[:], slots, seats["not_played"])
