"""Each output carries a fingerprint of its own contents, which any edit breaks."""

import hashlib
import re
import zipfile
from collections.abc import Callable
from pathlib import Path

PROPERTY = "scorebook fingerprint"
PART = "docProps/custom.xml"
PLACEHOLDER = "0" * 64
_STORED = re.compile(rb'name="%s"[^>]*>\s*<[^>]*>([0-9a-f]{64})<' % PROPERTY.encode())


def fingerprint(archive: zipfile.ZipFile) -> str:
    """Over the parts that hold the workbook itself. SharePoint and OneDrive add others, and list them."""
    return _digest(archive, lambda name: name.startswith("xl/") and name != "xl/_rels/workbook.xml.rels")


def _first_fingerprint(archive: zipfile.ZipFile) -> str:
    """The fingerprint as outputs up to 1.2.0 have it: over every other part that they were written with."""
    return _digest(archive, lambda name: name != PART and not name.startswith(("customXml/", "[trash]/")))


def _digest(archive: zipfile.ZipFile, counts: Callable[[str], bool]) -> str:
    """A hash of each part's name, size and checksum, so that nothing needs unpacking."""
    parts = sorted((part.filename, part.file_size, part.CRC) for part in archive.infolist())
    lines = (f"{name}\n{size}\n{crc}\n" for name, size, crc in parts if counts(name))
    return hashlib.sha256("".join(lines).encode()).hexdigest()


def unedited_fingerprint(path: Path) -> str | None:
    """The fingerprint of an output that is just as scorebook wrote it; None for any other file."""
    stored, actual = _fingerprints(path)
    return stored if stored in actual else None


def stored_fingerprint(path: Path) -> str | None:
    """Spreadsheets keep it when they save, so it tells which output an edited one was made from."""
    return _fingerprints(path)[0]


def _fingerprints(path: Path) -> tuple[str | None, tuple[str, ...]]:
    try:
        with zipfile.ZipFile(path) as archive:
            (stored,) = _STORED.findall(archive.open(PART).read(1_000_000))
            return stored.decode(), (fingerprint(archive), _first_fingerprint(archive))
    except Exception:  # Whatever is wrong with it, it is not ours to overwrite.
        return None, ()
