"""The files that start scorebook with a double-click."""

import shlex
from importlib.resources import files


def launchers(python: str = "") -> dict[str, bytes]:
    """By name. `python` is the one to use where they aren't beside scorebook's own code."""
    bat, command = (
        files(__package__).joinpath(f"launcher.{kind}").read_text("utf-8") for kind in ("bat", "command")
    )
    bat = bat.replace('set "PYTHON="', f'set "PYTHON={python.replace("%", "%%")}"')
    return {
        "Start scorebook.bat": bat.replace("\n", "\r\n").encode(),
        "Start scorebook.command": command.replace("python=''", f"python={shlex.quote(python)}").encode(),
    }
