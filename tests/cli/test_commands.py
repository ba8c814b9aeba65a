import json
import os
import subprocess
import sys
from contextlib import suppress

import pytest

from scorebook import __version__
from tests.events import COMMAND, Output, changed, csv_text, event, put, run


def files(folder):
    names = (path.relative_to(folder).as_posix() for path in folder.rglob("[!.]*") if path.is_file())
    return sorted(name for name in names if not name.startswith("."))


def test_init_and_run_in_an_empty_folder(tmp_path):
    assert run(tmp_path).returncode == 2
    mine = put(tmp_path, "templates/progress.xlsx", b"mine")
    assert run(tmp_path, "init").returncode == 0
    assert mine.read_bytes() == b"mine"
    done = run(tmp_path, "--strict")
    assert (done.returncode, "Sam O'Neill" in done.stdout, "\x1b" in done.stdout) == (0, True, False)
    stems = [
        "circuit/Riverside Tour (made-up example)",
        *(f"{name}-example-scored" for name in ("diplomacy", "other-game", "progress", "weekend")),
    ]
    written = [f"examples/{stem}.{kind}" for stem in stems for kind in ("html", "xlsx")]
    written += [f"examples/{stem.replace('scored', 'calculator')}.xlsx" for stem in stems[1:]]
    assert files(tmp_path / "output") == sorted(written)


def test_which_files_are_read_and_what_their_outputs_are_called(tmp_path):
    for name in (
        "a/cup.xlsx",
        "~$cup.xlsx",
        ".~lock.cup.xlsx#",
        ".hidden/cup.xlsx",
        ".cup.xlsx",
        "notes.txt",
        "out/old.xlsx",
    ):
        put(tmp_path, f"input/{name}", event())
    put(tmp_path, "input/a/cup.CSV", csv_text(event()))
    assert run(tmp_path, "--output", "input/out").returncode == 0
    assert files(tmp_path / "input/out") == ["a/cup-csv-scored.xlsx", "a/cup-scored.xlsx", "old.xlsx"]
    assert run(tmp_path, "input/a/cup.xlsx").returncode == 0
    assert files(tmp_path / "output") == ["a/cup-scored.xlsx"]


def test_an_empty_input_folder_is_no_error(tmp_path):
    (tmp_path / "input").mkdir()
    assert run(tmp_path).returncode == 0


def test_the_json_report(tmp_path):
    put(tmp_path, "input/bad.xlsx", b"")
    put(tmp_path, "input/cup.xlsx", changed(E2=3))
    done = run(tmp_path, "--json")
    report = json.loads(done.stdout)
    for file in report["files"]:
        assert all(problem.pop("message") for problem in file["problems"])
    shared = {"season": None, "provisional": False, "changes": []}
    assert done.returncode == 1
    assert report == {
        "version": 1,
        "scorebook": __version__,
        "exit_status": 1,
        "error": None,
        "files": [
            {
                "input": "input/bad.xlsx",
                "status": "failed",
                "output": None,
                **shared,
                "problems": [
                    {
                        "severity": "error",
                        "code": "file-empty",
                        "sheet": "",
                        "cell": "",
                        "question": False,
                        "lines": [],
                    }
                ],
            },
            {
                "input": "input/cup.xlsx",
                "status": "scored",
                "output": "output/cup-scored.xlsx",
                **shared,
                "provisional": True,
                "problems": [
                    {
                        "severity": "warning",
                        "code": "centres-under",
                        "sheet": "Results",
                        "cell": "E2",
                        "question": True,
                        "lines": ["Confirm | Round 1 Board 1"],
                    }
                ],
            },
        ],
    }


def test_quiet_and_strict(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed(E2=3))
    done = run(tmp_path, "--quiet")
    assert (done.returncode, done.stdout) == (0, "")
    done = run(tmp_path, "--quiet", "--strict")
    assert (done.returncode, "33 centres" in done.stdout) == (1, True)


def test_check_writes_nothing(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed(E4="9o"))
    done = run(tmp_path, "check")
    assert (done.returncode, "Results!E4" in done.stdout, [path.name for path in tmp_path.iterdir()]) == (
        1,
        True,
        ["input"],
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--systems", "carnag"], "Did you mean"),
        (["--official", "all"], "no system"),
        (["--jobs", "0"], "--jobs"),
        (["run", "nowhere.xlsx"], "no file or folder"),
        (["--output", "input"], "both the input and the output"),
        (["chekc"], "check"),
        (["--jobs"], "--jobs needs a value"),
        (["--forc"], "Did you mean --force?"),
        (["init", "one", "two"], "two is not understood"),
        (["systems", "--rules", "nowhere.xlsx"], "no file called"),
        (["systems", "carnag"], "Did you mean"),
        (["board", "1", "2"], "seven counts"),
    ],
)
def test_wrong_usage(tmp_path, arguments, words):
    put(tmp_path, "input/cup.xlsx", event())
    done = run(tmp_path, *arguments)
    assert (done.returncode, words in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "line",
    [
        "a.csv --output -out b.csv",
        "run --output=-out a.csv --force -- b.csv",
        "--jobs 0 --jobs 1 --output x --output -out a.csv b.csv",
        "--language en run a.csv b.csv --output -out",
    ],
)
def test_flags_and_paths_come_in_any_order_and_the_last_of_a_flag_counts(tmp_path, line):
    for name in ("a.csv", "b.csv"):
        put(tmp_path, name, csv_text(event()))
    assert run(tmp_path, *line.split()).returncode == 0
    assert files(tmp_path / "-out") == ["a-csv-scored.xlsx", "b-csv-scored.xlsx"]


def test_a_flag_may_name_a_house_rule(tmp_path):
    put(
        tmp_path,
        "input/cup.xlsx",
        {
            "Results": event(),
            "Systems": [["Name", "Based on", "Parameter", "Value"], ["Club", "kis", "solo", 500]],
        },
    )
    assert "503.00" in run(tmp_path, "--official", "club").stdout  # A solo, and 1 + 2 for one centre.


def test_systems_board_and_version(tmp_path):
    assert run(tmp_path, "--version").stdout == f"scorebook {__version__}\n"
    assert "progress" in run(tmp_path, "systems").stdout
    assert "places              38, 14, 7" in run(tmp_path, "systems", "C-Diplo 100").stdout
    done = run(
        tmp_path, "board", 18, "0:1905", 3, 4, 5, "0:1907", 4, "--final-year", 1908, "--systems", "detour09"
    )
    assert (done.returncode, "1.75 for 7 years survived" in done.stdout) == (0, True)
    done = run(tmp_path, "board", 12, 1, 3, 6, 9, 0, 4)
    assert (done.returncode, "35 centres" in done.stdout) == (1, True)


def test_a_season_is_one_more_workbook_and_stays_out_of_subfolders(tmp_path):
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Season", "League 26/27"]]})
    put(tmp_path, "input/may.xlsx", event()[:15])
    put(tmp_path, "input/june.csv", csv_text(event()[:1] + event()[15:]))
    put(tmp_path, "input/old/may.xlsx", event())
    assert run(tmp_path).returncode == 0
    assert len(Output((tmp_path / "output/League 26-27.xlsx").read_bytes())["Boards"]) == 4
    put(tmp_path, "input/may.xlsx", event()[:8])
    assert [file["status"] for file in json.loads(run(tmp_path, "--json").stdout)["files"]] == [
        "unchanged",
        "scored",
        "unchanged",
        "scored",
    ]


HOSTILE = "Player,Score\n[bold red]x[/] :smile: \x1b[2J é,1\n"


def test_a_log_in_a_narrow_encoding(tmp_path):
    put(tmp_path, "input/cup.csv", HOSTILE)
    done = run(tmp_path, "--official", "recorded", env=os.environ | {"PYTHONIOENCODING": "ascii"})
    assert "[bold red]x[/] :smile: ?[2J ?" in done.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.timeout(60)
def test_a_terminal_gets_a_progress_bar_and_users_text_as_typed(tmp_path):
    put(tmp_path, "input/cup.csv", HOSTILE)
    ours, theirs = os.openpty()
    command = [*COMMAND, "--official", "recorded"]
    env = os.environ | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"}
    screen = b""
    # The screen is read while the command runs, since a full terminal would block it.
    with subprocess.Popen(command, cwd=tmp_path, stdout=theirs, env=env) as process:
        os.close(theirs)
        with suppress(OSError), os.fdopen(ours, "rb", buffering=0) as terminal:
            while chunk := terminal.read(4096):
                screen += chunk
    assert process.returncode == 0
    assert b"Scoring" in screen
    assert "[bold red]x[/] :smile: \ufffd[2J".encode() in screen


def test_a_system_that_is_blank_for_want_of_years_says_why(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed(F3=None))
    printed = run(tmp_path).stdout
    assert "no problems" not in printed
    assert "has no elimination year, so some scores under Detour09 are blank" in printed
    output = Output((tmp_path / "output/cup-scored.xlsx").read_bytes())
    assert (output.found("note"), output.provisional) == ([("year-missing", "F3")], False)
    assert "Totals under Detour09 are blank where they need years" in output.lines("Standings")[2][0]


def test_each_mistake_in_the_rules_has_a_line_of_its_own(tmp_path):
    lines = [["System", "Part", "Formula", "Counts in"], ["X", "a", "foo", "both"], ["X", "b", "bar", "both"]]
    done = run(tmp_path, "systems", "--rules", put(tmp_path, "rules.xlsx", {"Formulas": lines}))
    assert [line[:11] for line in done.stderr.splitlines()] == ["Formulas!C2", "Formulas!C3"]


def test_a_name_between_two_systems_gets_both_offered(tmp_path):
    assert (
        "C-Diplo de Namur (18centres) or C-Diplo Namur?"
        in run(tmp_path, "systems", "C-Diplo de Namur").stderr
    )
