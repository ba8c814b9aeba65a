"""Runs real processes. Faults are injected through a sitecustomize module, which workers load too."""

import json
import os
import signal
import sys
import textwrap
import time

import pytest

from tests.events import Output, changed, put, run

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals and limits")
KILL = int(getattr(signal, "SIGKILL", signal.SIGTERM))  # On Windows, SIGTERM can't be caught either.
KILLED = KILL if sys.platform == "win32" else -KILL
OUTPUT = "output/cup-scored.xlsx"
LATER = changed(D2="Newcomer")


def report(folder, *arguments, **options):
    return json.loads(run(folder, "--json", *arguments, **options).stdout)


def statuses(folder, *arguments, **options):
    return [file["status"] for file in report(folder, *arguments, **options)["files"]]


def codes(folder, *arguments, **options):
    return [
        problem["code"]
        for file in report(folder, *arguments, **options)["files"]
        for problem in file["problems"]
    ]


def outputs(folder):
    return sorted(
        path.name
        for path in (folder / "output").iterdir()
        if path.name not in (".scorebook.lock", ".scorebook-record.json", ".scorebook-changes")
    )


def is_later(path):
    return Output(path.read_bytes())["Scores"][0]["Player"] == "Newcomer"


def injected(folder, code):
    put(folder, "inject/sitecustomize.py", "import os, pathlib, signal, sys, time\n" + textwrap.dedent(code))
    return os.environ | {
        "PYTHONPATH": os.pathsep.join(filter(None, [str(folder / "inject"), os.environ.get("PYTHONPATH")]))
    }


def on(event_name, condition, action):
    return (
        f"def hook(event, args):\n    if event == {event_name!r} and {condition}:\n        "
        f"{action}\nsys.addaudithook(hook)\n"
    )


def wait_for(path):
    deadline = time.monotonic() + 60
    while not path.exists():
        assert time.monotonic() < deadline
        time.sleep(0.02)
