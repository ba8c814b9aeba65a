"""Chooses what the page shows. It is public: no reasons, problems, file names or columns of the user's
own."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from scorebook.core.labels import round_title
from scorebook.core.language import Phrase, Plural, spoken, translated
from scorebook.core.spelling import fold
from scorebook.core.wording import counted, listed, printable, say
from scorebook.model.claims import Site
from scorebook.model.event import EventOrCircuit, RankedCircuit, RankedEvent
from scorebook.model.setting_values import header_and_meaning
from scorebook.model.settings import Settings
from scorebook.report.html.cards import GameCard, by_heading, event_cards, game_cards
from scorebook.report.html.cells import Row, anchors, public, rows_of, rows_under
from scorebook.report.saving import UNSIGNED, with_signature
from scorebook.report.tables.running import board_call_table, without_seats
from scorebook.report.tables.standings import (
    awards_table,
    compare_table,
    standings_status,
    standings_table,
    teams_table,
)
from scorebook.report.tables.table import Owner, Role

MOST_SEATS = 3000
"""Past this many results, the page has only the standings."""
_MOST_RESULT_COLUMNS = 8
_WIDEST_TABLE = 62
_PLURALS = {
    "Board": Phrase("Boards"),
    "Game": Phrase("Games"),
    "Table": Phrase("Tables"),
    "Event": Phrase("Events"),
}
_GAPS = (Phrase("To catch the leader"), Phrase("To make the top board"))


class PageParts(NamedTuple):
    """What the page has besides the standings."""

    word: Phrase
    """What one card is of: Board, Game, Table or Event."""
    scored_under: str
    rules: Sequence[tuple[str, str]]
    rounds: Mapping[str, list[GameCard]]
    is_shortened: bool
    notices: Sequence[str] = ()
    next_title: str = ""
    next_seats: Sequence[Row] = ()
    without_seats: Mapping[str, list[str]] = {}
    finished_seats: Sequence[tuple[str, str]] = ()
    """The name and the board of each whose game of that round is over."""
    next_top_board: str = ""
    """Its label, if it is in the next round."""
    awards: Sequence[Row] = ()
    teams: Sequence[Row] = ()
    winners: Mapping[str, str] = {}


def write_page(ranked: EventOrCircuit, site: Site | None = None) -> bytes:
    ranked = replace(ranked, players=ranked.players.assign(notes=ranked.players["public_notes"]))
    table = standings_table(ranked)
    results = rows_under(table, Owner.ROUND)
    if not results or len(results[0]) > _MOST_RESULT_COLUMNS:
        results = [{}] * len(ranked.players)
    gaps = [name for name in _GAPS if table and name in table.ours and table.ours[name].role is Role.FACT]
    texts = ("Tie-break", "Notes", "Team", "Working", *gaps)
    standings = rows_of(table, ("Rank", "Player", "Total", ranked.played, "Wins", *texts))
    width = _width_with(results, standings)
    parts = _parts_of_event(ranked) if isinstance(ranked, RankedEvent) else _parts_of_circuit(ranked)
    seatless = (name for names in parts.without_seats.values() for name in names)
    people = sorted({*(row["Player"].text for row in (*standings, *parts.next_seats)), *seatless})
    status, leaders = standings_status(ranked)
    links = dict(zip(people, anchors("player", people), strict=True))
    return render(
        "page.html",
        event=ranked,
        site=site,
        status=status,
        leaders=leaders,
        games_title=_PLURALS[parts.word],
        results=results if width <= _WIDEST_TABLE else [{}] * len(results),
        width=width,
        gaps=gaps,
        standings=standings,
        links=links,
        aliases=aliases_of(ranked.settings, links),
        **parts._asdict(),
    )


def _width_with(results: Sequence[Row], standings: Sequence[Row]) -> int:
    """About how many rem the standings need with the results, so that no name or figure is broken."""

    def longest(texts: Iterable[str]) -> int:
        return max(map(len, texts), default=0)

    width = (
        14
        + 4 * ("Wins" in standings[0] if standings else 0)
        + 0.6 * min(longest(row["Player"].text for row in standings), 24)
    )
    for header in results[0] if results else ():
        words = (word for text in (header, *(row[header].origin for row in results)) for word in text.split())
        width += 1 + 0.55 * max(
            longest(row[header].text.split(" ")[-1] for row in results), longest(words), 6
        )
    return math.ceil(width)


def _parts_of_event(event: RankedEvent) -> PageParts:
    scored, word = event.scored, event.scored.spec.word
    compared = compare_table(event)
    compared = None if compared is None or compared.is_hidden else compared
    winners: dict[str, list[str]] = {}
    for row, ranks in zip(rows_of(compared, ["Player"]), rows_under(compared, Owner.SYSTEM), strict=True):
        for system, rank in ranks.items():
            winners.setdefault(system, []).extend([row["Player"].text] if "first" in rank.marks else [])
    seating, top_board = event.seating, event.settings.top_board
    over = seating.seats.loc[seating.seats["is_played"], ["player", "board"]].to_numpy() if seating else ()
    has_top_board = seating and top_board and event.settings.is_top_board(seating.round, top_board[1])
    return PageParts(
        word,
        say("Scored under {system}.", system=event.official),
        [(system.name, system.rule) for system in scored.systems if system.name in scored.official_names],
        rounds=by_heading(game_cards(event)) if 0 < len(scored.seats) <= MOST_SEATS else {},
        is_shortened=len(scored.seats) > MOST_SEATS,
        notices=[
            *filter(None, [event.top_board_line, say("The lowest total wins.") if scored.sign < 0 else ""]),
            *scored.notices,
        ],
        next_title=round_title(event.seating.round) if event.seating else "",
        next_seats=rows_of(board_call_table(event), ("Player", "Board", "Game", "Power", "Pick", "Seat")),
        without_seats={key: list(map(printable, names)) for key, names in without_seats(event).items()},
        finished_seats=[
            (printable(name), printable(str(board)))
            for name, board in sorted(over, key=lambda seat: fold(seat[0]))
        ],
        next_top_board=str(top_board[1]) if top_board and has_top_board else "",
        awards=rows_of(awards_table(event), ("Award", "Player", "Score", "Centres")),
        teams=rows_of(
            teams_table(event), ("Rank", "Team", "Total", "Counted", "Not counted", "Adjustment", "Notes")
        ),
        winners={system: listed(names) for system, names in winners.items()},
    )


def _parts_of_circuit(circuit: RankedCircuit) -> PageParts:
    is_shortened = len(circuit.places) > MOST_SEATS
    rounds = {} if is_shortened else by_heading(event_cards(circuit))
    points = say("Points: {name}", name=circuit.official) + "."
    return PageParts(Phrase("Event"), points, [(circuit.official, circuit.rule)], rounds, is_shortened)


def aliases_of(settings: Settings, links: Mapping[str, str]) -> list[dict[str, str]]:
    """Each other name of a player on the page, with the link that it had and the player's."""
    others = [
        (alias.text, entry.name) for entry in settings.players.values() for alias in entry.aliases or ()
    ]
    others += (header_and_meaning(entry.text) for entry in settings.read_as)
    return [
        {"name": printable(alias), "link": anchors("player", [alias])[0], "player": links[printable(name)]}
        for alias, name in others
        if printable(name) in links
    ]


def render(name: str, **values: object) -> bytes:
    page = _template(name).render(language=spoken(), signature=UNSIGNED, **values)
    return with_signature(page.encode(errors="replace"))


@cache
def _template(name: str) -> Template:
    loader = PackageLoader("scorebook.report.html", ".")
    pages = Environment(
        loader=loader, autoescape=True, trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined
    )
    # `say` gives plain text, which is escaped like any other.
    pages.globals.update(say=say, Plural=Plural, counted=counted)
    pages.filters.update(translated=translated, public=public)
    return pages.get_template(name)
