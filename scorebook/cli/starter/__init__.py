"""The templates and examples that `scorebook init` writes."""

from collections.abc import Callable, Iterator
from pathlib import Path

from openpyxl import Workbook

from scorebook.cli.starter import examples, templates

FILES: dict[str, Callable[[], Workbook]] = {
    "input/examples/diplomacy-example.xlsx": examples.diplomacy,
    "input/examples/progress-example.xlsx": examples.progress,
    "input/examples/weekend-example.xlsx": examples.weekend,
    "templates/row-per-player.xlsx": templates.row_per_player,
    "templates/row-per-board.xlsx": templates.row_per_board,
    "templates/progress.xlsx": templates.progress,
    "templates/settings.xlsx": templates.folder_settings,
}


def initialise(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Yields each file and whether it was written. One that is already there is left alone."""
    (folder / "output").mkdir(parents=True, exist_ok=True)
    for name, build in FILES.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        missing = not path.exists()
        if missing:
            build().save(path)
        yield path, missing
