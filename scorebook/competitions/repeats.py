"""Finds the games that a season has twice, as when a corrected file is added beside the first."""

import pandas as pd

from scorebook.core.arrays import mapped
from scorebook.core.labels import game_title
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import name_key
from scorebook.core.wording import Template, say
from scorebook.model.scored import sound_centres


def without_repeats(
    seats: pd.DataFrame, sit_outs: pd.DataFrame, board_header: Phrase, log: Log
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A game with the same players, powers and outcome as an earlier one is credited to nobody.

    Nor does a sit-out count a second time, where the player sat out the round that has the original too.
    """
    # Typed scores with no boards are compared a round at a time.
    game = seats["game"].where(seats["game"].duplicated(keep=False), -1 - seats["round_id"])
    outcome = sound_centres(seats).fillna(seats["table_score"])
    who = pd.DataFrame({"player": mapped(seats["player"].to_numpy(), name_key), "power": seats["power"]})
    games = (
        seats.assign(
            seat=seats.index,
            is_blank=outcome.isna(),
            seating=pd.util.hash_pandas_object(who, index=False),
            result=pd.util.hash_pandas_object(who.assign(outcome=outcome), index=False),
        )
        .groupby(game, sort=False)
        .agg(
            {
                "seat": "first",
                "file": "first",
                "player": "count",
                "power": "count",
                "is_blank": "any",
                "seating": "sum",
                "result": "sum",
            }
        )
    )
    games = games[games["player"] > 1]

    def title(row: int) -> str:
        game = game_title(board_header, seats["round"][row], seats["board"][row])
        return say("{game} of {file}", game=game, file=seats["file"][row])

    def report(found: pd.DataFrame, code: str, message: Template) -> None:
        for seat, original in zip(found["seat"], found["original"], strict=True):
            game = game_title(board_header, seats["round"][seat], seats["board"][seat])
            about = f"{seats['file'][seat]} {game}" if code == "season-game-alike" else ""
            log.add(
                code, message, seats["player_at"][seat], game=title(seat), other=title(original), about=about
            )

    with_powers = games[games["power"] > 0]
    copies = _repeats(with_powers[~with_powers["is_blank"]], "result")
    report(
        copies,
        "season-game-twice",
        Phrase("{game} is the same game as {other}, so it counts once. Remove one of the two."),
    )
    resent = _repeats(with_powers.drop(copies.index), "seating")
    report(
        resent,
        "season-game-alike",
        Phrase(
            "{game} has the same players with the same powers as {other}. Both count. If they are one game, "
            "remove one of them."
        ),
    )
    # Without powers, equal scores may well be a rematch.
    rematches = _repeats(games[(games["power"] == 0) & ~games["is_blank"]], "result")
    report(
        rematches,
        "season-game-alike",
        Phrase(
            "{game} has the same players and scores as {other}. Both count. If they are one game, remove "
            "one of them."
        ),
    )
    seats = seats.copy()
    seats.loc[game.isin(copies.index), ["player", "substitute", "official"]] = None
    rounds = {side: seats["round_id"][copies[side]].to_numpy() for side in ("seat", "original")}
    copied = pd.DataFrame({"round_id": rounds["original"], "copy": rounds["seat"]})
    twice = sit_outs.merge(copied[copied["round_id"] != copied["copy"]], on="round_id")[["player", "copy"]]
    is_twice = pd.MultiIndex.from_frame(sit_outs[["player", "round_id"]]).isin(
        pd.MultiIndex.from_frame(twice)
    )
    return seats, sit_outs[~is_twice]


def _repeats(games: pd.DataFrame, column: str) -> pd.DataFrame:
    """The games that equal one of an earlier file in the column, with that one's first seat as `original`.

    Within a file, the audit asks.
    """
    first = games.groupby(column)[["seat", "file"]].transform("first")
    return games.assign(original=first["seat"])[games["file"] != first["file"]]
