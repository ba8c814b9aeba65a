"""Builds and packs dist/scorebook, a folder that needs no Python, for the system that this runs on."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import PyInstaller.__main__

ROOT = Path(__file__).resolve().parent.parent
# The libraries can use these, and PyInstaller would take any that are installed. scorebook never does.
UNUSED = (
    "tkinter, sqlite3, ssl, pytest, hypothesis, setuptools, pkg_resources, PIL, matplotlib, scipy, babel, "
    "mypy, xlwt, pygments, markdown_it, pandas.io.formats.style, pandas.plotting._matplotlib, numpy.f2py"
)
WITH_DATA = ("scorebook", "lark", "chardet")


def try_out(program: Path) -> None:
    """PyInstaller only warns of a library that it can't find, so the program must score the examples."""
    with tempfile.TemporaryDirectory() as folder:
        for arguments in (["init"], ["--strict", "--jobs", "2", "--also", "html,calculator"]):
            subprocess.run([program, *arguments], cwd=folder, stdout=subprocess.DEVNULL, check=True)


def build() -> Path:
    work, dist = ROOT / "build", ROOT / "dist"
    PyInstaller.__main__.run(
        [
            str(ROOT / "download/program.py"),
            *("--name=scorebook", "--noconfirm", "--log-level=WARN", f"--paths={ROOT}"),
            *(f"--distpath={dist}", f"--workpath={work}", f"--specpath={work}"),
            "--collect-submodules=scorebook",  # Many are imported only when they are needed.
            *(f"--collect-data={package}" for package in WITH_DATA),
            *(f"--exclude-module={module}" for module in UNUSED.split(", ")),
        ]
    )
    try_out(dist / "scorebook/scorebook")
    return Path(
        shutil.make_archive(str(dist / "scorebook"), "zip" if os.name == "nt" else "xztar", dist, "scorebook")
    )


if __name__ == "__main__":
    packed = build()
    print(f"{packed} has {packed.stat().st_size / 1e6:.0f} MB.")
