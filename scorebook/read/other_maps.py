"""Which other map some results may be on."""

import re
from collections.abc import Iterator, Sequence

from scorebook.cells.foreign_powers import FOREIGN_NAMES
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.maps import MAPS, STANDARD, Map
from scorebook.model.seats import Seats
from scorebook.model.source import FOLDER_SETTINGS
from scorebook.read.powers import powers_of

_FIELDS = "player|name|centres|centers|scs?|joueur|nom|spieler|zentren"
_BESIDE_A_POWER = re.compile(rf"\A(?:{_FIELDS})|(?:{_FIELDS}|\d+)\Z")


def likely_maps(grids: Sequence[Grid], *, only_larger: bool) -> Iterator[Map]:
    """The other maps whose powers are all on a sheet that has no further standard power. The largest
    first."""
    sheets = [{*grid.words, *(_BESIDE_A_POWER.sub("", word) for word in grid.words)} for grid in grids]
    for on in sorted(MAPS, key=lambda on: -len(on.powers)):
        if on.powers == STANDARD.powers or (only_larger and len(on.powers) <= len(STANDARD.powers)):
            continue
        holders = [words for words in sheets if all(_is_among(power, words) for power in on.powers)]
        if any(
            all(powers_of(on).find(p) >= 0 or not _is_among(p, words) for p in STANDARD.powers)
            for words in holders
        ):
            yield on


def _is_among(power: str, words: set[str]) -> bool:
    return not words.isdisjoint(map(fold, (power, *FOREIGN_NAMES.get(power, ()))))


def map_unset(on: Map, seats: Seats) -> InvalidResults:
    """One error in place of many, for seats that make sense on that map."""
    message = Phrase(
        "These results have the powers of the map {name}. On the Settings sheet, set Map to {name}. For a "
        "CSV file, do so in the folder's {file}."
    )
    log = Log(seats.sheets)
    log.add("map-unset", message, seats.at("power")[0], name=on.name, file=FOLDER_SETTINGS)
    return InvalidResults(log.problems)
