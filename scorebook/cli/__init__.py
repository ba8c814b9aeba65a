"""The command line: flags, the terminal, init and the lookups."""

import gc
import os
import signal
import sys

INTERRUPTED = 130


def main() -> None:
    """Nothing is imported before this starts, so that Ctrl-C is tidy from the first moment."""
    interrupts: list[int] = []

    def interrupt(number: int, _: object) -> None:
        interrupts.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    # Nothing here uses BLAS, whose threads only slow the start.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Importing pandas makes many objects and no garbage. `load_pipeline` lowers this again.
    gc.set_threshold(500_000)
    try:
        from scorebook.cli.streams import prepare_streams

        prepare_streams()
        from scorebook.cli.commands import dispatch

        sys.exit(dispatch(sys.argv[1:]))
    except (KeyboardInterrupt, Exception):
        if not interrupts:  # A library that is interrupted as it loads may raise anything.
            raise
        print("Stopped.", file=sys.stderr)
        sys.exit(INTERRUPTED)
    finally:
        gc.freeze()  # Spares Python a search for garbage as it exits.
