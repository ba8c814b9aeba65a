"""The Scores, Boards and Working tables."""

from collections import defaultdict
from itertools import islice

import numpy as np
import pandas as pd

from scorebook.core.arrays import Objects, blanks, frame_of, group_sum, in_words, objects, present
from scorebook.core.phrases import number, with_sign
from scorebook.core.problems import Problem
from scorebook.model.event import RankedEvent
from scorebook.model.frames import Finish
from scorebook.report.tables.table import (
    Mark,
    Role,
    Spot,
    Table,
    TableColumn,
    figures,
    own_header,
    unless_empty,
)

MOST_OWN_COLUMNS = 16_000
MOST_WORKED_SCORES = 100_000


def scores_table(event: RankedEvent) -> Table:
    """The input as it was understood, with each system's score beside it."""
    scored, seats = event.scored, event.scored.seats
    understood = {header: TableColumn(header, column.values) for header, column in scored.understood.items()}
    for finish in (Finish.WON_OUTRIGHT, Finish.TOP, Finish.ELIMINATED) if "Finish" in understood else ():
        understood["Finish"].marks[Mark[finish.name]] = seats["finish"].to_numpy() == finish
    last = [figures(system.name, system.scores, system.decimals) for system in scored.systems]
    for column in last:
        column.is_official = column.header in scored.official_names
    last.append(figures("Official", seats["official"].to_numpy(), scored.official_decimals, Role.TOTAL))
    last.append(TableColumn("Source", seats["source"].to_numpy(), Role.ASIDE))
    last += unless_empty(TableColumn("Problem", _flag_problems(event, list(understood.values())), Role.TEXT))
    taken = {column.header.casefold() for column in (*understood.values(), *last)}
    own = [
        TableColumn(own_header(header, header.casefold() in taken), column.values)
        for header, column in islice(scored.own.items(), MOST_OWN_COLUMNS)
    ]
    key_columns, game_columns = (
        list(understood).index(header) + 1 for header in ("Player", scored.traits.word)
    )
    return Table(
        "Scores",
        [*understood.values(), *own, *last],
        key_columns,
        game_columns,
        games=seats["game"].to_numpy(),
    )


def problem_spots(event: RankedEvent) -> dict[int, Spot]:
    """Where on Scores each input cell with a problem is shown, by its address."""
    addresses = [entry.at for entry in event.logged if entry.problem.cell and not event.is_circuit]
    spots: dict[int, Spot] = {}
    # In a row per board, one cell gives both Power and Centres. The later column has its value.
    for position, column in reversed(list(enumerate(event.scored.understood.values()))):
        for row in np.flatnonzero(np.isin(column.at, addresses)).tolist():
            spots.setdefault(int(column.at[row]), Spot(row, position))
    return spots


def _flag_problems(event: RankedEvent, columns: list[TableColumn]) -> Objects:
    """Marks and comments on the cells that have problems, and returns each row's messages."""
    by_address: defaultdict[int, list[Problem]] = defaultdict(list)
    for entry in event.logged:
        by_address[entry.at].append(entry.problem)
    messages = blanks(len(event.scored.seats))
    marked: defaultdict[tuple[int, str], list[int]] = defaultdict(list)
    for at, (row, position) in problem_spots(event).items():
        text = " ".join(f"{found.severity.capitalize()}: {found.message}" for found in by_address[at])
        columns[position].comments[row] = text
        messages[row] = " ".join(filter(None, (messages[row], text)))
        marked[position, by_address[at][0].severity].append(row)
    for (position, severity), rows in marked.items():
        columns[position].marks[Mark[severity.upper()]] = np.array(rows)
    return messages


def boards_table(event: RankedEvent) -> Table:
    scored = event.scored
    facts = {
        header: TableColumn(header, scored.summary[header].to_numpy()) for header in scored.summary.columns
    }
    always = ("Round", scored.traits.word, "Ending", "Winners")
    facts = {header: column for header, column in facts.items() if header in always or unless_empty(column)}
    facts["Ending"].marks[Mark.WON_OUTRIGHT] = scored.games["won_outright"].to_numpy()
    facts["Ending"].marks[Mark.UNSCORED] = scored.games["has_error"].to_numpy()
    games = scored.seats["game"].to_numpy()
    played = (scored.seats["finish"] != Finish.NOT_PLAYED).to_numpy()
    totals = [
        figures(s.name, group_sum(games, np.where(played, s.scores, 0)), s.decimals) for s in scored.systems
    ]
    return Table("Boards", [*facts.values(), *totals], list(facts).index(scored.traits.word) + 1)


def events_table(event: RankedEvent) -> Table:
    """In a circuit, it stands in place of Scores and Boards."""
    summary = event.scored.summary
    return Table("Events", [TableColumn(header, summary[header].to_numpy()) for header in summary.columns], 1)


def working_table(event: RankedEvent) -> Table | None:
    scored = event.scored
    if scored.seats.empty or len(scored.seats) * len(scored.systems) > MOST_WORKED_SCORES:
        return None
    names = objects([*(system.name for system in scored.systems), "Official"])
    scores = np.column_stack([*(system.scores for system in scored.systems), scored.seats["official"]])
    texts = np.column_stack(
        [*(system.working() for system in scored.systems), _official_working(scored.seats)]
    )
    rows, systems = np.nonzero(present(texts))
    if not len(rows):
        return None
    lines = frame_of(
        {
            "seat": rows,
            "Player": scored.understood["Player"].values[rows],
            "System": names[systems],
            "Score": scores[rows, systems],
            "Working": texts[rows, systems],
        }
    )
    if scored.seats["substitute"].notna().any():
        lines = pd.concat([lines, _share_working(event)]).sort_values("seat", kind="stable")
    keys = [key for key in scored.understood if key in ("File", "Round", scored.traits.word, "Power")]
    columns = [
        *(TableColumn(key, scored.understood[key].values[lines["seat"]]) for key in keys),
        TableColumn("Player", lines["Player"].to_numpy()),
        TableColumn("System", lines["System"].to_numpy(), Role.TEXT),
        figures("Score", lines["Score"].to_numpy(), 0),
        TableColumn("Working", lines["Working"].to_numpy(), Role.TEXT),
    ]
    return Table("Working", columns, len(keys) + 1)


def _share_working(event: RankedEvent) -> pd.DataFrame:
    """A line for each player who is credited with some of a seat in which there was a replacement."""
    results = event.results[event.results["is_game"] & event.results["value"].notna()]
    results = results.join(event.scored.seats.drop(columns=["player", "round_id"]), on="seat")
    results = results.dropna(subset="substitute")

    def words(share: float, official: float, years_played: float, value: float) -> str:
        if share == 1:
            return f"all of {number(official)}, as Replacements is {event.settings.replacements}"
        years = f"{number(share * years_played)} of the {number(years_played)} years played"
        return f"{number(official)} × {years} = {number(value)}"

    return frame_of(
        {
            "seat": results["seat"].to_numpy(),
            "Player": event.players["name"][results["player"]].to_numpy(),
            "System": objects(["Share"] * len(results)),
            "Score": results["value"].to_numpy(),
            "Working": in_words(words, results),
        }
    )


def seat_working(event: RankedEvent) -> Objects:
    """For each seat, the working of the score that counts, without the director's reasons."""
    seats, texts = event.scored.seats.assign(reason=None), blanks(len(event.scored.seats))
    for system in event.scored.systems:
        if (decides := (seats["system"] == system.name).to_numpy()).any():
            texts[decides] = system.working()[decides]
    return objects(
        "; ".join(filter(None, pair)) for pair in zip(texts, _official_working(seats), strict=True)
    )


def _official_working(seats: pd.DataFrame) -> Objects:
    """How the official value came from the score, for the seats where they differ; None elsewhere."""

    def words(score: float, override: float, decimals: float, adjustment: float, factor: float) -> str:
        text = number(score, 6) if np.isnan(override) else f"override {number(override, 6)}"
        text += "" if np.isnan(decimals) else f" rounded to {decimals:.0f} decimals"
        text += "" if np.isnan(adjustment) else f" {with_sign(adjustment)} adjustment"
        return text if factor == 1 else f"({text}) × {number(factor, 6)} weight"

    def ending(official: float, reason: str | None) -> str:
        return f" = {number(official, 6)}" + (f" ({reason})" if reason else "")

    changed = seats[["override", "decimals", "adjustment"]].notna().any(axis=1) | (seats["factor"] != 1)
    changed &= seats["official"].notna()
    working = blanks(len(seats))
    if changed.any():
        working[changed] = in_words(words, seats[changed]) + in_words(ending, seats[changed])
    return working
