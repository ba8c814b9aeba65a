"""Circuits. Every name and place is made up."""

import json

import pytest

import scorebook
from scorebook import inputs
from scorebook.batch.jobs import find_jobs
from scorebook.batch.runner import Run
from scorebook.model.flags import Flags
from tests.events import Output, Ranked, changed, csv_text, event, put, ranked, run
from tests.seating.weekends import names

PEOPLE = names(40)
A, B, C, D = PEOPLE[:4]


def places(*ranks, people=PEOPLE):
    return [["Rank", "Player"], *zip(ranks, people, strict=False)]


def folder(path, files, *settings, **sheets):
    put(path, "settings.xlsx", {"Settings": [["Circuit", "Tour"], *settings], **sheets})
    for name, rows in files.items():
        put(path, name, csv_text(rows)) if name.endswith(".csv") else put(path, f"{name}.xlsx", rows)
    return path


def circuit(path, files, *settings, **sheets):
    return Ranked(scorebook.score_event(folder(path, files, *settings, **sheets)))


def totals(output, count=4):
    return pytest.approx([output.by_player("Total")[name] for name in PEOPLE[:count]])


@pytest.mark.parametrize(
    ("scores", "points"), [((10, 20, 30), [0, 1 / 3, 2 / 3]), ((10, 10, 30), [0, 0, 2 / 3])]
)
def test_diptvs_published_percentiles(scores, points, tmp_path):
    results = {
        "Results": [["Player", "Score"], *zip(PEOPLE, scores, strict=False)],
        "Settings": [["Official system", "Recorded"]],
    }
    assert totals(circuit(tmp_path, {"a": results}), 3) == points


def test_percentile_counts_the_best_three_unless_told_otherwise(tmp_path):
    files = {
        f"e{n}": places(*ranks) for n, ranks in enumerate([(1, 2), (1, 2), (1, 2, 3, 4), (1, 2), (2, 1)])
    }
    assert totals(circuit(tmp_path, files), 1) == [3 / 4 + 1 / 2 + 1 / 2]
    output = circuit(tmp_path, files, ["Best events", 1], ["Minimum events", 2])
    assert (totals(output, 1), output.by_player("Notes")[C]) == ([3 / 4], "Unranked: fewer than 2 events")


def test_bismark_pays_eighth_half_of_first(tmp_path):
    rows = [["Rank", "Player", "Games"], *([n + 1, name, 2 + n % 3] for n, name in enumerate(PEOPLE[:9]))]
    first = 50 + (3 * 2 + 6 * 3) / 3
    output = circuit(tmp_path, {"a": rows}, ["Circuit points", "bismark-2017"])
    assert [output.by_player("Total")[PEOPLE[n]] for n in (0, 7)] == pytest.approx([first / 7, first / 14])
    assert totals(circuit(tmp_path, dict.fromkeys("abcde", rows), ["Circuit points", "bismark-2017"]), 1) == [
        5 * first / 8
    ]


def test_the_grand_prix_and_its_working(tmp_path):
    files = {"a": places(*range(1, 36)), "b": places(1, 2, 2), "small": places(1, 2, 3, 4)}
    events = [["File", "Boards"], ["a", 12], ["B.xlsx", 40], ["small", 5]]
    output = circuit(tmp_path, files, ["Circuit points", "grand-prix-2010"], Events=events)
    assert totals(output) == [120 + 300, 108 + (270 + 243) / 2, 97.2 + (270 + 243) / 2, 87.48]
    assert (output.by_player("Rank")[D], output.by_player("Total")[PEOPLE[34]], output.found()) == (
        None,
        5,
        [],
    )
    output.event.to_excel(tmp_path / "out.xlsx")
    book = Output((tmp_path / "out.xlsx").read_bytes())
    assert book.book.sheetnames == ["Standings", "Events", "Working", "Checks", "Problems", "About"]
    assert "4th of 35, 12 boards: 120 × 0.9³ = 87.48" in book.column("Working", "Working")
    assert list(book["Standings"][0])[:6] == ["Rank", "Player", "Total", "Events", "a", "b"]


def test_the_tour_de_france(tmp_path):
    files = dict.fromkeys("abcdefg", places(1, 2, 3))
    output = circuit(
        tmp_path, files, ["Circuit points", "Tour de France 2022"], Events=[["File", "Major"], ["g", "yes"]]
    )
    weights = 1 + (1 + 0.8 + 0.4 + 0.2 + 0.1 + 0.1)
    assert totals(output, 3) == [1003 * weights, 1000 * 10**-0.5 * weights, 100 * weights]


def test_a_formula_is_summed_and_weighted(tmp_path):
    files = {"a": places(1, 2, 2, 4), "b": event()}
    events = [["File", "Weight", "Boards"], ["a", 2, 3]]
    output = circuit(tmp_path, files, ["Circuit points", "=boards * (players + 1 - place)"], Events=events)
    assert totals(output) == [2 * 3 * 4, 2 * 3 * 2.5, 2 * 3 * 2.5, 2 * 3 * 1]
    winner, *others = ranked(event()).column("Standings", "Player")
    assert output.by_player("Total")[winner] == 4 * (len(others) + 1)


@pytest.mark.parametrize(
    "rows",
    [
        places(1, 2, 2, 3),
        places(1, 2, None, 4),
        places("1st", "=2", "T2", "4th"),
        places("1er", "2e ex aequo", "=", "4."),
        [
            ["Open de Lyon"],
            [],
            ["Classement", "Joueur", "Points"],
            *zip((1, 2, 2, 4), PEOPLE, (90, 70, 70, 5), strict=False),
        ],
        [
            ["Spieler", "Land", "Platz"],
            *zip(
                PEOPLE, ("Germany", "France", "Italy", "Austria", "Spain"), (1, 2, 2, 4, "NC"), strict=False
            ),
        ],
    ],
)
@pytest.mark.parametrize("name", ["a", "a.csv"])
def test_a_list_is_read_as_people_keep_one(rows, name, tmp_path):
    output = circuit(tmp_path, {name: rows}, ["Official system", "Recorded"])
    assert (totals(output), output.found(), len(output["Standings"])) == ([3 / 4, 1 / 4, 1 / 4, 0], [], 4)


def test_a_list_with_gaps_keeps_its_places_and_needs_its_players(tmp_path):
    output = circuit(tmp_path, {"a": places(1, 4, 4, 9)})
    assert (output.found(), output.provisional, output.by_player("Total")[A]) == (
        [("circuit-figure-missing", None)],
        True,
        None,
    )
    assert totals(circuit(tmp_path, {}, Events=[["File", "Players"], ["a", 10]])) == [0.9, 0.5, 0.5, 0.1]


@pytest.mark.parametrize(
    ("rows", "settings", "code"),
    [
        (places(1, 2, people=[A, A.upper()]), [], "circuit-event-unread"),
        (places(1, "-", 2), [], "circuit-event-unread"),
        (places(1, "good"), [], "circuit-event-unread"),
        (places(1, 2, 2, 3, 9), [], "circuit-event-unread"),
        (changed(E2="x"), [], "circuit-event-open"),
        ({"Results": event(), "Rounds": [["Round"], [1], [2], [3]]}, [], "circuit-event-open"),
        (places(1, 2), [["Circuit points", "grand-prix-2010"]], "circuit-figure-missing"),
        (places(1, 2), [["Circuit points", "percentil"]], "formula-wrong"),
        (places(1, 2), [["Circuit points", "1 / (place - 1)"]], "formula-wrong"),
    ],
)
def test_what_makes_a_circuit_provisional(rows, settings, code, tmp_path):
    output = circuit(tmp_path, {"a": places(1, 2), "b": rows}, *settings)
    assert (output.found()[0][0], output.provisional) == (code, True)


def test_names_are_matched_by_the_players_sheet(tmp_path):
    files = {
        "a": places(1, 2, people=["Ana Reyes", "Ben Okafor"]),
        "b": places(1, 2, people=["Annie", "Ben Okafer"]),
    }
    output = circuit(tmp_path, files, Players=[["Player", "Also known as"], ["Ana Reyes", "Annie"]])
    assert output.by_player("Events")["Ana Reyes"] == 2
    assert [(p["Code"], p["Sheet"], p["Cell"]) for p in output["Problems"]] == [
        ("names-similar", "[b.xlsx]Results", "B3")
    ]


def test_a_run_redoes_the_circuit_only_when_an_event_changes(tmp_path):
    def statuses():
        files = json.loads(run(tmp_path, "--json").stdout)["files"]
        return {f.get("circuit") or f["season"] or f["input"][6:]: f["status"] for f in files}

    folder(tmp_path / "input", {"a": event(), "b": places(1, 2)}, ["Season", "Year"])
    assert statuses() == {"a.xlsx": "scored", "b.xlsx": "checked", "Year": "scored", "Tour": "scored"}
    assert sorted(path.name for path in (tmp_path / "output").glob("[!.]*")) == [
        "Tour.xlsx",
        "Year.xlsx",
        "a-scored.xlsx",
    ]
    assert not Output((tmp_path / "output/Year.xlsx").read_bytes()).provisional
    assert set(statuses().values()) == {"unchanged"}
    for change in (lambda: put(tmp_path, "input/c.xlsx", places(2, 1)), (tmp_path / "input/b.xlsx").unlink):
        change()
        assert (statuses()["Tour"], statuses()["Tour"]) == ("scored", "unchanged")
    assert Output((tmp_path / "output/Tour.xlsx").read_bytes()).by_player("Total")[B] == 0.5


def test_no_event_is_scored_again_for_the_circuit(tmp_path, monkeypatch):
    run(folder(tmp_path / "input", {"a": event(), "b": event()}).parent)
    put(tmp_path, "input/c.xlsx", event())
    monkeypatch.chdir(tmp_path)
    opened, real = [], inputs.open_book
    monkeypatch.setattr(
        inputs, "open_book", lambda source, *a, **k: opened.append(source.name) or real(source, *a, **k)
    )
    Run(find_jobs([], tmp_path / "output"), Flags(), 1, lambda outcome: None).score(
        tmp_path / "output", force=False
    )
    results = [name for name in opened if name != "settings.xlsx"]
    assert (results, len(Output((tmp_path / "output/Tour.xlsx").read_bytes())["Events"])) == (["c.xlsx"], 3)


def test_a_season_and_a_circuit_cannot_share_a_name(tmp_path):
    folder(tmp_path / "input", {"a": event()}, ["Season", "Tour"])
    for _ in range(2):
        assert "output-clash" in run(tmp_path, "--json").stdout
        assert "Scores" in Output((tmp_path / "output/Tour.xlsx").read_bytes()).book


def test_a_file_says_where_the_folders_settings_change_its_standings(tmp_path):
    first = ranked(event()).column("Standings", "Player")[0]
    folder(tmp_path, {"a": event()}, ["Minimum games", 5], Players=[["Player", "Adjustment"], [first, -5]])
    scorebook.score_event(tmp_path / "a.xlsx").to_excel(tmp_path / "out.xlsx")
    remarks = Output((tmp_path / "out.xlsx").read_bytes()).lines("Standings")[2][0]
    assert "folder's Minimum games of 5" in remarks and f"folder's Adjustment for {first}" in remarks


def test_a_folder_with_no_circuit_gives_its_season(tmp_path):
    put(tmp_path, "a.xlsx", event())
    with pytest.raises(scorebook.InvalidResults, match="set Circuit, Season or Archive"):
        scorebook.score_event(tmp_path)
    put(tmp_path, "settings.xlsx", {"Settings": [["Season", "Year"]]})
    assert scorebook.score_event(tmp_path).scores["File"].tolist() == ["a.xlsx"] * 28


@pytest.mark.parametrize(
    ("rows", "codes"),
    [
        ([*places(1), ["NC", "Guest"], [2, B], [3, C]], []),
        ([*places(1, 2, 3), [], ["Teams"], [1, "Reds"], [2, "Blues"]], ["circuit-list-unclear"]),
        ([*places(1, 2, 3), [], ["Best Austria", B]], ["circuit-list-unclear"]),
        ([*places(1, 2), [], [3, C]], []),
        (
            [
                ["Final standing", "Player", "Table", "Rounds"],
                [1, A, "top", "1, 2"],
                [2, B, "top", 2],
                ["3-4", C],
            ],
            [],
        ),
        (
            {
                "Results": [
                    ["Game no", "Player", "Score", "Place"],
                    [1, B, 50, 1],
                    [1, C, 9, 2],
                    [2, A, 90, 1],
                ],
                "Settings": [["Official system", "Recorded"]],
            },
            [],
        ),
    ],
)
def test_only_the_places_of_the_event_are_taken(rows, codes, tmp_path):
    output = circuit(tmp_path, {"a": rows})
    assert (output.by_player("Total"), [code for code, _ in output.found()]) == (
        {A: 2 / 3, B: 1 / 3, C: 0},
        codes,
    )


def test_a_copied_file_and_an_unknown_figure_are_warned_of(tmp_path):
    output = circuit(
        tmp_path, dict.fromkeys(["a", "a - Copy"], places(1, 2)), Events=[["File", "Field size"], ["a", 9]]
    )
    assert sorted(code for code, _ in output.found()) == ["circuit-event-twice", "column-passed-over"]
