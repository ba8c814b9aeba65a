"""Fixed seats: a round gets a file of its own, which is part of the event. Everyone is made up."""

import errno
import json
import os
import subprocess
import sys
from unittest import mock

import openpyxl
import pytest

import scorebook
from scorebook.report.saving import create
from tests.events import COMMAND, Output, put, ranked, run, run_process
from tests.seating.weekends import HEADER, names, roll_call

PEOPLE = names(14)
COUNTS = [(10, 8, 6, 4, 3, 2, 1), (11, 9, 5, 4, 2, 2, 1), (12, 7, 5, 4, 3, 2, 1), (9, 8, 7, 4, 3, 2, 1)]


def cup(folder, *settings, marks=({}, None), people=PEOPLE, name="input/cup.xlsx", **sheets):
    put(
        folder,
        name,
        {"Results": [HEADER], "Roll call": roll_call(people, *marks), "Settings": settings} | sheets,
    )


def report(folder, *arguments):
    return json.loads(run(folder, "--json", *arguments).stdout)["files"]


def inputs(folder):
    return sorted(path.name for path in (folder / "input").iterdir())


def codes(file):
    return [
        found["code"] for found in file["problems"] if found["code"] not in ("in-progress", "year-missing")
    ]


def type_in(path, **cells):
    book = openpyxl.load_workbook(path)
    for cell, value in cells.items():
        book.worksheets[0][cell] = value
    book.save(path)


def type_counts(path, *boards):
    type_in(
        path,
        **{
            f"E{2 + 7 * n + seat}": count
            for n, board in enumerate(boards)
            for seat, count in enumerate(board)
        },
    )


def rows_of(path):
    return [list(row[:6]) for row in openpyxl.load_workbook(path).worksheets[0].iter_rows(values_only=True)]


def totals(folder, name="cup"):
    return Output((folder / f"output/{name}-scored.xlsx").read_bytes()).by_player("Total")


@pytest.fixture
def first(tmp_path):
    """The file of round 1, which is played."""
    cup(tmp_path, ["Fixed seats", "Round 1"])
    run(tmp_path)
    type_counts(path := tmp_path / "input/cup - Round 1.xlsx", *COUNTS[:2])
    return path


def test_the_window_offers_the_line_and_the_file_has_the_seats_that_were_drawn(tmp_path):
    cup(tmp_path)
    assert '"Fixed seats | Round 1"' in run(tmp_path).stdout
    drawn = scorebook.score_event(tmp_path / "input/cup.xlsx").seating.iloc[:, :4].to_numpy().tolist()
    cup(tmp_path, ["Fixed seats | Round 1"])
    assert "cup - Round 1.xlsx has been made" in run(tmp_path, "--quiet").stdout
    header, *rows = rows_of(path := tmp_path / "input/cup - Round 1.xlsx")
    assert (header, [row[:4] for row in rows]) == (HEADER, drawn)
    page = openpyxl.load_workbook(path)["Results"]
    assert [cell.value for cell in list(page.columns)[-1] if cell.value] == [
        "Sum of the board",
        "=SUM(E2:E8)",
        "=SUM(E9:E15)",
    ]
    assert any(
        rule.type == "whole" and rule.formula2 == "34" for rule in page.data_validations.dataValidation
    )
    made = path.read_bytes()
    assert [(file["input"], file["status"]) for file in report(tmp_path)] == [("input/cup.xlsx", "unchanged")]
    assert (report(tmp_path, "--force")[0]["status"], path.read_bytes()) == ("scored", made)


def test_it_is_part_of_the_event_however_that_is_scored(tmp_path, first):
    expected = ranked(rows_of(first)).by_player("Total")
    for arguments in ([], ["input/cup.xlsx", "--force"], ["input/cup - Round 1.xlsx", "--force"]):
        (file,) = report(tmp_path, *arguments)
        assert (file["input"], file["status"], codes(file), totals(tmp_path)) == (
            "input/cup.xlsx",
            "scored",
            [],
            expected,
        )
    event = scorebook.score_event(tmp_path / "input/cup.xlsx")
    assert dict(event.standings[["Player", "Total"]].to_numpy()) == pytest.approx(expected)
    assert "cup - Round 1.xlsx" in event.sheet("Scores")["Source"][0]
    assert "cup - Round 1.xlsx" in Output((tmp_path / "output/cup-scored.xlsx").read_bytes()).about


def test_a_problem_and_a_correction_name_the_file(tmp_path, first):
    run(tmp_path)
    type_in(first, E2=9)
    (file,) = report(tmp_path)
    assert [file["problems"][0][key] for key in ("code", "sheet", "cell")] == [
        "centres-under",
        "[cup - Round 1.xlsx]Results",
        "E2",
    ]
    assert [(change["was"], change["now"]) for change in file["changes"]] == [("10", "9")]


@pytest.mark.parametrize("kind", ["Season", "Circuit", "Archive"])
def test_no_game_is_counted_twice_in_a_folder(tmp_path, first, kind):
    put(tmp_path, "input/settings.xlsx", {"Settings": [[kind, "Club"]]})
    assert [file["input"] for file in report(tmp_path)] == ["input/cup.xlsx", "input/settings.xlsx"]
    pooled = scorebook.score_event(tmp_path / "input")
    assert pooled.standings["Events" if kind == "Circuit" else "Games"].sum() == 14
    type_in(first, E2=9, E3=9)
    assert [file["status"] for file in report(tmp_path)] == ["scored", "scored"]


def test_a_round_that_is_pasted_too_is_one_round(tmp_path, first):
    rows, expected = rows_of(first), ranked(rows_of(first)).by_player("Total")
    cup(tmp_path, ["Fixed seats", 1], Results=[HEADER, *(row[:4] for row in rows[1:8]), *rows[8:]])
    assert (codes(report(tmp_path)[0]), totals(tmp_path)) == ([], expected)
    type_in(first, E9=10, E10=10)
    assert (codes(report(tmp_path)[0]), totals(tmp_path)) == (["typed-twice"], expected)


def test_after_a_late_change_it_says_which_name_to_type_in_which_cell(tmp_path):
    cup(tmp_path, ["Fixed seats", 1])
    run(tmp_path)
    leaver = rows_of(path := tmp_path / "input/cup - Round 1.xlsx")[3][3]
    cup(tmp_path, ["Fixed seats", 1], people=[*PEOPLE, "Zoe"], marks=({leaver: "sit out"}, None))
    assert f"{leaver} at [cup - Round 1.xlsx]Results!D4" in run(tmp_path).stdout
    type_in(path, D4=None)
    assert "Type Zoe at [cup - Round 1.xlsx]Results!D4." in run(tmp_path).stdout


def called(folder):
    """The title of Board call."""
    return Output((folder / "output/cup-scored.xlsx").read_bytes()).lines("Board call")[:2]


def test_a_round_that_is_marked_in_advance_waits_until_the_fixed_one_has_begun(tmp_path):
    cup(tmp_path, ["Fixed seats", 1], marks=({}, {}))
    assert "Round 1 is seated" in run(tmp_path).stdout
    assert "Round 1" in str(called(tmp_path))
    type_counts(tmp_path / "input/cup - Round 1.xlsx", COUNTS[0])
    assert "Round 2 is seated" in run(tmp_path).stdout


def test_a_board_that_runs_late_does_not_keep_the_next_round_from_being_printed(tmp_path):
    cup(tmp_path, ["Fixed seats", 1])
    run(tmp_path)
    type_counts(tmp_path / "input/cup - Round 1.xlsx", COUNTS[0])
    cup(tmp_path, ["Fixed seats", 1, 2], marks=({}, {}))
    assert "Round 2 is seated" in run(tmp_path).stdout
    assert "Round 2" in str(called(tmp_path))


def test_several_rounds_that_are_fixed_at_once_all_get_their_files_and_the_first_is_printed(tmp_path):
    cup(tmp_path, ["Fixed seats", 1, 2, 3], marks=({}, {}, {}))
    assert codes(report(tmp_path)[0]).count("round-file-made") == 3
    assert inputs(tmp_path) == [*(f"cup - Round {n}.xlsx" for n in (1, 2, 3)), "cup.xlsx"]
    assert "Round 1" in str(called(tmp_path))


def test_a_top_board_that_is_fixed_while_a_board_runs_late_has_a_warning(tmp_path):
    cup(tmp_path, ["Fixed seats", 1])
    run(tmp_path)
    type_counts(tmp_path / "input/cup - Round 1.xlsx", COUNTS[0])
    cup(tmp_path, ["Fixed seats", 1, 2], ["Top board", 2, 1], marks=({}, {}))
    assert "Round 2 is seated by standings that are still provisional" in run(tmp_path).stdout


def test_a_round_with_one_too_many_is_not_also_said_to_be_seated(tmp_path):
    cup(tmp_path, ["Fixed seats", 1])
    run(tmp_path)
    cup(tmp_path, ["Fixed seats", 1], people=[*PEOPLE, "Zoe"])
    said = run(tmp_path).stdout
    assert ("Round 1 was not seated" in said, "is seated" in said) == (True, False)


def test_when_a_finalist_leaves_it_says_which_picks_to_type(tmp_path, first):
    settings = ["Fixed seats", 1, 2], ["Top board", 2, 1]
    cup(tmp_path, *settings, marks=({}, {}))
    run(tmp_path)
    page = openpyxl.load_workbook(path := tmp_path / "input/cup - Round 2.xlsx").worksheets[0]
    pick = next(cell.column_letter for cell in page[1] if cell.value == "Pick")
    assert [page[f"{pick}{row}"].value for row in (7, 8)] == [6, 7]
    marks = {"Zoe": None}, {page["D7"].value: None, "Zoe": "standby"}
    cup(tmp_path, *settings, people=[*PEOPLE, "Zoe"], marks=marks)
    type_in(path, D7=None)
    cell = f"[cup - Round 2.xlsx]Results!{pick}"
    assert f"Under Pick, type 7 at {cell}7 and 6 at {cell}8." in run(tmp_path).stdout


def test_deleting_it_draws_the_round_again_unless_a_later_round_has_begun(tmp_path, first):
    cup(tmp_path, ["Fixed seats", 1, 2], marks=({}, {}))
    run(tmp_path)
    (second := first.with_name("cup - Round 2.xlsx")).unlink()
    assert (codes(report(tmp_path)[0]), second.exists()) == (["round-file-made"], True)
    first.unlink()
    assert ("round-file-missing" in codes(report(tmp_path)[0]), first.exists()) == (True, False)


def test_a_file_that_no_event_claims_is_a_question_and_nothing_is_drawn(tmp_path, first):
    (tmp_path / "input/cup.xlsx").rename(tmp_path / "input/open.xlsx")
    stray, event = report(tmp_path)
    assert (stray["status"], stray["problems"][0]["question"], codes(stray)) == (
        "failed",
        True,
        ["round-file-unclaimed"],
    )
    assert (codes(event), event["provisional"]) == (["round-file-unclaimed"], True)
    first.rename(first.with_name("open - Round 1.xlsx"))
    assert [codes(file) for file in report(tmp_path)] == [[]]
    cup(tmp_path, name="input/open.xlsx")
    assert "round-file-unclaimed" in codes(report(tmp_path, "input/open.xlsx")[0])


def test_a_workbook_of_the_users_own_with_such_a_name_is_an_event(tmp_path, first):
    put(tmp_path, "input/cup - Round 7.xlsx", rows_of(first))
    assert [(file["status"], codes(file)) for file in report(tmp_path)] == [("scored", [])] * 2


def test_a_damaged_file_removes_no_result(tmp_path, first):
    run(tmp_path)
    before = totals(tmp_path)
    first.write_bytes(first.read_bytes()[:200])
    (file,) = report(tmp_path)
    assert (file["status"], file["problems"][0]["sheet"], totals(tmp_path)) == ("failed", first.name, before)


def test_names_stay_text(tmp_path):
    people = ["=1+1", "#N/A", "007", "+Ana", "@Bo", "1/2", "TRUE"]
    cup(tmp_path, ["Fixed seats", 1], people=people)
    book = openpyxl.load_workbook(tmp_path / "input/cup.xlsx")
    for cell in book["Roll call"]["A"]:
        cell.data_type = "s"
    book.save(tmp_path / "input/cup.xlsx")
    run(tmp_path)
    cells = openpyxl.load_workbook(tmp_path / "input/cup - Round 1.xlsx")["Results"]["D"][1:]
    assert {(cell.value, cell.data_type) for cell in cells} == {(name, "s") for name in people}


def test_check_and_the_python_functions_write_nothing(tmp_path):
    cup(tmp_path, ["Fixed seats", 1])
    run(tmp_path, "check")
    assert len(scorebook.score_event(tmp_path / "input/cup.xlsx").seating) == 14
    assert inputs(tmp_path) == ["cup.xlsx"]


@pytest.mark.parametrize("number", [errno.ENOSPC, errno.EROFS])
def test_where_it_cannot_be_written_it_says_to_paste_and_tries_again(tmp_path, monkeypatch, number):
    def fail_once(descriptor):
        monkeypatch.undo()
        raise OSError(number, os.strerror(number))

    cup(tmp_path, ["Fixed seats", 1])
    monkeypatch.setattr(os, "fsync", fail_once)
    printed = run(tmp_path).stdout
    assert all(words in printed for words in ("Paste the seats instead", "Copy A2:"))
    assert inputs(tmp_path) == ["cup.xlsx"]
    assert codes(report(tmp_path)[0]) == ["round-file-made"]


@pytest.mark.parametrize("has_links", [True, False])
def test_it_never_replaces_a_file(tmp_path, monkeypatch, has_links):
    if not has_links:
        monkeypatch.setattr(os, "link", mock.Mock(side_effect=OSError(errno.EPERM, "no links")))
    for content in (b"first", b"second"):
        create(tmp_path / "made", content)
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"made": b"first"}


def test_a_kill_leaves_none_and_two_runs_at_once_make_one(tmp_path):
    cup(tmp_path, ["Fixed seats", 1])
    killed = "import os; os.fsync = lambda file: os._exit(9); from scorebook.cli import main; main()"
    assert subprocess.run([sys.executable, "-c", killed], cwd=tmp_path, check=False).returncode == 9
    assert [name for name in inputs(tmp_path) if name[0] != "."] == ["cup.xlsx"]
    with subprocess.Popen(
        [*COMMAND, "--quiet", "--output", "other"], cwd=tmp_path, stdout=subprocess.DEVNULL
    ) as other:
        assert run_process(tmp_path, "--quiet").returncode == 0
    assert (other.returncode, inputs(tmp_path)) == (
        0,
        ["cup - Round 1.xlsx", "cup.xlsx"],
    )
    assert len(rows_of(tmp_path / "input/cup - Round 1.xlsx")) == 15


@pytest.mark.parametrize(("language", "name"), [("fr", "cup - Ronde 1.xlsx"), ("de", "cup - Runde 1.xlsx")])
def test_a_file_made_in_one_language_is_read_in_another(tmp_path, language, name):
    cup(tmp_path, ["Fixed seats", 1])
    run(tmp_path, "--language", language)
    type_counts(tmp_path / "input" / name, *COUNTS[:2])
    assert (codes(report(tmp_path)[0]), sum(totals(tmp_path).values())) == ([], pytest.approx(200))
