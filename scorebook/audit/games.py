"""The checks on whole games: one that is there twice, one that is marked, and lines of running totals."""

import re
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from scorebook.audit.context import Audit
from scorebook.cells.sheet_names import label_in
from scorebook.cells.void_marks import is_void_mark
from scorebook.core.addresses import column_of, is_json, sheet_of
from scorebook.core.answers import IGNORE, Way
from scorebook.core.arrays import (
    Array,
    Bools,
    Floats,
    Ints,
    blanks,
    first_rows,
    group_any,
    group_ids,
    group_sum,
    mapped,
    present,
)
from scorebook.core.labels import Label, label_key, round_title
from scorebook.core.language import Phrase
from scorebook.core.parsing import attempt, yes_or_no
from scorebook.core.spelling import fold
from scorebook.core.wording import labelled
from scorebook.model.rows import Column
from scorebook.model.seats import Seats

_BY_CHANCE, _ENOUGH_TO_TELL = 0.02, 50
_FAR_FROM_THE_OTHERS = 5
_RISES_TO_TELL = 10
"""By chance, scores rise this often and never fall in less than one event in a thousand."""
_COUNTS = ("counts", "counted", "count", "valid", "rated")
_STAGE = re.compile(r"(?i)final|semi|quarter|champion|play.?off|\A[sq]f\Z")
_LINES_OF_A_GAME = ("hand", "deal", "turn", "donne")


def games_twice(audit: Audit) -> None:
    seats = audit.seats
    if is_json(seats.sheets[sheet_of(int(seats["row_at"][0]))]):  # An export's games have ids.
        return
    units = _units(seats)
    points = np.where(np.isnan(seats["centres"]), seats["table_score"], seats["centres"])
    outcome = np.where(np.isnan(points), seats["place"], points)
    # Where the same again may well be a rematch, it is a copy only within its round.
    rounds = units if audit.settings.several_games else seats["round_id"]
    may_come_again = _may_come_again(seats["player_id"], points, units) | seats.are_cooperative(
        audit.settings
    )
    within = np.where(may_come_again, rounds, -1)
    same = _alike(group_ids(seats["player_id"], seats["power"], seats["title"], outcome, within), units)
    original = first_rows(same)[same]
    is_copy = (units[original] != units) & (group_sum(units, seats["player_id"] > 0)[units] > 1)
    audit.ask(
        is_copy,
        "game-twice",
        Phrase("{copy} has the same players and results as {other}."),
        seats["row_at"],
        advice=Phrase("Each was counted. If it is a copy, delete it."),
        may_ignore=True,
        copy=seats.entry,
        other=lambda row: seats.entry(original.item(row)),
    )


def _alike(values: Ints, units: Ints) -> Ints:
    """For each row, a number that is equal where two games have the same values, in any order."""
    return group_ids(pd.Series(pd.util.hash_array(values)).groupby(units).sum().to_numpy())[units]


def _may_come_again(players: Ints, points: Floats, units: Ints) -> Bools:
    """The rows of games that have only places, winners or 1-0; or whose players meet so often, with so few
    different scores, that two games of their size are likely to agree by chance."""
    has_points = group_any(units, ~np.isnan(points) & ~np.isin(points, (0, 0.5, 1)))
    scores = pd.Series(points).dropna()
    two_agree = (
        (scores.value_counts(normalize=True) ** 2).sum()
        if len(scores) >= _ENOUGH_TO_TELL
        else 1 / (scores.max() - scores.min() + 1)
    )
    company, size = _alike(players, units), np.bincount(units)[units]
    other_meetings = np.bincount(company)[company] / size - 1
    by_chance = group_sum(size, other_meetings / 2 / size * two_agree**size)[size]
    return np.asarray(~has_points | (by_chance > _BY_CHANCE))


def marked_games(audit: Audit) -> None:
    seats = audit.seats
    message, advice = Phrase("{game} is marked {mark:quoted}."), Phrase("It was counted.")
    for marks in _marks(audit):
        audit.ask(
            marks.filled, "game-marked", message, marks.at, advice=advice, may_ignore=True, mark=marks.values
        )
    if not seats.struck:
        return
    keys = ("round", "board", "player", *seats.spec.results)
    is_struck = np.any(
        [np.isin(seats.cells[key].at, seats.struck) for key in keys if key in seats.cells], axis=0
    )
    is_whole = ~group_any(_units(seats), ~is_struck)
    audit.ask(
        is_whole,
        "game-marked",
        Phrase("{what} is struck through."),
        what=seats.entry,
        advice=advice,
        may_ignore=True,
    )
    advice = Phrase("It was counted. If it shouldn't be, clear it.")
    audit.ask(
        is_struck,
        "game-marked",
        Phrase("{what} is struck through."),
        what=seats.subject,
        advice=advice,
        is_one_cause=True,
    )


def _marks(audit: Audit) -> Iterator[Column]:
    """Each place that a mark may be in, with only the marks: a label, a remark, a header, or a caption's
    line."""
    seats = audit.seats

    def only(is_mark: Array, texts: Array | str, at: Ints) -> Iterator[Column]:
        if is_mark.any():
            yield Column(np.where(is_mark.astype(bool), texts, blanks(1)), at)

    for column in (*filter(None, map(seats.cells.get, ("round", "board", "reason"))), *audit.own.values()):
        codes, values = column.coded
        yield from only(np.array(list(map(is_void_mark, values)))[codes], values[codes], column.at)
    for key, column in audit.own.items():
        if (says_void := is_void_mark(key.header)) or key.word in _COUNTS:
            answers = mapped(column.values, lambda value: attempt(yes_or_no, value)[0])
            yield from only(
                present(answers) & (answers == says_void),
                mapped(column.values, partial(labelled, key.header)),
                column.at,
            )
    for text in (text for text in seats.texts if text.fields_on_line is not None and is_void_mark(text.text)):
        lines = [seats.at(key) - column_of(seats.at(key)) for key in ("round", "board")]
        yield from only(
            np.any(np.equal(lines, text.at - column_of(text.at)), axis=0),
            text.text,
            np.full(len(seats), text.at),
        )


def _units(seats: Seats) -> Ints:
    """Each row's game. Typed scores with no tables are taken a round at a time."""
    return group_ids(np.where(seats.sizes > 1, seats["game"], -1 - seats["round_id"]))


def rounds_apart(audit: Audit) -> None:
    seats = audit.seats
    rows = {seats["round"][row]: row for row in first_rows(seats["round_id"]).tolist()}
    numbers = sorted(label for label in rows if isinstance(label, int))
    words = [
        label
        for label in rows
        if isinstance(label, str) and fold(label).isalpha() and not _STAGE.search(label)
    ]
    apart: list[Label] = [
        word for word in words if len(words) <= len(numbers) and not label_in(word, audit.settings)
    ]
    if (
        len(numbers) > 2
        and numbers[-2] - numbers[0] == len(numbers) - 2
        and numbers[-1] - numbers[-2] >= _FAR_FROM_THE_OTHERS
    ):
        apart += [] if label_key(numbers[-1]) in audit.settings.rounds else [numbers[-1]]
    message = Phrase("{round} was counted, but is not in the series of the other rounds. Check its label.")
    for label in (label for label in apart if audit.is_open[rows[label]]):
        entry = audit.log.answers.here(title := round_title(label))
        ways = [Way(Phrase("To leave it out"), IGNORE, entry)]
        audit.log.add(
            "game-marked", message, seats.at("round")[rows[label]], round=title, ways=ways, about=entry
        )
        audit.is_open = audit.is_open & (seats["round"] != label)


def running_totals(audit: Audit) -> None:
    seats = audit.seats
    if seats.spec.has_powers or len(first_rows(seats["game"])) < 3:
        return
    scores = seats.frame[["round_id", "player", "player_id", "title", "typed_score"]]
    scores = scores.dropna(subset=["player", "typed_score"]).sort_values("round_id", kind="stable")
    steps = scores.groupby("player_id")["typed_score"].diff().dropna()
    rises = steps.index[steps > 0] if (steps >= 0).all() else steps.index[:0]
    if key := next((key for key in audit.own if key.word in _LINES_OF_A_GAME), None):
        if len(rises) or (seats["typed_score"][seats["game"] == 0] == 0).all():
            message = Phrase(
                "Each line under {header:quoted} may be the total so far, but they were added up. If so, "
                "keep only the last line."
            )
            audit.log.add(
                "running-totals", message, audit.header_at(key), header=key.header, about=key.header
            )
    elif len(rises) >= _RISES_TO_TELL and scores["round_id"].nunique() > 2 and scores["title"].nunique() < 2:
        message = Phrase(
            "Nobody's score ever falls, so each may be the total so far. They were counted as results. If "
            "they are totals, type what was scored in each round instead."
        )
        at = seats.at("typed_score")[rises[0]]
        about = audit.log.answers.here(audit.log.cell_reference(at))
        audit.log.add("running-totals", message, at, about=about)
