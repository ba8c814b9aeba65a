"""Says why a workbook has no results that can be scored, and what it needs: other headers, or another map."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from scorebook.cells.foreign_powers import FOREIGN_NAMES
from scorebook.cells.headers import Vocabulary
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import as_text
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import closest, fold
from scorebook.core.wording import AS_GIVEN, quoted, say
from scorebook.files.grid import Grid
from scorebook.model.fields import CENTRES, NAME_FIELDS, OTHER_SCORE, PLACE, PLAYER, SCORE, WINNER
from scorebook.model.maps import MAPS, STANDARD, Map
from scorebook.model.seats import Seats
from scorebook.model.setting import RECORDED
from scorebook.model.settings import Settings
from scorebook.model.source import FOLDER_SETTINGS
from scorebook.model.spec import GameSpec
from scorebook.read.powers import powers_of

_READ_AS = Phrase(
    'If a header of yours means one of these, say so on the Settings sheet, as in "Read as | {theirs} = '
    '{ours}".'
)
_FIELDS = "player|name|centres|centers|scs?|joueur|nom|spieler|zentren"
_BESIDE_A_POWER = re.compile(rf"\A(?:{_FIELDS})|(?:{_FIELDS}|\d+)\Z")


def report_no_results(
    grids: Sequence[Grid], has_headers: bool, spec: GameSpec, settings: Settings, log: Log
) -> None:
    grid = next((grid for grid in grids if grid.has_value.any()), None)
    if has_headers or grid is None:
        message = Phrase(
            "The file holds no results yet. Type them under the headers, on a sheet that isn't hidden."
        )
        log.add("no-results", message)
        return
    lines = np.flatnonzero(grid.has_value.any(axis=1))[:20]
    row = int(lines[grid.has_value[lines].sum(axis=1).argmax()])
    cells = [as_text(grid.value(row, column)) for column in np.flatnonzero(grid.has_value[row]).tolist()]
    text = " ".join(_what_results_need(cells, spec, settings))
    log.add("no-results", AS_GIVEN, grid.address(row, int(grid.has_value[row].argmax())), text=text)


def _what_results_need(cells: Sequence[str], spec: GameSpec, settings: Settings) -> Iterator[str]:
    """The sentences for a sheet whose fullest row has these cells."""
    found = list(map(quoted, cells))
    is_recorded = settings.has_recorded or spec.default_system == RECORDED
    has_names = any(map(Vocabulary(NAME_FIELDS).field, cells))
    if (
        not is_recorded
        and has_names
        and any(map(Vocabulary([SCORE, OTHER_SCORE, PLACE, WINNER]).field, cells))
    ):
        yield say(
            "This row has {cells:and}, and no Power or Centres. To total these as another game's results, "
            'add this line to the settings: "{setting} | {entry}". Or run with --official recorded.',
            cells=found,
            setting=Phrase("Official system"),
            entry=RECORDED,
        )
    elif not is_recorded:
        yield say(
            "No table of results was found. This row has {cells:and}. Diplomacy needs the headers Power and "
            "Centres, or a column for each power; Progress needs Player, Population, Prestige and Army. To "
            "total another game's scores, set Official system to Recorded, or run with --official recorded.",
            cells=found,
        )
        yield say(_READ_AS, theirs=Phrase("Dots held"), ours=CENTRES.header)
    else:
        yield say(
            "No table of results was found. This row has {cells:and}, and Recorded needs Player and Score, "
            "Place or Winner. A score pad needs a Total line.",
            cells=found,
        )
        if any(map(Vocabulary([SCORE]).field, cells)):
            yield say(_READ_AS, theirs=Phrase("Member"), ours=PLAYER.header)
        elif has_names:
            words = {word: field.header for field in (SCORE, PLACE, WINNER) for word in field.spellings}
            meant = words.get(closest(cells[-1], words) or "")
            yield say(_READ_AS, theirs=cells[-1], ours=meant or SCORE.header)
            if not meant:
                yield say("If it holds places or winners, end the line with Place or Winner.")
        else:
            yield say("The manual's page Other games shows the layouts that can be read.")
    if settings.results_in:
        yield say("Only the cells under Results in were read: check that they take in the whole table.")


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
