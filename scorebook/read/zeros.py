"""A formula that links to an empty cell shows 0, which is no name, no year and no weight."""

from collections.abc import Sequence

import numpy as np

from scorebook.cells.columns import without_zeros
from scorebook.core.arrays import objects
from scorebook.model.maps import Map
from scorebook.model.rows import Column, Rows
from scorebook.model.spec import GameSpec, Kind, is_year

_NEVER_ZERO = (Kind.NAME, Kind.YEAR, Kind.RESULT, Kind.TEXT)


def settle_zeros(rows: Rows, spec: GameSpec, on: Map, empty_links: Sequence[int]) -> None:
    """Decides what a link to an empty cell stands for.

    As a result, such a link is the 0 that it shows. An export keeps only the 0, so that is a blank where no 0
    can be meant.
    """
    for key, column in rows.fields.items():
        if empty_links and (key in (*spec.results, "typed_score") or is_year(key)):
            rows.fields[key] = Column(
                np.where(np.isin(column.at, empty_links), objects([0]), column.values), column.at
            )
    for field in spec.fields:
        is_year_2000 = field.kind is Kind.YEAR and on.full_year(0) in on.years
        if field.key in rows.fields and field.kind in _NEVER_ZERO and not is_year_2000:
            rows.fields[field.key] = without_zeros(
                rows.fields[field.key], may_be_numbered=field.kind is Kind.NAME
            )
