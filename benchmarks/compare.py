"""Scores a folder with two installs of scorebook, and prints what differs. It exits with 1 if anything does.

python benchmarks/compare.py OLD NEW FOLDER [FLAGS…], where OLD and NEW are two `scorebook` programs.
The outputs stay in FOLDER-old and FOLDER-new, so a second comparison scores only with NEW.
"""

import json
import re
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from python_calamine import CalamineWorkbook

_SIGNATURE = re.compile("scorebook:[0-9a-f]{32}")
_MOST_LINES = 8


class Run(NamedTuple):
    output: Path
    version: str
    said: dict[str, list[str]]
    """The exit status, and each input's problems and whether it is provisional."""


def score(program: str, folder: Path, output: Path, flags: list[str]) -> Run:
    command = [
        program,
        "run",
        str(folder),
        "--output",
        str(output),
        "--json",
        "--also",
        "html,json,calculator",
    ]
    done = subprocess.run([*command, *flags], capture_output=True, check=False)
    report, said = json.loads(done.stdout), {"exit status": [str(done.returncode)]}
    for file in report["files"]:
        name = " ".join(file.get(key) or "" for key in ("input", "season", "circuit", "archive")).strip()
        state = f"failed: {file['status'] == 'failed'}, provisional: {file['provisional']}"
        said[name] = [state, *map(str, file["problems"])]
    return Run(output, report["scorebook"], said)


def contents(run: Run, name: Path) -> list[str]:
    """An output as lines of text. A workbook's parts stand for its formulas and its looks."""
    path = run.output / name
    if not path.exists():
        return []
    if path.suffix != ".xlsx":
        return re.split(r"\n|(?<=\}), ", _SIGNATURE.sub("", path.read_text("utf-8")))
    with CalamineWorkbook.from_path(path) as book, zipfile.ZipFile(path) as package:
        rows = (
            (sheet, book.get_sheet_by_name(sheet, load_merged_cells=False).to_python())
            for sheet in book.sheet_names
        )
        values = [f"{sheet}: {row}" for sheet, own in rows for row in own if run.version not in row]
        parts = (part for part in package.infolist() if re.match("xl/(?!sharedStrings)", part.filename))
        return values + [f"{part.filename}: checksum {part.CRC}" for part in parts]


def differences(old: Run, new: Run) -> Iterator[tuple[object, list[str], list[str]]]:
    for name in {**old.said, **new.said}:
        yield name, old.said.get(name, []), new.said.get(name, [])
    outputs = {path.relative_to(run.output) for run in (old, new) for path in run.output.rglob("*.*")}
    for path in sorted(outputs):
        if not path.parts[0].startswith("."):
            yield path, contents(old, path), contents(new, path)


def main(old: str, new: str, inputs: str, *flags: str) -> int:
    folder = Path(inputs).resolve()
    before, after = (folder.with_name(f"{folder.name}-{age}") for age in ("old", "new"))
    shutil.rmtree(after, ignore_errors=True)
    runs = score(old, folder, before, [*flags]), score(new, folder, after, [*flags])
    count = differing = 0
    for name, was, now in differences(*runs):
        count += 1
        if was != now:
            differing += 1
            lines = (line for line in islice(unified_diff(was, now, n=0), 2, None) if line[0] != "@")
            print(name, *(f"  {line[:300]}" for line in islice(lines, _MOST_LINES)), sep="\n")
    print(f"{differing:,} of {count:,} reports and outputs differ.")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
