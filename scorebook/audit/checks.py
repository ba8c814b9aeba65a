"""The audit: its checks in the order in which they run, each with its sentence in the manual."""

from collections.abc import Callable
from dataclasses import replace

from scorebook.audit import columns, games, players, tables, titles, unused
from scorebook.audit.context import Audit
from scorebook.audit.listed_names import ask_about_names, ask_about_two_ids
from scorebook.core.log import Log
from scorebook.model.event import RankedEvent
from scorebook.model.scored import ScoredGames
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings

OF_SEATS: dict[Callable[[Audit], None], str] = {
    columns.misspelt_headers: "A header is one slip from ours, as Plce is.",
    unused.misspelt_sheets: "So is a sheet's name, as Place pionts is.",
    columns.columns_like_ours: (
        "A column of yours acts like ours, and would change a result. It tells tables apart, settles a tie "
        "with places or winners, or is a Total that differs from the score."
    ),
    unused.unread_endings: "A column or a remark says how a board ended, and no Result does.",
    columns.columns_with_no_header: (
        "A filled column has no header, and neither counts the rows nor adds up each game."
    ),
    unused.unused_topics: (
        "A column or a sheet was not counted, but is headed for penalties, disqualifications, further scores "
        "or the last counts."
    ),
    columns.odd_weights: "A weight is the same on every row, is 100 or more, or is as odd as 1.76.",
    games.marked_games: (
        "A game is struck through (in xlsx), or has a label or a remark such as void, practice or example."
    ),
    games.rounds_apart: (
        "A round is outside the series of the others, as 22 or Overall is after 1, 2 and 3."
    ),
    games.games_twice: (
        "Two games have the same players with the same results. With only winners, places or 1-0, they must "
        "be in one round."
    ),
    games.running_totals: (
        "Scores may be running totals: lines under Hand or Deal start at 0, or nobody's score ever falls."
    ),
    titles.misspelt_titles: (
        "A title is one slip from one on the Titles sheet, or the results have no titles for that sheet."
    ),
    players.several_games: "Someone has several games in a round, and no setting says how they count.",
    tables.two_tables_as_one: (
        "A table may be two. Its places start again, other games lie between its rows, its joint winners "
        "have different scores, or it has only a date and a title, and more seats than Place points lists."
    ),
    tables.odd_sizes: (
        "A table is two or more seats from the size that most of its round have; or one table is one over "
        "and another one under; or someone is paid for winning alone."
    ),
    players.seats_with_no_player: (
        "A seat has no player where others have one; or none has, and a column holds names."
    ),
}


def _names(event: RankedEvent, log: Log) -> None:
    scored = event.scored
    ask_about_names(
        event.named, event.settings, log, is_pooled=scored.is_pooled, is_under_way=bool(scored.to_come)
    )
    ask_about_two_ids(scored, event.settings, log)


OF_STANDINGS: dict[Callable[[RankedEvent, Log], None], str] = {
    _names: (
        "Two names may be one player: they differ by a slip, or one is an initial or a part of the other. "
        "Never if both sat in one round, or both are on Players. Or one name has two ids."
    ),
    titles.titles_added_up: (
        "The scores of different titles are added up, or files have different rules for one."
    ),
    players.lead_from_absence: "The lowest total wins, and the leader, or the leading team, has fewer games.",
}
"""These are also asked of a season."""


def audit_seats(seats: Seats, scored: ScoredGames, settings: Settings, log: Log) -> None:
    """Asks about one file's seats."""
    if len(seats):
        seats = replace(seats, frame=scored.seats)
        is_open = ~seats["has_error"] & ~scored.games["in_progress"].to_numpy()[seats["game"]]
        audit = Audit(seats, settings, log, is_open, is_open)
        for check in OF_SEATS:
            check(audit)


def audit_standings(event: RankedEvent, log: Log) -> None:
    for check in OF_STANDINGS:
        check(event, log)
