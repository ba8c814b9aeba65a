"""One bad thing costs only what depends on it."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from tests.batch.processes import LATER, OUTPUT, codes, injected, is_later, on, posix_only, statuses
from tests.events import COMMAND, changed, event, put, run


@pytest.fixture
def folder(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    return tmp_path


def test_an_old_window_saved_over_a_newer_output_is_set_aside(folder):
    run(folder)
    window = openpyxl.load_workbook(folder / OUTPUT)
    put(folder, "input/cup.xlsx", LATER)
    run(folder)
    window.save(folder / OUTPUT)
    assert (codes(folder), is_later(folder / OUTPUT)) == (["output-moved"], True)


def test_no_temporary_folder_is_needed(folder):
    refused = injected(folder, on("tempfile.mkstemp", "True", "raise OSError(28, 'No space left on device')"))
    assert (statuses(folder, env=refused), run(folder, "init", env=refused).returncode) == (["scored"], 0)


@posix_only
def test_a_linked_folder_is_followed_once_and_a_loop_costs_only_itself(folder):
    put(folder, "elsewhere/league.xlsx", event())
    for name, target in {
        "a": "../elsewhere",
        "b": "../elsewhere",
        "up": "..",
        "loop": "loop",
        "x.xlsx": "x.xlsx",
    }.items():
        (folder / "input" / name).symlink_to(target)
    files = json.loads(run(folder, "--json").stdout)["files"]
    assert {file["input"]: file["status"] for file in files} == {
        "input/a/league.xlsx": "scored",
        "input/cup.xlsx": "scored",
        "input/x.xlsx": "failed",
    }


@posix_only
@pytest.mark.parametrize("closed", ["input/sub", "output/sub"])
def test_a_folder_that_cannot_be_entered_costs_only_its_files(folder, closed):
    put(folder, "input/sub/league.xlsx", event())
    (folder / "input/lost+found").mkdir(mode=0)
    run(folder)
    (folder / closed).chmod(0)
    # The superuser may enter any folder, unless that right is given up.
    command = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"] * (os.geteuid() == 0) + COMMAND
    done = subprocess.run([*command, "--json"], cwd=folder, capture_output=True, text=True)
    (folder / closed).chmod(0o755)
    (folder / "input/lost+found").chmod(0o755)
    assert (done.returncode, [file["status"] for file in json.loads(done.stdout)["files"]]) == (
        1,
        ["unchanged", "failed"],
    )


@pytest.mark.skipif(sys.platform != "linux", reason="needs sh and /dev/full")
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-", ">/dev/full 2>&1", ">&- 2>&-"])
def test_a_log_that_cannot_be_written_stops_nothing(folder, redirection):
    put(folder, "input/league.xlsx", event())
    done = subprocess.run(
        ["sh", "-c", f'exec "$@" {redirection}', "sh", *COMMAND], cwd=folder, capture_output=True
    )
    assert (done.returncode, b"Traceback" in done.stderr, statuses(folder)) == (0, False, ["unchanged"] * 2)


@posix_only
@pytest.mark.parametrize(
    "moment", ["argparse", "numpy._core._multiarray_umath", "multiprocessing.popen_spawn_posix"]
)
def test_ctrl_c_is_tidy_whenever_it_comes(folder, moment):
    if "spawn" in moment:  # As a worker starts.
        put(folder, "input/league.xlsx", event())
    press = injected(folder, on("import", f"args[0] == {moment!r}", "os.kill(os.getpid(), signal.SIGINT)"))
    done = run(folder, env=press, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    assert (done.returncode, (folder / OUTPUT).exists()) == (130, False)


@posix_only
def test_a_worker_that_is_still_starting_leaves_ctrl_c_to_the_run(folder):
    put(folder, "input/league.xlsx", event())
    starting = "args[0] == 'pebble' and '--multiprocessing-fork' in sys.orig_argv"
    done = run(
        folder,
        env=injected(folder, on("import", starting, "os.killpg(0, signal.SIGINT)")),
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, [line[:8] for line in done.stderr.splitlines()]) == (130, ["Stopped."])


def test_a_log_keeps_every_letter_but_no_change_of_direction(folder):
    put(folder, "input/cup.xlsx", changed(D2="Łukasz\u202e Nowak", E2="x"))
    put(folder, "input/Łódź\u202e.xlsx", event())
    printed = run(folder, "check", Path("input", "*.xlsx")).stdout
    assert ("Łódź" in printed, "\u202e" in printed, "2 checked" in printed) == (True, False, True)
