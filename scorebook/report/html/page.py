"""Chooses what the page shows. It is public: no reasons, problems, file names or columns of the user's
own."""

from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from scorebook.core.labels import game_title, titled
from scorebook.core.phrases import listed
from scorebook.model.event import RankedEvent
from scorebook.report.html.cells import Row, anchors, rows_of
from scorebook.report.html.chart import Chart, chart_of
from scorebook.report.signing import UNSIGNED, with_signature
from scorebook.report.tables.games import boards_table, scores_table, seat_working
from scorebook.report.tables.running import seating_tables
from scorebook.report.tables.standings import (
    awards_table,
    compare_table,
    standings_status,
    standings_table,
    teams_table,
)
from scorebook.report.tables.table import Role

MOST_SEATS = 3000
"""Past this many results, the page has only the standings."""
_MOST_RESULT_COLUMNS = 8


class GameCard(NamedTuple):
    anchor: str
    title: str
    ending: str
    seats: list[tuple[Row, str, str]]
    """Each with its working, and a note."""
    chart: Chart | None


def write_page(event: RankedEvent) -> bytes:
    event = replace(event, players=event.players.assign(notes=event.players["public_notes"]))
    scored, word = event.scored, event.scored.traits.word
    table = standings_table(event)
    results = [column.header for column in table.columns if column.role is Role.RESULT] if table else []
    results = results if len(results) <= _MOST_RESULT_COLUMNS else []
    played = f"{scored.traits.unit.capitalize()}s"
    texts = ("Tie-break", "Notes", "Team", "Working", "To catch the leader")
    standings = rows_of(table, ("Rank", "Player", "Total", played, *results, *texts))
    call = next((table for table in seating_tables(event) if table.name == "Board call"), None)
    next_seats = rows_of(call, ("Player", word, "Power", "Pick"))
    people = sorted({row["Player"].text for row in (*standings, *next_seats)})
    compared = compare_table(event)
    systems = [column.header for column in compared.columns if column.role is Role.SYSTEM] if compared else []
    ranks = rows_of(compared, ("Player", *systems))
    status, leaders = standings_status(event)
    page = _template().render(
        event=event,
        word=word,
        status=status,
        leaders=leaders,
        played=played,
        results=results,
        standings=standings,
        links=dict(zip(people, anchors("player", people), strict=True)),
        next_title=titled("Round", event.seating.round) if event.seating else "",
        next_seats=next_seats,
        rounds=_games_by_round(event) if 0 < len(scored.seats) <= MOST_SEATS else {},
        is_shortened=len(scored.seats) > MOST_SEATS,
        awards=rows_of(awards_table(event), ("Award", "Player", "Score", "Centres")),
        teams=rows_of(teams_table(event), ("Rank", "Team", "Total", "Counted", "Notes")),
        winners={s: listed(row["Player"].text for row in ranks if "first" in row[s].marks) for s in systems},
        rules=[system for system in scored.systems if system.name in scored.official_names],
        signature=UNSIGNED,
    )
    return with_signature(page.encode(errors="replace"))


def _games_by_round(event: RankedEvent) -> dict[str, list[GameCard]]:
    scored, seats, word = event.scored, event.scored.seats, event.scored.traits.word
    years = sorted(filter(str.isdigit, scored.understood), key=int)
    shown = [
        header
        for header in ("Place", "Power", "Player", "Centres", "Finish", "Replaced by")
        if header in scored.understood
    ]
    rows = rows_of(scores_table(event), (*shown, "Official"))
    yearly = np.array(
        [pd.to_numeric(scored.understood[year].values, errors="coerce") for year in years], dtype=float
    ).T
    dropped = event.results["seat"][event.results["is_dropped"]]
    notes = np.where(seats.index.isin(dropped), "Dropped", "").tolist()
    working = seat_working(event)
    # A typed score with no board is listed with the others of its round.
    is_alone = ~seats["game"].duplicated(keep=False) & (not event.is_circuit)
    endings = [] if event.is_circuit else rows_of(boards_table(event), ("Ending", "Final year"))
    ordered = seats.assign(
        order=seats["round_id"].map(scored.rounds["order"]), group=seats["game"].mask(is_alone, -1)
    )
    found: list[tuple[str, GameCard]] = []
    for _, game in ordered.groupby(["order", "group"]):
        first, lines = game.iloc[0], game.sort_values("official", ascending=False, kind="stable").index
        round_ = scored.rounds.iloc[first["round_id"]]
        heading = round_["title"] if round_["is_named"] and not event.is_circuit else ""
        title = round_["title"]
        if heading and first["group"] >= 0:
            title = f"{title} {game_title(word, None, first['board'])}"
        ending = (
            ", ".join(c.text for c in endings[first["game"]].values() if c.text)
            if endings and first["group"] >= 0
            else ""
        )
        powers = game["power"].fillna("").tolist()
        chart = chart_of(powers, years, yearly[game.index]) if years else None
        found.append(
            (heading, GameCard("", title, ending, [(rows[n], working[n], notes[n]) for n in lines], chart))
        )
    by_round: dict[str, list[GameCard]] = {}
    for (heading, each), anchor in zip(
        found, anchors("game", (each.title for _, each in found)), strict=True
    ):
        by_round.setdefault(heading, []).append(each._replace(anchor=anchor))
    return by_round


@cache
def _template() -> Template:
    loader = PackageLoader("scorebook.report.html", ".")
    pages = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    return pages.get_template("page.html")
