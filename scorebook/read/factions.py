"""Tells Diplomacy's powers from another game's factions, and both from where the players live."""

import numpy as np
import pandas as pd

from scorebook.cells.headers import Vocabulary, columns_headed
from scorebook.core.arrays import mapped
from scorebook.core.language import Phrase
from scorebook.core.parsing import as_text, looks_numeric
from scorebook.core.spelling import fold_with_signs
from scorebook.files.grid import Grid
from scorebook.model.fields import POWER
from scorebook.model.rows import Column, Rows
from scorebook.model.spec import Field
from scorebook.read.powers import Powers

_COUNTRY = Field("country", Phrase("Country"), synonyms="Countries, Nation, Pays, Land")
_FACTION = POWER._replace(synonyms=f"Faction, {POWER.synonyms}")
_HEADERS = Vocabulary([POWER, _COUNTRY])
_MOSTLY = 0.7


def has_column_of_powers(grid: Grid, powers: Powers) -> bool:
    """Under Power, most cells must name one, if any is filled. Elsewhere, all the powers must be about as
    common as each other, which a list of nationalities never has."""
    named, headers = grid.each(powers.in_power_column, np.int8(-1)), grid.each(_HEADERS.field, None)
    for column in range(grid.width):
        counts = np.bincount(named[named[:, column] >= 0, column], minlength=len(powers.names))
        is_header = headers[:, column] == "power"
        if is_header.any():
            cells = grid.has_value[is_header.argmax() :, column].sum() - is_header.sum()
            if counts.sum() >= _MOSTLY * cells or (counts > 0).sum() >= len(powers.names) - 1:
                return True
        elif (counts > 0).sum() >= len(powers.names) - 1 and counts.max() <= 1.5 * np.median(counts) + 1:
            return True
    return False


def adopt_factions(rows: Rows) -> None:
    """A Country that is the same in all a player's games is a nationality."""
    for own, column in columns_headed(_FACTION, rows.own).items():
        keys = pd.Series(mapped(column.values, lambda value: fold_with_signs(as_text(value))), dtype=object)
        players = pd.Series(mapped(rows["player"].values, as_text), dtype=object)
        is_nationality = (
            _HEADERS.field(own.name) == "country" and (keys.groupby(players).nunique() <= 1).all()
        )
        if is_nationality or all(map(looks_numeric, column.coded.uniques[1:])):
            continue
        # One spelling for each, whatever the order of the rows.
        names = pd.Series(mapped(column.values, as_text), dtype=object)
        spellings = names.dropna().groupby(keys).agg(lambda own: own.mode().min())
        rows.fields["power"] = Column(mapped(keys.to_numpy(), spellings.get), column.at)
        if _HEADERS.field(own.name) == "power":
            del rows.own[own]
        return
