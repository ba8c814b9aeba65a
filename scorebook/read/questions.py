"""A question: a problem that keeps the standings provisional until a line on Settings answers it."""

from collections.abc import Sequence

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import Severity
from scorebook.core.wording import AS_GIVEN, say
from scorebook.files.grid import Grid

Way = tuple[Phrase, Phrase, str]
"""A case, and the setting and the entry to type in that case."""


def ask(
    log: Log, code: str, text: str, at: int, ways: Sequence[Way], grid: Grid, *, severity: Severity = "error"
) -> None:
    """Logs the question, with each line that would answer it. `text` says what was assumed meanwhile."""
    where = Phrase("Settings in the folder's settings.xlsx") if grid.is_text else Phrase("the Settings sheet")
    first = Phrase('{case}, add this line to {settings}: "{setting} | {entry}".')
    sentences = (
        say(
            Phrase('{case}: "{setting} | {entry}".') if n else first,
            case=case,
            settings=where,
            setting=setting,
            entry=entry,
        )
        for n, (case, setting, entry) in enumerate(ways)
    )
    log.add(code, AS_GIVEN, at, severity=severity, text=" ".join([text, *sentences]))
