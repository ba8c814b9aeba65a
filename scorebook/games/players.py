"""Players with several seats in a round."""

import numpy as np

from scorebook.core.arrays import frame_of
from scorebook.core.labels import round_title
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings


def warn_of_several_games(seats: Seats, settings: Settings, log: Log) -> None:
    """One warning for each round, since it takes one setting to answer them all."""
    if settings.several_games is not None or "several_games" in settings.broken:
        return
    replaced, played = seats["substitute_id"] > 0, ~seats["not_played"]
    is_starter = ~seats["is_second_seat"] & ~seats["is_unclear"] & (~replaced | settings.credits_starter)
    starters = np.flatnonzero(is_starter & (seats["player_id"] > 0) & played)
    finishers = np.flatnonzero(replaced & settings.credits_substitute & played)
    rows = np.append(starters, finishers)
    people = np.append(seats["player_id"][starters], seats["substitute_id"][finishers])
    names = np.append(seats["player"][starters], seats["substitute"][finishers])
    games = frame_of({"row": rows, "round_id": seats["round_id"][rows], "person": people, "name": names})
    repeats = games[games.duplicated(["round_id", "person"])].drop_duplicates(["round_id", "person"])
    message = Phrase(
        "{names:and} played more than one game in {round}. Each counts as a result of its own. Correct the "
        "name, or set Several games in a round to separate, best or sum."
    )
    for _, found in repeats.groupby("round_id"):
        row = found["row"].iloc[0]
        title = round_title(seats["round"][row])
        log.add("player-in-two-games", message, seats["player_at"][row], names=found["name"], round=title)
