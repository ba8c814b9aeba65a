"""The power tracks: points by place on Population, Prestige and Army."""

import numpy as np

from scorebook.arrays import TOLERANCE, Floats, Ints
from scorebook.parts import Part
from scorebook.phrases import counted, number
from scorebook.places import place_by, shared_working
from scorebook.progress import TRACKS, illustrative
from scorebook.progress.sitting import Sitting
from scorebook.progress.tables import PLACES, Tables, parse_level


def track_parts(sitting: Sitting, tables: Tables) -> list[Part]:
    if not any(sitting.rows[track].filled.any() for track in TRACKS):
        return sitting.left_out("the power tracks", "Fill in Population, Prestige and Army.")
    sizes = np.bincount(sitting.games.ids)[sitting.games.ids]
    used = {(track, size) for track in TRACKS for size in np.unique(sizes[sitting.playing]).tolist()}
    if any(key in tables.tracks for key in used) and all(
        tables.tracks.get(key) == illustrative.TRACK_POINTS.get(key) for key in used
    ):
        sitting.illustrative.append("Tracks")
    return [_track(sitting, track, _levels(sitting, track), sizes, tables) for track in TRACKS]


def _levels(sitting: Sitting, track: str) -> Floats:
    levels = sitting.read(track, parse_level)
    if track not in sitting.rows.fields:
        message = f"There is no {track} column, although other tracks are given. Add it."
        sitting.log.add("column-missing", message, sitting.rows.table[0])
    else:
        sitting.report(
            levels.blank,
            "value-missing",
            track,
            lambda r: f"{sitting.subject(r)} has no {track} level. Type it; 0 if it is none.",
        )
    return levels.values


def _track(sitting: Sitting, track: str, levels: Floats, sizes: Ints, tables: Tables) -> Part:
    games = sitting.games
    at = sitting.rows.at("Game")
    points = np.full(len(levels), np.nan)
    above, tied = np.zeros((2, len(levels)), dtype=np.int64)
    placeable = sitting.playing & ~games.anywhere(np.isnan(levels))
    for size in np.unique(sizes[sitting.playing]).tolist():
        table = tables.tracks.get((track, size), ())
        if not table or np.isnan(table).any():
            lack = (
                f"no {PLACES[int(np.isnan(table).argmax())]} place for {track} with"
                if table
                else f"no {track} line for"
            )
            message = (
                f"has {counted(size, 'player')}, and Tracks has {lack} that many. Add it there, or correct "
                "the game's players."
            )
            for row in np.flatnonzero(games.first(sitting.playing & (sizes == size))).tolist():
                sitting.log.add("track-table-missing", f"{games.title(row)} {message}", at[row])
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
