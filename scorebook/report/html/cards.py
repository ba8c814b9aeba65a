"""The page's cards: one for each game, or for each event of a circuit."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import pandas as pd

from scorebook.core.labels import game_title
from scorebook.model.event import RankedCircuit, RankedEvent, Standings
from scorebook.model.spec import is_year
from scorebook.report.html.cells import Row, anchors, rows_of
from scorebook.report.html.chart import Chart, chart_of
from scorebook.report.tables.boards import boards_table
from scorebook.report.tables.circuit import places_table, weighting
from scorebook.report.tables.games import scores_table
from scorebook.report.tables.working import seat_working


class GameCard(NamedTuple):
    heading: str
    title: str
    ending: str
    seats: list[tuple[Row, str, str]]
    """Each with its working, and a note."""
    chart: Chart | None = None
    anchor: str = ""


def game_cards(event: RankedEvent) -> Iterator[GameCard]:
    scored, seats = event.scored, event.scored.seats
    rows = rows_of(scores_table(event), ("Power", "Player", "Centres", "Finish", "Replaced by", "Official"))
    lines = list(zip(rows, seat_working(event), _notes(event, len(seats)), strict=True))
    years = sorted(filter(is_year, scored.shown), key=int)
    endings = rows_of(boards_table(event), ("Ending", "Final year"))
    # A Recorded score with no board is listed with the others of its round.
    group = seats["game"].where(seats["game"].duplicated(keep=False), -1)
    for _, game in seats.groupby([seats["round_id"].map(scored.rounds["order"]), group]):
        first = game.iloc[0]
        round_ = scored.rounds.iloc[first["round_id"]]
        heading, title, ending = round_["title"] if round_["is_named"] else "", round_["title"], ""
        if group[game.index[0]] >= 0:
            ending = ", ".join(cell.text for cell in endings[first["game"]].values() if cell.text)
            title += f" {game_title(scored.spec.board_header, None, first['board'])}" if heading else ""
        chart = (
            chart_of(game["power"].fillna("").tolist(), years, game[years].to_numpy(float)) if years else None
        )
        yield GameCard(heading, title, ending, [lines[n] for n in _best_first(game)], chart)


def event_cards(circuit: RankedCircuit) -> Iterator[GameCard]:
    places = circuit.places
    rows = rows_of(places_table(circuit), ("Place", "Player", "Official"))
    working = [
        "; ".join(filter(None, pair)) for pair in zip(places["working"], weighting(places), strict=True)
    ]
    lines = list(zip(rows, working, _notes(circuit, len(places)), strict=True))
    for title, found in places.groupby(places["event"].map(circuit.events["title"]), sort=False):
        yield GameCard("", str(title), "", [lines[n] for n in _best_first(found)])


def by_heading(cards: Iterable[GameCard]) -> dict[str, list[GameCard]]:
    """Each with its anchor."""
    cards = list(cards)
    grouped: dict[str, list[GameCard]] = {}
    for card, anchor in zip(cards, anchors("game", (card.title for card in cards)), strict=True):
        grouped.setdefault(card.heading, []).append(card._replace(anchor=anchor))
    return grouped


def _notes(standings: Standings, count: int) -> list[str]:
    dropped = set(standings.results["seat"][standings.results["is_dropped"]])
    return ["Dropped" if seat in dropped else "" for seat in range(count)]


def _best_first(rows: pd.DataFrame) -> list[int]:
    return rows.sort_values("official", ascending=False, kind="stable").index.tolist()
