"""Why a file can't be read at all."""

from scorebook.core.language import Phrase
from scorebook.core.problems import InvalidResults, refusal


def protected() -> InvalidResults:
    return refusal("file-protected", Phrase("The file is protected by a password. Save a copy without one."))


def damaged(how: Phrase) -> InvalidResults:
    message = Phrase(
        "The file is damaged: {how}. Open it in a spreadsheet program and save it again as xlsx, or copy it "
        "in afresh."
    )
    return refusal("file-damaged", message, how=how)


def unsupported(what: Phrase) -> InvalidResults:
    message = Phrase(
        "The file is {what}, which scorebook can't read. Save the results as xlsx from a spreadsheet program."
    )
    return refusal("file-unsupported", message, what=what)
