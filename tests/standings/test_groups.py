"""Standings by, and the tie-breaks that go by whom one met. Everyone is made up."""

import pytest

from benchmarks.made_up import event as made_up
from tests.events import Output, put, ranked, run
from tests.games.test_titles import HEADER, LOG, club, play


def lines(output, by):
    return output.event.sheet(f"Standings by {by}").to_numpy().tolist()


def test_each_year_month_title_and_night_is_ranked():
    output = ranked(club(["Standings by", "year", "month", "title", "event"]))
    assert list(output.event.sheet("Standings by year")) == [
        "Year",
        "Rank",
        "Player",
        "Total",
        "Games",
        "Wins",
    ]
    assert lines(output, "year")[:4] == [
        [2025, 1, "Ana", 2, 4, 2],
        [2025, 1, "Bo", 2, 4, 2],
        [2025, 3, "Cy", 1, 4, 1],
        [2026, 1, "Cy", 2, 2, 2],
    ]
    assert [line[:3] for line in lines(output, "title")[::3]] == [
        ["Azul", 1, "Ana"],
        ["Coup", 1, "Cy"],
        ["Golf", 1, "Bo"],
        ["pandemic", 1, "Ana"],
    ]
    assert [line[0] for line in lines(output, "month")[::3]] == ["2025-01", "2025-02", "2026-01"]
    assert len(lines(output, "event")) == 15


@pytest.mark.parametrize(
    "settings",
    [
        [["Best results", 2], ["Tie-breaks", "opponents", "tops"]],
        [
            ["Official system", "solo-or-bust"],
            ["Tie-breaks", "head to head", "best game"],
            ["Minimum games", 3],
        ],
        [["Divide by games plus", 1], ["Score decimals", 0]],
    ],
)
def test_a_group_is_ranked_as_it_would_be_alone(settings):
    seats = made_up(18, rounds=6).assign(
        Date=lambda seats: seats["Round"].gt(3).map({False: "2025-05-03", True: "2026-05-02"})
    )
    seats = seats.assign(Player=seats["Player"].mask(seats.index % 50 == 0, "Guest"))
    settings = [*settings, ["Several games in a round", "best"]]
    by_year = ranked(
        {"Results": [list(seats), *seats.to_numpy()], "Settings": [*settings, ["Standings by", "year"]]}
    )
    for (_, own), (_, games) in zip(
        by_year.event.sheet("Standings by year").groupby("Year"), seats.groupby("Date"), strict=True
    ):
        alone = ranked({"Results": [list(games), *games.to_numpy()], "Settings": settings}).event.standings
        for column in ("Rank", "Total", "Games"):
            assert own.set_index("Player")[column].to_dict() == pytest.approx(
                alone.set_index("Player")[column].to_dict(), nan_ok=True
            )


def test_games_with_no_date_are_named():
    output = ranked(club(["Standings by", "month"], log=[*LOG, *play("2026", "Azul", (3, 2, 1))]))
    assert output.message("setting-unused").startswith("Standings by month lacks 1 game.")


def test_a_season_goes_by_its_files_dates_and_names(tmp_path):
    settings = [["Season", "League"], ["Official system", "Recorded"], ["Standings by", "month", "event"]]
    put(tmp_path, "input/settings.xlsx", {"Settings": settings})
    for name in ("May 2026", "June 2026"):
        put(tmp_path, f"input/{name}.xlsx", [row[2:4] for row in (HEADER, *play("", "", (len(name), 2, 1)))])
    run(tmp_path)
    season = Output((tmp_path / "output/League.xlsx").read_bytes())
    assert [list(line.values())[:4] for line in season["Standings by month"][::3]] == [
        ["2026-05", 1, "Ana", 8],
        ["2026-06", 1, "Ana", 9],
    ]
    assert set(season.column("Standings by event", "Event")) == {"May 2026", "June 2026"}


def duels(tie_break, *pairs):
    """The first of each pair wins."""
    rows = [[number, name, int(name == pair[0])] for number, pair in enumerate(pairs, 1) for name in pair]
    settings = [["Official system", "Recorded"], ["Tie-breaks", tie_break]]
    return ranked({"Results": [["Game", "Player", "Score"], *rows], "Settings": settings}).by_player(
        "Tie-break"
    )


def test_opponents_adds_up_the_totals_of_those_met():
    found = duels("opponents", "AB", "AC", "BD", "CE", "DE")  # A has 2; B, C and D have 1.
    assert list(found.items())[1:4] == [("B", "opponents: 3"), ("C", "opponents: 2"), ("D", "opponents: 1")]


def test_head_to_head_counts_only_those_who_are_tied():
    found = duels("head to head", "BA", "AC", "AD", "BE", "CE")
    assert list(found.items())[:2] == [("B", "head to head: 1"), ("A", "head to head: 0")]
