"""The program of the download that needs no Python. `build.py` freezes it."""

import multiprocessing
import os
import sys
from pathlib import Path

from scorebook.cli import main


def make_missing_folders() -> None:
    Path("output").mkdir(exist_ok=True)
    if missing := tuple(f"{name}/" for name in ("input", "templates") if not Path(name).exists()):
        from scorebook.cli.starter import FILES, FIRST_FILES, write_if_missing

        for name in (name for name in FIRST_FILES if name.startswith(missing)):
            write_if_missing(Path(name), FILES[name])


def double_clicked() -> None:
    """Watches the folder that the program is in. If it can't, the window stays open to say why."""
    try:
        os.chdir(Path(sys.executable).parent)
        make_missing_folders()
        sys.argv.append("watch")
        main()
    except OSError as error:
        print(f"{error}. Unpack the download into a folder of your own, and start it there.")
    except SystemExit as stopped:
        if not stopped.code:
            return
    if sys.stdin.isatty():
        input("Press Enter to close.")
    sys.exit(1)


if __name__ == "__main__":
    multiprocessing.freeze_support()  # A worker is this same program.
    if sys.argv[1:3] == ["-m", "scorebook"]:  # So the launchers that `init` writes call it.
        del sys.argv[1:3]
    if sys.argv[1:]:
        main()
    else:
        double_clicked()
