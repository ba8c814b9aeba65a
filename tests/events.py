"""Builds input files, scores them, and reads the scored workbook back."""

import io
import pickle
import re
import shutil
import subprocess
import sys
import zipfile
from contextlib import chdir, redirect_stderr, redirect_stdout
from functools import cached_property
from pathlib import Path
from unittest import mock

import openpyxl
import pandas as pd
import pytest
from python_calamine import CalamineWorkbook

import scorebook
from scorebook import pipeline
from scorebook.batch import workers
from scorebook.cli import main
from scorebook.competitions.competition import Member
from scorebook.competitions.season import Season
from scorebook.core.language import speaking
from scorebook.inputs import language_of
from scorebook.model.flags import Flags
from scorebook.model.source import Source

CODES_SEEN = set()
"""The problems that the tests have given, in this process or in another's JSON report."""
ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests" / "data"
POWERS = ["Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"]
DEFAULTS = ["Sum of Squares", "C-Diplo de Namur (18centres)", "Detour09"]
HEADER = ["Round", "Board", "Power", "Player", "Centres", "Eliminated", "Final year"]
EXPECTED = pd.read_csv(DATA / "layouts-expected.csv")
_ROWS = EXPECTED[HEADER].astype(object).where(EXPECTED[HEADER].notna(), None).to_numpy().tolist()
COMMAND = [sys.executable, "-m", "scorebook"]

needs_libreoffice = pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")


def event():
    """The made-up event of four boards: a header and 28 rows."""
    return [list(HEADER), *([int(v) if isinstance(v, float) else v for v in row] for row in _ROWS)]


def boards():
    return [event()[start : start + 7] for start in range(1, 29, 7)]


def changed(rows=None, **cells):
    """The event with some cells replaced: changed(E4="9o")."""
    rows = [list(row) for row in rows or event()]
    for cell, value in cells.items():
        row, column = openpyxl.utils.coordinate_to_tuple(cell)
        rows += [[] for _ in range(row - len(rows))]
        rows[row - 1] += [None] * (column - len(rows[row - 1]))
        rows[row - 1][column - 1] = value
    return rows


def xlsx(sheets, edit=None):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in (sheets if isinstance(sheets, dict) else {"Results": sheets}).items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(list(row))
    if edit:
        edit(book)
    return saved(book)


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def csv_text(rows, separator=",", end="\n"):
    return "".join(separator.join("" if v is None else str(v) for v in row) + end for row in rows)


class Tables:
    """Ways to ask about a sheet's rows, however a subclass gets them."""

    def column(self, sheet, header):
        return [row[header] for row in self[sheet]]

    def by_player(self, header):
        return {row["Player"]: row[header] for row in self["Standings"]}

    def found(self, *severities):
        return [
            (p["Code"], p["Cell"])
            for p in self["Problems"]
            if p["Severity"] in (severities or ("error", "warning"))
        ]

    def message(self, code):
        return next(p["Message"] for p in self["Problems"] if p["Code"] == code)


class Ranked(Tables):
    """A `scorebook.Event`, with no workbook written or read."""

    def __init__(self, event):
        self.event, self.provisional = event, event.provisional

    def __getitem__(self, sheet):
        if sheet == "Problems":
            return [
                {key.title(): value or None for key, value in vars(p).items()} for p in self.event.problems
            ]
        frame = getattr(self.event, sheet.lower())
        rows = frame.to_numpy(dtype=object, na_value=None).tolist()
        return [dict(zip(frame.columns, row, strict=True)) for row in rows]


def padded(rows):
    width = max(map(len, rows), default=0)
    return [[*row, *[None] * (width - len(row))] for row in rows]


def ranked(sheets, **options):
    sheets = sheets if isinstance(sheets, dict) else {"Results": sheets}
    frames = {name: pd.DataFrame(padded(rows), dtype=object) for name, rows in sheets.items()}
    return Ranked(scorebook.score_event(frames, **options))


class Output(Tables):
    def __init__(self, content):
        self.content = content

    @cached_property
    def book(self):
        return openpyxl.load_workbook(io.BytesIO(self.content))

    def lines(self, sheet):
        return (
            CalamineWorkbook.from_filelike(io.BytesIO(self.content))
            .get_sheet_by_name(sheet, load_merged_cells=False)
            .to_python()
        )

    def __getitem__(self, sheet):
        header, *rows = self.lines(sheet)[3 if sheet == "Standings" else 0 :]
        return [{h: None if v == "" else v for h, v in zip(header, row, strict=True)} for row in rows]

    @property
    def provisional(self):
        return "PROVISIONAL" in self.lines("Standings")[1][0]

    @property
    def about(self):
        return {row["Item"]: row["Detail"] for row in self["About"]}


def source(content, name="cup.xlsx"):
    return Source(
        name,
        content.encode()
        if isinstance(content, str)
        else content
        if isinstance(content, bytes)
        else xlsx(content),
    )


def score(content, name="cup.xlsx", folder=None, **flags):
    folder = folder and source(folder, "settings.xlsx")
    results, flags = source(content, name), Flags(**flags)
    with speaking(language_of(results, folder, flags)):
        return Output(pipeline.workbook(pipeline.score_event(results, folder, flags)))


def refusal(content, name="cup.xlsx", **options):
    with pytest.raises(scorebook.InvalidResults) as caught:
        score(content, name, **options)
    return caught.value.problems[0]


def assert_is_the_event(output, *, warnings=()):
    assert output.found() == list(warnings)
    scores = pd.DataFrame(output["Scores"]).sort_values(["Round", "Board", "Power"], ignore_index=True)
    pd.testing.assert_frame_equal(
        scores[EXPECTED.columns].astype(EXPECTED.dtypes), EXPECTED, rtol=0, atol=1e-5
    )


def board_frame(centres, **columns):
    """One board. A count above 1900 is an elimination year."""
    facts = {
        "Power": POWERS,
        "Centres": [0 if c > 1900 else c for c in centres],
        "Eliminated": [c if c > 1900 else None for c in centres],
    }
    return pd.DataFrame(
        facts | {name.replace("_", " ").capitalize(): values for name, values in columns.items()}
    )


def run(folder, *arguments, **options):
    """The command line, in this process and with no workers. Options such as `env` need a real process."""
    if options:
        return run_process(folder, *arguments, **options)
    command, status = ["scorebook", *map(str, arguments)], 0
    with (
        chdir(folder),
        redirect_stdout(io.StringIO()) as stdout,
        redirect_stderr(io.StringIO()) as stderr,
        mock.patch("sys.argv", command),
        mock.patch("signal.signal"),
        mock.patch("gc.freeze"),
        mock.patch("scorebook.batch.workers.in_parallel", one_by_one),
    ):
        try:
            main()
        except SystemExit as stopped:
            status = stopped.code or 0
    return subprocess.CompletedProcess(command, status, stdout.getvalue(), stderr.getvalue())


def one_by_one(tasks, processes):
    """Each task and result is pickled, as it would be on its way between processes."""
    for task in tasks:
        result = workers.perform(pickle.loads(pickle.dumps(task)))
        yield task, pickle.loads(pickle.dumps(result))


def run_process(folder, *arguments, **options):
    done = subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        encoding="utf-8",
        timeout=120,
        **options,
    )
    assert "Traceback" not in done.stderr + done.stdout
    CODES_SEEN.update(re.findall(r'"code": "([a-z-]+)"', done.stdout))
    return done


def put(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(source(content).content)
    return path


def resaved(folder, content, extension):
    """The workbook as LibreOffice saves it."""
    return all_resaved(folder, [content], extension)[0]


def all_resaved(folder, contents, extension):
    """`folder` is a test's `tmp_path`. The tests of one process share a profile, which is slow to make."""
    originals = [put(folder, f"original/{n}.xlsx", content) for n, content in enumerate(contents)]
    profile = f"-env:UserInstallation={(folder.parent / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", extension, "--outdir", folder, *originals]
    subprocess.run(command, check=True, capture_output=True, timeout=180)
    return [(folder / f"{n}.{extension}").read_bytes() for n in range(len(contents))]


def rewritten(content, part, change):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name.startswith(part) else old.read(name))
    return output.getvalue()


def season_of(sources, folder, flags):
    """The ranked season of some files, by name."""
    season, members = Season(folder, flags), [Member(name, file, folder) for name, file in sources.items()]
    return season.rank(members, {member.name: season.entry_of(member) for member in members})
