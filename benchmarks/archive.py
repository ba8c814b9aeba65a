"""Times an archive beside the scoring of its files, and as it grows.

python benchmarks/archive.py [RESULTS]. RESULTS is a file of typed scores, whose archive's memory is measured.
Linux and macOS; it takes about two minutes.
"""

import multiprocessing
import os
import shutil
import sys
import tempfile
from pathlib import Path

from end_to_end import SCOREBOOK, Cost, against, imports_pandas, race, run, show

EVENTS, BOARDS = 200, 12
LONG_TABLES = {"few 1": (1_000, 10), "few 10": (10_000, 100), "many 1": (2_000, 1), "many 10": (20_000, 10)}
"""Boards and rounds, which give 700 players and 14,000."""


def make_inputs(results: str | None) -> None:
    import pandas as pd
    from made_up import event

    def settings(folder: str, *lines: list[str]) -> None:
        Path(folder).mkdir(exist_ok=True)
        frame = pd.DataFrame([["Archive", "Club"], *lines])
        frame.to_excel(f"{folder}/settings.xlsx", sheet_name="Settings", header=False, index=False)

    members = event(60, rounds=1)["Player"]
    for seed in range(EVENTS + 1):
        rows = event(BOARDS, seed, rounds=3)
        names = dict(zip(rows["Player"].unique(), members.sample(frac=1, random_state=seed), strict=False))
        path = Path(f"plain/{2006 + seed // 10}/{seed}.xlsx" if seed < EVENTS else "corrected.xlsx")
        path.parent.mkdir(parents=True, exist_ok=True)
        rows.assign(Player=rows["Player"].map(names)).to_excel(path, index=False)
    shutil.copytree("plain", "club")
    settings("club")
    for folder, (boards, rounds) in LONG_TABLES.items():
        settings(folder)
        event(boards, rounds=rounds).to_csv(f"{folder}/2025.csv", index=False)
    if results:
        settings("given", ["Official system", "Recorded"], ["Also write", "html"])
        shutil.copy(results, "given")


def command(folder: str, *flags: str) -> list[str]:
    return [*SCOREBOOK, folder, "--output", f"{folder} output", *flags]


def after_a_correction() -> Cost:
    target, content = Path("club/2006/0.xlsx"), Path("corrected.xlsx").read_bytes()
    Path("corrected.xlsx").write_bytes(target.read_bytes())
    target.write_bytes(content)
    return run(command("club"))


def main(results: str | None) -> None:
    maker = multiprocessing.get_context("spawn").Process(target=make_inputs, args=[results])
    maker.start()
    maker.join()
    plain, club = race(3, command("plain", "--force"), command("club", "--force"))
    show(
        f"{EVENTS} events, with an archive and without",
        against(club, plain),
        "at most 1.2",
        club.seconds <= 1.2 * plain.seconds,
    )
    one = sorted(after_a_correction() for _ in range(3))[1]
    show(
        "One file changed, against a full run",
        against(one, club),
        "at most 0.25",
        one.seconds <= club.seconds / 4,
    )
    loads = imports_pandas(command("club")[len(SCOREBOOK) :])
    show("None changed", "imports pandas" if loads else "doesn't import pandas", "doesn't", not loads)
    for kind, players in (("few", "700"), ("many", "14,000")):
        small, large = race(1, command(f"{kind} 1", "--force"), command(f"{kind} 10", "--force"))
        show(
            f"Ten times the games, with {players} players",
            against(large, small),
            "at most 10",
            large.seconds <= 10 * small.seconds,
        )
    if results:
        cost = run(command("given"))
        show(
            Path(results).name,
            f"{cost.megabytes:.0f} MB, in {cost.seconds:.1f} s",
            "under 500 MB",
            cost.megabytes < 500,
        )


if __name__ == "__main__":
    given = str(Path(sys.argv[1]).resolve()) if sys.argv[1:] else None
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        main(given)
