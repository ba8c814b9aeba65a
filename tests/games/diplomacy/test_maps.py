"""Other maps, in each layout. The boards are made up."""

import random

import openpyxl
import pytest

import scorebook
from scorebook.model.maps import MAPS, Map
from tests.events import POWERS, board_frame, csv_text, event, put, ranked, refusal, run, saved, score
from tests.seating.weekends import names, roll_call

BY_NAME = {on.name: on for on in MAPS}
OURS = Map("Ours", ("Elves", "Ents", "Men", "Orcs"), 21, 11, 3001)
DESCRIBED = [
    ["Powers", *OURS.powers],
    ["Centres on the map", 21],
    ["Centres to win", 11],
    ["First year", 3001],
]
ANCIENT = [["Map", "Ancient Mediterranean"]]


def made_up(on, rounds=2):
    """For each board, a line for each power: its name, its player, and its counts in three years."""
    chance, people = random.Random(on.name), names(len(on.powers))
    boards = []
    for _ in range(rounds):
        counts, years = [1] * len(on.powers), []
        for total in (on.centres // 2, on.centres * 3 // 4, on.centres):
            while sum(counts) < total:
                power = chance.randrange(len(counts))
                counts[power] += counts[power] < on.to_win - 1 or min(counts) == on.to_win - 1
            years.append(list(counts))
        boards.append(list(zip(on.powers, chance.sample(people, len(people)), *years, strict=True)))
    return boards


def by_player(on, years):
    return [
        ["Round", "Board", "Power", "Player", *(years or ["Centres"])],
        *(
            [n, 1, *line[:2], *line[2 if years else 4 :]]
            for n, board in enumerate(made_up(on), 1)
            for line in board
        ),
    ]


def by_board(on, years):
    header = [f"{power} {what}" for power in on.powers for what in ("player", *(years or ["centres"]))]
    lines = ([v for line in board for v in (line[1], *line[2 if years else 4 :])] for board in made_up(on))
    return [["Round", "Board", *header], *([n, 1, *line] for n, line in enumerate(lines, 1))]


def across(on, years):
    rows = []
    for n, board in enumerate(made_up(on), 1):
        powers, players, *counts = zip(*board, strict=True)
        rows += [[f"Round {n} Board 1"], [None, *powers], ["Player", *players]]
        rows += (
            [[year, *c] for year, c in zip(years, counts, strict=True)]
            if years
            else [["Centres", *counts[-1]]]
        )
        rows.append([])
    return rows


@pytest.mark.parametrize("yearly", [False, True], ids=["final", "yearly"])
@pytest.mark.parametrize("layout", [by_player, by_board, across])
@pytest.mark.parametrize("on", [*MAPS, OURS], ids=lambda on: on.name)
def test_every_map_in_every_layout(on, layout, yearly):
    settings = DESCRIBED if on is OURS else [["Map", on.name]]
    output = ranked({"Results": layout(on, on.years[:3] if yearly else []), "Settings": settings})
    expected = {}
    for board in made_up(on):
        top = max(line[-1] for line in board)
        for _, player, *_, count in board:
            share = count**2 / sum(line[-1] ** 2 for line in board) if top < on.to_win else count == top
            expected[player] = expected.get(player, 0) + 100 * share
    assert (output.found(), output.by_player("Total")) == ([], pytest.approx(expected))
    assert set(output.column("Awards", "Power")) == set(on.powers)


@pytest.mark.parametrize("name", ["Ancient Mediterranean", "Known World 901", "Cold War", "Chaos"])
def test_yearly_counts_in_a_csv_file_give_a_whole_workbook(name):
    on = BY_NAME[name]
    output = score(
        csv_text(by_player(on, on.years[:3])), "cup.csv", {"Settings": [["Map", name]]}, systems=("all",)
    )
    assert (output.found("error"), output["Boards"][0]["Final year"]) == ([], on.first_year + 2)
    assert "Dixie" not in output["Scores"][0] and "Tribute" in output["Scores"][0]


def ancient(*columns, settings=(), **values):
    header = ["Power", "Player", "Centres", *(name.replace("_", " ") for name in values)]
    lines = zip(BY_NAME["Ancient Mediterranean"].powers, "ABCDE", *columns, *values.values(), strict=True)
    return ranked({"Results": [header, *lines], "Settings": [*ANCIENT, *settings]})


def test_years_count_from_the_maps_first_and_a_substitute_shares_by_them():
    output = ancient(
        [18, 10, 6, 0, 0],
        Eliminated=[None, None, None, 3, 5],
        Final_year=[8, *[None] * 4],
        Replaced_by=["Sub", *[None] * 4],
        Replaced_in=[3, *[None] * 4],
        settings=[["Official system", "ManorCon"], ["Replacements", "pro rata"]],
    )
    expected = {"A": 75 * 2 / 8, "Sub": 75 * 6 / 8, "B": 0.8, "C": 0.8, "D": 0.3, "E": 0.5}
    assert output.by_player("Total") == pytest.approx(expected)


def test_systems_that_were_made_for_the_standard_map():
    def found(*settings):
        return ancient([12, 10, 6, 4, 2], settings=settings)

    assert [name for name in found()["Scores"][0] if name[0] in "SCD"] == [
        "Centres",
        "Sum of Squares",
        "Detour09",
        "Source",
    ]
    assert found(["Official system", "Dixie"]).found("error") == [("system-unknown", "B2")]
    assert found(["Official system", "Tribute"]).found() == [("system-for-standard-map", "B2")]
    rule = [["Name", "Based on", "Parameter", "Value"], ["Ours", "Tribute", "solo", 100]]
    sheets = {
        "Results": by_player(MAPS[1], []),
        "Settings": [*ANCIENT, ["Official system", "Ours"]],
        "Systems": rule,
    }
    assert ranked(sheets).found() == []


@pytest.mark.parametrize(("counts", "ending"), [([30, 30], "10-way draw"), ([31, 29], "Solo")])
def test_a_solo_needs_a_sole_lead(counts, ending):
    rows = zip(BY_NAME["Youngstown Redux"].powers, [*counts, *[2] * 7, 7], strict=True)
    output = ranked({"Results": [["Power", "Centres"], *rows], "Settings": [["Map", "Youngstown Redux"]]})
    assert (output.found(), output["Boards"][0]["Ending"]) == ([], ending)


@pytest.mark.parametrize("layout", [by_player, by_board, across])
@pytest.mark.parametrize("name", ["Ancient Mediterranean", "Modern", "1900", "France vs Austria", "Crowded"])
def test_a_known_map_is_suggested_in_one_error(name, layout):
    with pytest.raises(scorebook.InvalidResults) as caught:
        ranked(layout(BY_NAME[name], []))
    assert [(p.code, f"set Map to {name}." in p.message) for p in caught.value.problems] == [
        ("map-unset", True)
    ]


@pytest.mark.parametrize(
    "setting", [["Map", "Atlantis"], ["Powers", "Elves"], ["Powers", "A", "a"], ["Centres to win", 35]]
)
def test_a_map_that_makes_no_sense_is_refused_at_its_cell(setting):
    assert refusal({"Results": event(), "Settings": [setting]}).cell == "B1"


@pytest.mark.parametrize("typed", [None, 3])
def test_a_power_that_was_not_played_gets_no_score_and_is_out_first(typed):
    lines = zip(
        POWERS, [None, *"BCDEFG"], [typed, 0, 3, 6, 9, 9, 4], ["not played", *[None] * 6], strict=True
    )
    rows = [
        ["Power", "Player", "Centres", "Result", "Eliminated"],
        *([*line, 1901 if line[1] == "B" else None] for line in lines),
    ]
    output = score({"Results": rows}, official="carnage")
    assert (output.column("Scores", "Carnage")[:3], output.column("Scores", "Finish")[0]) == (
        [None, 2000, 3003],
        "Not played",
    )
    assert (output.found("error", "warning", "note"), output.provisional) == ([], False)
    assert (output["Boards"][0]["Carnage"], output["Boards"][0]["Centres"]) == (27031, 31)


@pytest.mark.parametrize(("name", "boards"), [("Cold War", 4), ("Ancient Mediterranean", 3), ("Chaos", 1)])
def test_a_round_is_seated_from_the_maps_template(name, boards, tmp_path):
    on = BY_NAME[name]
    assert run(tmp_path, "init", "--map", name).returncode == 0
    book = openpyxl.load_workbook(tmp_path / "templates/row-per-player.xlsx")
    for row, line in enumerate(roll_call(names(boards * len(on.powers)), {})[1:], 2):
        book["Roll call"].cell(row, 1).value, book["Roll call"].cell(row, 2).value = line
    output = score(saved(book))
    assert (output.found(), output.column("Seating", "Power")) == ([], list(on.powers) * boards)


def test_a_season_pools_games_on_two_maps(tmp_path):
    put(tmp_path, "settings.xlsx", {"Settings": [["Season", "Year"]]})
    put(tmp_path, "a.xlsx", {"Results": by_player(MAPS[1], []), "Settings": ANCIENT})
    put(tmp_path, "b.xlsx", {"Results": by_player(MAPS[0], [])})
    assert run(tmp_path, ".", "--output", tmp_path / "out").returncode == 0
    standings = openpyxl.load_workbook(tmp_path / "out/Year.xlsx")["Standings"]
    assert sum(row[2] for row in standings.iter_rows(min_row=5, values_only=True)) == pytest.approx(400)


def test_places_that_pay_alike_need_no_year():
    def duct_tape(centres):
        return (
            scorebook.score(board_frame(centres), ["duct-tape-v2-elimination"])
            .iloc[:, -1]
            .fillna(-1)
            .tolist()
        )

    assert duct_tape([12, 0, 3, 6, 9, 1907, 4])[1::4] == [3, 3]
    # Of three, the one who fell in 1903 is 6th or 7th whatever the missing year is.
    assert duct_tape([0, 1903, 1907, 6, 9, 15, 4])[:3] == [-1, 3, -1]


def test_bangkok_pays_for_the_year_of_elimination():
    scores = scorebook.score(board_frame([12, 1905, 3, 6, 9, 1907, 4]), ["bangkok", "olympic"])
    assert scores.loc[1, ["bangkok", "olympic"]].tolist() == pytest.approx([1.5, 1.2])


@pytest.mark.parametrize("counts", [[1, 1, 1, 1, 18], [1, 2, 3, 12, 16]])
def test_a_first_board_with_counts_of_1_is_no_header_of_year_1(counts):
    powers = ["Carthage", "Egypt", "Greece", "Persia", "Rome"]
    rows = [["Round", "Board", *powers], [1, 1, *counts], [1, 2, 6, 7, 7, 7, 7]]
    output = score({"Results": rows, "Settings": [["Map", "Ancient Mediterranean"]]})
    assert output.column("Scores", "Centres") == [*counts, 6, 7, 7, 7, 7]
