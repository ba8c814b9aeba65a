"""Why a file can't be read at all."""

from scorebook.core.problems import InvalidResults, refusal


def protected() -> InvalidResults:
    return refusal("file-protected", "The file is protected by a password. Save a copy without one.")


def damaged(how: str) -> InvalidResults:
    advice = "Open it in a spreadsheet program and save it again as xlsx, or copy it in afresh."
    return refusal("file-damaged", f"The file is damaged: {how}. {advice}")


def unsupported(what: str) -> InvalidResults:
    message = f"The file is {what}, which scorebook can't read."
    return refusal("file-unsupported", f"{message} Save the results as xlsx from a spreadsheet program.")
