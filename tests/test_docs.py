"""The docs' generated parts are current, and their examples are run."""

import doctest
import json
import plistlib
import re
import shlex
import shutil
import subprocess
import sys
import textwrap

import pytest

from docs.generate import regenerated
from scorebook.cli.starter import templates
from scorebook.core.wording import ordinal
from tests.events import POWERS, ROOT, changed, put, run, saved, score

PAGES = {path.stem: path.read_text("utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}


def blocks(page, language):
    return [
        textwrap.dedent(block) for block in re.findall(rf"```{language}\n(.*?) *```", PAGES[page], re.DOTALL)
    ]


def table(page, first_header):
    """The table whose header starts so, as rows of cells."""
    text = re.search(rf"\| {re.escape(first_header)}.*\n(?: *\|.*\n)+", PAGES[page])[0]
    header, _, *rows = (
        [cell.strip() or None for cell in re.split(r"(?<!\\)\|", line)[1:-1]] for line in text.splitlines()
    )
    return [header, *rows]


@pytest.mark.parametrize("page", PAGES)
def test_generated_parts_are_current_and_links_lead_somewhere(page):
    assert PAGES[page] == regenerated(PAGES[page]), "Run docs/generate.py"
    for target, anchor in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", PAGES[page]):
        path = (ROOT if page == "README" else ROOT / "docs") / target
        assert path.exists()
        assert not anchor or f"# {anchor.replace('-', ' ')}\n" in path.read_text("utf-8").lower()


def test_ci_runs_the_readmes_test_command():
    assert blocks("README", "sh")[1].strip() in (ROOT / ".ci/run").read_text()


def test_the_python_examples():
    results = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False, encoding="utf-8")
    assert (results.failed, results.attempted > 10) == (0, True)


def test_the_first_event(tmp_path):
    book = templates.simple()
    for cells, typed in zip(book["Results"].iter_rows(), table("first-event", "Round"), strict=False):
        for cell, value in zip(cells, typed, strict=True):
            cell.value = value
    put(tmp_path, "input/cup.xlsx", saved(book))
    assert re.match(re.escape(blocks("first-event", "text")[0]).replace("…", ".*"), run(tmp_path).stdout)


@pytest.mark.parametrize(
    ("page", "header", "code", "sheet"),
    [("demarrage", "Ronde", "fr", "Classement"), ("schnellstart", "Runde", "de", "Rangliste")],
)
def test_the_quick_starts(page, header, code, sheet):
    rows = table(page, header)
    assert score(rows, language=code).lines(sheet)[4][1:3] == [rows[1][3], pytest.approx(50.35, abs=0.005)]


def test_each_commands_example(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed())
    examples = [row[0].strip("`") for row in table("commands", "Such as")[1:] if "watch" not in row[0]]
    assert [run(tmp_path, *example.split()).returncode for example in examples] == [0] * 5


@pytest.mark.parametrize("first_header", ["Round | Board | Austria", "Round 1 Board 1"])
def test_the_layouts(first_header):
    output = score(table("layouts", first_header))
    others = [
        found for found in output.found() if found[0] != "player-missing"
    ]  # One example names one player.
    assert (others, output.by_player("Total")["Ana"]) == ([], pytest.approx(50.35, abs=0.005))


@pytest.mark.parametrize("recipe", table("settings", "Format")[1:], ids=lambda recipe: recipe[0][:30])
def test_the_recipes(recipe):
    rows = [["Round", "Board", "Power", "Player", "Centres", "Score"]]
    for round_, typed in enumerate(zip([50, 40, 30, 20], [20, 30, 40, 50], strict=True), 1):
        seats = zip(POWERS, ["Ana", "Bo", *"CDEFG"], [18, 6, 2, 2, 2, 2, 2], [*typed, *[0] * 5], strict=True)
        rows += [[round_, 1, *seat] for seat in seats]
    sheets = {"Results": rows}
    for sheet, line in re.findall(r"(\w+): `(.*?)`", recipe[1]):
        sheets.setdefault(sheet, []).append(line.split(r" \| "))
    is_typed = "Recorded" in recipe[1]
    output = score(sheets, folder=None if is_typed else {"Settings": [["Official system", "Recorded"]]})
    ana = next(row for row in output["Standings"] if row["Player"] == "Ana")
    facts = [f"{ana['Total']:g}"]
    facts += [f"{ordinal(int(ana['Rank']))} by {ana['Tie-break']}"] if ana.get("Tie-break") else []
    facts += (
        [f"{row['Team']} has {row['Total']:g}" for row in output["Teams"]] if "Teams" in output.book else []
    )
    assert (output.found("error"), ", ".join(facts)) == ([], recipe[2])


def test_the_clubs_log():
    sheets = {
        name: table("club", first)
        for name, first in (("Log", "Date"), ("Titles", "Title"), ("Settings", "Setting"))
    }
    output = score(sheets)
    assert (output.found(), output.by_player("Total")) == ([], {"Bo": 2, "Ana": 1, "Cy": 0})


def test_the_house_rule():
    output = score(
        {"Results": table("first-event", "Round"), "Systems": table("own-rules", "Name")}, official="Club"
    )
    assert output.by_player("Total")["Dev"] == 1 + 6 + 5


def test_the_progress_example():
    header, *rows = table("progress", "Player")
    output = score(saved(templates.progress([[1, *row[:4]] for row in rows])))
    assert [[row[name] for name in header[4:]] for row in output["Scores"]] == [
        list(map(int, row[4:])) for row in rows
    ]


def test_the_json_example(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed(E2=3))
    report = json.loads(run(tmp_path, "--json").stdout)
    report["files"][0]["problems"][0]["message"] = "…"
    assert report == json.loads(blocks("scheduling", "json")[0])


@pytest.fixture
def league(tmp_path):
    put(tmp_path, "input/cup.xlsx", changed())
    put(
        tmp_path, ".venv/bin/scorebook", f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m scorebook "$@"\n'
    ).chmod(0o755)
    return tmp_path


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("crontab"), reason="cron is not installed")
def test_the_cron_line(league):
    line = blocks("scheduling", "crontab")[0].replace("/srv/league", str(league))
    if "-n" in subprocess.run(["crontab", "-h"], capture_output=True, text=True).stderr:  # Debian's dry run.
        subprocess.run(["crontab", "-n", put(league, "crontab", line)], check=True, capture_output=True)
    subprocess.run(["/bin/sh", "-c", line.split(maxsplit=5)[5]], env={"PATH": "/usr/bin:/bin"}, check=True)
    assert ((league / "output/cup-scored.xlsx").exists(), (league / "scorebook.log").read_text()) == (
        True,
        "",
    )


@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_the_systemd_units(league):
    units = [block.replace("/srv/league", str(league)) for block in blocks("scheduling", "ini")]
    paths = [put(league, unit.split()[1], unit) for unit in units]
    verified = subprocess.run(["systemd-analyze", "verify", *paths], capture_output=True, text=True)
    assert (verified.returncode, "scorebook." in verified.stderr) == (0, False)
    service = dict(re.findall(r"(\w+)=(.*)", units[0]))
    subprocess.run(service["ExecStart"].split(), cwd=service["WorkingDirectory"], env={}, check=True)
    assert (league / "output/cup-scored.xlsx").exists()


def test_the_formulas_and_the_place_points():
    formulas = [[cell and cell.strip("`") for cell in row] for row in table("own-rules", "System")]
    output = score({"Results": table("first-event", "Round"), "Formulas": formulas}, official="Club")
    assert output.by_player("Total")["Ana"] == 10 + 24 + 10 + 15
    rows = [["Game", "Player", "Score"], [1, "Ana", 9], [1, "Bo", 7]]
    output = score({"Results": rows, "Place points": table("own-rules", "Players")}, official="recorded")
    assert output.by_player("Total") == {"Ana": 10, "Bo": 6}


@pytest.mark.skipif(sys.platform == "win32", reason="The recipe is for macOS")
def test_the_launchd_job_shows_a_misspelt_name(league):
    job = plistlib.loads(blocks("scheduling", "xml")[0].replace("/Users/Shared/league", str(league)).encode())
    put(league, "input/cup.xlsx", changed(D2=changed()[1][3] + "x"))
    done = subprocess.run(
        job["ProgramArguments"], cwd=job["WorkingDirectory"], capture_output=True, text=True
    )
    assert "they were kept apart" in done.stdout
