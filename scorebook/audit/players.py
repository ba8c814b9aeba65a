"""The checks on who played: seats with nobody, several games in a round, and a lead by absence."""

from itertools import groupby

import numpy as np
import pandas as pd

from scorebook.audit.context import Audit
from scorebook.core.addresses import NOWHERE, column_of
from scorebook.core.answers import Way
from scorebook.core.arrays import frame_of, group_ids
from scorebook.core.labels import round_title
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.model.event import RankedEvent


def seats_with_no_player(audit: Audit) -> None:
    seats = audit.seats
    has_player = seats.filled("player")
    if has_player.any():
        # Checks asks about a game that has no players at all.
        rows = ~has_player & ~seats["not_played"] & (seats.anywhere(has_player) | (seats.sizes == 1))
        advice = Phrase("No one gets that score. If someone played, type the name.")
        message = Phrase("There is no player at {cell}.")
        cells = seats["player_at"]
        seats.ask(
            audit.log,
            rows & audit.was_open,
            "player-missing",
            message,
            cells,
            advice=advice,
            is_one_cause=True,
            cell=lambda row: audit.log.cell_reference(cells.item(row)),
        )
    elif audit.is_open.any() and (at := seats.names_at or _line_of_names(audit)):
        message = Phrase(
            "There are no players, and so no standings, but this may be where their names are. {advice}"
        )
        about = audit.log.answers.here(audit.log.cell_reference(at))
        audit.log.add("player-missing", message, at, advice=seats.name_advice, about=about)


def _line_of_names(audit: Audit) -> int:
    """The first cell of a line beside the results that has as many words as a board has players, if any."""
    cells = sorted(text.at for text in audit.seats.texts if text.fields_on_line == frozenset())
    lines = (list(line) for _, line in groupby(cells, key=lambda at: at - column_of(at)))
    return next((line[0] for line in lines if len(line) == max(len(audit.settings.map.powers), 5)), NOWHERE)


def several_games(audit: Audit) -> None:
    """One question for the whole event, since one setting answers it."""
    seats, settings = audit.seats, audit.settings
    if settings.several_games is not None or "several_games" in settings.broken:
        return
    replaced, played = seats["substitute_id"] > 0, ~seats["not_played"] & (audit.is_open | ~audit.was_open)
    is_starter = ~seats["is_second_seat"] & ~seats["is_unclear"] & (~replaced | settings.credits_starter)
    starters = np.flatnonzero(is_starter & (seats["player_id"] > 0) & played)
    finishers = np.flatnonzero(replaced & settings.credits_substitute & played)
    rows = np.append(starters, finishers)
    people = np.append(seats["player_id"][starters], seats["substitute_id"][finishers])
    names = np.append(seats["player"][starters], seats["substitute"][finishers])
    games = frame_of({"row": rows, "round_id": seats["round_id"][rows], "person": people, "name": names})
    is_again = pd.Index(group_ids(seats["round_id"][rows], people)).duplicated()
    if not is_again.any():
        return
    repeats = games[is_again]
    titles = (round_title(label) for label in seats["round"][repeats["row"]])
    message = Phrase(
        "{names:and} played more than one game in {rounds:and}. Correct the name, if it is wrong."
    )
    setting = Phrase("Several games in a round")
    ways = [
        Way(Phrase("If each game counts, as it does now"), setting, Phrase("separate")),
        Way(Phrase("If the best does"), setting, Phrase("best")),
        Way(Phrase("If their sum is one result"), setting, Phrase("sum")),
    ]
    at, names = seats["player_at"][repeats["row"].iloc[0]], repeats["name"].unique()
    audit.log.add("player-in-two-games", message, at, names=names, rounds=dict.fromkeys(titles), ways=ways)


def lead_from_absence(event: RankedEvent, log: Log) -> None:
    settings, players = event.settings, event.players
    if event.scored.sign > 0 or settings.divide_plus is not None or event.scored.games["in_progress"].any():
        return
    if any(entry.problem.code == "names-similar" for entry in log.entries):  # The leader may be someone else.
        return
    counted_results = event.results[event.results["is_game"] & ~event.results["is_dropped"]]
    games = (
        counted_results["player"].value_counts().reindex(players.index[players["rank"].notna()], fill_value=0)
    )
    leaders = games[players["rank"] == 1]
    if leaders.min() < games.max():
        name, minimum = players["name"].loc[leaders.nsmallest(1).index].item(), Phrase("Minimum games")
        if event.scored.is_pooled:
            minimum = Phrase("Season minimum games")
        ways = [
            Way(Phrase("To rank only those who played as much"), minimum, games.max()),
            Way(Phrase("To rank by the average"), Phrase("Divide by games plus"), 0),
        ]
        message = Phrase("{name} has the lowest total, but from {games:game}, where others have {most}.")
        at = event.named.at[event.named.coded.values == name][0]
        log.add(
            "lead-from-absence",
            message,
            at,
            name=name,
            games=leaders.min(),
            most=games.max(),
            ways=ways,
            about=name,
        )
