"""An archive's page: the club's site. Like an event's page, it shows no file's problems or own columns."""

import pandas as pd

from scorebook.core.language import Phrase
from scorebook.core.wording import printable
from scorebook.model.event import RankedArchive
from scorebook.report.html.cells import anchors, rows_of
from scorebook.report.html.page import render
from scorebook.report.tables.archive import FIGURES, careers_table, events_table, powers_table, records_table
from scorebook.report.tables.games import shown_powers

MOST_SEATS = 200_000
"""Past this many, a player's view has no chart."""
_CAREER = (
    "Player",
    "Rating",
    "Games",
    "Events",
    "Mean score",
    "Mean place",
    "Tops",
    "Wins",
    "Solos",
    "First",
    "Last",
)


def write_site(archive: RankedArchive) -> bytes:
    careers, people = rows_of(careers_table(archive), _CAREER), archive.players
    names = [row["Player"].text for row in careers]
    groups = people["group"].where(people["total"].notna())
    wins = Phrase("Tops") if archive.has_solos else Phrase("Wins")
    by_power = powers_table(archive)
    powers = rows_of(
        by_power,
        ("Power", "Games", "Mean score", "Tops", "Wins", "Solos"),
        archive.results["power"].nunique(),
    )
    return render(
        "site.html",
        archive=archive,
        careers=careers,
        ranks=people["rank"].fillna(0).astype(int).tolist(),
        groups=groups.fillna(0).astype(int).tolist() if groups.nunique() > 1 else [],
        links=dict(zip(sorted(names), anchors("player", sorted(names)), strict=True)),
        powers=powers,
        records=rows_of(records_table(archive), ("Record", "Player", "Value", "Event", "Date", "Notes")),
        events=list(
            zip(
                rows_of(events_table(archive), ("Event", "Date", "Players", "Winner")),
                archive.rounds["page"],
                strict=True,
            )
        ),
        wins=wins,
        averages=(Phrase("Events"), Phrase("Mean score"), Phrase("Mean place"), wins),
        rating=FIGURES["Rating"],
        games=_games(archive) if len(archive.results) <= MOST_SEATS else None,
    )


def _games(archive: RankedArchive) -> dict[str, object]:
    """The games as the script needs them: each seat's rows in Careers and Events, its power, score and share
    of a top."""
    seats = archive.results.dropna(subset="player")
    power, powers = pd.factorize(seats["power"], sort=True)
    return {
        "player": pd.Index(archive.players["name"]).get_indexer(pd.Index(seats["player"])).tolist(),
        "event": archive.rounds.index.get_indexer(pd.Index(seats["event"])).tolist(),
        "power": power.tolist(),
        "score": seats["score"].round(4).tolist(),
        "top": seats["top"].fillna(0).round(4).tolist(),
        "powers": list(map(printable, shown_powers(powers.to_numpy(dtype=object), archive.has_solos))),
    }
