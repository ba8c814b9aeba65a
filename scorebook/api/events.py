"""`scorebook.score_event`, and the `scorebook.Event` that it returns."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from scorebook import pipeline
from scorebook.api.arguments import flags_of, names_of
from scorebook.competitions.competition import Member
from scorebook.competitions.kinds import COMPETITIONS
from scorebook.core.arrays import present
from scorebook.core.language import ENGLISH, LANGUAGES, Phrase, speaking, spoken
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults, Problem, refusal
from scorebook.core.wording import printable
from scorebook.files.frames import Frames
from scorebook.inputs import claims_of, language_of, open_folder_settings, unknown_system
from scorebook.model.claims import event_files
from scorebook.model.event import Ranked
from scorebook.model.flags import Flags
from scorebook.model.setting import FOLDER
from scorebook.model.source import (
    FOLDER_SETTINGS,
    Source,
    read_source,
    readable,
    settings_beside,
    try_reading,
    walk,
    with_beside,
)
from scorebook.report.leaders import leaders_as_lines
from scorebook.report.saving import staged
from scorebook.report.tables.checks import checks_table
from scorebook.report.tables.contents import report_problems, report_table
from scorebook.report.tables.standings import leaders_of
from scorebook.report.tables.table import Table, TableColumn
from scorebook.report.xlsx.fingerprint import unedited_fingerprint
from scorebook.settings.combining import read_settings

_AS_HTML = """<h3>{{ title }}</h3><p>{{ status }}</p>
<table>{% for row in leaders %}
<tr>{% for cell in row %}<td>{{ cell }}</td>{% endfor %}</tr>{% endfor %}
</table>"""


@dataclass(frozen=True, repr=False)
class Event:
    """A scored event. Each frame has its sheet's headers, and is empty if there is no such sheet.

    The frames are yours to change: that changes nothing in the event. They are always in English, while the
    problems and the workbooks are in the event's language.
    """

    _event: Ranked
    """In English, as the frames are."""
    _in_its_language: Ranked
    _language: str | None

    def __repr__(self) -> str:
        lines = [self.title, self._status, *leaders_as_lines(leaders_of(self._event))]
        return "\n".join(map(printable, lines))

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        from jinja2 import Template

        page: Template = Template(_AS_HTML, autoescape=True)
        return page.render(title=self.title, status=self._status, leaders=leaders_of(self._event))

    @property
    def _status(self) -> str:
        facts = (self._event.stage, "PROVISIONAL" if self.provisional else "")
        return f"Under {self._event.official} ({', '.join(filter(None, facts)) or 'final'})"

    @property
    def title(self) -> str:
        return self._event.title

    @property
    def standings(self) -> pd.DataFrame:
        """The Standings sheet or, of an archive, its Careers."""
        return _plain(report_table(self._event, "Standings"))

    @property
    def scores(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Scores"))

    @property
    def boards(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Boards"))

    @property
    def awards(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Awards"))

    @property
    def teams(self) -> pd.DataFrame:
        return _plain(report_table(self._event, "Teams"))

    @property
    def seating(self) -> pd.DataFrame:
        """The seats drawn for the next round."""
        return _plain(report_table(self._event, "Seating"))

    @property
    def checks(self) -> pd.DataFrame:
        """What was counted and what was verified."""
        return _plain(checks_table(self._event))

    def sheet(self, name: str) -> pd.DataFrame:
        """Any other sheet of figures, such as "Systems compared" or an archive's "Head to head"."""
        return _plain(report_table(self._event, name))

    @property
    def problems(self) -> list[Problem]:
        with speaking(self._language):
            return report_problems(self._in_its_language)

    @property
    def provisional(self) -> bool:
        return self._event.provisional

    def to_excel(self, path: str | os.PathLike[str]) -> None:
        """Writes the workbook. An earlier output is replaced; any other file there raises FileExistsError."""
        with speaking(self._language):
            _write(Path(path), pipeline.workbook(self._in_its_language))

    def to_calculator(self, path: str | os.PathLike[str]) -> None:
        """Writes the event as live formulas, likewise. Raises ValueError for a folder, and for
        an event with no games or with over 20,000 seats."""
        with speaking(self._language):
            _write(Path(path), pipeline.calculator(self._in_its_language))


def _write(target: Path, content: bytes) -> None:
    if target.exists() and target.stat().st_size and not unedited_fingerprint(target):
        raise FileExistsError(f"{target} was edited, or wasn't written by scorebook. Choose another name.")
    with staged(target.parent, content) as new:
        new.replace(target)


def _plain(table: Table | None) -> pd.DataFrame:
    """A table as a frame. Blanks are missing values, and counts with none missing are integers."""
    return pd.DataFrame({column.header: _plain_column(column) for column in table.columns} if table else {})


def _plain_column(column: TableColumn) -> "pd.Series[Any]":
    values = column.values
    if values.dtype.kind in "OU":
        values = np.where(present(values) & (values != ""), values.astype(object), np.nan)
    series: pd.Series[Any] = pd.Series(values, dtype=values.dtype, copy=True).infer_objects()
    if column.decimals is None and series.dtype.kind == "f" and len(numbers := series.to_numpy()):
        is_whole = (numbers == numbers.round()).all() and np.abs(numbers).max() < 2**53
        return series.astype("int64") if is_whole else series
    return series


def score_event(
    source: str | os.PathLike[str] | pd.DataFrame | Mapping[str, pd.DataFrame],
    *,
    systems: Iterable[str] | None = None,
    official: str | None = None,
    language: str | None = None,
    settings: Mapping[str, object] | None = None,
) -> Event:
    """Scores and ranks an event, as the command line does.

    Args:
        source: A results file, which gets its folder's settings.xlsx; a frame of results, in any layout;
            frames by the name of the sheet that each stands for; or a folder, for its circuit, or else its
            season, or else its archive.
        systems: Ids or names to compare under, or "all". Like --systems, it outranks the settings.
        official: The system that decides the standings, like --official.
        language: "en", "fr" or "de", like --language. The frames stay English.
        settings: Values by their names on the Settings sheet, such as {"Best score": "lowest"}; a list for a
            setting that takes several. They outrank the workbook's, and the arguments above outrank them.

    Raises:
        InvalidResults: Nothing can be scored. Other errors are in the event's `problems`.
        ValueError: A system's name, the language or one of `settings` can't be understood.
    """
    if language is not None and language not in LANGUAGES:
        raise ValueError(f"language must be one of {list(LANGUAGES)}, not {language!r}")
    flags = flags_of(settings, is_folder=isinstance(source, str | os.PathLike) and Path(source).is_dir())
    flags = flags._replace(official=official, systems=names_of(systems), language=language or flags.language)
    if not isinstance(source, str | os.PathLike):
        return _event_of({"Results": source} if isinstance(source, pd.DataFrame) else source, None, flags)
    path = Path(source)
    beside = settings_beside(path / FOLDER_SETTINGS if path.is_dir() else path)
    with speaking(flags.language):
        results, folder = (
            path if path.is_dir() else readable(_events([path], flags).get(path) or read_source(path)),
            read_source(beside) if beside else None,
        )
    return _event_of(results, folder, flags)


def _event_of(results: Path | Source | Frames, folder: Source | None, flags: Flags) -> Event:
    """Texts are made as an event is scored, so one in another language is scored again for its frames."""

    def ranked() -> Ranked:
        if isinstance(results, Path):
            return _score_folder(results, folder, flags)
        if message := unknown_system(flags, filter(None, (results, folder))):
            raise ValueError(message)
        return pipeline.score_event(results, folder, flags)

    language = language_of(None if isinstance(results, Path) else results, folder, flags)
    with speaking(language):
        in_its_language, is_english = ranked(), spoken() is ENGLISH
    return Event(in_its_language if is_english else ranked(), in_its_language, language)


def _score_folder(path: Path, folder: Source | None, flags: Flags) -> Ranked:
    """The first kind of competition that the folder's settings ask for, and that it has files for."""
    settings = read_settings([(FOLDER, open_folder_settings(folder, log := Log()))], flags, log)
    kinds = [kind for kind in COMPETITIONS if getattr(settings, kind)]
    if not kinds:
        message = Phrase("This is a folder. Name a file, or set Circuit, Season or Archive in its {file}.")
        raise refusal("no-results", message, file=FOLDER_SETTINGS)
    by_folder = walk(path, path / "output")
    own = list(_members(path, by_folder.get(path, []), flags))
    sources = (folder, *(member.source for member in own))
    if why := unknown_system(flags, (source for source in sources if isinstance(source, Source))):
        raise ValueError(why)
    kind = "archive" if settings.archive and not own else kinds[0]
    members = own
    if kind == "archive":
        members = [member for files in by_folder.values() for member in _members(path, files, flags)]
    competition = COMPETITIONS[kind](folder, flags)
    return competition.rank(members, {member.name: competition.entry_of(member) for member in members})


def _members(top: Path, files: Sequence[Path], flags: Flags) -> Iterator[Member]:
    """The results among the files of one folder, which is `top` or lies under it."""
    beside = [file for file in files if file.name.lower() == FOLDER_SETTINGS]
    settings = try_reading(beside[0]) if beside else None
    for file, source in _events([file for file in files if file not in beside], flags).items():
        yield Member(file.relative_to(top).as_posix(), source, settings)


def _events(files: Sequence[Path], flags: Flags) -> dict[Path, Source | InvalidResults]:
    """The events among some files of one folder, each with its other files."""
    found = event_files(files, lambda path: claims_of(try_reading(path), flags)) if files else {}
    return {path: with_beside(try_reading(path), others.read().items()) for path, others in found.items()}
