"""Checks the arguments that the functions share."""

from collections.abc import Iterable, Mapping

from scorebook.core.log import Log
from scorebook.core.spelling import suggestion
from scorebook.model.flags import Flags
from scorebook.model.setting import Scope
from scorebook.model.settings import SETTINGS, Settings
from scorebook.settings.values import setting_called, with_lines_of_flags


def names_of(systems: Iterable[str] | None) -> tuple[str, ...] | None:
    if systems is None:
        return None
    return (systems,) if isinstance(systems, str) else tuple(systems)


def flags_of(settings: Mapping[str, object] | None, *, is_folder: bool = False) -> Flags:
    """The flags that carry those settings. Raises ValueError for a name or a value that can't be read."""
    lines = []
    for name, given in (settings or {}).items():
        if (setting := setting_called(name)) is None:
            advice = suggestion(str(name), (known.name for known in SETTINGS.values()), "")
            raise ValueError(f"There is no setting called {name!r}. {advice}".strip())
        if Scope.FOLDER in setting.scope and not is_folder and setting.key != "encoding":
            raise ValueError(f"{setting.name} applies only to a folder.")
        cells = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if values := tuple(value for value in cells if value is not None):
            lines.append((setting.key, values))
    flags = Flags(settings=tuple(lines))
    read = with_lines_of_flags(Settings(), flags, log := Log())
    if log.problems:
        raise ValueError(" ".join(problem.message for problem in log.problems))
    return flags._replace(language=read.language if "language" in read.given else None)
