"""An archive's page: the club's site. Like an event's page, it shows no file's problems or own columns."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

import numpy as np
import pandas as pd

from scorebook.core.arrays import Ints, Objects, distinct, map_rows, mapped
from scorebook.core.labels import game_title
from scorebook.core.language import Phrase
from scorebook.core.wording import counted, printable, say
from scorebook.model.event import RankedArchive
from scorebook.report.html.cells import anchors, rows_of, text_of
from scorebook.report.html.page import aliases_of, render
from scorebook.report.tables.archive import (
    FIGURES,
    careers_table,
    champions_table,
    events_table,
    head_to_head_table,
    powers_table,
    records_table,
    titles_table,
)
from scorebook.report.tables.games import shown_powers
from scorebook.report.tables.table import Mark, Table, decimals_for, total_column

MOST_SEATS = 200_000
"""Past this many, a player's view has only their figures."""
_AVERAGES = ("Events", "Mean score", "Mean place", "Tops", "Wins", "Solos", "Mean centres")


def write_site(archive: RankedArchive) -> bytes:
    people, table, by_power, by_title = (
        archive.players,
        careers_table(archive),
        powers_table(archive),
        titles_table(archive),
    )
    careers = rows_of(table, ("Player", "Rating", "Games", *_AVERAGES, "First", "Last"))
    names = sorted(row["Player"].text for row in careers)
    links = dict(zip(names, anchors("player", names), strict=True))
    groups = people["group"].where(people["total"].notna())
    events = rows_of(events_table(archive), ("Event", "Date", "Players", "Winner"))
    has_detail = len(archive.results) <= MOST_SEATS
    titles = rows_of(by_title, ("Title", "Plays", "Best score", "Holder"))
    return render(
        "site.html",
        archive=archive,
        careers=careers,
        ranks=people["rank"].fillna(0).astype(int).tolist(),
        groups=groups.fillna(0).astype(int).tolist() if groups.nunique() > 1 else [],
        links=links,
        aliases=aliases_of(archive.settings, links),
        powers=rows_of(
            by_power, ("Power", "Games", "Mean score", "Tops", "Wins"), archive.results["power"].nunique()
        ),
        titles=[row for row in titles if "first" in row["Title"].marks],
        champions=rows_of(champions_table(archive), ("Year", "Player", "Total", "Notes")),
        records=rows_of(records_table(archive), ("Record", "Player", "Value", "Event", "Date", "Notes")),
        events=list(
            zip(
                events,
                anchors("event", (f"{row['Event'].text} {row['Date'].text}" for row in events)),
                archive.rounds["page"],
                strict=True,
            )
        ),
        wins=Phrase("Tops") if archive.has_solos else Phrase("Wins"),
        averages=[table.ours[name].name for name in _AVERAGES if name in table.ours],
        rating=FIGURES["Rating"],
        details={
            "standings": _standings(archive),
            "seats": _seats(archive) if has_detail else None,
            "tables": [
                _by_player(archive, *details)
                for details in (
                    (say("With each power"), by_power, ("Power", "Games", "Tops", "Wins", "Mean score")),
                    (say("At each title"), by_title, ("Title", "Plays", "Wins", "Best score")),
                    (
                        say("Against each rival met twice or more"),
                        has_detail and head_to_head_table(archive),
                        ("Opponent", "Ahead", "Level", "Behind"),
                    ),
                )
                if details[1] and has_detail
            ],
        },
    )


def _by_player(archive: RankedArchive, title: str, table: Table, names: Sequence[str]) -> dict[str, object]:
    """Some columns of a sheet, as text, with each player's rows under their row in Careers."""
    columns, player = [table.ours[name] for name in names if name in table.ours], table.ours["Player"]
    people = _rows_in_careers(archive, player.values)
    people[player.marks.get(Mark.FIRST, [])] = -1  # The lines for everyone.
    texts = (mapped(column.values, partial(text_of, decimals=column.decimals)).tolist() for column in columns)
    rows: defaultdict[int, list[list[str]]] = defaultdict(list)
    for person, *cells in zip(people.tolist(), *texts, strict=True):
        rows[person].append([cell or "" for cell in cells])
    return {"title": title, "headers": [column.label for column in columns], "rows": rows}


def _rows_in_careers(archive: RankedArchive, names: Objects) -> Ints:
    return np.array(
        pd.Index(archive.players["name"], dtype=object).get_indexer(pd.Index(names, dtype=object))
    )


def _standings(archive: RankedArchive) -> dict[str, object]:
    """Those of the events that have no page of their own, by their rows in Events."""
    lines = archive.standings[archive.rounds["page"][archive.standings["group"]].isna().to_numpy()]
    totals = total_column(lines["total"].to_numpy(dtype=float), 0)
    return {
        "event": archive.rounds.index.get_indexer(pd.Index(lines["group"])).tolist(),
        "rank": [text_of(rank, None) or "–" for rank in lines["rank"]],
        "name": list(map(printable, lines["name"])),
        "games": lines["games"].tolist(),
        "total": [text_of(total, totals.decimals) for total in totals.values.tolist()],
    }


def _seats(archive: RankedArchive) -> dict[str, object]:
    """Each seat's rows in Careers and Events, its game, and its figures. A text is its position in
    `words`."""
    seats = archive.results.dropna(subset="player")
    games = map_rows(partial(game_title, archive.word), seats["round"].to_numpy(), seats["board"].to_numpy())
    texts = {
        "game": np.where(seats["title"].notna(), seats["title"].to_numpy(), games),
        "power": shown_powers(seats["power"].to_numpy(dtype=object), archive.has_solos),
        "centres": mapped(seats["centres"].to_numpy(), partial(counted, noun="centre")),
        # Where the score is a share of a win, the game's own says more.
        "shown": mapped(
            seats["table_score"].where(seats["title"].notna(), seats["score"]).to_numpy(),
            lambda score: text_of(score, decimals_for(np.array([score]))),
        ),
    }
    codes, words = distinct(np.concatenate(list(texts.values())))
    return {
        "player": _rows_in_careers(archive, seats["player"].to_numpy()).tolist(),
        "event": archive.rounds.index.get_indexer(pd.Index(seats["event"])).tolist(),
        "number": seats["game"].tolist(),
        "score": seats["score"].round(4).tolist(),  # It is only drawn.
        "top": (seats["top"] > 0).astype(int).tolist(),
        "words": [printable(word or "") for word in words],
    } | dict(zip(texts, codes.reshape(len(texts), -1).tolist(), strict=True))
