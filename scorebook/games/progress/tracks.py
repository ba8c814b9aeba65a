"""The power tracks: points by place on Population, Prestige and Army."""

import numpy as np

from scorebook.core.arrays import TOLERANCE, Floats, Ints
from scorebook.core.parts import Part
from scorebook.core.phrases import counted, number
from scorebook.core.places import place_by, shared_working
from scorebook.games.progress import TRACKS, illustrative
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.tables import PLACES, PointTables


def track_parts(checker: ProgressChecker, tables: PointTables) -> list[Part]:
    if not any(checker.rows[track].filled.any() for track in TRACKS):
        return checker.left_out("the power tracks", "Fill in Population, Prestige and Army.")
    sizes = np.bincount(checker.games.ids)[checker.games.ids]
    used = {(track, size) for track in TRACKS for size in np.unique(sizes[checker.playing]).tolist()}
    if any(key in tables.tracks for key in used) and all(
        tables.tracks.get(key) == illustrative.TRACK_POINTS.get(key) for key in used
    ):
        checker.illustrative.append("Tracks")
    return [_track(checker, track, _levels(checker, track), sizes, tables) for track in TRACKS]


def _levels(checker: ProgressChecker, track: str) -> Floats:
    levels = checker.read_level(track)
    if track not in checker.rows.fields:
        message = f"There is no {track} column, although other tracks are given. Add it."
        checker.log.add("column-missing", message, checker.rows.table[0])
    else:
        checker.report_same(
            levels.blank, "value-missing", track, f"has no {track} level. Type it; 0 if it is none."
        )
    return levels.values


def _track(checker: ProgressChecker, track: str, levels: Floats, sizes: Ints, tables: PointTables) -> Part:
    games = checker.games
    at = checker.rows.at("Game")
    points = np.full(len(levels), np.nan)
    above, tied = np.zeros((2, len(levels)), dtype=np.int64)
    placeable = checker.playing & ~games.anywhere(np.isnan(levels))
    for size in np.unique(sizes[checker.playing]).tolist():
        table = tables.tracks.get((track, size), ())
        if not table or np.isnan(table).any():
            lack = f"no {track} line for"
            if table:
                lack = f"no {PLACES[int(np.isnan(table).argmax())]} place for {track} with"
            advice = "Add it there, or correct the game's players."
            message = f"has {counted(size, 'player')}, and Tracks has {lack} that many. {advice}"
            for row in np.flatnonzero(games.first(checker.playing & (sizes == size))).tolist():
                checker.log.add("track-table-missing", f"{games.title(row)} {message}", at[row])
            continue
        chosen = np.flatnonzero(placeable & (sizes == size))
        rows = chosen[np.argsort(games.ids[chosen], kind="stable")].reshape(-1, size)
        places = place_by(levels[rows])
        shared = places.points(table)
        points[rows] = np.where(places.tied > 1, np.floor(shared + TOLERANCE), shared)
        above[rows], tied[rows] = places.above, places.tied

    def words(earned: float, size: int, above: int, tied: int) -> str:
        place = shared_working(tables.tracks[track, size], above, tied)
        return f"{number(earned)} on {track} ({place}, rounded down)" if tied > 1 else f"{place} on {track}"

    return Part(track, points, words, (sizes, above, tied))
