"""Sets up standard output and error, so that a log that can't be written never stops the scoring."""

import io
import os
import sys
from contextlib import suppress
from typing import Any

from scorebook.core.wording import say


class _TolerantStream(io.FileIO):
    """Drops what can't be written, and says so once."""

    has_failed = False

    def write(self, data: Any) -> int:
        try:
            return super().write(data)
        except OSError as error:
            if not (self.has_failed or isinstance(error, BrokenPipeError)):
                with suppress(OSError):
                    message = say("Some messages could not be written ({cause}).", cause=error.strerror)
                    os.write(2, f"{message}\n".encode())
            self.has_failed = True
            return len(data)


def prepare_streams() -> None:
    """Sets up standard output and error.

    A log is in UTF-8 on every system, unless PYTHONIOENCODING says otherwise.
    """
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It is closed, or this is pythonw.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w"), "utf-8", "replace"))
        elif stream is getattr(sys, f"__{name}__") and not stream.isatty():
            encoding = stream.encoding if os.environ.get("PYTHONIOENCODING") else "utf-8"
            log = io.BufferedWriter(_TolerantStream(stream.fileno(), "w", closefd=False))
            setattr(sys, name, io.TextIOWrapper(log, encoding, "replace", line_buffering=True))
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
