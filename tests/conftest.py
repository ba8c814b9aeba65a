import gc
import os
from functools import cache

import pytest
from hypothesis import HealthCheck, settings

from docs import catalogues
from scorebook.core import wording
from scorebook.core.problems import CODES, Problem
from tests.events import CODES_SEEN

pytest.register_assert_rewrite("tests.calculators")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each command would compile the package anew.
gc.set_threshold(100_000)  # Collecting often takes a tenth of the time.

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_configure():
    make = Problem.__init__

    def make_and_record(problem, *arguments, **named):
        make(problem, *arguments, **named)
        CODES_SEEN.add(problem.code)

    Problem.__init__ = make_and_record


@pytest.fixture(autouse=True)
def only_listed_texts_are_said(monkeypatch):
    """A template that is put together as the program runs is in no catalogue, and would stay English."""
    unlisted, look_up = set(), wording.looked_up

    def look_up_and_record(english, count=1):
        if english not in listed_texts():
            unlisted.add(english)
        return look_up(english, count)

    monkeypatch.setattr(wording, "looked_up", look_up_and_record)
    yield
    assert not unlisted, "Each of these must be one literal in say(), Phrase() or Plural()."


@cache
def listed_texts():
    return {"", *catalogues.messages()}


@pytest.hookimpl(optionalhook=True)
def pytest_testnodedown(node):
    CODES_SEEN.update(getattr(node, "workeroutput", {}).get("codes", ()))


def pytest_sessionfinish(session, exitstatus):
    """A run of the whole suite fails unless some test gave each problem that the manual lists."""
    config = session.config
    if hasattr(config, "workeroutput"):
        config.workeroutput["codes"] = sorted(CODES_SEEN)
        return
    is_narrowed = any(config.getoption(name, None) for name in ("keyword", "markexpr", "collectonly", "lf"))
    is_whole = config.args_source.name == "TESTPATHS" and not is_narrowed
    if is_whole and exitstatus == 0 and (unseen := sorted(CODES.keys() - CODES_SEEN)):
        print(f"\nNo test gave these problems: {unseen}")
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
