"""The templates, examples and launchers that `scorebook init` writes."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from openpyxl import Workbook

from scorebook.cli.starter import examples, templates
from scorebook.cli.starter.examples import club_files
from scorebook.cli.starter.launchers import launchers
from scorebook.model.maps import STANDARD, Map
from scorebook.report.saving import staged
from scorebook.report.xlsx.saving import saved

FILES: dict[str, Callable[[], Workbook]] = {
    "input/examples/diplomacy-example.xlsx": examples.diplomacy,
    "input/examples/progress-example.xlsx": examples.progress,
    "input/examples/other-game-example.xlsx": examples.other_game,
    "input/examples/weekend-example.xlsx": examples.weekend,
    "input/examples/circuit/settings.xlsx": examples.circuit_settings,
    "input/examples/circuit/1 Spring Open.xlsx": partial(examples.list_of_places, 1, range(1, 15)),
    "input/examples/circuit/2 Summer Cup.xlsx": partial(
        examples.list_of_places, 2, (1, 2, 4, 5, 9, 10, 14, 21, 22, 30)
    ),
    "input/examples/circuit/3 Autumn Final.xlsx": examples.list_with_a_tie,
    "templates/simple.xlsx": templates.simple,
    "templates/row-per-player.xlsx": templates.row_per_player,
    "templates/everything.xlsx": templates.everything,
    "templates/row-per-board.xlsx": templates.row_per_board,
    "templates/progress.xlsx": templates.progress,
    "templates/other-games.xlsx": templates.other_games,
    "templates/settings.xlsx": templates.folder_settings,
}
FIRST_FILES = [
    name
    for name in FILES
    if name.startswith(("templates/", "input/examples/diplomacy", "input/examples/progress"))
]
"""Those that come with a download."""


def initialise(folder: Path, on: Map = STANDARD, *, with_club: bool = False) -> Iterator[tuple[Path, bool]]:
    """Yields each file and whether it was written. One that is already there is left alone.

    They are in the language spoken, but for their names.
    For another map, a template whose name is taken gets the map's name added.
    """
    (folder / "output").mkdir(parents=True, exist_ok=True)
    for name, build in (FILES | (club_files() if with_club else {})).items():
        path = folder / name
        if on != STANDARD and build in (
            templates.simple,
            templates.row_per_player,
            templates.everything,
            templates.row_per_board,
            templates.folder_settings,
        ):
            build = partial(build, on=on)
            path = path.with_stem(f"{path.stem} ({on.name})") if path.exists() else path
        yield path, write_if_missing(path, build)
    for name, content in launchers(sys.executable).items():
        if missing := not (path := folder / name).exists():
            path.write_bytes(content)
            with suppress(OSError):  # Not every disk keeps permissions.
                path.chmod(0o755)
        yield path, missing


def write_if_missing(path: Path, build: Callable[[], Workbook]) -> bool:
    path.parent.mkdir(parents=True, exist_ok=True)
    if missing := not path.exists():
        with staged(path.parent, saved(build())) as new:
            new.replace(path)
    return missing
