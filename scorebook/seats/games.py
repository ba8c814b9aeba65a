"""Works out which rows make up each game, and which games each round."""

from dataclasses import dataclass

import numpy as np

from scorebook.arrays import (
    Bools,
    Ints,
    Objects,
    first_rows,
    group_any,
    group_ids,
    mapped,
    objects,
    position_in_group,
    present,
)
from scorebook.log import Log
from scorebook.sheets.cells import Parser, parse_column
from scorebook.sheets.labels import Label, board_label, label_key, round_label, titled
from scorebook.sheets.rows import Rows


@dataclass(frozen=True)
class Games:
    """Every array has a value for each row."""

    word: str
    """What one is called: Board or Game."""
    ids: Ints
    round_ids: Ints
    rounds: Objects
    """Labels; None where each game is a round of its own."""
    boards: Objects
    round_keys: Objects
    """What a setting must say to name the row's round."""
    unlabelled: Bools
    bad: Bools

    def title(self, row: int) -> str:
        return game_title(self.word, self.rounds[row], self.boards[row])

    def anywhere(self, mask: Bools) -> Bools:
        """For each row, whether the mask holds for any row of its game."""
        return group_any(self.ids, mask)

    def first(self, mask: Bools) -> Bools:
        """The mask, kept only at its first row in each game."""
        rows = np.flatnonzero(mask)
        first = np.zeros(len(mask), dtype=bool)
        first[rows[position_in_group(self.ids[rows]) == 0]] = True
        return first


def game_title(word: str, round_: Label | None, board: Label | None) -> str:
    return " ".join(titled(w, label) for w, label in (("Round", round_), (word, board)) if label is not None)


def number_games(rows: Rows, word: str, units: Ints, log: Log) -> Games:
    """Rows with no board label form a game for each of their `units`, numbered within its round."""
    rounds, bad_round = _labels(rows, "Round", round_label, log)
    boards, bad_board = _labels(rows, word, board_label, log)
    round_keys, unlabelled = mapped(rounds, label_key), ~present(boards)
    ids = group_ids(round_keys, mapped(boards, label_key), np.where(unlabelled, units, -1))
    if unlabelled.any():
        first = first_rows(ids)
        in_round = group_ids(round_keys[first])
        highest = np.zeros(len(first), dtype=np.int64)
        np.maximum.at(highest, in_round, np.array([b if isinstance(b, int) else 0 for b in boards[first]]))
        numbers = highest[in_round] + position_in_group(group_ids(in_round, unlabelled[first])) + 1
        boards = np.where(unlabelled, objects(numbers.tolist())[ids], boards)
    roundless = ~present(rounds)
    round_ids = group_ids(round_keys, np.where(roundless, ids, -1))
    if roundless.any():
        round_keys = np.where(roundless, mapped(boards, label_key), round_keys)
    # One spelling for each round, however it was typed.
    rounds = rounds[first_rows(round_ids)][round_ids]
    return Games(word, ids, round_ids, rounds, boards, round_keys, unlabelled, bad_round | bad_board)


def _labels(rows: Rows, name: str, parser: Parser[Label], log: Log) -> tuple[Objects, Bools]:
    column = rows[name]
    labels, bad = parse_column(column, parser, log, name, lambda row: "This row")
    blank = ~column.filled & (column.at > 0)
    if blank.any():
        blank &= group_any(group_ids(rows.table), column.filled)
        for row in np.flatnonzero(blank & ~np.append(False, blank[:-1])).tolist():
            log.add(
                "label-missing", f"{name} is blank, and there is none above it. Fill it in.", column.at[row]
            )
    return labels, bad | blank
