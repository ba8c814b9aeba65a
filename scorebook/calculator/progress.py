"""Progress as formulas. Its inputs are the levels and the points; the cards themselves stay in the input."""

import operator
from collections.abc import Iterator, Sequence
from functools import reduce
from typing import cast

import numpy as np

from scorebook.calculator.expressions.expression import CellSource, Expression
from scorebook.calculator.expressions.names import for_key, has_key, sum_for_places
from scorebook.calculator.expressions.operations import first_fault, is_blank, or_zero, where
from scorebook.calculator.expressions.ranges import count_above, count_level, of_numbers
from scorebook.calculator.games_sheet import INPUT_HAS_ERROR, GamesSheet
from scorebook.calculator.places import by_table_size
from scorebook.core.arrays import Array, Floats, present
from scorebook.core.language import Phrase
from scorebook.core.parts import Part, total
from scorebook.core.wording import labelled, say
from scorebook.games.progress import NAME, RULE
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.game import Progress
from scorebook.games.progress.skills import Skills, skill_tables
from scorebook.games.progress.spec import TRACK_FIELDS
from scorebook.games.progress.tracks import Tables, track_points, track_tables


def live_scores(games: GamesSheet, game: Progress, names: list[str]) -> dict[str, Expression]:
    if not names:
        return {}
    seats, quiet = games.seats, ProgressChecker(games.seats, games.settings)
    games.rules.words.append(labelled(NAME, RULE))
    parts: list[Part] = []
    if any(seats.filled(track.key).any() for track in TRACK_FIELDS):
        levels = [games.input(track.key, track.limits) for track in TRACK_FIELDS]
        parts += _tracks(games, levels, track_tables(quiet))
    faults: dict[Phrase, Expression] = {}
    skills = {key: table for key, table in skill_tables(quiet).items() if seats.filled(key).any()}
    if skills or present(seats["board_points"]).any():
        points, faults = _player_board(games, skills)
        parts.append(Part(Phrase("player board"), cast(Floats, points)))
    if "cards" in seats.extra or present(seats["card_points"]).any():
        parts.append(Part(Phrase("cards"), cast(Floats, games.input("card_points"))))
    if not parts:
        return {}
    score = games.sum_of_parts(parts)
    # Whatever else leaves a score blank in scorebook is not among these inputs.
    is_unexplained = np.isnan(total(games.checked.boards))[games.order] & ~np.isnan(score.values)
    if is_unexplained.any():
        faults[INPUT_HAS_ERROR] = games.sheet.value(
            Phrase("Has an error in the input (value)"), is_unexplained
        )
        score = where(faults[INPUT_HAS_ERROR], np.nan, score)
    is_lacking = is_blank(score)
    if seats["is_recorded"].any():
        is_lacking = is_lacking & ~games.sheet.value(
            Phrase("Has typed scores (value)"), games.of("is_recorded")
        )
    faults[Phrase("A number is missing, or not on Rules")] = is_lacking
    games.sheet.first += [
        value for value in games.sheet.model.expressions if value.source is CellSource.INPUT
    ]
    games.check = first_fault(faults).named(Phrase("Check"), is_kept=True)
    for fault in faults.values():
        fault.is_aside = True
    return {NAME: score}


def _tracks(games: GamesSheet, levels: Sequence[Expression], tables: Tables) -> Iterator[Part]:
    ids = games.sheet.groups.ids
    players = games.table_sizes(np.bincount(ids)[ids])
    sizes = np.unique(players.values).astype(int).tolist()
    for track, level in zip(TRACK_FIELDS, levels, strict=True):
        own = {size: tables.get((track.header, size), (np.nan,)) for size in sizes}
        usable = {size: points for size, points in own.items() if not np.isnan(points).any()}
        table = by_table_size(games.rules, track.header, say("{track} points", track=track.header), usable)
        if table is None:
            yield Part(track.header, np.nan)
            continue
        above = count_above(level).named(say("{track}: players above", track=track.header))
        tied = count_level(level).named(say("{track}: players level", track=track.header))
        is_known = (of_numbers("COUNT", level) == players) & has_key(table, players)
        shared = where(is_known, sum_for_places(table, above, tied, players) / tied, np.nan)
        shared.named(say("{track}: share of its places", track=track.header))
        yield Part(track.header, track_points(cast(Floats, shared), cast(Array, tied)))


def _player_board(games: GamesSheet, skills: Skills) -> tuple[Expression, dict[Phrase, Expression]]:
    """The levels decide where they are all given, and the typed total elsewhere. With the points comes
    the fault that the two may show, by its message."""
    seats, from_levels = games.seats, []
    for number, (key, by_level) in enumerate(skills.items(), 1):
        header, level = seats.spec.header(key), games.input(key, (0, 999))
        known = {level: points for level, points in by_level.items() if not np.isnan(points)} or {-1: 0}
        name = say("skill_{number}", number=number)
        table = games.rules.table(name, header, list(known.values()), {Phrase("level"): list(known)})
        from_levels.append(
            where(has_key(table, level), for_key(table, level), np.nan).named(
                say("{skill} points", skill=header)
            )
        )
    worked = reduce(operator.add, from_levels).named(Phrase("Points for skills")) if from_levels else None
    has_levels = ~np.isnan(worked.values) if worked else False
    typed_total = games.sheet.input(
        Phrase("Board points"), np.where(has_levels, np.nan, games.of("board_points"))
    )
    if not worked:
        return typed_total, {}
    differs = ~is_blank(worked) & ~is_blank(typed_total) & (or_zero(worked) != or_zero(typed_total))
    points = where(differs, np.nan, where(is_blank(worked), typed_total, worked))
    return points, {Phrase("Board points disagree with the skills"): differs}
