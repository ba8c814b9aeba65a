"""A question: a problem that keeps the standings provisional until a line on Settings answers it."""

import re
from collections.abc import Sequence

from scorebook.core.addresses import sheet_of
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import Severity
from scorebook.core.wording import AS_GIVEN, say

_TEXT_FILE = re.compile(r"(?i)\.(?:csv|tsv|txt|xls|html?)\Z")
"""Such a file's one sheet has the file's name, and it has no Settings of its own."""

Way = tuple[Phrase, Phrase, str]
"""A case, and the setting and the entry to type in that case."""


def ask(
    log: Log, code: str, text: str, at: int, ways: Sequence[Way], *, severity: Severity = "error"
) -> None:
    """Logs the question, with each line that would answer it. `text` says what was assumed meanwhile."""
    is_text = bool(_TEXT_FILE.search(log.sheets[sheet_of(at)]))
    where = Phrase("Settings in the folder's settings.xlsx") if is_text else Phrase("the Settings sheet")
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
