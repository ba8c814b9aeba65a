"""Other programs' JSON files. Everyone is made up."""

import json

import pytest

import scorebook
from tests.events import POWERS, Output, Ranked, event, put, run


def diptv(system="Sum of Squares", ranks=(1, 2, 3, 4, 5, 6, None)):
    """One board, played twice. Only the better game counts, and two centres are neutral in the second."""
    counts = (12, 9, 6, 4, 3, 0, 0), (8, 9, 6, 4, 3, 2, 0)
    scores = [[100 * count**2 / sum(c * c for c in board) for count in board] for board in counts]
    rounds = {
        str(n + 1): {
            "scoring_system": system,
            "games": {
                f"R{n + 1}B1": {
                    "draw": None,
                    "players": {
                        power: {"name": f"{power}n Player"[::-1], "final_scs": count, "score": points}
                        for power, count, points in zip(POWERS, counts[n], scores[n], strict=True)
                    },
                }
            },
        }
        for n in (0, 1)
    }
    results = [
        {"player_name": f"{power}n Player"[::-1], "ranking": rank, "score": max(both)}
        for power, rank, *both in zip(POWERS, ranks, *scores, strict=True)
    ]
    return {"name": "Open", "year": 2026, "rounds": rounds, "results": results}


def scored(folder, data, *settings):
    put(folder, "settings.xlsx", {"Settings": list(settings)})
    return Ranked(scorebook.score_event(put(folder, "export.json", json.dumps(data))))


def test_diptvs_totals_are_a_question_that_names_the_setting(tmp_path):
    output = scored(tmp_path, diptv())
    (found,) = output.event.problems
    assert (found.code, found.sheet, found.cell, found.lines[0]) == (
        "export-differs",
        "export.json",
        "",
        "Best results | 1",
    )
    assert "14 of the 14 that were worked out here agree" in str(output["Checks"])
    for answer in found.lines:
        output = scored(tmp_path, diptv(), answer.split(" | "))
        assert (output.event.title, output.found(), output.provisional) == ("Open 2026", [], False)


def test_so_are_its_ranks(tmp_path):
    output = scored(tmp_path, diptv(ranks=(2, 1, 3, 4, 5, 6, None)), ["Best results", 1])
    assert "Try Top board" in output.message("export-differs")


@pytest.mark.parametrize("system", ["Not yet invented", "Carnage"])
def test_scores_that_we_cannot_work_out_are_taken_as_they_are(tmp_path, system):
    output = scored(tmp_path, diptv(system), ["Best results", 1])
    assert (output.found(), "14 more were taken as they are" in str(output["Checks"])) == ([], True)


def test_a_draw_and_a_concession(tmp_path):
    data = diptv("Draw size") | {"results": []}
    for round_, powers in zip(data["rounds"].values(), (POWERS[:2], POWERS[1:2]), strict=True):
        (game,) = round_["games"].values()
        game["draw"] = {"year": 1909, "powers": powers}
        for power, seat in game["players"].items():
            seat["score"] = 100 / len(powers) * (power in powers)
    output = scored(tmp_path, data)
    assert (output.found(), output.column("Boards", "Ending")) == ([], ["2-way draw", "Concession"])


def bg_stats(*plays):
    return {
        "players": [
            {"id": 1, "name": "=Ana; A"},
            {"id": 2, "name": "Bo"},
            {"id": 3, "name": "bo"},
            {"id": 4, "name": "Anon", "isAnonymous": True},
        ],
        "games": [
            {"id": 1, "name": "1830", "highestWins": True},
            {"id": 2, "name": "Golf", "highestWins": False},
            {"id": 3, "name": "Spirit Island", "highestWins": True, "cooperative": True},
        ],
        "plays": [
            {
                "gameRefId": game,
                "playDate": "2025-03-06 20:00:00",
                "ignored": game is None,
                "playerScores": [
                    {"playerRefId": player, "score": points, "winner": won, "rank": 0}
                    for player, points, won in seats
                ],
            }
            for game, *seats in plays
        ],
        "userInfo": {"email": "owner@example.org"},
    }


def test_bg_stats_gives_each_player_the_plays_and_wins_that_it_records(tmp_path):
    data = bg_stats(
        (1, (1, "87+77", True), (2, "10-5-12", False)),
        (1, (2, "9", True), (3, "9", True), (1, None, False)),
        (2, (1, "66", False), (4, "12", True), (4, "", False)),
        (2, (1, "3", False), (2, "4", False)),
        (3, (1, None, True)),
        (3, (2, None, False), (3, None, False)),
        (None, (1, None, True), (2, None, False)),
    )
    put(tmp_path, "input/plays.json", json.dumps(data))
    assert run(tmp_path, "--also", "html,json,calculator", "--strict").returncode == 0
    output = Output((tmp_path / "output/plays-json-scored.xlsx").read_bytes())
    assert [(row["Player"], row["Games"], row["Wins"]) for row in output["Standings"]] == [
        ("=Ana A", 5, 2),
        ("Bo", 4, 1),
        ("bo (2)", 2, 1),
    ]
    assert output.column("Scores", "Score")[:2] == [164, -7]
    assert "example.org" not in str([output.lines(sheet) for sheet in output.book.sheetnames])


def test_a_problem_names_the_game_and_the_player(tmp_path):
    (found,) = scored(
        tmp_path, bg_stats((2, (2, "4", False), (2, "5", False), (1, "3", True)))
    ).event.problems
    assert str(found).startswith("export.json: Bo ")
    assert "Golf, 2025-03-06" in str(found)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (json.dumps(bg_stats())[:90], "it is not JSON, or is cut short"),
        ("[" * 100_000, "it is nested too deeply"),
        (json.dumps(bg_stats((9, (1, "3", True)))), "it is not as BG Stats writes it"),
        (json.dumps(bg_stats((1, (1, {"a": []}, True)))), "it is not as BG Stats writes it"),
        (json.dumps(diptv() | {"rounds": [1]}), "it is not as DipTV writes it"),
    ],
    ids=["cut short", "nested", "no such game", "no value", "no rounds"],
)
def test_a_damaged_file_gets_a_clear_error(tmp_path, content, words):
    put(tmp_path, "input/export.json", content)
    done = run(tmp_path)
    assert (f"The file is damaged: {words}. Export it again." in done.stdout, done.returncode) == (True, 1)


def test_too_many_rows_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("scorebook.exports.bg_stats.MAX_RESULT_ROWS", 1)
    with pytest.raises(scorebook.InvalidResults, match="past scorebook's limit"):
        scored(tmp_path, bg_stats((1, (1, "3", True), (2, "2", False))))


def test_our_own_json_file_is_no_input_and_spoils_no_season(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Season", "League"], ["Also write", "json"]]})
    run(tmp_path)
    (tmp_path / "output/cup-scored.json").replace(tmp_path / "input/cup.json")
    done = run(tmp_path, "--strict")
    assert ("neither a tournament from DipTV" in done.stdout, done.returncode) == (True, 0)
    assert run(tmp_path, "input/cup.json").returncode == 1


def test_two_games_of_an_export_may_be_alike(tmp_path):
    data = diptv()
    data["rounds"]["2"]["games"] = {"R2B1": data["rounds"]["1"]["games"]["R1B1"]}
    del data["results"]
    output = scored(tmp_path, data)
    assert (output.found(), output.provisional) == ([], False)
    assert set(output.column("Standings", "Games")) == {2}
