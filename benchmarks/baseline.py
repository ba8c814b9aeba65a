"""The script that a user would write instead of scorebook: python baseline.py IN.xlsx OUT.xlsx"""

import sys

import numpy as np
import pandas as pd


def main(source: str, target: str) -> None:
    frame = pd.read_excel(source, engine="openpyxl")
    board = [frame["Round"], frame["Board"]]
    centres = frame["Centres"]
    top = centres.groupby(board).transform("max")
    solo, winner = top >= 18, centres >= 18
    best = centres.groupby(board).rank(method="min", ascending=False).astype(int).to_numpy()
    worst = centres.groupby(board).rank(method="max", ascending=False).astype(int).to_numpy()

    frame["Sum of Squares"] = np.where(
        solo, 100 * winner, 100 * centres**2 / (centres**2).groupby(board).transform("sum")
    )

    running = np.cumsum([0, 38, 14, 7, 0, 0, 0, 0])
    places = (running[worst] - running[best - 1]) / (worst - best + 1)
    centre_points = np.array([0, 5, 9, 12, *range(14, 45)])[centres]
    frame["Namur"] = np.where(solo, 83 * winner, 1 + centre_points + places)

    second = centres.where(worst > 1).groupby(board).transform("max")
    raw = centres + 2 * (centres > 0) + np.where(worst == 1, top - second, 0) + np.maximum(5 - worst, 0)
    years = np.minimum(0.25 * (frame["Eliminated"].fillna(frame["Final year"]) - 1901), 2)
    share = np.where(solo, 110 * winner, 100 * raw / raw.groupby(board).transform("sum"))
    frame["Detour09"] = share + np.where((centres == 0) | (solo & ~winner), years, 0)

    totals = frame.groupby("Player")[["Sum of Squares", "Namur", "Detour09"]].sum()
    with pd.ExcelWriter(target, engine="openpyxl") as writer:
        totals.sort_values("Sum of Squares", ascending=False).to_excel(writer, sheet_name="Standings")
        frame.to_excel(writer, sheet_name="Scores", index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
