"""Takes down what a later run needs to tell what has changed. It is the same in every language."""

import math
from collections import defaultdict
from collections.abc import Iterator

from scorebook.changes.settings import bearing_on_ranks, bearing_on_totals
from scorebook.changes.terms import OCCASIONS, OWN, SAT_OUT, stored_text
from scorebook.core.arrays import mapped
from scorebook.core.labels import label_key
from scorebook.core.own_columns import own_key
from scorebook.model.changes import GameName, GameSnapshot, SeatSnapshot, Snapshot, Standing
from scorebook.model.event import RankedEvent
from scorebook.model.frames import look_up
from scorebook.model.rows import absent
from scorebook.model.scored import ScoredGames
from scorebook.model.spec import Kind
from scorebook.report.tables.games import shown_values

_LABELS = ("file", "round", "board")
_OF_THE_GAME = ("final_year", "board_result", "neutral")
_IMPLIED = {"centres", "eliminated", "final_year"}
"""Taken down only where they are typed, since yearly counts fill them in."""
_SHOWN_APART = (*_LABELS, *_OF_THE_GAME, "player", "power", "finish")


def snapshot_of(event: RankedEvent) -> Snapshot:
    players, seating = event.players, event.seating
    totals, ranks, wins = (map(_known, players[key]) for key in ("total", "rank", "wins"))
    seated = seating.seats[["player", "board", "power", "pick"]].to_numpy().tolist() if seating else []
    return Snapshot(
        [*_games(event.scored), *_sit_outs(event.scored)],
        {one.key: one.value for one in bearing_on_totals(event)},
        {one.key: one.value for one in bearing_on_ranks(event)},
        {
            name: Standing(total, None if rank is None else int(rank), won)
            for name, total, rank, won in zip(players["name"], totals, ranks, wins, strict=True)
        },
        label_key(seating.round) if seating else "",
        [
            (player, stored_text(board), stored_text(power) or stored_text(pick))
            for player, board, power, pick in seated
        ],
    )


def unread_files(event: RankedEvent) -> set[str]:
    """The files that a season lacks just now."""
    if not any(entry.problem.code == "season-file-unread" for entry in event.logged):
        return set()
    return set(event.digests) - set(shown_values(event.scored, "file"))


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def _games(scored: ScoredGames) -> Iterator[GameSnapshot]:
    seats = scored.seats
    texts = {
        key: mapped(shown_values(scored, key), stored_text).tolist()
        for key in scored.shown
        if key != "finish"
    }
    for key in texts.keys() & _IMPLIED:
        is_typed = (scored.cells.get(key) or absent(len(seats))).filled
        texts[key] = [text if typed else "" for text, typed in zip(texts[key], is_typed, strict=True)]
    left_out = {*_SHOWN_APART, *(field.key for field in scored.spec.fields if field.kind is Kind.WORKED_OUT)}
    values = {key: column for key, column in texts.items() if key not in left_out}
    for own, column in scored.own.items():
        if own_key(own.name) in seats and not own.is_ignored:  # A formula reads it, or it holds the places.
            values[OWN + own.name] = mapped(column.values, stored_text).tolist()
    powers = texts.get("power", [""] * len(seats))
    scores, is_unlabelled = list(map(_known, seats["official"])), seats["is_unlabelled"].tolist()
    occasions = {field.key: seats[field.key].tolist() for field in OCCASIONS}
    rows_of_games = defaultdict(list)
    for row, game in enumerate(seats["game"].tolist()):
        rows_of_games[game].append(row)
    for rows in rows_of_games.values():
        labels = {key: texts[key][rows[0]] or "" for key in _LABELS if key in texts}
        board = "" if is_unlabelled[rows[0]] and len(rows) == 1 else labels["board"]
        name = GameName(labels.get("file", ""), labels.get("round", ""), board)
        if is_unlabelled[rows[0]]:
            del labels["board"]
        is_scored = any(scores[row] is not None for row in rows)
        keys = label_key(name.round) or None, label_key(name.board)
        yield GameSnapshot(
            name,
            {key: label for key, label in labels.items() if label},
            not is_unlabelled[rows[0]],
            {
                key: ", ".join(sorted({texts[key][row] for row in rows} - {None, ""}))
                for key in _OF_THE_GAME
                if key in texts
            }
            | {
                key: text
                for key, column in occasions.items()
                if (text := column[rows[0]]) and text not in board
            },
            [
                SeatSnapshot(
                    texts["player"][row] or "",
                    powers[row] or "",
                    {key: column[row] for key, column in values.items() if column[row]},
                    scores[row],
                )
                for row in rows
            ],
            is_scored,
            is_in_doubt=not is_scored and (scored.in_doubt is None or keys in scored.in_doubt),
        )


def _sit_outs(scored: ScoredGames) -> Iterator[GameSnapshot]:
    """The sit-outs, each as a game of one, since it is a result too."""
    rounds = look_up(scored.rounds[["file", "label", "board"]], scored.sit_outs["round_id"])
    for player, labels in zip(scored.sit_outs["player"], rounds.to_numpy().tolist(), strict=True):
        yield sit_out(GameName(*map(stored_text, labels)), player)


def sit_out(name: GameName, player: str) -> GameSnapshot:
    seat = SeatSnapshot(player, "", {SAT_OUT: "yes"}, None)
    return GameSnapshot(name, {"round": "/".join(name), SAT_OUT: player}, True, {}, [seat], True)
