"""A run says when results or outputs are left behind, and keeps what it would replace. The data is made
up."""

import json

import pytest

from tests.events import Output, changed, event, put, run


def month(*scores):
    rows = [[1, name, points] for name, points in zip(("Ana", "Bo", "Cy"), scores, strict=True)]
    return {"Results": [["Game", "Player", "Score"], *rows], "Settings": [["Official system", "Recorded"]]}


def league(folder, *settings):
    put(folder, "input/league/settings.xlsx", {"Settings": list(settings)})
    put(folder, "input/league/may.xlsx", month(3, 2, 1))
    put(folder, "input/league/june.xlsx", month(4, 9, 5))
    return run(folder, "--quiet", "--strict")


@pytest.mark.parametrize("kind", ["Season", "Circuit", "Archive"])
def test_a_quiet_run_says_once_that_results_were_removed(tmp_path, kind):
    assert league(tmp_path, [kind, "League"]).stdout == ""
    (tmp_path / "input/league/may.xlsx").rename(tmp_path / "input/league/05 may.xlsx")
    assert "removed" not in run(tmp_path, "--quiet").stdout
    (tmp_path / "input/league/june.xlsx").unlink()
    put(tmp_path, "input/league/july.xlsx", month(7, 8, 9))
    done = run(tmp_path, "--quiet", "--strict")
    assert ("removed since the last run: june.xlsx (3 results)" in done.stdout, done.returncode) == (True, 0)
    assert run(tmp_path, "--quiet", "--strict").stdout == ""


@pytest.mark.parametrize("kind", ["Season", "Circuit", "Archive"])
def test_a_round_that_is_removed_from_a_file_is_said_too(tmp_path, kind):
    longer = month(3, 2, 1)
    longer["Results"] += [[2, "Ana", 7], [2, "Bo", 5], [2, "Cy", 4]]
    put(tmp_path, "input/league/july.xlsx", longer)
    league(tmp_path, [kind, "League"])
    put(tmp_path, "input/league/july.xlsx", month(3, 2, 1))
    assert "removed since the last run: july.xlsx (3 results)" in run(tmp_path, "--quiet").stdout


@pytest.mark.parametrize("kind", ["Season", "Circuit", "Archive"])
def test_removing_the_last_file_is_said_too(tmp_path, kind):
    league(tmp_path, [kind, "League"])
    for name in ("may", "june"):
        (tmp_path / f"input/league/{name}.xlsx").unlink()
    assert f"{kind} League: could not be scored" in run(tmp_path, "--quiet").stdout
    assert (tmp_path / "output/league/League (problem).txt").exists()


@pytest.mark.parametrize("kind", ["Season", "Circuit", "Archive"])
def test_running_one_file_says_what_it_leaves_out_of_date(tmp_path, kind):
    league(tmp_path, [kind, "League"])
    put(tmp_path, "input/league/may.xlsx", month(8, 2, 1))
    assert (
        'The outputs of "League" don\'t have this yet'
        in run(tmp_path, "input/league/may.xlsx", "--quiet").stdout
    )
    assert run(tmp_path, "--quiet").stdout == ""


def test_a_notice_names_every_output_that_is_out_of_date(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    run(tmp_path, "--also", "html,json,calculator")
    put(tmp_path, "input/cup.xlsx", b"PK\x03\x04")
    run(tmp_path, "--also", "html,json,calculator")
    notice = (tmp_path / "output/cup-scored (problem).txt").read_text("utf-8-sig")
    assert (
        "cup-scored.xlsx, cup-scored.html, cup-scored.json and cup-calculator.xlsx are out of date" in notice
    )


def test_two_events_with_one_name_both_keep_their_outputs(tmp_path):
    put(tmp_path, "2025/cup.xlsx", month(3, 2, 1))
    run(tmp_path, "2025/cup.xlsx", "--also", "html")
    put(tmp_path, "2026/cup.xlsx", b"")  # A failure between the two changes nothing.
    run(tmp_path, "2026/cup.xlsx")
    put(tmp_path, "2026/cup.xlsx", month(4, 9, 5))
    (report,) = json.loads(run(tmp_path, "2026/cup.xlsx", "--json").stdout)["files"]
    assert (report["changes"], [found["code"] for found in report["problems"]]) == ([], ["output-moved"] * 2)
    (kept,) = (tmp_path / "output").glob("cup-scored (kept*.xlsx")
    totals = [
        Output(path.read_bytes()).by_player("Total")["Bo"] for path in (kept, tmp_path / report["output"])
    ]
    assert totals == [2, 9]


def test_an_event_that_was_moved_and_corrected_is_the_same_event(tmp_path):
    put(tmp_path, "old/cup.xlsx", event())
    run(tmp_path, "old/cup.xlsx")
    put(tmp_path, "new/cup.xlsx", changed(D2="Zed Late"))
    (report,) = json.loads(run(tmp_path, "new/cup.xlsx", "--json").stdout)["files"]
    assert (len(report["changes"]), report["problems"]) == (1, [])


def test_a_file_that_is_not_read_is_named_once(tmp_path):
    for name in ("round 2.pdf", "export.xml", "README.txt", "logo.png"):
        put(tmp_path, f"input/{name}", b"x")
    done = run(tmp_path, "--quiet", "--strict")
    assert [line for line in done.stdout.splitlines() if line.startswith("input")] == [
        "input/export.xml: passed over (1 note)",
        "input/round 2.pdf: passed over (1 note)",
    ]
    assert (done.returncode, run(tmp_path, "--quiet").stdout) == (0, "")


@pytest.mark.parametrize("settings", [[], [["Season", "League"]]])
def test_a_folders_answer_is_a_question_if_it_names_nothing_in_any_file(tmp_path, settings):
    assert league(tmp_path, *settings, ["Confirm", "Game 1"], ["Confirm", "june.xlsx Game 1"]).stdout == ""
    assert '"Game 7" names nothing in any file' in league(tmp_path, *settings, ["Ignore", "Game 7"]).stdout


def test_in_a_folder_a_printed_line_serves_only_its_file(tmp_path):
    put(tmp_path, "input/may.xlsx", changed(E2=3))
    put(tmp_path, "input/june.xlsx", changed(E2=2))
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Confirm | may.xlsx Round 1 Board 1"]]})
    june, may = json.loads(run(tmp_path, "--json").stdout)["files"]
    assert (may["provisional"], june["problems"][0]["lines"]) == (
        False,
        ["Confirm | june.xlsx Round 1 Board 1"],
    )


@pytest.mark.parametrize(
    "marks",
    [
        (["x", None, None], [None, "x", None]),
        (["Ana"] * 3, ["Bo"] * 3),
        (["Ana", None, None], ["Bo", None, None]),
    ],
)
@pytest.mark.parametrize("has_scores", [True, False])
def test_changes_lists_a_win_that_moves(tmp_path, marks, has_scores):
    for own in marks:
        sheets = month(5, 5, 1)
        sheets["Results"] = [
            [*row[: 2 + has_scores], mark]
            for row, mark in zip(sheets["Results"], ["Winner", *own], strict=True)
        ]
        put(tmp_path, "input/cup.xlsx", sheets)
        (report,) = json.loads(run(tmp_path, "--json").stdout)["files"]
    assert "Winner" in report["changes"][0]["what"]
    assert all(moved in report["changes"][0]["effect"] for moved in ("wins 1 to 0", "wins 0 to 1"))


def test_an_archive_gives_no_record_to_a_result_that_was_overridden(tmp_path):
    sheets = month(99, 2, 1)
    sheets["Results"] = changed(sheets["Results"], D1="Override", D2=0)
    league(tmp_path, ["Archive", "Club"])
    put(tmp_path, "input/league/july.xlsx", sheets)
    run(tmp_path)
    records = Output((tmp_path / "output/league/Club.xlsx").read_bytes())["Records"]
    assert [list(row.values())[:3] for row in records if row["Record"] == "Best score"] == [
        ["Best score", "Bo", 9]
    ]
    events = Output((tmp_path / "output/league/Club.xlsx").read_bytes())["Events"]
    assert {row["Players"] for row in events} == {3}
