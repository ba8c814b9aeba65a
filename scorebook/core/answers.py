"""The lines on Settings that answer questions, and how a question prints them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorebook.core.labels import subject_key
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import say

CONFIRM, IGNORE, READ_AS = Phrase("Confirm"), Phrase("Ignore"), Phrase("Read as")
IF_RIGHT, IF_OWN = Phrase("If it is right as it stands"), Phrase("If it is your own")


class Way(NamedTuple):
    """One way to answer a question: a case, and the setting and the entry to type in that case."""

    case: str
    setting: Phrase
    entry: object

    @property
    def line(self) -> str:
        return " | ".join(say("{text}", text=cell) for cell in (self.setting, self.entry))


class Answers(NamedTuple):
    """What the director has answered, and where further answers go."""

    confirmed: frozenset[str] = frozenset()
    ignored: frozenset[str] = frozenset()
    """These two have the `subject_key` of each entry."""
    file: str = ""
    """The file's name, if its answers may be typed in a folder's settings."""
    are_in_folder: bool = False
    """Whether they can be typed nowhere else, as for a CSV file or a season."""
    spent: frozenset[str] = frozenset()
    """The keys of the rounds that have entries. Confirm on one answers only the question about those."""

    def confirms(self, subject: str) -> bool:
        return (
            bool(self.confirmed)
            and self._key(subject) in self.confirmed
            and self._key(subject) not in self.spent
        )

    def ignores(self, subject: str) -> bool:
        return bool(self.ignored) and self._key(subject) in self.ignored

    def can_answer(self, way: Way) -> bool:
        return way.setting != CONFIRM or self._key(str(way.entry)) not in self.spent

    def _key(self, subject: str) -> str:
        return subject_key(subject.removeprefix(f"{self.file} "))

    def settle(self, lines: Sequence[str]) -> bool:
        """Whether one of a question's lines for Confirm or Ignore is in force."""
        tests = {translated(CONFIRM): self.confirms, translated(IGNORE): self.ignores}
        pieces = (line.partition(" | ") for line in lines)
        return any(setting in tests and tests[setting](entry) for setting, _, entry in pieces)

    def here(self, *subjects: str) -> str:
        """The entries for some rounds, games or ranges. In a folder, they must not serve every file."""
        start = f"{self.file} " if self.file else ""
        return " | ".join(text if text.startswith(self.file) else start + text for text in subjects)

    def in_words(self, ways: Sequence[Way]) -> Iterator[str]:
        """A sentence for each way. The first says where its line goes."""
        where: str = Phrase("the Settings sheet")
        if self.are_in_folder and self.file:
            where = say("Settings in a settings.xlsx beside {file}", file=self.file)
        elif self.are_in_folder:
            where = Phrase("Settings in the folder's settings.xlsx")
        message = Phrase('{case}, add this line to {settings}: "{setting} | {entry}".')
        for case, setting, entry in ways:
            yield say(message, case=case, settings=where, setting=setting, entry=entry)
            message = Phrase('{case}: "{setting} | {entry}".')


NO_ANSWERS = Answers()
