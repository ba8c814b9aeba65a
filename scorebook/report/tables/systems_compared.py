"""Systems compared: how each pair of systems disagree, and beside that each event's winner under each."""

from collections.abc import Mapping
from itertools import combinations

import numpy as np
import pandas as pd

from scorebook.core.arrays import Array, blanks, first_rows, group_text, objects
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import say
from scorebook.model.event import RankedArchive, RankedEvent
from scorebook.model.scored import system_name
from scorebook.report.tables.table import Mark, Role, Table, TableColumn

NAME = Phrase("Systems compared")


def systems_of_event(event: RankedEvent) -> Table | None:
    if not event.settings.compares_all:
        return None
    index = pd.MultiIndex.from_arrays([np.zeros(len(event.players), dtype=int), event.players["name"]])
    return _table(event.system_ranks.set_axis(index), {0: event.title}, event.official)


def systems_of_archive(archive: RankedArchive) -> Table | None:
    events = archive.rounds
    titles = {
        number: f"{title} ({date})" if date and date[:4] not in title else title
        for number, title, date in zip(events.index, events["title"], events["date"], strict=True)
    }
    return _table(archive.system_ranks, titles, archive.official)


def with_shown_names(ranks: pd.DataFrame) -> pd.DataFrame:
    """The ranks, with each system's column under its name in the language spoken."""
    return ranks.rename(columns=lambda name: translated(system_name(name)))


def _table(ranks: pd.DataFrame, titles: Mapping[int, str], official: str) -> Table | None:
    """The Systems compared table.

    `ranks` has a column for each system, and `titles` are the events' in order.
    """
    if len(ranks.columns) < 2 or ranks.empty:
        return None
    position = pd.Index(list(titles)).get_indexer(ranks.index.get_level_values(0))
    ranks = ranks.iloc[np.lexsort((ranks.index.get_level_values(1), position))]
    ranks = with_shown_names(ranks[sorted(ranks.columns, key=lambda name: name != official)])
    event, numbers = pd.factorize(ranks.index.get_level_values(0))
    left, right = _pairs(ranks, event), _winners(ranks, event, [titles[number] for number in numbers])
    length = max(len(left[0].values), len(right[0].values))
    columns = [*left, TableColumn(" ", blanks(length)), *right]
    for column in columns:
        filler = np.full(length - len(column.values), None if column.values.dtype == object else np.nan)
        column.values = np.concatenate([column.values, filler])
    return Table(NAME, columns)


def _pairs(ranks: pd.DataFrame, event: Array) -> list[TableColumn]:
    """Over the events that both systems can rank."""
    values, starts = ranks.to_numpy(), first_rows(event)
    lines = []
    for one, other in combinations(range(values.shape[1]), 2):
        moves = np.abs(values[:, one] - values[:, other])
        is_known = ~np.isnan(moves)
        differs = ((values[:, one] == 1) != (values[:, other] == 1)) & is_known
        events, changed = (np.logical_or.reduceat(mask, starts).sum() for mask in (is_known, differs))
        known = moves[is_known]
        found = (changed, 100 * (known > 0).mean(), known.mean(), known.max()) if events else (np.nan,) * 4
        lines.append((ranks.columns[one], ranks.columns[other], events, *found))
    names, others, *figures = zip(*lines, strict=True)
    headers = {
        Phrase("Events"): None,
        Phrase("Different winner"): None,
        Phrase("Players moved (%)"): 0,
        Phrase("Mean places moved"): 2,
        Phrase("Most places moved"): None,
    }
    return [
        TableColumn(Phrase("System"), objects(names), Role.TEXT),
        TableColumn(Phrase("Other system"), objects(others), Role.TEXT),
        *(
            TableColumn(header, np.array(column, dtype=float), decimals=decimals)
            for (header, decimals), column in zip(headers.items(), figures, strict=True)
        ),
    ]


def _winners(ranks: pd.DataFrame, event: Array, titles: list[str]) -> list[TableColumn]:
    """A winner who is not the one under the first system is marked."""
    count, systems = len(titles), len(ranks.columns)
    row, system = np.nonzero(ranks.to_numpy() == 1)
    names = ranks.index.get_level_values(1).to_numpy(dtype=object)[row]
    winners = group_text(event[row] * systems + system, names, count * systems, ", ")
    first = np.repeat(winners[::systems], systems)
    differs = np.flatnonzero((winners != first) & (winners != "") & (first != ""))
    return [
        TableColumn(Phrase("Event"), np.repeat(objects(titles), systems), Role.TEXT),
        TableColumn(Phrase("Under"), np.tile(objects(ranks.columns), count), Role.TEXT),
        TableColumn(
            Phrase("Winner"),
            np.where(winners == "", say("Not known"), winners),
            Role.TEXT,
            marks={Mark.FIRST: differs},
        ),
    ]
