"""What a weekend prints."""

import io
import re
import shutil
import subprocess
import zipfile

import pytest

from scorebook.report.xlsx import paper
from tests.events import event, needs_libreoffice, put, resaved, score
from tests.seating.weekends import names, play, roll_call


def pages_of(folder, output):
    pdf = put(folder, "print.pdf", resaved(folder, output.content, "pdf"))
    text = subprocess.run(
        ["pdftotext", "-layout", pdf, "-"], capture_output=True, text=True, check=True
    ).stdout
    return text.split("\f")


@needs_libreoffice
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="poppler is not installed")
def test_49_players_with_many_ties_have_standings_on_one_page_and_a_board_call_on_two(tmp_path):
    people = [f"{name} Featherstonehaugh" for name in names(49)]
    settings = [
        ["Tie-breaks", "tops", "best game", "centres"],
        ["Official system", "C-Diplo 100"],
        ["Best results", 2],
    ]
    sheets = play(people, {}, {}, {}, Settings=settings) | {"Roll call": roll_call(people, {}, {}, {}, {})}
    pages = pages_of(tmp_path, score(sheets))
    by_name = next(n for n, page in enumerate(pages) if "find your name" in page)
    for page in (pages[0], *pages[by_name : by_name + 2]):
        assert page.count("Featherstonehaugh") >= 49
    assert ("by board" in pages[by_name + 1], "find your name" in pages[by_name + 1]) == (True, False)
    assert ("Seating" in pages[1], "Signature" in pages[by_name + 2]) == (True, True)


def test_the_fewest_repeats_are_given_only_where_that_says_something():
    def line(people):
        output = score(play(people, {}) | {"Roll call": roll_call(people, {}, {})})
        return next(line[0] for line in output.lines("Board call") if line[0].startswith("Repeat meetings"))

    assert line(names(49)) == "Repeat meetings: 0."
    assert line(names(7)) == "Repeat meetings: 21. That is the fewest possible."


def test_slips_share_pages_rather_than_pass_excels_limit_on_breaks(monkeypatch):
    monkeypatch.setattr(paper, "MOST_BREAKS", 4)
    settings = [["Official system", "Recorded"], ["Table size", 2]]
    output = score(
        {
            "Results": [["Round", "Board", "Player", "Score"]],
            "Roll call": roll_call(names(14), {}),
            "Settings": settings,
        }
    )
    assert len(output.book["Slips"].row_breaks.brk) == 3


def test_every_text_is_a_shared_string():
    people = sorted({row[3] for row in event()[1:]})
    archive = zipfile.ZipFile(
        io.BytesIO(score({"Results": event(), "Roll call": roll_call(people, None, None, {})}).content)
    )
    assert [name for name in archive.namelist() if b"inlineStr" in archive.read(name)] == []
    assert people[0] in re.findall(">([^<]+)</t>", archive.read("xl/sharedStrings.xml").decode())
    assert b"sharedStrings" in archive.read("[Content_Types].xml")
