"""What the declaration of a setting holds. The declarations are in `settings.py`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import Enum, Flag, auto
from functools import cached_property
from typing import Any, NamedTuple

from scorebook.core.addresses import NOWHERE
from scorebook.core.language import Keyword, Phrase
from scorebook.core.parsing import Parser, one_of, yes_or_no
from scorebook.core.spelling import by_every_form, fold
from scorebook.model.setting_values import split_words
from scorebook.model.source import FOLDER_SETTINGS

RECORDED = "Recorded"
FOLDER, WORKBOOK = FOLDER_SETTINGS, Phrase("this workbook")
FLAG, PROGRAM = Phrase("the command line"), Phrase("the calling program")
"""Where a setting may come from."""
YES_NO = (Phrase("yes"), Phrase("no"))
UNSET = object()


class Given(NamedTuple):
    """A name or a value as a setting gives it, with its address and its origin."""

    text: str
    at: int = NOWHERE
    origin: str = WORKBOOK

    @property
    def is_recorded(self) -> bool:
        return fold(self.text) == fold(RECORDED)


class Bearing(Enum):
    """What a setting bears on. Each value heads its settings in the manual.

    An error in one that bears on scores or totals blanks every total, and one in TEAMS the teams'. Any error
    but one in OUTPUT makes the standings provisional. Changes lists those that can move a total or a rank.
    """

    SCORES = "A game's score"
    TOTALS = "Totals"
    RANKS = "Ranks, ties and the top board"
    TEAMS = "Teams"
    AWARDS = "Awards"
    MAP = "The map"
    SEATING = "Drawing seats"
    READING = "What is read"
    OUTPUT = "The outputs"


class Scope(Flag):
    """The games that a setting applies to, and whether it belongs only in a folder's settings or a
    workbook's."""

    DIPLOMACY = auto()
    RECORDED = auto()
    PROGRESS = auto()
    FOLDER = auto()
    WORKBOOK = auto()
    CIRCUIT = auto()
    EVERY_GAME = DIPLOMACY | RECORDED | PROGRESS


class Form(Enum):
    """How a setting's value lies along its row."""

    VALUE = auto()  # In one cell. A second value beside it is an error, and other text a remark.
    FORMULA = auto()  # Likewise, but the spreadsheet may have tried to calculate it.
    TITLE = auto()  # In one cell. Whatever is beside it is a remark.
    LIST = auto()
    LINES = auto()  # A list that may go on over several lines.
    ADDED_LINES = auto()  # Likewise, and a workbook's is added to its folder's.

    @property
    def has_lines(self) -> bool:
        return self in (Form.LINES, Form.ADDED_LINES)

    @property
    def is_list(self) -> bool:
        return self is Form.LIST or self.has_lines


@dataclass(frozen=True)
class Setting:
    """All that is known of one setting, besides its rule."""

    name: Keyword
    help: Phrase
    bears_on: Bearing
    parse: Parser[object] | None = None
    """Reads one value. Without it, the value is one of `choices`. A `Given` is told where it was typed."""
    default_text: str = ""
    """What is in force while it isn't set. A `Keyword` that is no choice may be typed, and sets nothing."""
    choices: tuple[str, ...] = ()
    """Those that a template offers."""
    keywords: tuple[Keyword, ...] = ()
    """Further words that it takes in any language."""
    scope: Scope = Scope.EVERY_GAME
    form: Form = Form.VALUE
    split: Callable[[object], Sequence[object]] = split_words
    """For a list: takes apart a cell that holds several values."""
    combine: Callable[[list[Any]], object] = tuple
    """For a list: makes the setting's value of them all."""
    is_always_listed: bool = False
    """If not, About lists it only where it is set, or where there is a roll call."""
    blanks_by_itself: bool = False
    """Whether its rule blanks just the scores that depend on an error in it, so that other totals stand."""
    key: str = ""
    """Its attribute in `Settings`."""

    @property
    def is_harmless(self) -> bool:
        """Whether an error in it leaves an event's standings final."""
        return self.bears_on is Bearing.OUTPUT or Scope.CIRCUIT in self.scope

    @cached_property
    def words(self) -> dict[str, Keyword]:
        """Those that it takes in any language, by each folded form."""
        every = (self.default_text, *self.choices, *self.keywords)
        return by_every_form(word for word in every if isinstance(word, Keyword))

    def read(self, value: object) -> object:
        """One value, parsed; UNSET for the default typed out. Raises Unreadable."""
        meant = self.words.get(fold(value), value) if isinstance(value, str) else value
        if isinstance(meant, Keyword) and meant == self.default_text and meant not in self.choices:
            return UNSET
        return (self.parse or one_of({word: word for word in self.choices}))(meant)


def declared(default: object, name: Keyword, help: Phrase, bears_on: Bearing, **details: Any) -> Any:
    """A field of `Settings`. `details` are the other attributes of `Setting`."""
    if isinstance(default, bool):
        details = {"parse": yes_or_no, "choices": YES_NO, "default_text": YES_NO[not default]} | details
    details.setdefault("default_text", default if isinstance(default, str) else str(default))
    return field(default=default, metadata={"setting": Setting(name, help, bears_on, **details)})
