"""Puts the map together from the settings that name or describe it."""

import re
from dataclasses import replace
from typing import Any

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import fold
from scorebook.core.wording import Template
from scorebook.model.maps import MOST_POWERS
from scorebook.model.setting import FOLDER, PROGRAM, WORKBOOK
from scorebook.model.settings import Settings

_NO_POWERS_NAME = re.compile("|round|board|game|power|player|centres|centers|score|result|ending|[0-9]+")
_MAP_ATTRIBUTES = {
    "powers": "powers",
    "map_centres": "centres",
    "to_win": "to_win",
    "first_year": "first_year",
}


def settle_map(settings: Settings, log: Log) -> Settings:
    origins = {key: given.origin for key, given in settings.given.items()}
    # If the workbook names its own Map, ignore the folder's changes: they describe the folder's map.
    has_own_map = origins.get("named_map") in (WORKBOOK, PROGRAM)
    changes = {
        attribute: getattr(settings, key)
        for key, attribute in _MAP_ATTRIBUTES.items()
        if getattr(settings, key) and not (has_own_map and origins[key] == FOLDER)
    }
    on = replace(settings.named_map, **changes)
    folded = list(map(fold, on.powers))

    def wrong(key: str, template: Template, **values: Any) -> Settings:
        log.add("bad-value", template, settings.at(key), **values)
        return settings.with_broken(key)

    if not 2 <= len(folded) <= MOST_POWERS:
        message = Phrase("A map has 2 to {most} powers, not {count}. Put each in a cell of its own.")
        return wrong("powers", message, most=MOST_POWERS, count=len(folded))
    for power, word in zip(on.powers, folded, strict=True):
        if _NO_POWERS_NAME.fullmatch(word) or folded.count(word) > 1:
            message = Phrase(
                "{power:quoted} can't be told from another power, a header or a count. Rename it."
            )
            return wrong("powers", message, power=power)
    if on.to_win > on.centres:
        message = Phrase("It takes {to_win} centres to win, of only {centres}. Set both, or correct one.")
        return wrong(
            "to_win" if "to_win" in changes else "map_centres", message, to_win=on.to_win, centres=on.centres
        )
    if "centres" in changes and "to_win" not in changes and on.to_win != on.centres // 2 + 1:
        message = Phrase("The map has {centres} centres, but {to_win} still win. Set Centres to win too.")
        at = settings.at("map_centres")
        log.add("settings-conflict", message, at, severity="warning", centres=on.centres, to_win=on.to_win)
    return replace(settings, map=replace(on, name=Phrase("this map")) if changes else on)
