"""Rows of a Progress event, checked and scored."""

from dataclasses import replace

import numpy as np
import pandas as pd

from scorebook.arrays import (
    TOLERANCE,
    Bools,
    Floats,
    Objects,
    blanks,
    first_rows,
    frame_of,
    group_ids,
    group_sum,
    group_text,
    mapped,
    present,
)
from scorebook.log import Log, row_of
from scorebook.parts import Part, total, working
from scorebook.phrases import listed, quoted
from scorebook.progress import ID, NAME, RULE, SOURCE, TRACKS
from scorebook.progress.cards import card_parts
from scorebook.progress.layout import FIELDS
from scorebook.progress.sitting import Sitting
from scorebook.progress.skills import board_parts
from scorebook.progress.tables import Tables
from scorebook.progress.tracks import track_parts
from scorebook.scored import Scored, Scoring, as_understood, seat_columns
from scorebook.seats.games import Games, number_games
from scorebook.seats.roster import listed_names
from scorebook.seats.seating import read_seats
from scorebook.settings.model import RECORDED, Named, Settings
from scorebook.sheets.grid import Grid
from scorebook.sheets.rows import Column, Rows, absent
from scorebook.spelling import fold
from scorebook.typed_scores import read_typed, recorded_scoring, report_mismatches


def score_rows(rows: Rows, tables: Tables, cards: Grid | None, settings: Settings, log: Log) -> Scored:
    games = _find_games(rows, log)
    seats = read_seats(rows, games, settings, games.title, log)
    recorded = _recorded(games, settings, log)
    begun = games.anywhere(np.any([rows[name].filled for name in (*FIELDS, *tables.skills)], axis=0))
    if not begun.any() and cards is not None and cards.typed.sum(axis=1).astype(bool).sum() > 1:
        begun[:] = True  # The event is scored on cards alone.
    sound = ~games.anywhere(games.bad | seats["twice"].to_numpy())
    sitting = Sitting(rows, games, seats["player"].to_numpy(), begun & sound, log)
    for row in np.flatnonzero(games.first(~begun & ~recorded)).tolist():
        log.add(
            "in-progress", f"{games.title(row)} is in progress, so it has no scores yet.", rows.source[row]
        )

    variant = None if "Industrial Age" in settings.broken else settings.industrial_age
    groups = {f"{part.name} points": [part] for part in track_parts(sitting, tables)}
    groups["Board points"] = board_parts(sitting, tables)
    groups["Card points"] = card_parts(sitting, cards, listed_names(settings, log), industrial_age=variant)
    parts = [
        Part("unscored", np.where(sitting.playing, 0, np.nan)),
        *(part for group in groups.values() for part in group),
    ]
    scoring = Scoring(
        NAME, RULE, SOURCE, 0, total(parts), lambda: working(parts, np.full(len(rows), "0", dtype=object))
    )

    typed = read_typed(rows, sitting.subject, recorded, log)
    report_mismatches(typed, scoring, ~recorded, rows, sitting.subject, log)
    scorings = (
        [recorded_scoring(typed, rows, games, recorded, sitting.subject, log), scoring]
        if recorded.any()
        else [scoring]
    )
    score = np.where(recorded, scorings[0].scores, scoring.scores)
    official = [scoring.name for scoring in scorings[: 1 if recorded.all() else 2]]
    won = _winners(games, score)
    seats = seats.assign(
        score=score,
        typed=typed.values,
        top=won / np.maximum(group_sum(games.ids, won), 1)[games.ids],
        power=pd.Series(blanks(len(rows)), dtype=object),
        centres=np.nan,
        solo=0.0,
        draw=0.0,
        lost_to_solo=False,
        years=np.nan,
    )
    return Scored(
        "Game",
        seats,
        scorings,
        listed(official),
        official,
        (official[-1], ""),
        _shown(sitting, seats, groups, won),
        rows.own,
        log.places(rows.source),
        _game_table(sitting, score, won, begun | recorded),
        ("tops", "best game", "games"),
        _notices(sitting),
    )


def _find_games(rows: Rows, log: Log) -> Games:
    """Without a label, the rows under one header are a game, unless a gap suggests that they are several."""
    games = number_games(rows, "Game", group_ids(rows.section), log)
    gaps = games.unlabelled & np.append(False, (np.diff(games.ids) == 0) & (np.diff(row_of(rows.source)) > 1))
    for at in rows.source[games.first(gaps)].tolist():
        log.add(
            "label-missing",
            "There is no Game column, so it is unclear whether another game starts here. Add one.",
            at,
        )
    return replace(games, bad=games.bad | games.anywhere(gaps))


def _recorded(games: Games, settings: Settings, log: Log) -> Bools:
    """The rows whose typed score counts. A Diplomacy system from the folder or a flag is for other files."""

    def is_recorded(named: Named | None, otherwise: bool) -> bool:
        if named and fold(named.text) in (ID, fold(RECORDED)):
            return fold(named.text) != ID
        if named and named.at and not log.place(named.at).startswith("["):
            message = (
                f"This workbook holds Progress, so its system can't be {quoted(named.text)}. Make it "
                "Progress or Recorded, or clear it."
            )
            log.add("system-unknown", message, named.at)
        return otherwise

    usual = is_recorded(settings.official, False)
    by_round = {key: is_recorded(entry.system, usual) for key, entry in settings.rounds.items()}
    return mapped(games.round_keys, lambda key: by_round.get(key, usual)).astype(bool)


def _winners(games: Games, score: Floats) -> Bools:
    best = pd.Series(score).groupby(games.ids).transform("max").to_numpy()
    won: Bools = (score >= best - TOLERANCE) & ~games.anywhere(np.isnan(score))
    return won


def _notices(sitting: Sitting) -> list[str]:
    if not sitting.illustrative:
        return []
    notice = (
        f"Scored with the illustrative points in {listed(sitting.illustrative)}, which are made up. Check "
        "them against the game's own board."
    )
    sitting.log.add("tables-illustrative", notice)
    return [notice]


def _shown(
    sitting: Sitting, seats: pd.DataFrame, groups: dict[str, list[Part]], won: Bools
) -> dict[str, Column]:
    rows, games = sitting.rows, sitting.games
    shown = {
        "Round": as_understood(rows, "Round", games.rounds),
        "Game": as_understood(rows, "Game", games.boards),
        "Player": as_understood(rows, "Player", sitting.players),
    }
    if not present(games.rounds).any():
        del shown["Round"]
    shown |= {
        name: as_understood(rows, name, values)
        for name, values in sitting.read_values.items()
        if name in rows.fields and not name.endswith(" points")
    }
    shown["Finish"] = Column(
        np.where(won, np.where(seats["top"] == 1, "Top", "Shared top").astype(object), blanks(len(rows))),
        absent(len(rows)).at,
    )
    shown |= seat_columns(rows, seats)
    for name in (*(f"{track} points" for track in TRACKS), "Board points", "Card points"):
        points = (
            np.where(sitting.playing, total(groups[name]), np.nan)
            if groups.get(name)
            else np.full(len(rows), np.nan)
        )
        shown[name] = Column(
            np.where(np.isnan(points), blanks(len(rows)), points.astype(object)), rows[name].at
        )
    return shown


def _game_table(sitting: Sitting, score: Floats, won: Bools, begun: Bools) -> pd.DataFrame:
    games = sitting.games
    first = first_rows(games.ids)
    winners = np.flatnonzero(won)
    names: Objects = np.where(present(sitting.players), sitting.players, "(no name)")
    winners = winners[np.argsort(names[winners], kind="stable")]
    count = group_sum(games.ids, won)
    best = np.full(len(first), np.nan)
    best[games.ids[winners]] = score[winners]
    ending = np.select(
        [count > 1, count == 1, begun[first]], ["Shared win", "Win", "Error: see Problems"], "In progress"
    )
    columns = {"Round": games.rounds[first]} if present(games.rounds).any() else {}
    return frame_of(
        columns
        | {
            "Game": games.boards[first],
            "Players": np.bincount(games.ids),
            "Ending": ending.astype(object),
            "Winners": group_text(games.ids[winners], names[winners], len(first), ", "),
            "Winning score": best,
        }
    )
