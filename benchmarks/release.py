"""Times whole runs of this checkout beside those of an earlier commit, taking turns.

python benchmarks/release.py [COMMIT]. The default is release 1.2.0. Linux and macOS; about 10 minutes.
That release needs zlib-ng to be installed.
"""

import compileall
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from end_to_end import against, race, show

CHECKOUT = Path(__file__).resolve().parent.parent
RELEASE = "299bff4"
MILLION_ROWS = 142_857
CASES = (
    # The case, its input, how many turns, and the most that the ratio and the megabytes may be.
    ("40 boards", "40.xlsx", 21, 1.1, None),
    ("10,000 boards", "10000.xlsx", 7, 1.1, None),
    ("A million rows of xlsx", "million.xlsx", 3, 1.1, 1200),
    ("A million rows of CSV", "million.csv", 3, 1.1, 1200),
    ("40 files of 40 boards, with `--jobs 1`", "many", 3, 1.1, None),
)


def make_inputs() -> None:
    # In a process of its own: a child's peak memory starts at its parent's.
    from made_up import event

    Path("many").mkdir()
    sizes = {"40": 40, "10000": 10_000, "million": MILLION_ROWS} | {f"many/{n}": 40 for n in range(40)}
    for name, boards in sizes.items():
        event(boards).to_excel(f"{name}.xlsx", index=False, engine="openpyxl")
    event(MILLION_ROWS).to_csv("million.csv", index=False)


def command(code: Path, path: str) -> list[str]:
    """Both sides use the libraries that are installed here."""
    arguments = ["run", path, "--force", "--jobs", "1", "--output", f"output-{code.name}"]
    return ["env", f"PYTHONPATH={code}", sys.executable, "-m", "scorebook", *arguments]


def main(commit: str) -> None:
    earlier = Path("earlier").resolve()
    subprocess.run(["git", "clone", "-q", "--no-checkout", CHECKOUT, earlier], check=True)
    subprocess.run(["git", "-C", earlier, "checkout", "-q", commit], check=True)
    for code in (CHECKOUT, earlier):
        compileall.compile_dir(code / "scorebook", quiet=1)
    maker = multiprocessing.get_context("spawn").Process(target=make_inputs)
    maker.start()
    maker.join()
    print("| Case | Time and ratio; memory | Target | |\n|---|---|---|---|")
    for case, path, turns, most, megabytes in CASES:
        now, then = race(turns, command(CHECKOUT, path), command(earlier, path))
        figures = f"{against(now, then)}; {now.megabytes:.0f} MB against {then.megabytes:.0f} MB"
        target = f"{most} at most" + (f", in under {megabytes} MB" if megabytes else "")
        is_small = megabytes is None or now.megabytes < megabytes
        show(case, figures, target, now.seconds <= most * then.seconds and is_small)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(sys.argv[1] if len(sys.argv) > 1 else RELEASE)
