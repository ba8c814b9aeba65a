"""Times awkward inputs and each feature at its usual size and at ten times that: python
benchmarks/growth.py"""

from collections.abc import Callable, Mapping
from pathlib import Path
from timeit import repeat

import pandas as pd
from made_up import event

from scorebook import pipeline
from scorebook.model.flags import Flags
from scorebook.model.maps import STANDARD

Sheets = Mapping[str, pd.DataFrame]


def settings(*lines: tuple[str, str]) -> Sheets:
    return {"Settings": pd.DataFrame(lines)}


def one_player_in_every_game(games: int) -> Sheets:
    rows = [(game, name, 0) for game in range(1, games + 1) for name in ("Host", f"Guest {game}")]
    results = pd.DataFrame(rows, columns=["Game", "Player", "Score"])
    return {"Results": results, **settings(("Official system", "Recorded"), ("Tie-breaks", "best game"))}


def round_in_the_corner(tables: int) -> Sheets:
    lines = (
        ([f"Round {n + 1}", *STANDARD.powers], [None, 5, 5, 5, 5, 5, 5, 4], [None] * 8) for n in range(tables)
    )
    return {"Results": pd.DataFrame([line for table in lines for line in table], dtype=object)}


def formulas(boards: int) -> Sheets:
    copies = pd.read_csv(Path(__file__).parent.parent / "tests/data/systems-as-formulas.csv")
    return {"Results": event(boards), "Formulas": copies, **settings(("Official system", "my tribute"))}


def place_points(boards: int) -> Sheets:
    results = event(boards).rename(columns={"Centres": "Score"})[["Round", "Board", "Player", "Score"]]
    points = pd.DataFrame([[None, 10, 6, 3]], columns=["Players", "1st", "2nd", "3rd"])
    return {"Results": results, "Place points": points, **settings(("Official system", "Recorded"))}


def page_and_json(boards: int) -> Sheets:
    return {"Results": event(boards), **settings(("Also write", "html, json"))}


def seating(boards: int) -> Sheets:
    results = event(boards)
    marks = dict.fromkeys((f"Round {n}" for n in range(1, 7)), "yes")
    return {"Results": results, "Roll call": pd.DataFrame({"Player": results["Player"].unique(), **marks})}


CASES: tuple[tuple[Callable[[int], Sheets], int], ...] = (
    (one_player_in_every_game, 600),
    (round_in_the_corner, 200),
    (formulas, 40),
    (place_points, 40),
    (page_and_json, 40),
    (seating, 40),
)


def seconds(sheets: Sheets) -> float:
    return min(
        repeat(lambda: pipeline.outputs(pipeline.score_event(sheets, None, Flags())), number=1, repeat=3)
    )


if __name__ == "__main__":
    print("| Case | Games | Times | Ratio (10 at most) |\n|---|---|---|---|")
    for make, size in CASES:
        usual, large = seconds(make(size)), seconds(make(10 * size))
        case = make.__name__.replace("_", " ").capitalize()
        print(
            f"| {case} | {size:,}; {10 * size:,} | {usual:.2f} s; {large:.2f} s | {large / usual:.1f} |",
            flush=True,
        )
