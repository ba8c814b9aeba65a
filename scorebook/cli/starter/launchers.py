"""The files that start scorebook with a double-click."""

import re
import shlex
import unicodedata
from importlib.resources import files

from scorebook.core.language import Phrase, translated
from scorebook.core.spelling import UMLAUTS_SPELT_OUT

MESSAGES = (
    Phrase(
        "scorebook needs Python 3.11 or later. Get it from https://www.python.org/downloads/ and try again."
    ),
    Phrase("Setting up. This takes a few minutes, and needs the internet."),
    Phrase(
        "Setting up failed. If the connection is fine, a library may not be ready for this Python: try "
        "Python 3.13."
    ),
    Phrase("This file only works in its own folder, beside the input folder. Move it back there."),
    Phrase("To start it from somewhere else, make a shortcut to it."),
    Phrase("To start it from somewhere else, make an alias of it."),
    Phrase("scorebook isn't where it was. Delete this file, and run scorebook init here again."),
    Phrase("scorebook stopped. The reason is above."),
    Phrase("This folder can't be opened."),
    Phrase("Press Enter to close."),
)
"""What the two scripts print, as they have it."""


def launchers(python: str = "") -> dict[str, bytes]:
    """The launchers' contents, by name.

    `python` is the one to use where they aren't beside scorebook's own code.
    """
    bat, command = (
        files(__package__).joinpath(f"launcher.{kind}").read_text("utf-8") for kind in ("bat", "command")
    )
    for message in MESSAGES:
        bat = bat.replace(message, _for_cmd(translated(message)))
        command = command.replace(message, _for_sh(translated(message)))
    bat = bat.replace('set "PYTHON="', f'set "PYTHON={python.replace("%", "%%")}"')
    return {
        "Start scorebook.bat": bat.replace("\n", "\r\n").encode(),
        "Start scorebook.command": command.replace("python=''", f"python={shlex.quote(python)}").encode(),
    }


def _for_cmd(text: str) -> str:
    """The text without accents, since cmd may lose its place in a file that has characters of several
    bytes."""
    letters = unicodedata.normalize("NFKD", text.translate(UMLAUTS_SPELT_OUT))
    plain = letters.encode("ascii", "ignore").decode()
    return re.sub("[&|<>^]", r"^\g<0>", plain).replace("%", "%%")


def _for_sh(text: str) -> str:
    """To stand between double quotes."""
    return re.sub(r'["$`\\]', r"\\\g<0>", text)
