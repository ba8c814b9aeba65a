"""Which tables a report has, in what order, and what it leaves out for size."""

from scorebook.core.problems import Problem, problem
from scorebook.model.event import RankedEvent
from scorebook.report.tables import games
from scorebook.report.tables.about import about_table, problems_table
from scorebook.report.tables.running import ceremony_table, seating_tables
from scorebook.report.tables.standings import (
    awards_table,
    compare_table,
    results_fit,
    standings_table,
    teams_table,
)
from scorebook.report.tables.table import Table


def report_tables(event: RankedEvent) -> list[Table]:
    """A table with nothing to say is left out."""
    tables = [
        standings_table(event),
        *seating_tables(event),
        ceremony_table(event),
        *(
            [games.events_table(event)]
            if event.is_circuit
            else [games.scores_table(event), games.boards_table(event)]
        ),
        games.working_table(event),
        compare_table(event),
        awards_table(event),
        teams_table(event),
        problems_table(event, report_problems(event)),
        about_table(event),
    ]
    return list(filter(None, tables))


def report_problems(event: RankedEvent) -> list[Problem]:
    """The event's problems, with a note for each thing that is too large to show."""
    scored, notes = event.scored, []
    if len(scored.own) > games.MOST_OWN_COLUMNS:
        notes.append(f"Only the first {games.MOST_OWN_COLUMNS:,} of your own columns fit on Scores.")
    if not results_fit(event):
        notes.append(
            "Players have too many results to list on Standings. Filter Scores by Player to see them."
        )
    if (count := len(scored.seats) * len(scored.systems)) > games.MOST_WORKED_SCORES:
        notes.append(
            f"The Working sheet was left out, since {count:,} scores are more than "
            f"{games.MOST_WORKED_SCORES:,}. "
            "`scorebook board` explains any one board."
        )
    return [
        *(entry.problem for entry in event.logged),
        *(problem("output-shortened", note) for note in notes),
    ]
