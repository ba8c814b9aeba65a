"""Puts the map together from the settings that name or describe it."""

from dataclasses import replace

from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold
from scorebook.model.maps import MOST_POWERS
from scorebook.model.settings import FOLDER, WORKBOOK, Settings

MAP_SETTINGS = ("Map", "Powers", "Centres on the map", "Centres to win", "First year")
_NO_POWERS_NAME = (
    "",
    "round",
    "board",
    "game",
    "power",
    "player",
    "centres",
    "centers",
    "score",
    "result",
    "ending",
)


def settle_map(settings: Settings, log: Log) -> None:
    typed = {
        "powers": settings.powers,
        "centres": settings.map_centres,
        "to_win": settings.to_win,
        "first_year": settings.first_year,
    }
    origins = {name: given.origin for name, given in settings.given.items()}
    # If the workbook names its own Map, ignore the folder's changes: they describe the folder's map.
    changes = {
        field: value
        for name, (field, value) in zip(MAP_SETTINGS[1:], typed.items(), strict=True)
        if value and (origins.get("Map"), origins.get(name)) != (WORKBOOK, FOLDER)
    }
    on = replace(settings.named_map, **changes)  # type: ignore[arg-type]
    keys = list(map(fold, on.powers))

    def wrong(name: str, message: str) -> None:
        log.add("bad-value", message, settings.at(name))
        settings.broken.add(name)

    odd = (
        p
        for p, key in zip(on.powers, keys, strict=True)
        if key in _NO_POWERS_NAME or key.isdigit() or keys.count(key) > 1
    )
    if not 2 <= len(keys) <= MOST_POWERS:
        wrong(
            "Powers", f"A map has 2 to {MOST_POWERS} powers, not {len(keys)}. Put each in a cell of its own."
        )
    elif name := next(odd, None):
        wrong("Powers", f"{quoted(name)} can't be told from another power, a header or a count. Rename it.")
    elif on.to_win > on.centres:
        name = "Centres to win" if "to_win" in changes else "Centres on the map"
        wrong(name, f"It takes {on.to_win} centres to win, of only {on.centres}. Set both, or correct one.")
    else:
        settings.map = replace(on, name="this map") if changes else on
        if "centres" in changes and "to_win" not in changes and on.to_win != on.centres // 2 + 1:
            message = f"The map has {on.centres} centres, but {on.to_win} still win. Set Centres to win too."
            log.add("settings-conflict", message, settings.at("Centres on the map"), severity="warning")
