"""The checks on whole games: one that is there twice, one that is marked, and lines of running totals."""

import re

import numpy as np
import pandas as pd

from scorebook.audit.context import Audit
from scorebook.cells.sheet_names import label_in
from scorebook.core.answers import IGNORE, Way
from scorebook.core.arrays import Bools, Floats, Ints, first_rows, group_any, group_ids, group_sum
from scorebook.core.labels import Label, label_key, round_title
from scorebook.core.language import Phrase
from scorebook.model.rows import Column

_WORDS = (
    "void(?:ed)?|cancell?ed|annulled|practi[cs]e|training|warm.?up|friendly|example|sample|demo|test|dummy"
    "|annulée?|entraînement|amicale?|exemple"
    "|ungültig|annulliert|probe(?:spiel|runde)?|beispiel|freundschaftsspiel"
)
_KINDS = "game|round|board|table|match|row|only|partie"
_NOT_COUNTING = re.compile(
    rf"(?i)\A\W*(?:(?:{_KINDS}) (?:\d+ )?)?\(?(?:{_WORDS})(?: (?:{_KINDS}|\d+))*(?: ?[-–:,;(.!)]|\Z)"
    r"|\b(?:not counted|(?:does ?n.t|do ?n.t) count|ne compte pas|zählt nicht)"
)
"""For a whole label or remark: "Practice game" fits, and the team "Friendly Fire" doesn't."""
_BY_CHANCE = 0.02
_FAR_FROM_THE_OTHERS = 5
_LINES_OF_A_GAME = ("hand", "deal", "turn", "donne")


def games_twice(audit: Audit) -> None:
    seats = audit.seats
    # Typed scores with no tables are compared a round at a time.
    units = group_ids(np.where(seats.sizes > 1, seats["game"], -1 - seats["round_id"]))
    points = np.where(np.isnan(seats["centres"]), seats["table_score"], seats["centres"])
    outcome = np.where(np.isnan(points), seats["place"], points)
    # Where the same again may well be a rematch, it is a copy only within its round.
    within = np.where(_may_come_again(seats["player_id"], points, units), seats["round_id"], -1)
    same = _alike(group_ids(seats["player_id"], seats["power"], outcome, within), units)
    original = first_rows(same)[same]
    is_copy = (units[original] != units) & (group_sum(units, seats["player_id"] > 0)[units] > 1)
    audit.ask(
        is_copy,
        "game-twice",
        Phrase("{copy} has the same players and results as {other}."),
        seats["row_at"],
        advice=Phrase("Both were counted. If it is a copy, delete it."),
        may_ignore=True,
        copy=seats.entry,
        other=lambda row: seats.entry(original.item(row)),
    )


def _alike(values: Ints, units: Ints) -> Ints:
    """For each row, a number that is equal where two games have the same values, in any order."""
    return group_ids(pd.Series(pd.util.hash_array(values)).groupby(units).sum().to_numpy())[units]


def _may_come_again(players: Ints, points: Floats, units: Ints) -> Bools:
    """The rows of games that have only places, winners or 1-0; or whose players meet so often, with so few
    different scores, that two of their games are likely to agree by chance."""
    has_points = group_any(units, ~np.isnan(points) & ~np.isin(points, (0, 0.5, 1)))
    two_scores_agree = (pd.Series(points).value_counts(normalize=True) ** 2).sum()
    company, size = _alike(players, units), np.bincount(units)[units]
    meetings = np.bincount(company)[company] / size
    return np.asarray(
        ~has_points | (meetings * (meetings - 1) / 2 * two_scores_agree**size > _BY_CHANCE) & (meetings > 3)
    )


def marked_games(audit: Audit) -> None:
    seats, advice = audit.seats, Phrase("It was counted.")
    first = first_rows(seats["game"])
    labels = (Column(seats[key][first], seats.at(key)[first])[seats["game"]] for key in ("round", "board"))
    for column in (*labels, *audit.own.values(), *filter(None, [seats.cells.get("reason")])):
        codes, values = column.coded
        is_mark = np.array([isinstance(value, str) and bool(_NOT_COUNTING.search(value)) for value in values])
        if is_mark.any():
            message = Phrase("{game} is marked {mark:quoted}.")
            audit.ask(
                is_mark[codes],
                "game-marked",
                message,
                column.at,
                advice=advice,
                may_ignore=True,
                mark=column.values,
            )
    for column in (
        seats.cells[key] for key in ("player", *seats.spec.results) if seats.struck and key in seats.cells
    ):
        message = Phrase("{seat} is struck through.")
        audit.ask(
            np.isin(column.at, seats.struck),
            "game-marked",
            message,
            column.at,
            advice=advice,
            may_ignore=True,
        )


def rounds_apart(audit: Audit) -> None:
    seats = audit.seats
    rows = {seats["round"][row]: row for row in first_rows(seats["round_id"]).tolist()}
    numbers = sorted(label for label in rows if isinstance(label, int))
    words = [label for label in rows if isinstance(label, str) and label.replace(" ", "").isalpha()]
    apart: list[Label] = [
        word for word in words if len(words) <= len(numbers) and not label_in(word, audit.settings)
    ]
    if (
        len(numbers) > 2
        and numbers[-2] - numbers[0] == len(numbers) - 2
        and numbers[-1] - numbers[-2] >= _FAR_FROM_THE_OTHERS
    ):
        apart += [] if label_key(numbers[-1]) in audit.settings.rounds else [numbers[-1]]
    message = Phrase("{round} was counted, but is not in the series of the other rounds.")
    for label in (label for label in apart if audit.is_open[rows[label]]):
        entry = audit.log.answers.here(title := round_title(label))
        ways = [Way(Phrase("To leave it out"), IGNORE, entry)]
        audit.log.add(
            "game-marked", message, seats.at("round")[rows[label]], round=title, ways=ways, about=entry
        )
        audit.is_open = audit.is_open & (seats["round"] != label)


def running_totals(audit: Audit) -> None:
    seats = audit.seats
    key = next((key for key in audit.own if key.word in _LINES_OF_A_GAME), None)
    if key is None or len(first_rows(seats["game"])) < 3 or seats.spec.has_powers:
        return
    scores = pd.Series(seats["typed_score"])
    steps = scores.groupby(seats["player_id"]).diff().dropna()
    if (scores[seats["game"] == 0] == 0).all() or (len(steps) and (steps >= 0).all() and steps.any()):
        message = Phrase(
            "Each line under {header:quoted} may be the total so far, but they were added up. If so, keep "
            "only the last line."
        )
        audit.log.add("running-totals", message, audit.header_at(key), header=key.header, about=key.header)
