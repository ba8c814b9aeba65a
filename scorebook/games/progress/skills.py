"""The player board: each skill's level looked up in the Skills table."""

import numpy as np

from scorebook.core.arrays import Bools, mapped
from scorebook.core.parts import Part
from scorebook.core.phrases import listed
from scorebook.games.progress import illustrative
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.tables import PointTables


def board_parts(checker: ProgressChecker, tables: PointTables) -> list[Part]:
    rows = checker.rows
    typed = checker.read_total("Board points")
    lacking = [skill for skill in tables.skills if skill not in rows.fields]
    filled = np.array([rows[skill].filled for skill in tables.skills], dtype=bool).reshape(
        len(tables.skills), len(rows)
    )
    # With totals typed throughout and no levels, the Skills table is simply not in use.
    if lacking and len(rows) and (filled.any() or typed.blank.all()):
        for skill in lacking:
            advice = f"Add one headed {skill}, or remove the skill here."
            message = f"The skill {skill} has no column in the results. {advice}"
            checker.log.add("column-missing", message, tables.skill_at[skill])
    elif typed.blank.all() and not filled.any():
        return checker.left_out(
            "the player boards", "Give a Skills table and a column for each skill, or type Board points."
        )
    if filled.any() and tables.skills == illustrative.SKILL_POINTS:
        checker.illustrative.append("Skills")

    missing = typed.blank & ~filled.any(axis=0) & (not lacking or not typed.blank.all())
    column = "Board points" if "Board points" in rows.fields else next(iter(tables.skills), "Player")
    checker.report_same(
        missing, "value-missing", column, "has neither skill levels nor Board points. Type one or the other."
    )
    details = [
        _skill(checker, skill, table, filled.any(axis=0) & typed.blank)
        for skill, table in tables.skills.items()
    ]
    return checker.details_or_typed(
        "Board points", details, np.asarray(filled.all(axis=0)) & bool(details), typed
    )


def _skill(checker: ProgressChecker, skill: str, table: dict[float, float], needed: Bools) -> Part:
    levels = checker.read_level(skill)
    if skill in checker.rows.fields:
        checker.report_same(levels.blank & needed, "value-missing", skill, f"has no {skill} level. Type it.")
    checker.report(
        ~np.isnan(levels.values) & ~np.isin(levels.values, list(table)),
        "skill-level-missing",
        skill,
        lambda r: (
            f"{checker.subject(r)} has {skill} at level {levels.values[r]:.0f}, and Skills has only "
            f"{listed(sorted(table))}. Correct the level, or add it to that table."
        ),
    )
    points = mapped(levels.values, table.get).astype(np.float64)
    return Part(skill, points, "{points} for {name} at level {0}", (levels.values,))
