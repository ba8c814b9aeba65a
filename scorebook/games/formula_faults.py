"""Says why a sound formula gave no score."""

import numpy as np

from scorebook.core.arrays import Bools
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import columns_called
from scorebook.core.spelling import suggestion
from scorebook.core.wording import Template, listed, quoted, say
from scorebook.model.seats import Seats

DIVIDES_BY_ZERO = Phrase(
    "This formula of {system} divides by 0, or has no value for another reason, for {whom}. Put it in an "
    "IF, as in IF(x > 0, 10 / x, 0)."
)
TOO_LARGE = Phrase("This formula of {system} gives a number that is too large for {whom}. Make it smaller.")


def report_missing_column(seats: Seats, header: str, at: int, log: Log, *, harmless: bool) -> None:
    """Reports a missing column of the user's own, that a formula names in [brackets]."""
    message = Phrase("Neither an earlier part nor a column of your own is called {header:quoted}. {advice}")
    if rivals := [key.name for key in columns_called(header, seats.own)]:
        message = Phrase("{header:quoted} could be the column {rivals:or}. Rename one of them.")
    advice = suggestion(
        header,
        [key.name for key in seats.own if key.word],
        say("Add the column to the results, or correct the name."),
    )
    log.add(
        "formula-wrong",
        message,
        at,
        harmless=harmless,
        header=header,
        advice=advice,
        rivals=map(quoted, rivals),
    )


def report_undefined(seats: Seats, rows: Bools, system: str, template: Template, at: int, log: Log) -> None:
    whom = listed(map(seats.subject, np.flatnonzero(rows)[:3].tolist()))
    whom = say("{whom}, among others", whom=whom) if rows.sum() > 3 else whom
    harmless = not (rows & (seats["system"] == system)).any()
    log.add("formula-wrong", template, at, harmless=harmless, system=system, whom=whom)
