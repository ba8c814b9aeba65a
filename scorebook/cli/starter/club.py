"""A made-up club's three years, which `scorebook init --club` writes. No name or result in it is real."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from openpyxl import Workbook

from scorebook.cli.starter import templates
from scorebook.cli.starter.examples import MADE_UP, NAMES, made_up
from scorebook.model.maps import STANDARD
from scorebook.model.power_names import power_name

_SYSTEMS = {2023: "Draw Size", 2024: "Carnage", 2025: "Sum of Squares"}
"""The club changed its system each year."""
_EVENTS = {"03-15": "Spring Open", "06-21": "Summer Cup", "10-11": "Championship"}
_ROUNDS, _BOARDS = 3, 2


def club_files() -> dict[str, Callable[[], Workbook]]:
    files: dict[str, Callable[[], Workbook]] = {"input/club/settings.xlsx": _settings}
    for year in _SYSTEMS:
        files |= {
            f"input/club/{year}/{name}.xlsx": partial(_event, year, day) for day, name in _EVENTS.items()
        }
    return files


def _settings() -> Workbook:
    values = {
        "Archive": [made_up("Harbour Club")],
        "Official system": ["Sum of Squares"],
        "Compare with": ["Carnage", "Draw Size"],
        "Also write": ["html"],
    }
    return templates.folder_settings(values=dict(values), about=MADE_UP)


def _event(year: int, day: str) -> Workbook:
    values = {
        "Event": [f"{_EVENTS[day]} {year}"],
        "Date": [f"{year}-{day}"],
        "Official system": [_SYSTEMS[year]],
        "Also write": ["html"],
    }
    return templates.row_per_player(_results(year, day), dict(values), about=MADE_UP)


def _results(year: int, day: str) -> Iterator[Sequence[object]]:
    """A few members come and go each year, and those early in the list of names are stronger."""
    chance, size = random.Random(f"{year}-{day}"), len(STANDARD.powers)
    members = range(3 * (year - min(_SYSTEMS)), 3 * (year - min(_SYSTEMS)) + 18)
    present = sorted(members, key=lambda _: chance.random())[: _BOARDS * size]
    for round_ in range(1, _ROUNDS + 1):
        present.sort(key=lambda _: chance.random())
        for board in range(_BOARDS):
            seated = present[board * size : (board + 1) * size]
            strengths = [chance.random() * (1.5 - member / len(NAMES)) for member in seated]
            owners = chance.choices(
                range(size), [strength**1.2 for strength in strengths], k=STANDARD.centres
            )
            for seat, (power, member) in enumerate(zip(STANDARD.powers, seated, strict=True)):
                eliminated = None if seat in owners else 1903 + int(5 * chance.random())
                yield (
                    round_,
                    board + 1,
                    power_name(power),
                    NAMES[member],
                    owners.count(seat),
                    eliminated,
                    None if seat else 1908,
                )
