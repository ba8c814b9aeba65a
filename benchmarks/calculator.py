"""Times what the calculator adds to a run, and how it grows: python benchmarks/calculator.py"""

import os
import tempfile
from timeit import repeat

from end_to_end import SCOREBOOK, against, race, show
from made_up import event

from scorebook import pipeline
from scorebook.model.flags import Flags

MOST_BOARDS = 2850


def seconds(boards: int) -> float:
    ranked = pipeline.score_event({"Results": event(boards)}, None, Flags())
    return min(repeat(lambda: pipeline.calculator(ranked), number=1, repeat=3))


def main() -> None:
    event(40).to_excel("40.xlsx", index=False, engine="openpyxl")
    print("| Case | Time, and ratio | Target | |\n|---|---|---|---|")
    for system in ("sum-of-squares", "detour09"):
        command = [*SCOREBOOK, "run", "40.xlsx", "--force", "--official", system]
        ours, plain = race(21, [*command, "--also", "calculator"], command)
        show(f"40 boards under {system}", against(ours, plain), "1.25", ours.seconds <= 1.25 * plain.seconds)
    large, small = seconds(MOST_BOARDS), seconds(MOST_BOARDS // 10)
    figures = f"{large:.2f} s against {small:.2f} s: {large / small:.1f}"
    show(f"Writing it for {MOST_BOARDS:,} boards, against a tenth", figures, "10", large <= 10 * small)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        main()
