"""Runs that nobody watches: skipping, locking, kills and edited outputs."""

import os
import signal
import subprocess
import sys
from contextlib import suppress

import openpyxl
import pytest

from tests.batch.processes import (
    KILL,
    KILLED,
    LATER,
    OUTPUT,
    codes,
    injected,
    is_later,
    on,
    outputs,
    posix_only,
    report,
    statuses,
    wait_for,
)
from tests.events import COMMAND, changed, event, put, run


@pytest.fixture
def scored(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    assert statuses(tmp_path) == ["scored"]
    return tmp_path


def test_only_what_changed_is_scored_again(scored):
    os.utime(scored / "input/cup.xlsx", (0, 0))
    assert statuses(scored) == ["unchanged"]
    assert statuses(scored, "--force") == ["scored"]
    assert statuses(scored, "--systems", "kis") == statuses(scored) == ["scored"]
    put(scored, "input/settings.xlsx", {"Settings": [["Event", "Cup"]]})
    assert statuses(scored) == ["scored"]
    (scored / OUTPUT).unlink()
    assert statuses(scored) == ["scored"]
    put(scored, "input/cup.xlsx", LATER)
    os.utime(scored / "input/cup.xlsx", (0, 0))
    assert statuses(scored) == ["scored"]
    newer = injected(scored, "import scorebook.version; scorebook.version.__version__ = '99'")
    assert statuses(scored, env=newer) == ["scored"]


def test_a_skipped_files_errors_still_count(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed(E4="9o"))
    run(tmp_path)
    done = run(tmp_path)
    assert (done.returncode, "unchanged" in done.stdout, "Results!E4" in done.stdout) == (1, True, True)


def test_an_idle_run_and_help_never_import_pandas_and_one_file_starts_no_pool(scored):
    put(scored, "input/settings.xlsx", {"Settings": [["Season", "League"]]})
    no_pool = injected(scored, "sys.modules['pebble'] = None")
    assert statuses(scored, "--systems", "kis", env=no_pool) == ["scored"] * 2
    without = injected(scored, "sys.modules['pandas'] = sys.modules['numpy'] = sys.modules['pebble'] = None")
    assert statuses(scored, "--systems", "kis", env=without) == ["unchanged"] * 2
    assert run(scored, "--help", env=without).returncode == 0


@pytest.mark.parametrize(
    "damage",
    [
        lambda t: t[:50],
        lambda t: b"[]",
        lambda t: b"\xff\0",
        lambda t: t.replace(b'"version": 3', b'"version": 99'),
        lambda t: t.replace(b"false", b"true"),
    ],
)
def test_a_damaged_record_costs_only_time(scored, damage):
    record = scored / "output/.scorebook-record.json"
    record.write_bytes(damage(record.read_bytes()))
    assert (statuses(scored), outputs(scored), statuses(scored)) == (
        ["scored"],
        ["cup-scored.xlsx"],
        ["unchanged"],
    )


def test_an_edited_output_is_left_while_current_and_then_moved_even_without_the_record(scored):
    book = openpyxl.load_workbook(scored / OUTPUT)
    book["Standings"]["B5"] = "My note"
    book.save(scored / OUTPUT)
    edited = (scored / OUTPUT).read_bytes()
    assert statuses(scored) == ["unchanged"]
    (scored / "output/.scorebook-record.json").unlink()
    assert "was moved to cup-scored (kept" in run(scored, "--quiet").stdout
    (scored / OUTPUT).write_bytes(b"someone else's")
    assert codes(scored) == ["output-moved"]
    assert {path.read_bytes() for path in (scored / "output").glob("*kept*")} == {edited, b"someone else's"}


@pytest.mark.parametrize(("moment", "published"), [("cup-scored.xlsx", False), ("record.json", True)])
def test_a_kill_leaves_a_whole_output_no_lock_and_no_false_record(scored, moment, published):
    original = (scored / "input/cup.xlsx").read_bytes()
    put(scored, "input/cup.xlsx", LATER)
    kill = on("os.rename", f"str(args[1]).endswith({moment!r})", f"os.kill(os.getpid(), {KILL})")
    assert run(scored, env=injected(scored, kill)).returncode == KILLED
    assert (is_later(scored / OUTPUT), len(outputs(scored))) == (published, 2)
    put(scored, "input/cup.xlsx", original)
    assert run(scored).returncode == 0
    assert (is_later(scored / OUTPUT), outputs(scored)) == (False, ["cup-scored.xlsx"])


@posix_only
def test_a_full_disk_keeps_the_earlier_output_and_is_tried_again(scored):
    put(scored, "input/cup.xlsx", LATER)
    full = injected(scored, "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (12000, 12000))")
    assert codes(scored, env=full) == ["output-unwritable"]
    assert (is_later(scored / OUTPUT), outputs(scored)) == (False, ["cup-scored.xlsx"])
    assert (statuses(scored), is_later(scored / OUTPUT)) == (["scored"], True)


def test_an_output_that_cannot_be_written_costs_only_its_file(tmp_path):
    put(tmp_path, "input/a/cup.xlsx", event())
    put(tmp_path, "input/cup.xlsx", event())
    put(tmp_path, "output/a", b"a file where a folder must go")
    assert statuses(tmp_path) == ["failed", "scored"]
    assert codes(tmp_path, "--output", "output/a") == ["output-unwritable"] * 2


def test_a_locked_output_gets_a_new_one_beside_it_until_it_is_closed(scored):
    locked = injected(
        scored,
        on(
            "os.rename",
            "any(str(a).endswith('cup-scored.xlsx') for a in args)",
            "raise PermissionError(13, 'in use')",
        ),
    )
    put(scored, "input/cup.xlsx", LATER)
    for _ in range(2):
        done = run(scored, env=locked)
        assert (done.returncode, "cup-scored (new).xlsx" in done.stdout) == (0, True)
    assert (is_later(scored / OUTPUT), is_later(scored / "output/cup-scored (new).xlsx")) == (False, True)
    run(scored)
    assert (outputs(scored), is_later(scored / OUTPUT)) == (["cup-scored.xlsx"], True)

    run(scored, "--force", env=locked)
    (scored / "output/cup-scored (new).xlsx").write_bytes(b"edited")
    run(scored)
    assert (scored / "output/cup-scored (new).xlsx").read_bytes() == b"edited"


def test_a_notice_says_that_the_output_is_out_of_date_until_the_next_success(scored):
    original = (scored / "input/cup.xlsx").read_bytes()
    put(scored, "input/cup.xlsx", original[:2000])
    assert statuses(scored) == statuses(scored) == ["failed"]
    notice = (scored / "output/cup-scored (problem).txt").read_text("utf-8")
    assert "damaged" in notice and "cup-scored.xlsx is out of date" in notice
    put(scored, "input/cup.xlsx", original)
    assert (run(scored).returncode, outputs(scored)) == (0, ["cup-scored.xlsx"])


def test_a_file_that_changes_while_it_is_read_is_not_recorded(scored):
    put(scored, "later.xlsx", LATER)
    swap = on(
        "import", "args[0] == 'scorebook.report.xlsx.workbook'", "os.replace('later.xlsx', 'input/cup.xlsx')"
    )
    assert codes(scored, "--force", env=injected(scored, swap)) == ["file-changed"]
    assert (statuses(scored), is_later(scored / OUTPUT)) == (["scored"], True)


def test_two_inputs_never_share_an_output(tmp_path):
    put(tmp_path, "a/cup.xlsx", event())
    put(tmp_path, "b/cup.xlsx", LATER)
    assert codes(tmp_path, "a", "b") == ["output-clash"]
    assert not is_later(tmp_path / OUTPUT)


IN_WORKER = "'--multiprocessing-fork' in sys.orig_argv and str(args[0]).endswith('b.xlsx')"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crashed_worker_costs_only_its_file(tmp_path, jobs):
    for name in "abc":
        put(tmp_path, f"input/{name}.xlsx", event())
    crash = injected(tmp_path, on("open", IN_WORKER, "os._exit(9)"))
    files = report(tmp_path, "--jobs", jobs, env=crash)["files"]
    assert [file["status"] for file in files] == ["scored", "failed", "scored"]
    (found,) = files[1]["problems"]
    assert (found["code"], "perhaps for lack of memory" in found["message"]) == ("internal-error", True)
    assert statuses(tmp_path) == ["unchanged", "scored", "unchanged"]


@posix_only
def test_a_worker_that_dies_halfway_through_its_answer_costs_only_its_file(tmp_path):
    for name in "abc":
        put(tmp_path, f"input/{name}.xlsx", event())
    halfway = """
        from multiprocessing.connection import Connection

        def send(pipe, content, whole=Connection._send):
            if b'input/b.xlsx' in bytes(content) and '--multiprocessing-fork' in sys.orig_argv:
                whole(pipe, content[:100])
                os._exit(9)
            whole(pipe, content)

        Connection._send = send
    """
    assert statuses(tmp_path, "--jobs", 2, env=injected(tmp_path, halfway)) == ["scored", "failed", "scored"]


def test_a_worker_that_dies_as_it_starts_costs_only_one_file(tmp_path):
    for name in "abc":
        put(tmp_path, f"input/{name}.xlsx", event())
    once = """
        if '--multiprocessing-fork' in sys.orig_argv and not os.path.exists('died'):
            pathlib.Path('died').touch()
            os._exit(9)
    """
    assert statuses(tmp_path, "--jobs", 1, env=injected(tmp_path, once)) == ["failed", "scored", "scored"]


def test_a_run_ends_even_if_no_worker_can_start(tmp_path):
    for name in "abc":
        put(tmp_path, f"input/{name}.xlsx", event())
    always = injected(tmp_path, "if '--multiprocessing-fork' in sys.orig_argv: os._exit(9)")
    assert codes(tmp_path, "--jobs", 2, env=always) == ["internal-error"] * 3


def test_a_bug_is_not_blamed_on_the_file(scored):
    bug = injected(
        scored, on("import", "args[0] == 'scorebook.report.xlsx.workbook'", "raise KeyError('oops')")
    )
    assert codes(scored, "--force", env=bug) == ["internal-error"]


@pytest.mark.parametrize("ending", [pytest.param("ctrl-c", marks=posix_only), "kill"])
def test_one_run_at_a_time_and_however_it_ends_the_next_can_start(tmp_path, ending):
    for name in "ab":
        put(tmp_path, f"input/{name}.xlsx", event())
    # Each worker gives its own number and the run's, and waits.
    wait = (
        "import multiprocessing as m; pathlib.Path(f'{m.parent_process().pid} {os.getpid()}.pid').touch(); "
    )
    wait += "pathlib.Path('started').touch(); time.sleep(100)"
    options = {"cwd": tmp_path, "env": injected(tmp_path, on("open", IN_WORKER, wait))}
    if ending == "ctrl-c":
        options |= {
            "start_new_session": True,
            "preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        }
    with (tmp_path / "log").open("w") as log:
        first = subprocess.Popen(COMMAND, stdout=log, stderr=log, **options)
    try:
        wait_for(tmp_path / "started")
        assert report(tmp_path)["exit_status"] == run(tmp_path).returncode == 3
        if ending == "ctrl-c":
            os.killpg(first.pid, signal.SIGINT)
        else:
            os.kill(int(next(tmp_path.glob("*.pid")).stem.split()[0]), KILL)  # Its workers live on.
        assert first.wait(30) == (130 if ending == "ctrl-c" else KILLED)
        if ending == "ctrl-c":
            with pytest.raises(ProcessLookupError):
                os.kill(int(next(tmp_path.glob("*.pid")).stem.split()[1]), 0)
        assert "Traceback" not in (tmp_path / "log").read_text()
        assert (run(tmp_path).returncode, outputs(tmp_path)) == (0, ["a-scored.xlsx", "b-scored.xlsx"])
    finally:
        first.kill()
        for worker in tmp_path.glob("*.pid") if ending == "kill" else ():
            with suppress(OSError):
                os.kill(int(worker.stem.split()[1]), KILL)


@pytest.mark.skipif(sys.platform != "win32", reason="Only Windows locks a file that is open")
def test_an_output_that_really_is_open(scored):
    put(scored, "input/cup.xlsx", LATER)
    with (scored / OUTPUT).open("rb"):
        assert codes(scored) == ["output-locked"]
    assert is_later(scored / "output/cup-scored (new).xlsx")
    assert (codes(scored), outputs(scored), is_later(scored / OUTPUT)) == ([], ["cup-scored.xlsx"], True)


def test_an_edited_notice_is_never_deleted_or_overwritten(scored):
    original = (scored / "input/cup.xlsx").read_bytes()
    notice = scored / "output/cup-scored (problem).txt"
    put(scored, "input/cup.xlsx", b"")
    run(scored)
    notice.write_bytes(edited := b"Ask Ana for the file. " + notice.read_bytes())
    put(scored, "input/cup.xlsx", original)
    assert (statuses(scored), statuses(scored), notice.read_bytes()) == (["scored"], ["unchanged"], edited)
    put(scored, "input/cup.xlsx", b"")
    assert codes(scored) == ["file-empty", "output-moved"]
    assert [path.read_bytes() for path in (scored / "output").glob("*kept*")] == [edited]
