"""The Standings, Compare, Awards and Teams tables."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import TOLERANCE, group_text, mapped, objects
from scorebook.core.language import Phrase, Plural, translated
from scorebook.core.problems import IS_PROVISIONAL
from scorebook.core.wording import listed, localised, number, say
from scorebook.model.event import GROUPINGS, Ranked, RankedArchive, RankedEvent
from scorebook.model.frames import MOST_RESULTS_LISTED, look_up
from scorebook.model.scored import sound_centres, system_name
from scorebook.model.setting import RECORDED
from scorebook.report.leaders import Leader
from scorebook.report.tables.games import shown_powers
from scorebook.report.tables.systems_compared import with_shown_names
from scorebook.report.tables.table import (
    Mark,
    Owner,
    Role,
    Table,
    TableColumn,
    TableTitle,
    decimals_for,
    figures,
    own_column,
    system_figures,
    total_column,
    unless_empty,
)

MOST_ROUND_COLUMNS = 12
_MOST_ROUNDS = 50
_LEADERS, _SIDE_BY_SIDE = 5, 4
_MOST_OWN_COLUMNS = 1000


def standings_table(event: Ranked) -> Table | None:
    players = {column: event.players[column].to_numpy() for column in event.players}
    if event.players.empty:
        return None
    lead = [
        TableColumn(Phrase("Rank"), players["rank"]),
        TableColumn(Phrase("Player"), players["name"], Role.NAME),
        total_column(players["total"], event.official_decimals),
        TableColumn(event.played, players["games"]),
    ]
    lead += unless_empty(figures(Phrase("Wins"), players["wins"], 0))
    for column in lead:
        column.marks[Mark.FIRST] = players["rank"] == 1
    lead[1].marks[Mark.PROVISIONAL] = players["is_provisional"]
    gaps, unprinted, systems = list[TableColumn](), list[TableColumn](), []
    if isinstance(event, RankedEvent):
        totals = event.system_totals
        systems = [
            system_figures(s.name, totals[s.name].to_numpy(), s.decimals) for s in event.scored.systems
        ]
        if event.stage and not event.scored.is_pooled and event.scored.sign > 0:
            # Where a top board decides first place, catching the leader wins nothing.
            role = Role.ASIDE if event.top_board_line else Role.FACT
            to_catch = figures(
                Phrase("To catch the leader"), players["to_catch"], event.official_decimals, role
            )
            (unprinted if event.top_board_line else gaps).append(to_catch)
        gaps += unless_empty(
            figures(Phrase("To make the top board"), players["to_qualify"], event.official_decimals)
        )
    texts = gaps + unless_empty(
        TableColumn(Phrase("Tie-break"), players["tie_break"], Role.TEXT),
        TableColumn(Phrase("Notes"), players["notes"], Role.NOTES),
        TableColumn(Phrase("Team"), players["team"], Role.TEXT),
        TableColumn(Phrase("Working"), players["working"], Role.WORKING),
    )
    results = _result_columns(event)
    for column in (*lead[4:], *systems, *results[: len(results) == 1]):  # They stay for programs.
        is_awaited = players["is_provisional"] & np.isnan(column.values)
        is_same = np.isclose(column.values, players["total"], rtol=0, atol=TOLERANCE)
        column.is_hidden = not column.qualifiers and bool((is_same | is_awaited).all())
    # Many results would push the rest out of sight, so they go last.
    before, after = (results, []) if len(results) <= MOST_ROUND_COLUMNS else ([], results)
    return Table(
        Phrase("Standings"),
        lead + before + texts + systems + unprinted + after + _from_players_sheet(event),
        key_columns=2,
        title=standings_title(event),
    )


def _from_players_sheet(event: Ranked) -> list[TableColumn]:
    """The user's own columns, such as a database id."""
    own = {entry.name: entry.own for entry in event.settings.players.values() if entry.own}
    keys = list(dict.fromkeys(key for values in own.values() for key in values))
    columns = (
        own_column(key, objects(own.get(name, {}).get(key) for name in event.players["name"]), Role.OWN)
        for key in keys[:_MOST_OWN_COLUMNS]
    )
    return unless_empty(*columns)


def leaders_of(event: Ranked) -> list[Leader]:
    """The first few of the standings, for a window or a notebook."""
    top = event.players.head(2 * _LEADERS).to_dict("records")
    return [
        Leader(
            number(player["rank"]), player["name"], localised(f"{player['total']:z,.2f}"), player["tie_break"]
        )
        for player in top
        if player["rank"] <= _LEADERS
    ]


def leaders_compared(event: Ranked) -> dict[str, list[Leader]]:
    """The first few under each of a few other systems that rank anyone."""
    if not isinstance(event, RankedEvent) or not _compares(event):
        return {}
    ranks = event.system_ranks.dropna(axis=1, how="all")
    others = [name for name in ranks if [name] != list(event.scored.official_names)][: _SIDE_BY_SIDE - 1]
    found = {}
    for name in map(str, others):
        first = ranks[name][ranks[name] <= _LEADERS].sort_values(kind="stable").head(2 * _LEADERS)
        players = zip(first, event.players["name"][first.index], strict=True)
        found[translated(system_name(name))] = [Leader(number(rank), who, "", "") for rank, who in players]
    return found


def _compares(event: RankedEvent) -> bool:
    """Whether any system is there to be compared, and not only because a round or the place points use it."""
    names = {system.name for system in event.scored.systems} - {*event.scored.official_names}
    return bool(
        names - {RECORDED, event.scored.spec.default_system} or (names and event.scored.spec.has_powers)
    )


def standings_status(event: Ranked) -> tuple[str, str]:
    """How far along it is, and who leads. Provisional standings with no round to come have no status."""
    leaders = event.players["name"][event.players["rank"] == 1]
    if stage := event.stage:
        status = say("Standings {stage}.", stage=stage)
        first = Plural("Leader: {names}", "Joint leaders: {names}")
    elif event.provisional:
        status, first = "", Plural("Leading: {names}", "Leading: {names}")
    else:
        status, first = say("Final standings."), Plural("Winner: {names}", "Joint winners: {names}")
    return status, say(first, count=len(leaders), names=listed(leaders)) if len(leaders) else ""


def standings_title(event: Ranked) -> TableTitle:
    status, leaders = standings_status(event)
    if isinstance(event, RankedEvent):
        warning = say(
            "PROVISIONAL: questions, errors or unfinished games can still change this; see Problems."
        )
        system = say("Official system: {name}", name=event.official)
    else:
        warning = say(
            "PROVISIONAL: questions, errors or unfinished events can still change this; see Problems."
        )
        system = say("Points: {name}", name=event.official)
    status = " ".join(filter(None, (warning if event.provisional else "", status, system)))
    top_board = event.top_board_line if isinstance(event, RankedEvent) else ""
    remarks = filter(None, (leaders, top_board, *event.remarks))
    return TableTitle(event.title, status, "\n".join(map(translated, remarks)), event.provisional)


def _result_headers(event: Ranked) -> pd.DataFrame:
    """Each result's `header`, and a `column` number by which the columns are ordered.

    There is a column for each round or, where rounds are many and mostly missed, for each player's nth
    result.
    """
    results, rounds = event.results, event.rounds
    nth = results.groupby("player").cumcount()
    few = MOST_ROUND_COLUMNS if rounds["is_named"].all() else MOST_ROUND_COLUMNS // 2
    most = min(_MOST_ROUNDS, 2 * nth.nunique()) if isinstance(event, RankedEvent) else _MOST_ROUNDS
    if len(rounds) > max(few, most):
        headers = mapped(nth.to_numpy() + 1, lambda n: say("Result {number}", number=n))
        return pd.DataFrame(
            {"column": nth, "header": headers, "origin": results["round_id"].map(rounds["title"])}
        )
    rounds = look_up(rounds[["order", "title"]], results["round_id"])
    if not results.duplicated(["player", "round_id"]).any():
        return pd.DataFrame({"column": rounds["order"], "header": rounds["title"]})
    # A player's games in one round go best first, so that the order of the rows doesn't show.
    in_round = results.groupby(["player", "round_id"])["value"]
    nth = in_round.rank(method="first", ascending=False, na_option="bottom").astype(int)
    games = mapped(nth.to_numpy(), lambda n: ", " + say("game {number}", number=n) if n > 1 else "")
    return pd.DataFrame(
        {"column": rounds.groupby(["order", nth]).ngroup(), "header": rounds["title"] + games}
    )


def _result_columns(event: Ranked) -> list[TableColumn]:
    if not results_fit(event):
        return []
    results = event.results.join(_result_headers(event))
    decimals = decimals_for(results["value"].to_numpy(), event.official_decimals)
    weights = mapped(results["weight"].to_numpy(), lambda w: "" if w in (0, 1) else f"(×{number(w, 4)}) ")
    weights[results["rest_id"].notna()] = f"({say('rest')}) "
    results["qualifier"] = np.where(results["is_game"], "", f"{say('sat out')} ").astype(object) + weights
    results["row"] = event.players.index.get_indexer(pd.Index(results["player"]))
    columns = []
    for _, found in results.groupby("column"):
        rows, values, qualifiers = (found[name].to_numpy() for name in ("row", "value", "qualifier"))
        column = TableColumn(
            found["header"].iloc[0],
            np.full(len(event.players), np.nan),
            Role.RESULT,
            decimals,
            owner=Owner.ROUND,
        )
        column.values[rows] = values
        column.marks[Mark.DROPPED] = rows[found["is_dropped"]]
        column.marks[Mark.AWAITED] = rows[np.isnan(values)]
        if "origin" in found:
            column.origins = dict(zip(rows.tolist(), found["origin"].tolist(), strict=True))
        column.qualifiers = {
            qualifier: rows[qualifiers == qualifier] for qualifier in sorted(set(qualifiers) - {""})
        }
        columns.append(column)
    return columns


def results_fit(event: Ranked) -> bool:
    most = int(event.results["player"].value_counts().max()) if len(event.results) else 0
    has_few_rounds = len(event.rounds) <= _MOST_ROUNDS and event.rounds["is_named"].all()
    return most <= MOST_RESULTS_LISTED or bool(has_few_rounds and most <= 4 * _MOST_ROUNDS)


def groups_table(ranked: RankedEvent | RankedArchive, by: str) -> Table | None:
    if by not in ranked.groups or ranked.groups[by].players.empty:
        return None
    players = {key: column.to_numpy() for key, column in ranked.groups[by].players.items()}
    columns = [
        TableColumn(GROUPINGS[by].header, players["group"]),
        TableColumn(Phrase("Rank"), players["rank"]),
        TableColumn(Phrase("Player"), players["name"], Role.NAME),
        total_column(players["total"], ranked.official_decimals),
        TableColumn(Phrase("Games"), players["games"]),
    ]
    if not (ranked.has_solos if isinstance(ranked, RankedArchive) else ranked.scored.spec.has_powers):
        columns += unless_empty(figures(Phrase("Wins"), players["wins"], 0))
    for column in columns:
        column.marks[Mark.FIRST] = players["rank"] == 1
    notes = np.where(players["is_provisional"] | ranked.provisional, say(IS_PROVISIONAL), "").astype(object)
    columns += unless_empty(
        TableColumn(Phrase("Tie-break"), players["tie_break"], Role.TEXT),
        TableColumn(Phrase("Notes"), notes, Role.TEXT),
    )
    return Table(GROUPINGS[by].sheet, columns, key_columns=3, caption=say(GROUPINGS[by].sheet))


def compare_table(event: RankedEvent) -> Table | None:
    ranks = with_shown_names(event.system_ranks)
    if len(ranks.columns) < 2 or ranks.empty:
        return None
    player, system = np.nonzero(ranks.to_numpy() == 1)
    columns = [
        TableColumn(Phrase("Rank"), event.players["rank"].to_numpy(), is_official=True),
        TableColumn(Phrase("Player"), event.players["name"].to_numpy(), Role.TEXT),
        *(
            TableColumn(name, under, Role.SYSTEM, marks={Mark.FIRST: under == 1}, owner=Owner.SYSTEM)
            for name, under in zip(ranks.columns, ranks.to_numpy().T, strict=True)
        ),
        TableColumn(
            Phrase("Would win under"), group_text(player, objects(ranks)[system], len(ranks), ", "), Role.TEXT
        ),
    ]
    return Table(Phrase("Compare"), columns, key_columns=2, is_hidden=not _compares(event))


def awards_table(event: RankedEvent) -> Table | None:
    awards, scored = event.awards[event.awards["place"] == 1], event.scored
    if awards.empty:
        return None
    seats = look_up(scored.seats, awards["seat"])
    seats["centres"] = sound_centres(seats)
    where = {
        Phrase("Centres"): "centres",
        Phrase("File"): "file",
        Phrase("Round"): "round",
        scored.spec.board_header: "board",
    }
    columns = [
        TableColumn(Phrase("Power"), shown_powers(awards["group"].to_numpy(), scored.spec.has_powers)),
        TableColumn(Phrase("Player"), awards["player"].to_numpy(), Role.NAME),
        figures(Phrase("Score"), awards["score"].to_numpy(), scored.official_decimals),
        *unless_empty(*(TableColumn(header, seats[name].to_numpy()) for header, name in where.items())),
        TableColumn(Phrase("Award"), awards["title"].to_numpy()),
    ]
    return Table(Phrase("Awards"), columns, key_columns=2, caption=say("Best country awards"))


def teams_table(event: RankedEvent) -> Table | None:
    teams = {column: event.teams[column].to_numpy() for column in event.teams}
    if event.teams.empty:
        return None
    lead = [
        TableColumn(Phrase("Rank"), teams["rank"]),
        TableColumn(Phrase("Team"), teams["name"], Role.NAME),
        total_column(teams["total"], event.official_decimals),
    ]
    for column in lead:
        column.marks[Mark.FIRST] = teams["rank"] == 1
    texts = unless_empty(
        TableColumn(Phrase("Counted"), teams["counted"]),
        TableColumn(Phrase("Not counted"), teams["not_counted"]),
        TableColumn(Phrase("Adjustment"), teams["adjustment"]),
        TableColumn(Phrase("Reason"), teams["reason"], Role.TEXT),
        TableColumn(
            Phrase("Notes"),
            np.where(teams["is_provisional"], say("Provisional: a game has no score yet"), "").astype(object),
        ),
    )
    return Table(Phrase("Teams"), lead + texts, key_columns=2, caption=say("Team standings"))
