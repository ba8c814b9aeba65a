"""What a user stored with an earlier release still opens, and still gives the same."""

import json
import re
import shutil

import openpyxl
import pytest

from scorebook.batch.record import Record
from scorebook.report.xlsx.fingerprint import unedited_fingerprint
from tests.events import DATA, Output, run

RELEASED = DATA / "release-1.0.0"
OUTPUTS = sorted(path.relative_to(RELEASED) for path in (RELEASED / "output").rglob("*.xlsx"))


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release") / "folder"
    shutil.copytree(RELEASED, folder, copy_function=shutil.copyfile)  # Wine lacks what the default calls.
    book = openpyxl.load_workbook(folder / "output/typed-scored.xlsx")
    book["Standings"]["A1"] = "My own title"
    book.save(folder / "output/typed-scored.xlsx")
    return folder, json.loads(run(folder, "--json").stdout)


@pytest.mark.parametrize("name", OUTPUTS, ids=str)
def test_the_same_sheets_headers_and_values(upgraded, name):
    then, now = (Output((folder / name).read_bytes()) for folder in (RELEASED, upgraded[0]))
    assert now.book.sheetnames == then.book.sheetnames
    for sheet in then.book.sheetnames[:-1]:
        lines = now.lines(sheet)
        if sheet == "Standings":  # The title has more lines, on adjustments and on a folder's settings.
            lines[2][0] = re.sub("\n(Totals include|The folder's).*", "", lines[2][0])
        assert lines == then.lines(sheet)
    assert {item for item, detail in then.about.items() if now.about.get(item) != detail} == {"scorebook"}


def test_only_the_edited_output_is_set_aside(upgraded):
    folder, report = upgraded
    assert len(OUTPUTS) == 5
    assert [file["status"] for file in report["files"]] == ["failed", *["scored"] * 5]
    (kept,) = folder.rglob("*kept*")
    assert openpyxl.load_workbook(kept)["Standings"]["A1"].value == "My own title"


def test_the_record_is_read():
    entries = Record(RELEASED / "output").entries
    season = entries["league/settings.xlsx"]
    assert season.season == "Made-up League"
    assert season.fingerprints == {
        ".xlsx": unedited_fingerprint(RELEASED / "output/league/Made-up League.xlsx")
    }
    assert (entries["empty-csv-scored.xlsx"].fingerprints, len(entries)) == ({}, 6)
