"""A circuit's tables, besides its standings."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Objects, blanks, in_words, objects
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import number, say
from scorebook.model.event import RankedCircuit
from scorebook.report.tables.table import Role, Table, TableColumn, figures, system_figures
from scorebook.report.tables.working import MOST_WORKED_SCORES, weighted


def events_table(circuit: RankedCircuit) -> Table:
    events = circuit.events.assign(
        major=np.where(circuit.events["is_major"], objects([say("yes")]), blanks(1))
    )
    headers = {
        "title": Phrase("Event"),
        "file": Phrase("File"),
        "players": Phrase("Players"),
        "boards": Phrase("Boards"),
        "weight": Phrase("Weight"),
        "major": Phrase("Major"),
        "winners": Phrase("Winner"),
        "status": Phrase("Status"),
    }
    return Table(
        Phrase("Events"), [TableColumn(header, events[key].to_numpy()) for key, header in headers.items()], 1
    )


def places_table(circuit: RankedCircuit) -> Table:
    places = {key: circuit.places[key].to_numpy() for key in circuit.places.columns}
    columns = [
        TableColumn(Phrase("Event"), circuit.events["title"].to_numpy()[places["event"]]),
        TableColumn(Phrase("Player"), places["player"]),
        TableColumn(Phrase("Place"), places["place"]),
        system_figures(circuit.official, places["points"], circuit.official_decimals),
        figures(Phrase("Official"), places["official"], circuit.official_decimals, Role.TOTAL),
        TableColumn(Phrase("Source"), places["source"], Role.ASIDE),
    ]
    return Table(Phrase("Scores"), columns)


def points_working_table(circuit: RankedCircuit) -> Table | None:
    places = circuit.places.join(circuit.events["title"], on="event")
    points = places.assign(system=translated(circuit.official), score=places["points"])
    official = places.assign(system=say("Official"), score=places["official"], working=_weighting(places))
    lines = pd.concat([points, official]).dropna(subset="working").sort_index(kind="stable")
    if lines.empty or len(places) > MOST_WORKED_SCORES:
        return None
    columns = [
        TableColumn(Phrase("Event"), lines["title"].to_numpy()),
        TableColumn(Phrase("Player"), lines["player"].to_numpy()),
        TableColumn(Phrase("System"), lines["system"].to_numpy(), Role.TEXT),
        figures(Phrase("Score"), lines["score"].to_numpy(), 0),
        TableColumn(Phrase("Working"), lines["working"].to_numpy(), Role.TEXT),
    ]
    return Table(Phrase("Working"), columns, 2)


def _weighting(places: pd.DataFrame) -> Objects:
    """How its event's weight changed each place's points. None where it didn't."""

    def words(points: float, weight: float, official: float) -> str:
        return f"{weighted(number(points, 6), weight)} = {number(official, 6)}"

    return np.where((places["weight"] != 1) & places["official"].notna(), in_words(words, places), blanks(1))
