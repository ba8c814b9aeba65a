"""Works out which rows make up each game, and which games each round."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scorebook.cells.labels import board_label, round_label
from scorebook.cells.parsing import Parsed, Parser, parse_column
from scorebook.core.arrays import Bools, Ints, Objects, first_rows, group_any, group_ids, mapped, objects
from scorebook.core.labels import Label, game_title, label_key
from scorebook.core.log import Log
from scorebook.model.rows import Rows


@dataclass(frozen=True)
class Grouping:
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
    has_error: Bools
    unclear: Bools
    """Rows that may be in the wrong game, so that nothing else is said of their games."""

    def title(self, row: int) -> str:
        return game_title(self.word, self.rounds[row], self.boards[row])

    def anywhere(self, mask: Bools) -> Bools:
        """For each row, whether the mask holds for any row of its game."""
        return group_any(self.ids, mask)

    def first(self, mask: Bools) -> Bools:
        """The mask, kept only at its first row in each game."""
        rows = np.flatnonzero(mask)
        first = np.zeros(len(mask), dtype=bool)
        first[rows[np.unique(self.ids[rows], return_index=True)[1]]] = True
        return first


def number_games(rows: Rows, word: str, units: Ints, log: Log) -> Grouping:
    """Rows with no board label form a game for each of their `units`, numbered within its round."""
    typed_rounds, typed_boards = (
        _labels(rows, "Round", round_label, log),
        _labels(rows, word, board_label, log),
    )
    round_codes, board_codes = typed_rounds.ids(label_key), typed_boards.ids(label_key)
    boards, unlabelled, roundless = typed_boards.values, board_codes == 0, round_codes == 0
    ids = group_ids(round_codes, board_codes, units * unlabelled)
    if unlabelled.any():
        first = first_rows(ids)
        typed = pd.Series([board if isinstance(board, int) else 0 for board in boards[first]])
        highest = typed.groupby(round_codes[first]).transform("max")
        numbers = highest + typed.groupby([round_codes[first], unlabelled[first]]).cumcount() + 1
        boards = np.where(unlabelled, objects(numbers.tolist())[ids], boards)
    round_ids = group_ids(round_codes, ids * roundless)
    # One spelling for each round, however it was typed.
    first = first_rows(round_ids)
    rounds = typed_rounds.found[typed_rounds.codes[first]]
    keys = mapped(np.where(roundless[first], boards[first], rounds), label_key)
    return Grouping(
        word,
        ids,
        round_ids,
        rounds[round_ids],
        boards,
        keys[round_ids],
        unlabelled,
        typed_rounds.bad | typed_boards.bad,
        np.zeros(len(ids), dtype=bool),
    )


def _labels(rows: Rows, name: str, parser: Parser[Label], log: Log) -> Parsed:
    column = rows[name]
    labels = parse_column(column, parser, log, name, lambda row: "This row")
    blank = ~column.filled & (column.at > 0)
    if blank.any():
        blank &= group_any(group_ids(rows.table), column.filled)
        for row in np.flatnonzero(blank & ~np.append(False, blank[:-1])).tolist():
            log.add(
                "label-missing", f"{name} is blank, and there is none above it. Fill it in.", column.at[row]
            )
    return labels._replace(bad=labels.bad | blank)
