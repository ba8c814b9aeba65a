"""What a user stored with an earlier release still opens, and still gives the same."""

import json
import os
import re
import shutil
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

import openpyxl
import pytest

from scorebook.batch.archives import recall_entries
from scorebook.batch.jobs import find_jobs
from scorebook.batch.stored import Record
from scorebook.report.xlsx.fingerprint import unedited_fingerprint
from tests.events import DATA, Output, event, run, saved

EDITED = {
    "1.0.0": ["typed-scored.xlsx"],
    "1.2.0": ["formulas-scored.xlsx", "weekend-scored.html", "tour/open-scored.json"],
    "1.5.0": ["weekend-calculator.xlsx", "coupe-scored.html"],
}
GAINED = {"Wins", "Players", "Winners", "Finish", "Place at the table"}
WITH_A_SHORT_BOARD = {
    ("1.0.0", "league/may-scored.xlsx"),
    ("1.0.0", "league/Made-up League.xlsx"),
    ("1.2.0", "tour/open-scored.xlsx"),
    ("1.2.0", "tour/Made-up Tour.xlsx"),
}
"""That has become a question, and so these are provisional."""
STATUSES = {
    "1.0.0": ["failed", *["scored"] * 5],
    "1.2.0": ["checked", *["scored"] * 7],
    "1.5.0": ["scored"] * 8,
}


def without_gained(lines, earlier_headers, top):
    gained = [n for n, header in enumerate(lines[top]) if header in GAINED - {*earlier_headers}]
    return [[cell for n, cell in enumerate(line) if n not in gained] for line in lines]


def stored(release):
    return DATA / f"release-{release}" / "output"


def outputs(release, *suffixes):
    found = (
        path
        for path in stored(release).rglob("[!.]*")
        if path.suffix in suffixes and path.parent.name[0] != "."
    )
    return sorted(path.relative_to(stored(release)).as_posix() for path in found)


def each_output(suffix, releases=EDITED):
    cases = [(release, name) for release in releases for name in outputs(release, suffix)]
    return pytest.mark.parametrize(("release", "name"), cases)


def edit(path):
    if path.suffix == ".xlsx":
        book = openpyxl.load_workbook(path)
        book["Standings"]["A1"] = "My own title"
        path.write_bytes(saved(book))
    else:
        path.write_bytes(path.read_bytes().replace(b"Ines Costa", b"Ines Kosta"))
    return path.read_bytes()


def copy_of(release, parent):
    # Wine lacks what the default copy function calls.
    return shutil.copytree(stored(release).parent, parent / "folder", copy_function=shutil.copyfile)


class Upgraded(NamedTuple):
    output: Path
    statuses: list[str]
    edits: set[bytes]


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    """Each release's folder, with some outputs edited, after today's code has scored it all again."""

    def upgrade(release):
        output = copy_of(release, tmp_path_factory.mktemp("release")) / "output"
        edits = {edit(output / name) for name in EDITED[release]}
        for path in output.rglob("*.*"):
            os.utime(path, (0, 0))
        report = json.loads(run(output.parent, "--json", "--force").stdout)
        return Upgraded(output, [file["status"] for file in report["files"]], edits)

    return {release: upgrade(release) for release in EDITED}


@each_output(".xlsx", ["1.5.0"])
def test_every_column_is_the_same_with_its_history_of_changes(upgraded, release, name):
    on_about = {"scorebook", "Confirm", "Entries in", "Fixed seats", "Form link", "Standings by", "Archive"}

    def columns(book, sheet):
        """But for the version, new settings, Table for Board, and an effect that is said again."""
        lines = [line for line in book.lines(sheet) if on_about.isdisjoint(line)]
        found = [
            [re.sub(r"(?i)board|table|game", "", str(cell)) for cell in own]
            for own in zip(*lines, strict=True)
        ]
        return [
            list(dict.fromkeys(filter(None, own))) if own[0] in ("Effect", "Effet") else own for own in found
        ]

    then, now = (Output((folder / name).read_bytes()) for folder in (stored(release), upgraded[release][0]))
    assert [sheet for sheet in now.book.sheetnames if sheet != "Champions"] == then.book.sheetnames
    for sheet in then.book.sheetnames:
        kept = columns(now, sheet)
        assert [column for column in columns(then, sheet) if column not in kept] == [], sheet


def test_changes_goes_on_from_what_1_5_0_remembered(tmp_path):
    folder = copy_of("1.5.0", tmp_path)
    edits = {
        "weekend.xlsx": [
            ("Results", "D2", "Zed Late"),
            ("Rounds", "B2", 1),
            ("Players", "B2", -3),
            ("Settings", "C2", 0.25),
        ],
        "league/may.xlsx": [("Results", "C2", 41), ("Results", "B8", None), ("Results", "A8", None)],
        "coupe.xlsx": [("Formulas", "C2", "centres * 2")],
    }
    for name, cells in edits.items():
        book = openpyxl.load_workbook(folder / "input" / name)
        for sheet, cell, value in cells:
            book[sheet][cell] = value
        for row in event()[22:] if name == "coupe.xlsx" else ():
            book["Results"].append(row)
        book.save(folder / "input" / name)
    report = json.loads(run(folder, "--json").stdout)
    lines = {
        file["season"] or file["input"]: [
            (line["what"], line["was"], line["now"]) for line in file["changes"]
        ]
        for file in report["files"]
        if file["changes"]
    }
    bye = "Player Ines Costa; Sat out yes", "(removed)"
    assert lines == {
        "input/weekend.xlsx": [
            ("Result weights", "1, 0.5", "1, 0.25"),
            ("Round 1: Weight", "0.75", "1"),
            ("Cy Okafor: Adjustment", "-2", "-3"),
            ("Round 1 Board 1, Hana Mori (Austria): Player", "Hana Mori", "Zed Late"),
        ],
        "input/coupe.xlsx": [
            ("Ours\xa0: sa règle", "part 1 (both) = centres * 1.5", "part 1 (both) = centres * 2"),
            ("Ronde 2 Table 2", "(supprimé)", "(saisi de nouveau)"),
        ],
        "input/league/may.xlsx": [("Table 1, Dev Patel: Score", "40", "41"), ("Bye, Ines Costa", *bye)],
        "Made-up League": [
            ("may.xlsx, Table 1, Dev Patel: Score", "40", "41"),
            ("may: Bye, Ines Costa", *bye),
        ],
    }
    history = Output((stored("1.5.0") / "weekend-scored.xlsx").read_bytes()).lines("Changes")[1:]
    kept = Output((folder / "output/weekend-scored.xlsx").read_bytes()).lines("Changes")[5:]
    assert ([line[:4] for line in kept], kept[0]) == ([line[:4] for line in history], history[0])


def test_an_archives_store_of_version_1_is_read_whole():
    (job,) = (
        job
        for job in find_jobs([stored("1.5.0").parent / "input"], None)
        if job.name.endswith("club/settings.xlsx/archive")
    )
    (path,) = (stored("1.5.0") / ".scorebook-archives").iterdir()
    entries = {key: vars(entry) for key, entry in recall_entries(stored("1.5.0"), job).items()}
    gained = {"overridden": 0, "standings": {}, "champions": {}}
    expected = {key: entry | gained for key, entry in json.loads(path.read_bytes())["entries"].items()}
    for entry in expected.values():
        del entry["has_page"]  # Every file of a site has one now.
    assert (len(entries), entries) == (2, expected)


@each_output(".xlsx", ["1.0.0", "1.2.0"])
def test_the_same_sheets_headers_and_values(upgraded, release, name):
    then, now = (Output((folder / name).read_bytes()) for folder in (stored(release), upgraded[release][0]))
    assert [sheet for sheet in now.book.sheetnames if sheet in then.book] == then.book.sheetnames
    for sheet in (sheet for sheet in then.book.sheetnames if sheet != "About"):
        lines = now.lines(sheet)
        if (release, sheet) == ("1.0.0", "Standings"):
            # The title has gained lines, on adjustments and on a folder's settings.
            lines[2][0] = re.sub("\n(Totals include|The folder's).*", "", lines[2][0])
        expected = then.lines(sheet)
        if sheet == "Standings" and "League" in name:
            # A season is no longer called final until its folder says Finished.
            expected[1][0] = expected[1][0].replace("Final standings.", "Standings so far.")
            expected[2][0] = expected[2][0].replace("Winner", "Leader")
        if (release, name) in WITH_A_SHORT_BOARD:
            assert now.provisional
            lines, expected = (
                [[cell for cell in line if not isinstance(cell, str)] for line in found]
                for found in (lines, expected)
            )
            assert list(filter(None, lines)) == list(filter(None, expected)), sheet
            continue
        if sheet == "Board call":  # The list by name is followed by one by board.
            lines, expected = (found[: found.index([""] * 3, 4)] for found in (lines, expected))
        if sheet == "Seating":  # It has gained the other columns of the results.
            lines = [line[: len(expected[0])] for line in lines]
        top = 3 if sheet == "Standings" else 0
        assert without_gained(lines, expected[top], top) == expected, sheet
    about = now.about
    kept = {
        item: detail for item, detail in then.about.items() if not item.startswith('Sheet "')
    }  # See Checks.
    assert {item for item, detail in kept.items() if about.get(item) != detail} <= {"scorebook"}


@each_output(".json")
def test_the_same_json(upgraded, release, name):
    then, now = (
        json.loads((folder / name).read_bytes()) for folder in (stored(release), upgraded[release].output)
    )
    if (release, name.replace(".json", ".xlsx")) in WITH_A_SHORT_BOARD:
        then |= {"provisional": True}
        for seat in (*then["scores"], *now["scores"]):
            seat.pop("Problem", None)
    assert now | {"fingerprint": ""} == then | {"fingerprint": ""}


@pytest.mark.parametrize(("release", "count"), [("1.0.0", 5), ("1.2.0", 17), ("1.5.0", 16)])
def test_every_output_is_written_again_and_only_the_edited_are_set_aside(upgraded, release, count):
    output, statuses, edits = upgraded[release]
    names = outputs(release, ".xlsx", ".html", ".json")
    assert (len(names), sorted(statuses)) == (count, STATUSES[release])
    assert [name for name in names if (output / name).stat().st_mtime == 0] == []
    assert sorted(path.read_bytes() for path in output.rglob("*(kept*")) == sorted(edits)


def test_a_record_of_version_1_is_read():
    entries = Record(stored("1.0.0")).entries
    season = entries["league/settings.xlsx"]
    assert season.season == "Made-up League"
    assert season.fingerprints == {
        ".xlsx": unedited_fingerprint(stored("1.0.0") / "league/Made-up League.xlsx")
    }
    assert (entries["empty-csv-scored.xlsx"].fingerprints, len(entries)) == ({}, 6)


def test_a_record_of_version_2_is_read_whole():
    def as_far_as(written, read):
        """Without any fields that were added later."""
        if isinstance(written, dict):
            return {key: as_far_as(value, read[key]) for key, value in written.items()}
        if isinstance(written, list):
            return [as_far_as(*pair) for pair in zip(written, read, strict=True)]
        return read

    record = json.loads((stored("1.2.0") / ".scorebook-record.json").read_bytes())
    read = {name: asdict(entry) for name, entry in Record(stored("1.2.0")).entries.items()}
    assert (record["version"], list(read)) == (2, list(record["entries"]))
    assert as_far_as(record["entries"], read) == record["entries"]
