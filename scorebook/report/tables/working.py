"""The Working table: how each score came about."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Objects, blanks, frame_of, in_words, map_rows, objects, present
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import number, say
from scorebook.model.event import EventOrCircuit, RankedEvent
from scorebook.model.value_steps import VALUE_STEPS
from scorebook.report.tables.games import seats_column, shown_values
from scorebook.report.tables.table import Role, Table, TableColumn, figures

MOST_WORKED_SCORES = 100_000


def scores_to_work(ranked: EventOrCircuit) -> int:
    if isinstance(ranked, RankedEvent):
        return len(ranked.scored.seats) * len(ranked.scored.systems)
    return len(ranked.places)


def working_table(event: RankedEvent) -> Table | None:
    scored = event.scored
    if scored.seats.empty or scores_to_work(event) > MOST_WORKED_SCORES:
        return None
    names = objects([*(translated(system.name) for system in scored.systems), say("Official")])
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
            "Player": shown_values(scored, "player")[rows],
            "System": names[systems],
            "Score": scores[rows, systems],
            "Working": texts[rows, systems],
        }
    )
    if scored.seats["substitute"].notna().any():
        lines = pd.concat([lines, share_working(event)]).sort_values("seat", kind="stable")
    keys = [key for key in scored.shown if key in ("file", "round", "board", "power")]
    columns = [
        *(TableColumn(scored.shown[key], seats_column(scored, key).values[lines["seat"]]) for key in keys),
        TableColumn(Phrase("Player"), lines["Player"].to_numpy()),
        TableColumn(Phrase("System"), lines["System"].to_numpy(), Role.TEXT),
        figures(Phrase("Score"), lines["Score"].to_numpy(), 0),
        TableColumn(Phrase("Working"), lines["Working"].to_numpy(), Role.TEXT),
    ]
    for key, column in zip(keys, columns, strict=False):
        column.is_hidden = key in scored.spec.kept_for_programs and not present(column.values).any()
    return Table(Phrase("Working"), columns, len(keys) + 1)


def share_working(event: RankedEvent) -> pd.DataFrame:
    """A line for each player who is credited with some of a seat in which there was a replacement."""
    results = event.results[event.results["is_game"] & event.results["value"].notna()]
    results = results.join(event.scored.seats[["substitute", "official", "years_played"]], on="seat")
    results = results.dropna(subset="substitute")

    def words(share: float, official: float, years_played: float, value: float) -> str:
        if share == 1:
            return say(
                "all of {score}, as Replacements is {rule}",
                score=number(official),
                rule=say(event.settings.replacements),
            )
        years = say(
            "{years} of the {all} years played", years=number(share * years_played), all=number(years_played)
        )
        return f"{number(official)} × {years} = {number(value)}"

    return frame_of(
        {
            "seat": results["seat"].to_numpy(),
            "Player": event.players["name"][results["player"]].to_numpy(),
            "System": objects([say("Share")] * len(results)),
            "Score": results["value"].to_numpy(),
            "Working": in_words(words, results),
            "is_dropped": results["is_dropped"].to_numpy(),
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


def weighted(working: str, weight: float) -> str:
    return say("({working}) × {weight} weight", working=working, weight=number(weight, 6))


def _official_working(seats: pd.DataFrame) -> Objects:
    """How the official value came from the score, for the seats where they differ; None elsewhere."""

    def words(score: float, factor: float, *figures: float) -> str:
        text = number(score, 6)
        for step, figure in zip(VALUE_STEPS, figures, strict=True):
            text = text if np.isnan(figure) else step.words(text, figure)
        return text if factor == 1 else weighted(text, factor)

    def ending(official: float, reason: str | None) -> str:
        return f" = {number(official, 6)}" + (f" ({reason})" if reason else "")

    keys = [step.key for step in VALUE_STEPS]
    changed = seats[keys].notna().any(axis=1) | (seats["factor"] != 1)
    changed &= seats["official"].notna()
    working = blanks(len(seats))
    if changed.any():
        figures = (seats[key][changed].to_numpy() for key in ("score", "factor", *keys))
        working[changed] = map_rows(words, *figures) + in_words(ending, seats[changed])
    return working
