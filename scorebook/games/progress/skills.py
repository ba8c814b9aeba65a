"""The player board: each skill's level looked up in the Skills table."""

import numpy as np

from scorebook.core.arrays import Bools, mapped, present
from scorebook.core.language import Phrase
from scorebook.core.parts import Part
from scorebook.games.progress import illustrative
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.spec import BOARD_POINTS

Skills = dict[str, dict[float, float]]
"""By the key of the skill's column, the points for each level. Those in error are NaN."""


def skill_tables(checker: ProgressChecker) -> Skills:
    skills: Skills = {}
    if not (lines := checker.seats.extra.get("skills")):
        return skills
    for row in np.flatnonzero(present(lines["column"])).tolist():
        key, level = lines["column"][row], int(lines["level"][row])
        table = skills.setdefault(key, {})
        if level in table:
            message = Phrase("{skill} is listed twice at level {level}. Keep one line.")
            checker.log.add(
                "listed-twice",
                message,
                lines.at("skill")[row],
                skill=checker.seats.spec.header(key),
                level=level,
            )
        table[level] = np.nan if level in table else float(lines["points"][row])
    return skills


def board_parts(checker: ProgressChecker, skills: Skills) -> list[Part]:
    seats, lines = checker.seats, checker.seats.extra.get("skills")
    has_total = seats.filled("board_points")
    lacking = [key for key in skills if key not in seats.cells]
    filled = np.array([seats.filled(key) for key in skills], dtype=bool).reshape(len(skills), len(seats))
    # With totals typed throughout and no levels, the Skills table is simply not in use.
    if lines and lacking and len(seats) and (filled.any() or not has_total.any()):
        message = Phrase(
            "The skill {skill} has no column in the results. Add one headed {skill}, or remove the skill "
            "here."
        )
        for key in lacking:
            at = lines.at("skill")[lines["column"] == key][0]
            checker.log.add("column-missing", message, at, skill=seats.spec.header(key))
    elif not has_total.any() and not filled.any():
        return checker.left_out(
            Phrase(
                "There is no input for the player boards, so the scores are without that part. Give a Skills "
                "table and a column for each skill, or type Board points."
            ),
            BOARD_POINTS.header,
        )
    if filled.any() and _are_illustrative(skills):
        checker.illustrative.append(Phrase("Skills"))

    missing = ~has_total & ~filled.any(axis=0) & (not lacking or has_total.any())
    column = "board_points" if "board_points" in seats.cells else next(iter(skills), "player")
    message = Phrase("{seat} has neither skill levels nor Board points. Type one or the other.")
    checker.report(missing, "value-missing", message, column)
    details = [_skill(checker, key, table, filled.any(axis=0) & ~has_total) for key, table in skills.items()]
    return checker.details_or_total(BOARD_POINTS, details, np.asarray(filled.all(axis=0)) & bool(details))


def _are_illustrative(skills: Skills) -> bool:
    """Whether the Skills table is the template's made-up one.

    It goes by the points alone, since the template names its skills in the user's language.
    """
    made_up = illustrative.SKILL_POINTS.values()
    return len(skills) == len(made_up) and all(table in skills.values() for table in made_up)


def _skill(checker: ProgressChecker, key: str, table: dict[float, float], needed: Bools) -> Part:
    seats = checker.seats
    levels, skill = seats[key], seats.spec.header(key)
    checker.levels_used.append(key)
    if key in seats.cells:
        message = Phrase("{seat} has no {skill} level. Type it.")
        checker.report(~seats.filled(key) & needed, "value-missing", message, key, skill=skill)
    message = Phrase(
        "{seat} has {skill} at level {level}, and Skills has only {known:and}. Correct the level, or add it "
        "to that table."
    )
    is_unknown = ~np.isnan(levels) & ~np.isin(levels, list(table))
    checker.report(
        is_unknown, "skill-level-missing", message, key, skill=skill, level=levels, known=sorted(table)
    )
    points = mapped(levels, table.get).astype(np.float64)
    return Part(skill, points, Phrase("{points} for {name} at level {0}"), (levels,))
