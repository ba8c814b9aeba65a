"""Times whole `scorebook` processes beside `baseline.py`, taking turns, and prints the ratios.

python benchmarks/end_to_end.py [REPEATS]. Linux and macOS; it takes about ten minutes.
"""

import compileall
import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from statistics import median
from typing import NamedTuple

SCOREBOOK = [sys.executable, "-m", "scorebook"]
BASELINE = [sys.executable, str(Path(__file__).resolve().with_name("baseline.py"))]
SIZES = (40, 1_000, 4_700, 10_000)
LEAGUE = "league"
"""10,000 boards too, but of 700 players in 100 rounds."""
MILLION_ROWS = 142_857


class Cost(NamedTuple):
    seconds: float
    megabytes: float


def make_inputs() -> None:
    # In a process of its own: a child's peak memory starts at its parent's.
    from made_up import event

    import scorebook

    # An install compiles the package, as it did the baseline's libraries. A checkout may not have been.
    compileall.compile_dir(Path(scorebook.__file__).parent, quiet=1)
    Path("many").mkdir()
    for boards in SIZES:
        event(boards).to_excel(f"{boards}.xlsx", index=False, engine="openpyxl")
    event(10_000, rounds=100).to_excel(f"{LEAGUE}.xlsx", index=False, engine="openpyxl")
    event(MILLION_ROWS).to_csv("million.csv", index=False)
    for seed in range(100):
        event(40, seed).to_excel(f"many/{seed}.xlsx", index=False, engine="openpyxl")


def run(command: Sequence[str]) -> Cost:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{' '.join(command)} failed")
    return Cost(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))


def race(repeats: int, *commands: Sequence[str]) -> list[Cost]:
    costs = [[run(command) for command in commands] for _ in range(repeats)]
    return [
        Cost(median(c.seconds for c in runs), max(c.megabytes for c in runs))
        for runs in zip(*costs, strict=True)
    ]


def imports_pandas(arguments: Sequence[str]) -> bool:
    traced = subprocess.run(
        [sys.executable, "-X", "importtime", *SCOREBOOK[1:], *arguments], capture_output=True, text=True
    )
    return any(line.endswith(" pandas") for line in traced.stderr.splitlines())


def show(case: str, figures: str, target: str, met: bool) -> None:
    print(f"| {case} | {figures} | {target} | {'met' if met else 'MISSED'} |", flush=True)


def against(ours: Cost, theirs: Cost) -> str:
    return f"{ours.seconds:.2f} s against {theirs.seconds:.2f} s: {ours.seconds / theirs.seconds:.2f}"


def main(repeats: int) -> None:
    maker = multiprocessing.get_context("spawn").Process(target=make_inputs)
    maker.start()
    maker.join()
    ours, theirs = {}, {}
    for boards in (*SIZES, LEAGUE):
        turns = repeats * (5 if boards == 40 else 1)
        ours[boards], theirs[boards] = race(
            turns,
            [*SCOREBOOK, "run", f"{boards}.xlsx", "--force"],
            [*BASELINE, f"{boards}.xlsx", "baseline.xlsx"],
        )
    ratio = {boards: ours[boards].seconds / theirs[boards].seconds for boards in ours}
    large, small = ours[10_000], ours[1_000]
    print("| Case | Time, and ratio | Target | |\n|---|---|---|---|")
    for players, case in (("700", LEAGUE), ("14,000", 10_000)):
        show(
            f"10,000 boards of {players} players, against the baseline",
            f"{against(ours[case], theirs[case])}, in {ours[case].megabytes:.0f} MB",
            "0.1, in 500 MB",
            ratio[case] <= 0.1 and ours[case].megabytes < 500,
        )
    show(
        "4,700 boards with Working, against the baseline",
        against(ours[4_700], theirs[4_700]),
        "under 1",
        ratio[4_700] < 1,
    )
    memory = large.megabytes / small.megabytes
    show(
        "10,000 boards against 1,000",
        f"{against(large, small)}; memory {memory:.2f}",
        "10 at most",
        max(large.seconds / small.seconds, memory) <= 10,
    )
    show("40 boards, against the baseline", against(ours[40], theirs[40]), "1.1 at most", ratio[40] <= 1.1)
    million = run([*SCOREBOOK, "run", "million.csv", "--force"])
    figures = f"{million.seconds:.1f} s, in {million.megabytes:.0f} MB"
    show("A million rows of CSV", figures, "1,200 MB at most", million.megabytes <= 1200)

    two, one = race(repeats, *([*SCOREBOOK, "run", "many", "--force", "--jobs", jobs] for jobs in "21"))
    show(
        "100 such events, `--jobs 2` against `--jobs 1`",
        against(two, one),
        "0.67 at most",
        one.seconds / two.seconds >= 1.5,
    )
    for case, arguments in (("The same, unchanged", ["run", "many"]), ("`--help`", ["--help"])):
        idle, pandas = race(5 * repeats, [*SCOREBOOK, *arguments], [sys.executable, "-c", "import pandas"])
        met = idle.seconds < 0.75 * pandas.seconds and not imports_pandas(arguments)
        show(f"{case}, against `import pandas`", against(idle, pandas), "under 0.75, without pandas", met)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main(int(sys.argv[1]) if len(sys.argv) > 1 else 3)
