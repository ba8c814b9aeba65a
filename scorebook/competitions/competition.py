"""What a season, a circuit and an archive have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar

from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.inputs import open_folder_settings, open_inputs, settings_of
from scorebook.model.event import Ranked
from scorebook.model.flags import Flags
from scorebook.model.setting import FOLDER
from scorebook.model.source import Source
from scorebook.settings.combining import read_settings

Entry = TypeVar("Entry")


class Member(NamedTuple):
    """One of a folder's results files."""

    name: str
    """Its path from the folder."""
    source: Source | InvalidResults
    settings: Source | InvalidResults | None
    """The settings.xlsx beside it, which in a subfolder is not the competition's."""
    page: str | None = None
    """The address that its own page has, if it writes one."""


class Competition(ABC, Generic[Entry]):
    """Takes an entry from each of a folder's files, and ranks the entries together.

    An entry depends on its file alone, so a caller that has one from earlier need not ask for it again.
    """

    def __init__(self, folder_settings: Source | None, flags: Flags, workbook: Source | None = None) -> None:
        """`workbook` is one whose own settings ask for it. Raises InvalidResults if either can't be
        opened."""
        self.source, self.flags, self.workbook, self.log = folder_settings, flags, workbook, Log()
        if workbook:
            inputs = open_inputs(workbook, folder_settings, flags)
            self.book, self.log, self.settings = inputs.folder, inputs.log, settings_of(inputs)[0]
            return
        self.book = open_folder_settings(folder_settings, self.log)
        self.settings = read_settings([(FOLDER, self.book)], flags, self.log)

    @abstractmethod
    def entry_of(self, member: Member) -> Entry:
        """What it needs of one file, or why the file can't give that."""

    @abstractmethod
    def rank(self, members: Sequence[Member], entries: Mapping[str, Entry]) -> Ranked:
        """The standings, from each member's entry by its name. Raises InvalidResults if there are none."""
