"""The power tracks: points by place on Population, Prestige and Army."""

from collections.abc import Sequence

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats, Ints
from scorebook.core.language import Phrase
from scorebook.core.parts import Part
from scorebook.core.places import place_by, shared_working
from scorebook.core.wording import ordinal, say
from scorebook.games.progress import TRACKS, illustrative
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.spec import PLACES, TRACK_FIELDS, chosen
from scorebook.model.spec import Field

Tables = dict[tuple[str, int], tuple[float, ...]]
"""By track and number of players. Points that are missing or in error are NaN."""


def track_parts(checker: ProgressChecker) -> dict[str, list[Part]]:
    """The parts from the tracks, by the key that their sum is shown under."""
    seats, tables = checker.seats, track_tables(checker)
    if not any(seats.filled(track.key).any() for track in TRACK_FIELDS):
        message = Phrase(
            "There is no input for the power tracks, so the scores are without that part. Fill in "
            "Population, Prestige and Army."
        )
        return dict.fromkeys(
            (f"{track.key}_points" for track in TRACK_FIELDS),
            checker.left_out(message, TRACK_FIELDS[0].header),
        )
    sizes = seats.sizes
    used = {(track, size) for track in TRACKS for size in np.unique(sizes[checker.reportable]).tolist()}
    if used & tables.keys() and all(tables.get(key) == illustrative.TRACK_POINTS.get(key) for key in used):
        checker.illustrative.append(Phrase("Tracks"))
    return {f"{track.key}_points": [_track(checker, track, sizes, tables)] for track in TRACK_FIELDS}


def track_points(shared: Floats, tied: Array) -> Floats:
    """Players who are level share their places' points, rounded down."""
    return np.where(tied > 1, np.floor(np.round(shared, 9)), shared)


def track_tables(checker: ProgressChecker) -> Tables:
    tables: Tables = {}
    if not (lines := checker.seats.extra.get("tracks")):
        return tables
    tracks = chosen(lines["track"], TRACKS)
    for row in np.flatnonzero(~np.isnan(tracks + lines["players"])).tolist():
        track, count = TRACKS[int(tracks[row])], int(lines["players"][row])
        if (track, count) in tables:
            message = Phrase("{track} is listed twice for {count} players. Keep one line.")
            checker.log.add("listed-twice", message, lines["row_at"][row], track=track, count=count)
            tables[track, count] = (np.nan,) * count
        else:
            tables[track, count] = tuple(float(lines[place][row]) for place in PLACES[:count])
    return tables


def _track(checker: ProgressChecker, field: Field, sizes: Ints, tables: Tables) -> Part:
    seats, track, levels = checker.seats, field.header, checker.seats[field.key]
    checker.levels_used.append(field.key)
    if field.key in seats.cells:
        message = Phrase("{seat} has no {track} level. Type it; 0 if it is none.")
        checker.report(~seats.filled(field.key), "value-missing", message, field.key, track=track)
    else:
        message = Phrase("There is no {track} column, although other tracks are given. Add it.")
        checker.log.add("column-missing", message, seats["table_at"][0], track=track)
    points = np.full(len(levels), np.nan)
    above, tied = np.zeros((2, len(levels)), dtype=np.int64)
    placeable = checker.reportable & ~seats.anywhere(np.isnan(levels))
    for size in np.unique(sizes[checker.reportable]).tolist():
        table = tables.get((track, size), ())
        if not table or np.isnan(table).any():
            _report_missing_table(checker, track, size, table, seats.first(sizes == size))
            continue
        seated = np.flatnonzero(placeable & (sizes == size))
        rows = seated[np.argsort(seats["game"][seated], kind="stable")].reshape(-1, size)
        places = place_by(levels[rows])
        points[rows] = track_points(places.points(table), places.tied)
        above[rows], tied[rows] = places.above, places.tied

    def words(earned: float, size: int, above: int, tied: int) -> str:
        template = (
            Phrase("{earned} on {track} ({place}, rounded down)")
            if tied > 1
            else Phrase("{place} on {track}")
        )
        return say(
            template, earned=earned, track=track, place=shared_working(tables[track, size], above, tied)
        )

    return Part(track, points, words, (sizes, above, tied))


def _report_missing_table(
    checker: ProgressChecker, track: str, size: int, table: Sequence[float], rows: Bools
) -> None:
    message = Phrase(
        "{game} has {size:player}, and Tracks has no {track} line for that many. Add it there, or correct "
        "the game's players."
    )
    place = ""
    if table:
        message = Phrase(
            "{game} has {size:player}, and Tracks has no {place} place for {track} with that many. Add it "
            "there, or correct the game's players."
        )
        place = ordinal(int(np.isnan(table).argmax()) + 1)
    checker.report(rows, "track-table-missing", message, "board", size=size, track=track, place=place)
