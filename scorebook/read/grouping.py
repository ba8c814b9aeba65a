"""Works out which rows make up each game, and which games each round. `Seats` describes the columns."""

import numpy as np
import pandas as pd

from scorebook.cells.parsing import parse_column
from scorebook.core.addresses import row_of
from scorebook.core.arrays import (
    Array,
    Bools,
    Coded,
    Ints,
    first_rows,
    group_any,
    group_ids,
    group_sum,
    mapped,
    objects,
    present,
)
from scorebook.core.labels import Label, board_label, game_title, label_key, round_label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import Parser
from scorebook.model.maps import Map
from scorebook.model.rows import Rows
from scorebook.model.spec import GameSpec, RowsFormGames, is_year
from scorebook.read.powers import powers_of

Columns = dict[str, Array]


def form_games(rows: Rows, spec: GameSpec, on: Map, log: Log) -> Columns:
    if spec.rows_form_games is RowsFormGames.ONE_OF_EACH_POWER:
        return _with_doubled_boards_marked(_by_powers(rows, spec, on, log), rows, spec, len(on.powers), log)
    if spec.rows_form_games is RowsFormGames.UNDER_ONE_HEADER:
        return _by_header(rows, spec, log)
    return _numbered(rows, spec, np.arange(len(rows)), log)


def _numbered(rows: Rows, spec: GameSpec, units: Ints, log: Log) -> Columns:
    """Rows with no board label form a game for each of their `units`, numbered within its round."""
    round_labels, bad_round = _labels(rows, "round", spec.header("round"), round_label, log)
    board_labels, bad_board = _labels(rows, "board", spec.word, board_label, log)
    round_codes, board_codes = round_labels.ids(label_key), board_labels.ids(label_key)
    boards, unlabelled, roundless = board_labels.values, board_codes == 0, round_codes == 0
    ids = group_ids(round_codes, board_codes, units * unlabelled)
    if unlabelled.any():
        first = first_rows(ids)
        given = pd.Series([board if isinstance(board, int) else 0 for board in boards[first]])
        highest = given.groupby(round_codes[first]).transform("max")
        numbers = highest + given.groupby([round_codes[first], unlabelled[first]]).cumcount() + 1
        boards = np.where(unlabelled, objects(numbers.tolist())[ids], boards)
    round_ids = group_ids(round_codes, ids * roundless)
    # One spelling for each round, however it was typed.
    first = first_rows(round_ids)
    rounds = round_labels.uniques[round_labels.codes[first]]
    keys = mapped(np.where(roundless[first], boards[first], rounds), label_key)
    return {
        "round": rounds[round_ids],
        "board": boards,
        "game": ids,
        "round_id": round_ids,
        "round_key": keys[round_ids],
        "is_unlabelled": unlabelled,
        "has_bad_label": bad_round | bad_board,
        "is_unclear": np.zeros(len(ids), dtype=bool),
    }


def _labels(rows: Rows, key: str, header: str, parser: Parser[Label], log: Log) -> tuple[Coded, Bools]:
    """The labels, and the rows that should have one but lack it."""
    column = rows[key]
    labels = parse_column(column, parser, log, header, lambda row: Phrase("This row"))
    blank = ~column.filled & (column.at > 0)
    if blank.any():
        blank &= group_any(group_ids(rows.table), column.filled)
        message = Phrase("{header} is blank, and there is none above it. Fill it in.")
        log.add_each(
            blank & ~np.append(False, blank[:-1]), "label-missing", message, column.at, header=header
        )
    return labels, blank | column.filled & ~present(labels.uniques)[labels.codes]


def _by_header(rows: Rows, spec: GameSpec, log: Log) -> Columns:
    """The games of a game with no powers.

    Without a label, the rows under one header are a game, unless a gap suggests that they are several.
    """
    games = _numbered(rows, spec, group_ids(rows.section), log)
    after_gap = np.append(False, (np.diff(games["game"]) == 0) & (np.diff(row_of(rows.source)) > 1))
    gaps = games["is_unlabelled"] & after_gap
    for at in pd.Series(rows.source[gaps]).groupby(games["game"][gaps]).first():
        message = Phrase(
            "There is no {header} column, so it is unclear whether another game starts here. Add one."
        )
        log.add("label-missing", message, at, header=spec.board_header)
    return games | {"has_bad_label": games["has_bad_label"] | group_any(games["game"], gaps)}


def _by_powers(rows: Rows, spec: GameSpec, on: Map, log: Log) -> Columns:
    """The boards. Without a label, a board is as many consecutive rows as the map has powers."""
    unlabelled, size = ~rows["board"].filled, len(on.powers)
    if not unlabelled.any():
        return _numbered(rows, spec, np.zeros(len(rows), dtype=np.int64), log)
    tables = group_ids(rows.table, unlabelled)
    runs = group_ids(tables, _positions(tables) // size)
    games = _numbered(rows, spec, runs, log)
    codes, names = rows["power"].coded
    # Each power is one bit, so a board with each of them once has every bit set.
    bits = np.array([2.0 ** powers_of(on).in_power_column(name) for name in names])[codes]
    complete = (group_sum(games["game"], bits) == 2**size - 1) & (np.bincount(games["game"]) == size)
    wrong = unlabelled & ~complete[games["game"]]

    # A table of typed scores with no counts needs no boards: each row is a game of its own.
    counted = [column.filled for key, column in rows.fields.items() if key == "centres" or is_year(key)]
    has_counts = group_any(tables, np.logical_or.reduce([np.zeros(len(rows), dtype=bool), *counted]))
    has_scores = group_any(tables, rows["typed_score"].filled | ~rows["power"].filled)
    needs_no_board = group_any(tables, wrong) & ~has_counts & has_scores
    if needs_no_board.any():
        games = _numbered(rows, spec, group_ids(runs, np.arange(len(rows)) * needs_no_board), log)
    wrong &= ~needs_no_board
    message = Phrase(
        "There is no Board column, so each {size:spelt} rows must hold the {size:spelt} powers, and the "
        "{size:spelt} from here don't. No board of this table was scored. Correct the rows, or add a Board "
        "column."
    )
    for at in pd.Series(rows.at("power")[wrong]).groupby(tables[wrong]).first():
        log.add("boards-unclear", message, at, size=size)
    return _marked_unclear(games, group_any(tables, wrong))


def _with_doubled_boards_marked(games: Columns, rows: Rows, spec: GameSpec, size: int, log: Log) -> Columns:
    """Two whole boards under one label are one fault, and not one for each power, player and year."""
    ids = games["game"]
    crowded = np.bincount(ids)[ids] >= 2 * size
    if not crowded.any():
        return games
    doubled = crowded & ~games["is_unclear"] & group_any(ids, rows["power"].filled)
    message = Phrase(
        "{game} already has {size:spelt} rows, so its powers are repeated from here. If another round or "
        "board starts here, type its label; if the rows are a copy, remove them."
    )

    def title(row: int) -> str:
        return game_title(spec.board_header, games["round"][row], games["board"][row])

    repeats = doubled & (_positions(ids) == size)
    log.add_each(repeats, "powers-wrong", message, rows.at("power"), game=title, size=size)
    return _marked_unclear(games, doubled)


def _marked_unclear(games: Columns, rows: Bools) -> Columns:
    return games | {key: games[key] | rows for key in ("has_bad_label", "is_unclear")}


def _positions(groups: Ints) -> Array:
    return pd.Series(groups).groupby(groups).cumcount().to_numpy()
