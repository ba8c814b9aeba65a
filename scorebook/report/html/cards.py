"""The page's cards: one for each game, or for each event of a circuit."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
import pandas as pd

from scorebook.core.labels import titled
from scorebook.core.language import speaking
from scorebook.core.parsing import as_text
from scorebook.core.wording import number, printable, say
from scorebook.model.event import RankedCircuit, RankedEvent, Standings
from scorebook.model.maps import power_name
from scorebook.model.spec import is_year
from scorebook.report.html.cells import Cell, Row, anchors, rows_of, text_of
from scorebook.report.html.chart import Chart, chart_of
from scorebook.report.tables.boards import boards_table
from scorebook.report.tables.circuit import places_table
from scorebook.report.tables.games import scores_table
from scorebook.report.tables.table import decimals_for
from scorebook.report.tables.working import seat_working, share_working


class Share(NamedTuple):
    """What one of the two who played a seat gets of its score."""

    player: str
    value: str
    working: str


class SeatLine(NamedTuple):
    row: Row
    working: str
    is_dropped: bool = False
    shares: Sequence[Share] = ()


class GameCard(NamedTuple):
    heading: str
    title: str
    ending: str
    seats: list[SeatLine]
    anchor: str
    """The title in English, until `by_heading` makes it an anchor."""
    chart: Chart | None = None
    form_link: str = ""


def game_cards(event: RankedEvent) -> Iterator[GameCard]:
    scored, seats = event.scored, event.scored.seats
    rows = rows_of(scores_table(event), ("Power", "Player", "Centres", "Finish", "Replaced by", "Official"))
    dropped, shares = _dropped(event), _shares(event)
    lines = [
        SeatLine(
            row,
            _in_lines(working) if scored.spec.extra_sheets else working,
            seat in dropped and seat not in shares,
            shares.get(seat, ()),
        )
        for seat, (row, working) in enumerate(zip(rows, seat_working(event), strict=True))
    ]
    years = sorted(filter(is_year, scored.shown), key=int)
    endings, sit_outs = rows_of(boards_table(event), ("Ending", "Final year")), _sit_outs(event)
    # A Recorded score with no board is listed with the others of its round.
    group = seats["game"].where(seats["game"].duplicated(keep=False), -1)
    in_english = scored.english_round_titles
    rows_of_rounds = seats.groupby("round_id").indices
    for round_id in scored.rounds.sort_values("order").index:
        round_, in_round = scored.rounds.loc[round_id], seats.iloc[rows_of_rounds.get(round_id, [])]
        heading = round_["title"] if round_["is_named"] else ""
        for label, game in in_round.groupby(group):
            first, title, anchor, facts = game.iloc[0], round_["title"], in_english[round_id], []
            if label != -1:
                is_top = not scored.is_pooled and event.settings.is_top_board(first["round"], first["board"])
                facts = [
                    say("Top board") if is_top else "",
                    *(cell.text for cell in endings[first["game"]].values()),
                ]
            if label != -1 and heading:
                title += f" {titled(scored.spec.word, first['board'])}"
                with speaking(None):
                    anchor += f" {titled(scored.spec.board_header, first['board'])}"
            chart = None
            if years:
                chart = chart_of(
                    list(map(power_name, game["power"].fillna(""))), years, game[years].to_numpy(float)
                )
            yield GameCard(
                heading,
                title,
                ", ".join(filter(None, facts)),
                [lines[n] for n in _best_first(game, scored.sign)],
                anchor,
                chart,
                _form_link(event, first) if label != -1 else "",
            )
        if round_id in sit_outs:
            title = say("{round}: sat out", round=round_["title"])
            yield GameCard(heading, title, "", sit_outs[round_id], f"{in_english[round_id]} sat out")


def _in_lines(working: str) -> str:
    """A long sum with each of its parts on a line. A sign within brackets starts none."""
    return re.sub(r" (?=[+−=] (?![^(]*\)))|(?<=;) (?![^(]*\))", "\n", working)


def _form_link(event: RankedEvent, seat: "pd.Series[Any]") -> str:
    """The address of the form for a seat's game, if that has no result."""
    link = event.settings.form_link
    if not link or event.scored.is_pooled or not event.scored.games["in_progress"][seat["game"]]:
        return ""
    return re.sub(
        r"(?i)(?:\{|%7B)(round|board)(?:\}|%7D)",
        lambda key: quote(as_text(seat[key[1].lower()]), safe=""),
        link,
    )


def _shares(event: RankedEvent) -> dict[int, list[Share]]:
    """Each player's share of a score, by seat, for those with a replacement that have their score."""
    seats = event.scored.seats.dropna(subset=["substitute", "official"])
    if seats.empty:
        return {}
    credited = {(line["seat"], line["Player"]): line for line in share_working(event).to_dict("records")}

    def share(seat: int, name: str) -> Share:
        if (line := credited.get((seat, name))) is None:
            return Share(
                printable(name),
                "–",
                say("none, as Replacements is {rule}", rule=say(event.settings.replacements)),
            )
        working = (
            say("{working} (dropped)", working=line["Working"]) if line["is_dropped"] else line["Working"]
        )
        return Share(printable(name), _figure(event, line["Score"]), working)

    pairs = zip(seats.index, seats["player"], seats["substitute"], strict=True)
    return {seat: [share(seat, name) for name in names if name] for seat, *names in pairs}


def _sit_outs(event: RankedEvent) -> dict[int, list[SeatLine]]:
    """The lines for those who sat out, by round."""
    found = defaultdict(list)
    for result in event.results[~event.results["is_game"]].to_dict("records"):
        texts = {
            "Player": printable(event.players["name"][result["player"]]),
            "Official": _figure(event, result["value"]),
        }
        row = {header: Cell(text, frozenset()) for header, text in texts.items()}
        found[result["round_id"]].append(SeatLine(row, say("Sit-out points"), result["is_dropped"]))
    return found


def _figure(event: RankedEvent, value: float) -> str:
    return text_of(value, decimals_for(np.array([value]), event.official_decimals))


def event_cards(circuit: RankedCircuit) -> Iterator[GameCard]:
    places, dropped = circuit.places, _dropped(circuit)
    rows = rows_of(places_table(circuit), ("Place", "Player", "Official"))
    lines = [
        SeatLine(row, _points_working(place), seat in dropped)
        for seat, (row, place) in enumerate(zip(rows, places.to_dict("records"), strict=True))
    ]
    for title, found in places.groupby(places["event"].map(circuit.events["title"]), sort=False):
        yield GameCard("", str(title), "", [lines[n] for n in _best_first(found)], str(title))


def _points_working(place: Mapping[Any, Any]) -> str:
    """The working of a circuit's points.

    The line shows its figure already, so the working goes without it, unless a weight follows.
    """
    working: str = place["working"] or ""
    if place["weight"] == 1 or not working:
        return working.rpartition(" = ")[0]
    weighted = say("{working}, × {weight} weight", working=working, weight=place["weight"])
    return f"{weighted} = {number(place['official'])}"


def by_heading(cards: Iterable[GameCard]) -> dict[str, list[GameCard]]:
    """Each with its anchor."""
    cards = list(cards)
    grouped: dict[str, list[GameCard]] = {}
    for card, anchor in zip(cards, anchors("game", (card.anchor for card in cards)), strict=True):
        grouped.setdefault(card.heading, []).append(card._replace(anchor=anchor))
    return grouped


def _dropped(standings: Standings) -> set[int]:
    return set(standings.results["seat"][standings.results["is_dropped"]])


def _best_first(rows: pd.DataFrame, sign: int = 1) -> list[int]:
    is_placed = rows["place"].notna().all()
    key = rows["place"] if is_placed else -sign * rows["official"]
    return key.sort_values(kind="stable").index.tolist()
