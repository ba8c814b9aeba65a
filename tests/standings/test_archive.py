"""A club's history. Its figures are checked against plain pandas on the same made-up boards."""

import json
import random
import subprocess
import sys
from itertools import combinations

import pandas as pd
import pytest

import scorebook
from scorebook import inputs
from scorebook.cli.starter import examples
from tests.events import HEADER, POWERS, Output, csv_text, put, ranked, run, saved
from tests.seating.weekends import names
from tests.standings.test_rating import dense_ratings

PEOPLE = names(16)
FILES = {"2023/open": "Draw Size", "2024/cup": "Carnage", "2025/final": "Tribute"}
ARCHIVE = ["Archive", "Club"]


def boards(seed, people=PEOPLE):
    """Two rounds of two drawn boards."""
    chance, rows = random.Random(seed), [HEADER]
    for round_ in (1, 2):
        seated = chance.sample(people, 14)
        for board in (0, 1):
            owners = chance.choices(range(7), [0.1, 2, 2, 3, 3, 4, 4], k=34)
            for seat, power in enumerate(POWERS):
                count = owners.count(seat)
                rows.append(
                    [round_, board + 1, power, seated[7 * board + seat], count, None if count else 1905, 1908]
                )
    return rows


def club(folder, *settings, **sheets):
    put(folder, "settings.xlsx", {"Settings": [ARCHIVE, *settings], **sheets})
    for name, system in FILES.items():
        put(folder, f"{name}.xlsx", {"Results": boards(name), "Settings": [["Official system", system]]})
    return folder


def archive(folder, *settings, **sheets):
    return scorebook.score_event(club(folder, *settings, **sheets))


def codes(event):
    return [problem.code for problem in event.problems]


def left_out(event):
    return event.checks["Detail"][event.checks["Check"] == "Not counted"].tolist()


@pytest.fixture(scope="module")
def seats():
    """Under Sum of Squares."""
    frame = pd.concat(
        [pd.DataFrame(boards(name)[1:], columns=HEADER).assign(File=name) for name in FILES],
        ignore_index=True,
    )
    game = frame.groupby(["File", "Round", "Board"]).ngroup()
    score = 100 * frame["Centres"] ** 2 / (frame["Centres"] ** 2).groupby(game).transform("sum")
    is_top = score == score.groupby(game).transform("max")
    return frame.assign(
        game=game,
        score=score,
        place=(-score).groupby(game).rank(),
        top=is_top / is_top.groupby(game).transform("sum"),
    )


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    return archive(tmp_path_factory.mktemp("club"), ["Compare with", "Carnage", "Draw Size"])


def test_careers(history, seats):
    careers, by_player = history.standings.set_index("Player").sort_index(), seats.groupby("Player")
    rating = dense_ratings(by_player.ngroup().to_numpy(), seats["game"].to_numpy(), seats["score"].to_numpy())
    expected = pd.DataFrame(
        {
            "Rating": pd.Series(rating, by_player.size().index).where(by_player.size() >= 5),
            "Games": by_player.size(),
            "Events": by_player["File"].nunique(),
            "Mean score": by_player["score"].mean(),
            "Mean place": by_player["place"].mean(),
            "Tops": by_player["top"].sum(),
            "Solos": 0,
            "Mean centres": by_player["Centres"].mean(),
            "First": by_player["File"].min().str[:4],
            "Last": by_player["File"].max().str[:4],
        }
    )
    pd.testing.assert_frame_equal(careers, expected, check_dtype=False, check_index_type=False, atol=1e-8)
    assert (history.problems, history.provisional, careers["Rating"].hasnans) == ([], False, True)
    assert history.standings["Rating"].dropna().is_monotonic_decreasing


def test_powers(history, seats):
    means = history.sheet("Powers").set_index(["Player", "Power"])["Mean score"]
    both = pd.concat([seats.assign(Player="Everyone"), seats])
    assert means.to_dict() == pytest.approx(both.groupby(["Player", "Power"])["score"].mean().to_dict())


def test_head_to_head(history, seats):
    places = seats.pivot_table(index="game", columns="Player", values="score")
    leads = {(a, b): (places[a] - places[b]).dropna() for a in places for b in places if a != b}
    expected = {
        (*pair, len(lead), (lead > 0).sum(), (lead == 0).sum(), (lead < 0).sum())
        for pair, lead in leads.items()
        if len(lead) > 1
    }
    assert set(history.sheet("Head to head").itertuples(index=False, name=None)) == expected


def test_records(history, seats):
    records = history.sheet("Records").groupby("Record")["Value"].first()
    runs = seats.groupby("Player")["top"].agg(
        lambda tops: max(map(len, "".join("x" if top else " " for top in tops).split(" ")))
    )
    found = records[["Best score", "Best with Turkey", "Most games", "Longest run of tops"]].tolist()
    assert found == pytest.approx(
        [seats["score"].max(), seats["score"][seats["Power"] == "Turkey"].max(), 6, runs.max()]
    )


def ranks_under(system, name):
    return ranked({"Results": boards(name), "Settings": [["Official system", system]]}).by_player("Rank")


def first(ranks):
    return sorted(name for name, rank in ranks.items() if rank == 1)


def test_each_event_has_its_winner_under_its_own_rules(history):
    events = history.sheet("Events")
    assert events["Date"].tolist() == ["2023", "2024", "2025"]
    for winners, (name, system) in zip(events["Winner"], FILES.items(), strict=True):
        assert sorted(winners.replace(" and ", ", ").split(", ")) == first(ranks_under(system, name))


def assert_compared(sheet, systems, files):
    ranks = {system: [ranks_under(system, name) for name in files] for system in systems}
    for one, other in combinations(systems, 2):
        both = list(zip(ranks[one], ranks[other], strict=True))
        moves = pd.Series([abs(a[name] - b[name]) for a, b in both for name in a])
        line = sheet[sheet["System"].isin((one, other)) & sheet["Other system"].isin((one, other))]
        changed = sum(first(a) != first(b) for a, b in both)
        assert line.iloc[0, 2:7].tolist() == pytest.approx(
            [len(files), changed, 100 * (moves > 0).mean(), moves.mean(), moves.max()]
        )
    for system in systems:
        winners = [sorted(cell.split(", ")) for cell in sheet["Winner"][sheet["Under"] == system]]
        assert winners == list(map(first, ranks[system]))


SYSTEMS = ["Sum of Squares", "Carnage", "Draw Size"]


def test_systems_compared(history):
    assert_compared(history.sheet("Systems compared"), SYSTEMS, FILES)


def test_one_event_or_season_has_it_only_with_all_systems(tmp_path):
    path = put(tmp_path, "cup.xlsx", boards("cup"))
    assert_compared(scorebook.score_event(path, systems="all").sheet("Systems compared"), SYSTEMS, ["cup"])
    assert scorebook.score_event(path).sheet("Systems compared").empty
    put(tmp_path, "settings.xlsx", {"Settings": [["Season", "Year"], ["Compare with", "all"]]})
    assert_compared(scorebook.score_event(tmp_path).sheet("Systems compared"), SYSTEMS, ["cup"])


@pytest.mark.parametrize("labels", [["Event", "Date"], ["Date"]])
def test_one_long_table_in_any_order_gives_the_same(tmp_path, history, labels):
    """Each event numbers its rounds and boards from 1, and two have the same name."""
    events = {name: {"Event": "Open", "Date": f"15/03/{name[:4]}"} for name in FILES}
    rows = [[*(events[name][label] for label in labels), *row] for name in FILES for row in boards(name)[1:]]
    random.Random(0).shuffle(rows)
    put(tmp_path, "all.csv", csv_text([[*labels, *HEADER], *rows]))
    put(tmp_path, "settings.xlsx", {"Settings": [ARCHIVE, ["Compare with", "Carnage", "Draw Size"]]})
    found = scorebook.score_event(tmp_path)
    pd.testing.assert_frame_equal(found.standings.iloc[:, :-2], history.standings.iloc[:, :-2])
    assert (found.problems, found.sheet("Events")["Date"].tolist()) == (
        [],
        ["2023-03-15", "2024-03-15", "2025-03-15"],
    )
    assert_compared(found.sheet("Systems compared"), SYSTEMS, FILES)


def test_the_folders_players_sheet_matches_names_and_its_house_rule_scores_every_year(tmp_path):
    renamed = [[*row[:3], "Old name" if row[3] == PEOPLE[0] else row[3], *row[4:]] for row in boards("old")]
    put(tmp_path, "2022/old.xlsx", renamed)
    found = archive(
        tmp_path,
        ["Official system", "Dots"],
        Players=[["Player", "Also known as"], [PEOPLE[0], "Old name"]],
        Formulas=[["System", "Part", "Formula"], ["Dots", "dots", "centres"]],
    )
    careers = found.standings.set_index("Player")
    assert (codes(found), len(careers), careers["First"][PEOPLE[0]]) == ([], 16, "2022")
    assert careers["Mean score"].tolist() == pytest.approx(careers["Mean centres"].tolist())


@pytest.mark.parametrize(
    ("content", "code", "games"),
    [
        (b"not a workbook", "archive-file-unread", 84),
        (boards("2024/cup"), "season-game-twice", 84),
        ([*boards("new")[:-1], [2, 2, "Turkey", "Zed", "lots"]], "archive-event-open", 84 + 21),
    ],
)
def test_a_bad_file_is_named_and_the_rest_is_still_counted(tmp_path, content, code, games):
    put(tmp_path, "2025/bad.xlsx", content)
    found = archive(tmp_path)
    assert (set(codes(found)), found.provisional, found.standings["Games"].sum()) == ({code}, True, games)
    assert "2025/bad.xlsx" in found.problems[0].message
    assert set(found.standings["Notes"]) == {"Provisional: see Problems."}


def test_other_games_other_maps_and_games_with_no_years_are_left_out(tmp_path):
    typed = {
        "Results": [["Game", "Player", "Score"], [1, "Ana", 3], [1, "Bo", 1]],
        "Settings": [["Official system", "Recorded"]],
    }
    powers = ["Carthage", "Egypt", "Greece", "Persia", "Rome"]
    ancient = [HEADER[2:5], *zip(powers, PEOPLE, [10, 8, 6, 6, 4], strict=False)]
    undated = [HEADER[2:5], *zip(POWERS, PEOPLE, [10, 8, 6, 6, 4, 0, 0], strict=False)]
    put(tmp_path, "2025/a.xlsx", typed)
    put(tmp_path, "2025/b.xlsx", {"Results": ancient, "Settings": [["Map", "Ancient Mediterranean"]]})
    put(tmp_path, "2025/c.xlsx", undated)
    found = archive(tmp_path, ["Official system", "Carnage"])
    assert left_out(found) == [
        "2025/a.xlsx: its games can't be scored under Carnage.",
        "2025/b.xlsx: it is on another map (Ancient Mediterranean).",
        "2025/c.xlsx: 1 game, since Carnage needs something that is missing, such as a year or a Score.",
    ]
    assert (found.standings["Games"].sum(), found.provisional) == (84, False)


def test_groups_that_never_met_are_marked(tmp_path):
    put(tmp_path, "2020/away.xlsx", boards("away", [f"Guest{name}" for name in PEOPLE[:14]]))
    careers = archive(tmp_path, ["Minimum games", 1]).standings
    is_guest = careers["Player"].str.startswith("Guest")
    assert careers["Notes"].str[:7].tolist() == ["Group 2" if guest else "Group 1" for guest in is_guest]


LOG = [
    ["Date", "Game", "Player", "Score"],
    *(["2025-03-01", "Golf", *seat] for seat in (("Ana", 30), ("Bo", 40))),
    *(["2025-03-08", "Golf", *seat] for seat in (("Ana", 34), ("Bo", 36))),
    *(["2025-03-08", "Hearts", *seat] for seat in (("Ana", 90), ("Bo", 10))),
]


def test_a_log_of_several_titles_counts_wins_unless_places_are_paid(tmp_path):
    settings = {
        "Settings": [ARCHIVE, ["Official system", "Recorded"], ["Best score", "lowest"], ["Minimum games", 1]]
    }
    put(tmp_path, "2025/log.csv", csv_text(LOG))
    put(tmp_path, "settings.xlsx", settings)
    found = scorebook.score_event(tmp_path)
    lines = found.standings[["Player", "Games", "Wins"]].to_numpy().tolist()
    assert (lines, left_out(found)) == ([["Ana", 3, 2], ["Bo", 3, 1]], [])
    put(tmp_path, "settings.xlsx", settings | {"Place points": [["Players", "1st", "2nd"], [2, 3, 0]]})
    assert scorebook.score_event(tmp_path).standings["Mean score"].tolist() == [2, 1]


def test_an_unknown_system_is_refused_at_its_cell(tmp_path):
    with pytest.raises(scorebook.InvalidResults) as refused:
        archive(tmp_path, ["Official system", "Carnige"])
    assert (refused.value.problems[0].code, refused.value.problems[0].cell) == ("system-unknown", "B2")


def test_dates_come_from_the_column_then_the_setting_then_the_path(tmp_path):
    dated = [["Date", *HEADER], *(["3/4/2019", *row] for row in boards("a")[1:])]
    put(tmp_path, "2025/a.xlsx", {"Results": dated, "Settings": [["Date", "2018"]]})
    put(tmp_path, "2025/b.xlsx", {"Results": boards("b"), "Settings": [["Date", "5-7 June 2020"]]})
    put(tmp_path, "undated.xlsx", boards("c"))
    found = archive(tmp_path)
    assert found.sheet("Events")["Date"].fillna("").tolist() == [
        "2019-04-03",
        "2020-06-05",
        "2023",
        "2024",
        "2025",
        "",
    ]
    assert codes(found) == ["archive-date-unclear"]


def statuses(folder, *arguments):
    return [file["status"] for file in json.loads(run(folder, "--json", *arguments).stdout)["files"]]


def test_a_run_leaves_the_years_as_they_were_and_reads_only_what_changed(tmp_path, monkeypatch, history):
    club(tmp_path / "input")
    put(tmp_path, "input/2025/settings.xlsx", {"Settings": [["Season", "This year"]]})
    (tmp_path / "input/settings.xlsx").rename(tmp_path / "settings.xlsx")
    assert statuses(tmp_path) == ["scored"] * 4
    (tmp_path / "settings.xlsx").rename(tmp_path / "input/settings.xlsx")
    assert sorted(statuses(tmp_path)) == ["scored", *["unchanged"] * 4]
    careers = pd.read_excel(tmp_path / "output/Club.xlsx", engine="openpyxl")
    assert careers["Rating"].tolist() == pytest.approx(history.standings["Rating"].tolist(), nan_ok=True)

    read, real = [], inputs.open_book
    monkeypatch.setattr(
        inputs, "open_book", lambda source, *a, **k: read.append(source.name) or real(source, *a, **k)
    )
    put(tmp_path, "input/2023/open.xlsx", boards("corrected")[:15])
    assert (statuses(tmp_path).count("scored"), [name for name in read if name != "settings.xlsx"]) == (
        2,
        ["open.xlsx"],
    )
    assert (
        sum(line["Games"] for line in Output((tmp_path / "output/Club.xlsx").read_bytes())["Careers"]) == 70
    )

    command = [sys.executable, "-X", "importtime", "-m", "scorebook"]
    idle = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert ("5 unchanged" in idle.stdout, "scorebook.batch" in idle.stderr, "pandas" in idle.stderr) == (
        True,
        True,
        False,
    )


def test_a_file_moved_to_another_year_and_a_damaged_store_are_noticed(tmp_path):
    club(tmp_path / "input")
    statuses(tmp_path)
    (tmp_path / "input/2023").rename(tmp_path / "input/2022")
    next((tmp_path / "output/.scorebook-archives").iterdir()).write_text("{")
    statuses(tmp_path)
    assert [line["Date"] for line in Output((tmp_path / "output/Club.xlsx").read_bytes())["Events"]] == [
        "2022",
        "2024",
        "2025",
    ]


@pytest.mark.parametrize("setting", ["Season", "Circuit"])
def test_a_season_above_year_folders_suggests_archive(tmp_path, setting):
    put(tmp_path, "input/2025/cup.xlsx", boards("cup"))
    put(tmp_path, "input/settings.xlsx", {"Settings": [[setting, "All time"]]})
    for arguments in (["check"], [], []):
        report = json.loads(run(tmp_path, *arguments, "--json").stdout)
        (found,) = (problem for file in report["files"] for problem in file["problems"])
        assert (found["severity"], found["message"][-12:], report["exit_status"]) == (
            "warning",
            "set Archive.",
            0,
        )
    assert [path.name for path in (tmp_path / "output").glob("[!.]*")] == ["2025"]


def test_an_alias_reaches_the_winners_and_cant_seat_someone_twice(tmp_path):
    winner = first(ranks_under("Carnage", "2024/cup"))[0]
    found = archive(tmp_path, Players=[["Player", "Also known as"], ["New Name", winner]])
    assert (found.sheet("Events")["Winner"][1], codes(found)) == ("New Name", [])
    one, other = (row[3] for row in boards("2024/cup")[1:3])
    found = archive(tmp_path, Players=[["Player", "Also known as"], [one, other]])
    assert (set(codes(found)), found.provisional) == ({"player-twice"}, True)


def test_a_copied_file_is_no_further_event(tmp_path):
    put(tmp_path, "2025/copy.xlsx", boards("2024/cup"))
    found = archive(tmp_path, ["Compare with", "Carnage"])
    assert (len(found.sheet("Events")), found.sheet("Systems compared")["Events"][0]) == (3, 3)


def test_events_in_a_log_by_their_names(tmp_path):
    rows = [
        ["Event", "Date", "Round", "Game", "Player", "Score"],
        *(["Open 2024", None, 1, "Golf", *seat] for seat in (("Guest", 9), ("Ana", 5), ("Bo", 1))),
        *(["Cup", "2025-03-01", 1, "Golf", *seat] for seat in (("Ana", 5), ("Bo", 1))),
        *(["cup", "2025-03-02", 2, "Golf", *seat] for seat in (("Ana", 1), ("Bo", 7))),
        *(["Open 2022", None, 1, "Riichi", *seat] for seat in (("Ana", 25000), ("Bo", 35000))),
    ]
    settings = [ARCHIVE, ["Official system", "Recorded"]]
    put(
        tmp_path,
        "settings.xlsx",
        {"Settings": settings, "Players": [["Player", "Unranked"], ["Guest", "yes"]]},
    )
    put(tmp_path, "log.xlsx", rows)
    assert scorebook.score_event(tmp_path).sheet("Events").iloc[:, :5].to_numpy().tolist() == [
        ["Open 2022", "2022", 2, 1, "Bo"],
        ["Open 2024", "2024", 3, 1, "Ana"],
        ["Cup", "2025-03-01", 2, 2, "Bo"],
    ]


def test_progress_years_with_other_tables_of_points_are_questioned(tmp_path):
    book = examples.progress()
    put(tmp_path, "2024/night.xlsx", saved(book))
    book["Tracks"]["C2"] = 99
    put(tmp_path, "2025/night.xlsx", saved(book))
    put(tmp_path, "settings.xlsx", {"Settings": [ARCHIVE]})
    assert "season-systems-mixed" in codes(scorebook.score_event(tmp_path))
