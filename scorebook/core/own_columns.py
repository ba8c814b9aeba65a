"""The user's own columns: those of the results and of the Players sheet that are none of ours."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Self

from scorebook.core.addresses import column_letters
from scorebook.core.language import translated
from scorebook.core.spelling import fold, fold_with_signs
from scorebook.core.wording import say


@dataclass(frozen=True)
class OwnColumn:
    """The key of one. A header alone can't be that: it may be blank, come twice, or be one of ours."""

    header: str
    """As it was typed. One that the reader gave it is a `Phrase`."""
    copy: int = 1
    """2 for the second column with this header in its table."""
    letters: str = ""
    """Where it is, if it has no header."""
    is_ignored: bool = field(default=False, compare=False)
    as_typed: str = field(default="", compare=False)
    """Its header on the sheet, if the reader gave it another."""

    @classmethod
    def headed(cls, text: str) -> "OwnColumn":
        return text.key if isinstance(text, StandIn) else cls(text)

    @classmethod
    def unheaded(cls, column: int) -> Self:
        return cls(f"Column {column_letters(column)}", letters=column_letters(column))

    @property
    def name(self) -> str:
        """What formulas and programs call it, in every language."""
        return self.header if self.copy == 1 else f"{self.header} ({self.copy})"

    @property
    def label(self) -> str:
        """What people see, in the language spoken."""
        return say("Column {letters}", letters=self.letters) if self.letters else translated(self.name)

    @property
    def word(self) -> str:
        """Its folded name, for the rules that give some headers a meaning. None fits one that is ignored."""
        return "" if self.is_ignored else fold(self.name)


class StandIn(str):
    """What a header's cell holds while its sheet is read, once its column is known to be the user's own.

    Its text means nothing to any rule, and it equals no text that was typed.
    """

    key: OwnColumn

    def __new__(cls, text: str, key: OwnColumn | None = None) -> Self:
        stand_in = super().__new__(cls, text)
        stand_in.key = key or OwnColumn(text)
        return stand_in

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StandIn) and self.key == other.key

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.key)


def ignored(header: str) -> StandIn:
    return StandIn(f"{header} (ignored)", OwnColumn(header, is_ignored=True))


def is_ignored(cell: object) -> bool:
    return isinstance(cell, StandIn) and cell.key.is_ignored


def own_key(header: str) -> str:
    """The key among the seats' columns of one that a formula reads."""
    return f"own {fold_with_signs(header)}"


def is_own_key(key: str) -> bool:
    return key.startswith(own_key(""))


def columns_called(header: str, own: Iterable[OwnColumn]) -> list[OwnColumn]:
    """Those that a formula may mean. Tables may spell a header differently, or have it twice."""
    names = ((key, (own_key(key.header), own_key(key.name))) for key in own if not key.is_ignored)
    return [key for key, forms in names if own_key(header) in forms]
