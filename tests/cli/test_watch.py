"""`scorebook watch`, and the launchers that start it."""

import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import Mock

import pytest

from scorebook.cli.starter.launchers import launchers
from scorebook.cli.watching import Watch
from scorebook.model.flags import Flags
from tests.events import COMMAND, ROOT, Output, event, put, run, xlsx

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs sh")


@contextmanager
def watching(folder, command=(*COMMAND, "watch")):
    """Yields a function that waits for some words, and returns all that was printed up to them."""
    options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    process = subprocess.Popen(command, cwd=folder, encoding="utf-8", start_new_session=True, **options)
    lines = queue.Queue()
    threading.Thread(target=lambda: list(map(lines.put, process.stdout)), daemon=True).start()

    def until(words):
        printed = ""
        while words not in printed:
            printed += lines.get(timeout=90)
        return printed

    try:
        until("Watching")
        yield until
    finally:
        if os.name == "posix":
            os.killpg(process.pid, signal.SIGINT)
        else:  # Windows can send Ctrl-C only to a whole console.
            process.kill()
    assert process.wait(timeout=60) == (0 if os.name == "posix" else 1)


def scores(*points):
    return xlsx(
        {
            "Results": [["Player", "Score"], *zip(["Ana", "Bo", "Cy"], points, strict=True)],
            "Settings": [["Official system", "Recorded"]],
        }
    )


def test_each_way_of_saving_is_scored_and_a_bad_file_is_survived(tmp_path):
    cup = put(tmp_path, "input/cup.xlsx", scores(3, 2, 1))
    run(tmp_path)
    with watching(tmp_path) as until:
        # As Excel does it: a lock file, a temporary file, and two renames.
        put(tmp_path, "input/~$cup.xlsx", b"lock")
        new = put(tmp_path, "input/A1B2C3D4", scores(2, 3, 1))
        old = cup.rename(cup.with_name("5E6F.tmp"))
        new.rename(cup)
        old.unlink()
        assert "Ranks changed: Bo is 1st (was 2nd); Ana is 2nd (was 1st)." in until("Ranks changed")
        cup.write_bytes(scores(2, 3, 1)[:500])
        until("could not be scored")
        for points in range(4, 20):
            cup.write_bytes(scores(2, 3, points))
        until("19.00")
        put(tmp_path, "input/new/deeper/cup.xlsx", event())
        until("new/deeper/cup-scored.xlsx")
    assert Output((tmp_path / "output/cup-scored.xlsx").read_bytes()).by_player("Total")["Cy"] == 19


def test_a_folder_that_is_replaced_or_made_anew_is_still_watched(tmp_path):
    put(tmp_path, "input/cup.xlsx", scores(3, 2, 1))
    with watching(tmp_path) as until:
        put(tmp_path, "synced/cup.xlsx", scores(3, 2, 11))
        (tmp_path / "input").rename(tmp_path / "old")
        (tmp_path / "synced").rename(tmp_path / "input")
        until("11.00")
        shutil.rmtree(tmp_path / "input")
        until("There is no file or folder called input")
        for points in (12, 13):
            put(tmp_path, "input/cup.xlsx", scores(3, 2, points))
            until(f"{points}.00")


@posix_only
def test_a_linked_file_is_watched_where_it_is(tmp_path):
    cup = put(tmp_path, "elsewhere/cup.xlsx", scores(3, 2, 1))
    (tmp_path / "input").mkdir()
    (tmp_path / "input/cup.xlsx").symlink_to(cup)
    with watching(tmp_path) as until:
        for points in (11, 12):
            put(tmp_path, "elsewhere/new", scores(3, 2, points)).replace(cup)
            until(f"{points}.00")


def test_a_locked_output_is_replaced_once_it_is_closed_and_told_of_once(tmp_path, monkeypatch, capsys):
    cup, output = put(tmp_path, "input/cup.xlsx", scores(3, 2, 1)), tmp_path / "output/cup-scored.xlsx"
    replace, locked = Path.replace, []

    def unless_locked(path, target):
        if target in locked:
            raise PermissionError
        return replace(path, target)

    def saves(paths, folder, is_waiting):
        assert not is_waiting()
        locked.append(output)
        cup.write_bytes(scores(1, 2, 3))
        yield from (None, None)
        assert is_waiting()
        locked.clear()
        yield
        assert not is_waiting()

    monkeypatch.setattr(Path, "replace", unless_locked)
    monkeypatch.setattr("scorebook.cli.watching.saves", saves)
    monkeypatch.setattr("os.startfile", (opened := []).append, raising=False)
    monkeypatch.setattr(
        "scorebook.cli.watching.subprocess", Mock(Popen=lambda words: opened.append(words[1]))
    )
    Watch([cup], output.parent, Flags(), 1, False, False, False).forever(force=False, opens=True)
    assert (capsys.readouterr().out.count("is open in another program"), list(map(str, opened))) == (
        1,
        [str(output.resolve())],
    )
    assert (list(output.parent.glob("*.xlsx")), Output(output.read_bytes())["Standings"][0]["Player"]) == (
        [output],
        "Cy",
    )


def test_the_launchers_beside_the_readme_are_current():
    assert {name: (ROOT / name).read_bytes() for name in launchers()} == launchers()


@posix_only
def test_the_launcher_that_init_writes_watches_its_folder(tmp_path):
    run(tmp_path, "init", "Coupe d'été 2027")
    with watching(tmp_path, [tmp_path / "Coupe d'été 2027/Start scorebook.command"]):
        assert (tmp_path / "Coupe d'été 2027/output/examples/diplomacy-example-scored.html").exists()


@posix_only
def test_the_launcher_says_where_to_get_python_and_waits(tmp_path):
    for name in ("pyproject.toml", "scorebook/__main__.py"):
        put(tmp_path, name, "")
    script = put(tmp_path, "start", launchers()["Start scorebook.command"])
    done = subprocess.run(
        ["/bin/sh", script], env={"PATH": "/nowhere"}, input="\n", capture_output=True, text=True
    )
    assert (done.returncode, "python.org" in done.stdout, "Press Enter" in done.stdout) == (1, True, True)


@pytest.mark.parametrize("python", ["", sys.executable])
def test_a_launcher_that_was_moved_says_to_move_it_back(tmp_path, python):
    name = "Start scorebook.bat" if os.name == "nt" else "Start scorebook.command"
    script = put(tmp_path, name, launchers(python)[name])
    shell = ["cmd", "/c"] if os.name == "nt" else ["/bin/sh"]
    done = subprocess.run([*shell, script], input="\n", capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Move it back" in done.stdout, list(tmp_path.iterdir())) == (1, True, [script])
