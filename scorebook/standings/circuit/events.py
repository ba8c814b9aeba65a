"""What a circuit takes from a scored event."""

from scorebook.model.event import RankedEvent
from scorebook.model.placings import Placings


def placings_of(event: RankedEvent, digest: str, sheets: list[str]) -> Placings:
    players, seats, rounds = event.players, event.scored.seats, event.scored.rounds
    ranked = players.dropna(subset="rank")
    cells = dict(zip([*seats["substitute"], *seats["player"]], [*seats["player_at"]] * 2, strict=True))
    cells = dict(zip(event.scored.sit_outs["player"], event.scored.sit_outs["at"], strict=True)) | cells
    first_seats = seats.drop_duplicates("game")
    # With no labels, typed scores don't show who shared a board, nor results which boards made a round.
    boards = (
        first_seats["round_id"].value_counts().tolist() if rounds["is_named"].any() else [len(first_seats)]
    )
    is_unfinished = event.stage or event.scored.games["in_progress"].any()
    return Placings(
        ranked["name"].tolist(),
        ranked["rank"].astype(int).tolist(),
        [int(cells[name]) for name in ranked["name"]],
        sheets,
        players["games"].tolist(),
        boards if len(first_seats) < len(seats) else None,
        digest,
        doubt="provisional" if event.provisional else "unfinished" if is_unfinished else "",
    )
