"""Times `scorebook watch` from a save to its workbook, beside `baseline.py`, and a circuit beside its events.

python benchmarks/watching.py [SAVES]. Linux.
"""

import os
import subprocess
import sys
import tempfile
import time
from io import BytesIO
from pathlib import Path
from statistics import median

import pandas as pd
from end_to_end import BASELINE, SCOREBOOK, against, race, show
from made_up import event


def workbook(results: pd.DataFrame) -> bytes:
    results.to_excel(content := BytesIO(), index=False, engine="openpyxl")
    return content.getvalue()


def corrected(number: int) -> bytes:
    """Each has another name on one seat, so that each save adds a line to Changes."""
    results = event(40)
    results.loc[0, "Player"] = f"Guest {number}"
    return workbook(results)


def usage(process: int) -> tuple[float, float]:
    """Seconds of CPU so far, and megabytes now."""
    fields = Path(f"/proc/{process}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK"), int(fields[23]) * os.sysconf(
        "SC_PAGE_SIZE"
    ) / 2**20


def seconds_to_score(path: Path, content: bytes) -> float:
    scored = Path("output/cup-scored.xlsx")
    written, start = scored.stat().st_mtime_ns, time.perf_counter()
    path.write_bytes(content)
    while scored.stat().st_mtime_ns == written:
        time.sleep(0.005)
    return time.perf_counter() - start


def watching(saves: int) -> None:
    versions, cup = list(map(corrected, range(10))), Path("input/cup.xlsx")
    cup.parent.mkdir()
    cup.write_bytes(versions[-1])
    with subprocess.Popen([*SCOREBOOK, "watch", "--quiet"]) as watcher:
        time.sleep(5)
        before, _ = usage(watcher.pid)
        time.sleep(10)
        idle = (usage(watcher.pid)[0] - before) / 10
        seconds, memory = [], []
        for save in range(saves):
            seconds.append(seconds_to_score(cup, versions[save % len(versions)]))
            memory.append(usage(watcher.pid)[1])
        watcher.terminate()
    ours, (theirs,) = median(seconds), race(9, [*BASELINE, str(cup), "baseline.xlsx"])
    show(
        "From a save to its workbook, against the baseline",
        against(theirs._replace(seconds=ours), theirs),
        "a third at most",
        ours <= theirs.seconds / 3,
    )
    show("Idle", f"{idle:.1%} of a core", "under 1%", idle < 0.01)
    early, late = max(memory[: saves // 5]), max(memory[-saves // 5 :])
    show(f"Memory over {saves} saves", f"{early:.0f} MB, then {late:.0f} MB", "flat", late < 1.1 * early)


def several_files(boards: int, rounds: int) -> None:
    """An event in a workbook, a file for each round, and a form's responses that hold every result."""
    results = event(boards, rounds=rounds)
    Path("whole.xlsx").write_bytes(workbook(results))
    with pd.ExcelWriter("input/cup.xlsx", engine="openpyxl") as book:
        results.head(0).to_excel(book, sheet_name="Results", index=False)
        titles = [f"Round {number + 1}" for number in range(rounds)]
        settings = book.book.create_sheet("Settings")
        for line in (["Entries in", "Slips"], ["Fixed seats", *titles], ["Confirm", *titles]):
            settings.append(line)
    for number, seats in results.groupby("Round"):
        Path(f"input/cup - Round {number}.xlsx").write_bytes(workbook(seats.assign(Centres=None)))
    sent = results.pivot(index=["Round", "Board"], columns="Power", values="Centres")
    slips = Path("input/Slips.csv")
    versions = [sent.head(boards - missing).to_csv().encode() for missing in (1, 0)]
    slips.write_bytes(versions[-1])
    with subprocess.Popen([*SCOREBOOK, "watch", "--quiet"], stdout=subprocess.DEVNULL) as watcher:
        time.sleep(5)
        ours = median(seconds_to_score(slips, versions[save % 2]) for save in range(50))
        watcher.terminate()
    (theirs,) = race(9, [*BASELINE, "whole.xlsx", "baseline.xlsx"])
    show(
        f"The same for {boards} boards in {rounds + 2} files",
        against(theirs._replace(seconds=ours), theirs),
        "0.4 at most",
        ours <= 0.4 * theirs.seconds,
    )


def circuit() -> None:
    for folder, settings in (("plain", ["Event", "Cup"]), ("circuit", ["Circuit", "Tour"])):
        Path(folder).mkdir()
        pd.DataFrame([settings]).to_excel(
            f"{folder}/settings.xlsx", sheet_name="Settings", header=False, index=False
        )
        for seed in range(200):
            Path(f"{folder}/{seed}.xlsx").write_bytes(workbook(event(20, seed)))
    ours, theirs = race(3, *([*SCOREBOOK, "run", folder, "--force"] for folder in ("circuit", "plain")))
    show(
        "A circuit of 200 events, against scoring them",
        against(ours, theirs),
        "1.2 at most",
        ours.seconds <= 1.2 * theirs.seconds,
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        watching(int(sys.argv[1]) if len(sys.argv) > 1 else 500)
        several_files(20, 4)
        several_files(40, 5)
        circuit()
