import pytest

import scorebook
from scorebook.model.flags import Flags
from tests.events import HEADER, POWERS, Ranked, boards, changed, csv_text, event, ranked, season_of, source

A, B, C, D = boards()


def season(files, settings=(), **sheets):
    folder = source({"Settings": [["Season", "League"], *settings], **sheets}, "settings.xlsx")
    sources = {name: source(content, name) for name, content in files.items()}
    season = season_of(sources, folder, Flags())
    return Ranked(scorebook.Event(season, season, None))


def as_round_1(*games):
    return [HEADER, *([1, *row[1:]] for game in games for row in game)]


def test_games_are_pooled_and_say_where_they_came_from():
    output = season(
        {"may.xlsx": as_round_1(A, B), "june.csv": csv_text(as_round_1(C, D))},
        [["Several games in a round", "best"]],
    )
    assert output.found() == []
    assert output.by_player("Total") == pytest.approx(ranked(event()).by_player("Total"))
    assert output.column("Scores", "File")[::14] == ["may.xlsx", "june.csv"]
    assert output.column("Scores", "Source")[::14] == ["[may.xlsx]Results!C2", "june.csv!C2"]
    assert {"may: Round 1", "june: Round 1"} <= set(output["Standings"][0])


def test_files_decide_scores_and_the_folder_decides_totals():
    may = {
        "Results": changed(as_round_1(A), H1="Override", H2=50),
        "Settings": [["Divide by games plus", 9]],
        "Rounds": [["Round", "Weight"], [1, 2]],
    }
    june = changed(as_round_1(C), D5="Annie")
    output = season(
        {"may.xlsx": may, "june.xlsx": june},
        [["Result weights", 1, 0.5]],
        Players=[["Player", "Also known as"], ["Ana Núñez", "annie"]],
    )
    assert output.by_player("Total")["Ana Núñez"] == pytest.approx(50 * 2 + 0.5 * 100 * 25 / 206)


@pytest.mark.parametrize(
    ("setting", "sheets"),
    [
        (["Replacements", "finisher"], {"Results": changed(as_round_1(A), D2="Ana Núñez; Zed")}),
        (
            ["Sit-out points", 15],
            {"Results": changed([HEADER, *A, *C], D2="Zed"), "Players": [["Player", "Sat out"], ["Zed", 2]]},
        ),
    ],
)
def test_a_files_own_way_of_paying_is_a_question_until_the_folder_says(setting, sheets):
    files = {"may.xlsx": sheets | {"Settings": [setting]}}
    assert season(files).found() == [("setting-unused", None)]
    assert season({"may.xlsx": {"Results": as_round_1(A), "Settings": [setting]}}).found() == []
    output = season(files, [setting])
    assert output.found() == []
    assert output.by_player("Total")["Zed"] == ranked(files["may.xlsx"]).by_player("Total")["Zed"] > 0


def test_one_game_found_twice_counts_once():
    output = season(
        {"may.xlsx": as_round_1(A), "copy.xlsx": [HEADER, *([7, 7, *row[2:]] for row in reversed(A))]}
    )
    assert output.found() == [("season-game-twice", "D2")]
    assert set(output.column("Standings", "Games")) == {1}


def test_different_official_systems_are_not_added_up():
    output = season(
        {
            "may.xlsx": as_round_1(A),
            "june.xlsx": {"Results": as_round_1(C), "Settings": [["Official system", "Carnage"]]},
        }
    )
    assert (output.found(), set(output.column("Standings", "Total"))) == (
        [("season-systems-differ", None)],
        {None},
    )


@pytest.mark.parametrize(
    ("content", "code"),
    [(b"PK\x03\x04", "season-file-unread"), (changed(as_round_1(C), E2="x"), "bad-count")],
)
def test_a_file_with_an_error_makes_the_season_provisional(content, code):
    output = season({"may.xlsx": as_round_1(A), "june.xlsx": content})
    assert ([code for code, _ in output.found()], output.provisional) == ([code], True)
    assert "june.xlsx" in str(output["Problems"])


def test_equal_typed_scores_may_be_a_rematch_so_both_count():
    rows = [["Round", "Player", "Score"], [1, "Ana", 5], [1, "Bo", 3]]
    output = season({"a.xlsx": rows, "b.xlsx": rows}, [["Official system", "Recorded"]])
    assert (output.found("warning"), output.by_player("Total")) == (
        [("season-game-alike", "B2")],
        {"Ana": 10, "Bo": 6},
    )


def test_a_corrected_file_beside_the_first_is_a_question():
    output = season({"may.xlsx": as_round_1(A), "may 2.xlsx": changed(as_round_1(A), E2=5, E4=8)})
    assert (output.found("warning"), output.provisional) == ([("season-game-alike", "D2")], True)


def test_a_round_under_another_system_is_a_warning():
    june = {"Results": as_round_1(C), "Rounds": [["Round", "System"], [1, "Carnage"]]}
    output = season({"may.xlsx": as_round_1(A), "june.xlsx": june})
    assert output.found() == [("season-systems-mixed", None)]
    assert "may.xlsx has Sum of Squares and june.xlsx has Carnage" in output.message("season-systems-mixed")


def test_an_adjustment_for_someone_in_no_file_is_a_warning():
    output = season({"may.xlsx": as_round_1(A)}, Players=[["Player", "Adjustment"], ["Zed", 5]])
    assert output.found() == [("player-never-played", "A2")]


def test_a_files_warnings_reach_the_season():
    assert season({"may.xlsx": changed(as_round_1(A), E2=3)}).found() == [("centres-under", "E2")]


@pytest.mark.parametrize(("again", "total"), [([A, B], 10), ([C, D], 20)])
def test_a_sit_out_in_a_copied_round_counts_once(again, total):
    sat_out = [["Player", "Sat out"], ["Zoe", 1]]
    files = {
        "april.xlsx": [
            ["Round", "Board", "Power", "Player", "Centres"],
            *([1, 1, power, f"Zoe{n * 'x'}", n] for n, power in enumerate(POWERS)),
        ],
        "may.xlsx": {"Results": as_round_1(A, B), "Players": sat_out},
        "june.xlsx": {"Results": as_round_1(*again), "Players": sat_out},
    }
    assert season(files, [["Sit-out points", 10]]).by_player("Total")["Zoe"] == total
