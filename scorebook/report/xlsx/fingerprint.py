"""Each output carries a fingerprint of its own contents, which any edit breaks."""

import hashlib
import re
import zipfile
from pathlib import Path

PROPERTY = "scorebook fingerprint"
PART = "docProps/custom.xml"
PLACEHOLDER = "0" * 64


def fingerprint(archive: zipfile.ZipFile) -> str:
    """Over every other part's name, size and checksum, so that nothing needs unpacking."""
    parts = sorted(
        (part.filename, part.file_size, part.CRC) for part in archive.infolist() if part.filename != PART
    )
    return hashlib.sha256(
        "".join(f"{name}\n{size}\n{crc}\n" for name, size, crc in parts).encode()
    ).hexdigest()


def unedited_fingerprint(path: Path) -> str | None:
    """The fingerprint of an output that is just as scorebook wrote it; None for any other file."""
    stored, actual = _fingerprints(path)
    return stored if stored == actual else None


def stored_fingerprint(path: Path) -> str | None:
    """Spreadsheets keep it when they save, so it tells which output an edited one was made from."""
    return _fingerprints(path)[0]


def _fingerprints(path: Path) -> tuple[str | None, str | None]:
    try:
        with zipfile.ZipFile(path) as archive:
            (stored,) = re.findall(rb">([0-9a-f]{64})<", archive.open(PART).read(10_000))
            return stored.decode(), fingerprint(archive)
    except Exception:  # Whatever is wrong with it, it is not ours to overwrite.
        return None, None
