"""Rows of a Diplomacy event, checked and scored."""

import numpy as np
import pandas as pd

from scorebook.arrays import Bools, Floats, Objects, mapped, objects, present
from scorebook.diplomacy.audit import recognise
from scorebook.diplomacy.boards import FIRST_YEAR
from scorebook.diplomacy.checks import Checked, check_boards
from scorebook.diplomacy.choice import UNKNOWN, choose_systems
from scorebook.diplomacy.endings import BOARD_RESULT
from scorebook.diplomacy.gaps import Use, report_gaps
from scorebook.diplomacy.judge import Judge
from scorebook.diplomacy.powers import POWERS
from scorebook.diplomacy.sevens import find_boards
from scorebook.diplomacy.summary import board_table, finishes
from scorebook.diplomacy.systems.system import System
from scorebook.log import Log
from scorebook.phrases import listed
from scorebook.scored import Scored, Scoring, as_understood, seat_columns
from scorebook.seats.seating import read_seats
from scorebook.settings.catalogue import TIE_BREAKS
from scorebook.settings.model import RECORDED, Settings
from scorebook.sheets.headers import is_year
from scorebook.sheets.rows import Column, Rows, absent
from scorebook.typed_scores import read_typed, recorded_scoring, report_mismatches


def score_rows(rows: Rows, settings: Settings, log: Log) -> Scored:
    choice = choose_systems(settings, log)
    games = find_boards(rows, log)
    judge = Judge(rows, games, log)
    seats = read_seats(rows, games, settings, judge.subject, log)
    judge.faulty |= seats["twice"].to_numpy()

    system_names = mapped(games.round_keys, lambda key: choice.by_round.get(key, choice.official))
    official = {name: system_names == name for name in pd.unique(system_names)}
    recorded = official.get(RECORDED, np.zeros(len(rows), dtype=bool))
    round_years = mapped(
        games.round_keys, lambda key: (key in settings.rounds and settings.rounds[key].final_year) or np.nan
    )
    checked = check_boards(judge, optional=recorded, round_years=round_years.astype(np.float64))

    systems = [choice.registry.find(name) for name in official if name in choice.registry]
    if not recorded.all() or len(checked.boards):
        systems = list(dict.fromkeys([*systems, *choice.compared]))
    scorings = [
        _scoring(system, checked, scores)
        for system, scores in zip(systems, checked.scores(systems), strict=True)
    ]
    nowhere = np.zeros(len(rows), dtype=bool)
    uses = [
        Use(
            system,
            scoring.scores,
            official.get(system.name, nowhere),
            choice.asked_for and system in choice.compared,
        )
        for system, scoring in zip(systems, scorings, strict=True)
    ]
    report_gaps(judge, checked, uses)

    typed = read_typed(rows, judge.subject, recorded, log)
    if choice.named:
        audited = [(scoring, official[scoring.name]) for scoring in scorings if scoring.name in official]
    else:
        found = recognise(typed, checked, choice, rows, log)
        audited = [(_scoring(found, checked, checked.scores([found])[0]), ~nowhere)] if found else []
    for scoring, chosen in audited:
        report_mismatches(typed, scoring, chosen, rows, judge.subject, log)
    if recorded.any():
        scorings.insert(0, recorded_scoring(typed, rows, games, recorded, judge.subject, log))

    score = np.full(len(rows), np.nan)
    for scoring in scorings:
        score = np.where(official.get(scoring.name, nowhere), scoring.scores, score)
    seats = _with_results(seats, judge, checked, recorded).assign(
        score=np.where(games.anywhere(seats["twice"].to_numpy()), np.nan, score), typed=typed.values
    )
    return Scored(
        "Board",
        seats,
        scorings,
        _official_words(list(official)),
        [name for name in official if name != UNKNOWN],
        (
            choice.official,
            choice.registry.find(choice.official).description if choice.official in choice.registry else "",
        ),
        _shown(judge, checked, seats),
        rows.own,
        log.places(rows.source),
        board_table(judge, checked, seats),
        TIE_BREAKS,
    )


def _scoring(system: System, checked: Checked, scores: Floats) -> Scoring:
    def working() -> Objects:
        return checked.by_row(system.working(checked.boards), None)

    return Scoring(system.name, system.description, system.source, system.decimals, scores, working)


def _official_words(names: list[str]) -> str:
    return names[0] if len(names) == 1 else f"{listed(names)}, by round"


def _with_results(seats: pd.DataFrame, judge: Judge, checked: Checked, recorded: Bools) -> pd.DataFrame:
    b = checked.boards
    powers = objects([*POWERS, None])[np.nan_to_num(judge.power.values, nan=7).astype(np.intp)]
    return seats.assign(
        power=pd.Series(powers, dtype=object),
        centres=checked.by_row(b.centres),
        solo=checked.by_row(b.winner * 1.0, 0),
        draw=checked.by_row(b.member * 1.0, 0),
        top=checked.by_row(np.where(b.solo, b.winner, b.leader / b.leaders), 0),
        lost_to_solo=checked.by_row(b.lost_to_solo, False),
        years=checked.by_row(b.years_played),
        recorded=recorded,
    )


def _shown(judge: Judge, checked: Checked, seats: pd.DataFrame) -> dict[str, Column]:
    rows, games, counts = judge.rows, judge.games, checked.counts
    centres = as_understood(rows, "Centres", counts.centres)
    always = {
        "Round": as_understood(rows, "Round", games.rounds),
        "Board": as_understood(rows, "Board", games.boards),
        "Power": as_understood(rows, "Power", seats["power"].to_numpy()),
        "Player": Column(
            as_understood(rows, "Player", seats["player"].to_numpy()).values, seats["player_at"].to_numpy()
        ),
        "Centres": centres,
        "Eliminated": as_understood(rows, "Eliminated", counts.eliminated),
        # A row keeps the year typed on it, so that a board with two of them shows both.
        "Final year": as_understood(rows, "Final year", np.where(judge.sound, counts.final_year, np.nan)),
        "Finish": Column(finishes(judge, checked), absent(len(rows)).at),
    }
    blank = np.full(len(rows), np.nan)
    used = {
        name: as_understood(rows, name, blank) for name in ("Result", BOARD_RESULT) if name in rows.fields
    }
    for year in sorted(name for name in rows.fields if is_year(name)):
        used[year] = as_understood(rows, year, counts.yearly[:, int(year) - FIRST_YEAR])
    return (
        always
        | {name: column for name, column in used.items() if present(column.values).any()}
        | seat_columns(rows, seats)
    )
