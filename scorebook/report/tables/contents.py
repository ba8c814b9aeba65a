"""Which tables a report has, in what order, and what it leaves out for size."""

from collections.abc import Callable
from functools import partial

from scorebook.core.language import Phrase, translated
from scorebook.core.problems import Problem, problem
from scorebook.core.wording import AS_GIVEN, say
from scorebook.model.event import GROUPINGS, Ranked, RankedArchive, RankedCircuit, RankedEvent
from scorebook.model.flags import MOST_SEATS_TO_REVIEW
from scorebook.model.spec import GameSpec
from scorebook.report.tables import archive, circuit, games, systems_compared
from scorebook.report.tables.about import about_table, changes_table, problems_table
from scorebook.report.tables.boards import boards_table
from scorebook.report.tables.checks import checks_table
from scorebook.report.tables.running import board_call_table, ceremony_table, seating_table, slips_table
from scorebook.report.tables.standings import (
    awards_table,
    compare_table,
    groups_table,
    results_fit,
    standings_table,
    teams_table,
)
from scorebook.report.tables.table import Role, Table, TableColumn
from scorebook.report.tables.working import MOST_WORKED_SCORES, scores_to_work, working_table

_OF_GROUPS = {str(grouping.sheet): partial(groups_table, by=by) for by, grouping in GROUPINGS.items()}
_OF_EVENTS: dict[str, Callable[[RankedEvent], Table | None]] = {
    "Standings": standings_table,
    **_OF_GROUPS,
    "Seating": seating_table,
    "Board call": board_call_table,
    "Slips": slips_table,
    "Ceremony": ceremony_table,
    "Scores": games.scores_table,
    "Boards": boards_table,
    "Working": working_table,
    "Compare": compare_table,
    systems_compared.NAME: systems_compared.systems_of_event,
    "Awards": awards_table,
    "Teams": teams_table,
    "Changes": changes_table,
}
_OF_CIRCUITS: dict[str, Callable[[RankedCircuit], Table | None]] = {
    "Standings": standings_table,
    "Events": circuit.events_table,
    "Working": circuit.points_working_table,
}
_OF_ARCHIVES: dict[str, Callable[[RankedArchive], Table | None]] = {
    "Careers": archive.careers_table,
    **_OF_GROUPS,
    "Champions": archive.champions_table,
    "Titles": archive.titles_table,
    "Powers": archive.powers_table,
    "Head to head": archive.head_to_head_table,
    "Records": archive.records_table,
    "Events": archive.events_table,
    systems_compared.NAME: systems_compared.systems_of_archive,
    "Scores": archive.scores_table,
}


def report_tables(ranked: Ranked) -> list[Table]:
    """The report's tables, in order. A table with nothing to say is left out."""
    names = (
        _OF_EVENTS
        if isinstance(ranked, RankedEvent)
        else _OF_ARCHIVES
        if isinstance(ranked, RankedArchive)
        else _OF_CIRCUITS
    )
    tables = filter(None, (report_table(ranked, name) for name in names))
    return [
        *tables,
        checks_table(ranked),
        problems_table(ranked, report_problems(ranked)),
        about_table(ranked),
    ]


def report_table(ranked: Ranked, name: str) -> Table | None:
    if isinstance(ranked, RankedEvent):
        table = _OF_EVENTS[name](ranked) if name in _OF_EVENTS else None
        return table and _in_users_word(table, ranked.scored.spec)
    if isinstance(ranked, RankedArchive):
        name = "Careers" if name == "Standings" else name
        return _OF_ARCHIVES[name](ranked) if name in _OF_ARCHIVES else None
    if name == "Scores":  # Programs get it, although the workbook has Events in its place.
        return circuit.places_table(ranked)
    return _OF_CIRCUITS[name](ranked) if name in _OF_CIRCUITS else None


def _in_users_word(table: Table, spec: GameSpec) -> Table:
    """The table with Table for Board, where the results say that. Programs get a hidden Board as well."""
    column = table.ours.get(spec.board_header)
    if column is None or translated(spec.word) == column.label:
        return table
    if table.name not in ("Seating", "Board call"):  # They are only pasted or printed.
        table.columns.append(TableColumn(column.name, column.values, Role.ASIDE, is_hidden=True))
    if table.name != "Seating":  # Programs read it as a frame.
        column.header = spec.word
    column.label = translated(spec.word)
    return table


def why_no_calculator(ranked: Ranked) -> str:
    if not isinstance(ranked, RankedEvent) or ranked.scored.is_pooled:
        return say("A season, a circuit or an archive has no calculator. Each of its files has its own.")
    if _is_too_large_to_review(ranked):
        return say("There is no calculator for more than {most:,} seats.", most=MOST_SEATS_TO_REVIEW)
    return "" if len(ranked.scored.seats) else say("There is no calculator until there are games.")


def _is_too_large_to_review(ranked: Ranked) -> bool:
    return (
        isinstance(ranked, RankedEvent)
        and not ranked.scored.is_pooled
        and len(ranked.scored.seats) > MOST_SEATS_TO_REVIEW
    )


def report_problems(ranked: Ranked) -> list[Problem]:
    """Its problems, with a note for each thing that is too large to show."""
    notes = []
    if isinstance(ranked, RankedEvent) and len(ranked.scored.own) > games.MOST_OWN_COLUMNS:
        notes.append(
            say("Only the first {most:,} of your own columns fit on Scores.", most=games.MOST_OWN_COLUMNS)
        )
    if "calculator" in ranked.settings.also_write and _is_too_large_to_review(ranked):
        notes.append(why_no_calculator(ranked))
    if isinstance(ranked, RankedArchive):
        return [entry.problem for entry in ranked.logged]
    if not results_fit(ranked):
        notes.append(
            say("Players have too many results to list on Standings. Filter Scores by Player to see them.")
        )
    if (count := scores_to_work(ranked)) > MOST_WORKED_SCORES:
        message = Phrase(
            "The Working sheet was left out, since {count:,} scores are more than {most:,}. `scorebook "
            "board` explains any one board."
        )
        notes.append(say(message, count=count, most=MOST_WORKED_SCORES))
    return [
        *(entry.problem for entry in ranked.logged),
        *(problem("output-shortened", AS_GIVEN, text=note) for note in notes),
    ]
