"""Finds a text file's encoding. Excel's plain CSV uses the computer's own code page, and doesn't say which.

A results file has too few accented letters for the statistics that charset-normalizer relies on. So each
code page is tried, and the one under which the words look most like names is taken.
"""

import codecs
import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from scorebook.core.log import Log
from scorebook.core.phrases import quoted
from scorebook.files.grid import Grid

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)


_CODE_PAGES = {
    "cp1252": "Windows-1252 (Western)",
    "mac_roman": "Mac Roman",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1257": "Windows-1257 (Baltic)",
    "cp850": "DOS 850 (Western)",
    "cp932": "Shift JIS (Japanese)",
    "gbk": "GBK (Chinese)",
    "cp949": "Windows-949 (Korean)",
    "cp950": "Big5 (Chinese)",
}
"""The likeliest first."""
_ALPHABETS = (
    "àâçéèêëîïôùûüœ", "äöüßé", "áéíóúñü", "àèéìòùçíïóú", "áâãàçéêíóôõú", "åäöé", "æøåé", "áðéíóúýþæö",
    "ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíľňóôšťúýž", "áéíóöőúüű", "čćđšž", "ăâîşţ", "çğıi̇öşüâ",
    "āčēģīķļņšūž", "ąčęėįšųūž", "äõöüšž",
)  # fmt: skip
"""Each Latin language's own letters. One name keeps to one language."""
_VOWELS = set("aeiouyæøœıаеиоуыэюяіїєαεηιουω")
_USUAL_PAIRS = re.compile("ão|õe|[ao][ëîïéú]|é[aeo]|[iu][éèáóí]|í[ao]|äu|oû|y[ıé]")
_ODD_PAIRS = re.compile(r"\Bþ|ń[aeiouy]|ă[aeiou]|yý")
_PUNCTUATION = set("’‘“”„«»–—…°º€£§·´\xa0")
_MOST_WORDS = 500


@dataclass(frozen=True)
class Decoded:
    text: str
    encoding: str
    doubtful_word: str = ""
    """One that another code page would spell differently, and just as believably."""

    def report(self, grid: Grid, log: Log) -> Grid:
        log.understood(f"{grid.name}: encoding", self.encoding)
        found = (
            grid.each(lambda value: self.doubtful_word in str(value), False) if self.doubtful_word else None
        )
        for row, column in np.argwhere(found)[:1].tolist() if found is not None else ():
            message = (
                f"The file doesn't say how its letters are encoded, and {quoted(grid.value(row, column))} "
                f"is how {self.encoding} reads this one."
            )
            log.add(
                "encoding-unsure",
                f"{message} Save the file as CSV UTF-8 to be sure.",
                grid.address(row, column),
            )
        return grid


def decode(content: bytes) -> Decoded | None:
    """None if it isn't text."""
    start = content[:2000]
    encoding = next((encoding for mark, encoding in _BOMS if start.startswith(mark)), "utf-8")
    if encoding == "utf-8" and start.count(0) > len(start) / 4:
        encoding = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        decoded = Decoded(content.decode(encoding), encoding.upper().removesuffix("-SIG"))
    except UnicodeDecodeError:
        if not encoding.startswith("utf-8"):
            return None
        decoded = _by_code_page(content.removeprefix(codecs.BOM_UTF8))
    text = decoded.text.lstrip("\ufeff").rstrip("\x1a\x00")
    return None if any(chr(control) in text for control in range(9)) else replace(decoded, text=text)


def _by_code_page(content: bytes) -> Decoded:
    pieces = re.finditer(rb"[@-~]*[\x80-\xff][@-~\x80-\xff]*", content[:1_000_000])
    words = list(islice(dict.fromkeys(piece[0] for piece in pieces), _MOST_WORDS))
    oddness: dict[str, float] = {}
    for order, page in enumerate(_CODE_PAGES):
        with suppress(UnicodeDecodeError):
            content.decode(page)
            oddness[page] = sum(_oddness(word.decode(page, "replace")) for word in words) + order / 100
    best = min(oddness, key=oddness.__getitem__)
    rivals = [page for page in oddness if oddness[page] < oddness[best] + 1]
    doubtful = (
        word.decode(best, "replace")
        for word in words
        if len({word.decode(page, "replace") for page in rivals}) > 1
        or _oddness(word.decode(best, "replace")) >= 5
    )
    return Decoded(content.decode(best), _CODE_PAGES[best], next(doubtful, ""))


def _oddness(text: str) -> float:
    """0 for what could well be a name. 1 for each thing that is rare in one, and 5 for each that is
    absurd."""
    marks = [c for c in text if not c.isascii() and not c.isalpha()]
    oddness: float = sum(0 if mark in "’\xa0" else 1 if mark in _PUNCTUATION else 5 for mark in marks)
    oddness += 4 * len(re.findall(r"[^\W\d_][^\w\s’´–\x00-\x7f]+(?=[^\W\d_])", text))
    for word in re.findall(r"[^\W\d_]+", text):
        scripts = {unicodedata.name(c, "?").split()[0] for c in word}
        special = {c for c in word.lower() if not c.isascii()}
        if scripts <= {"CJK", "HANGUL", "HIRAGANA", "KATAKANA", "KATAKANA-HIRAGANA"}:
            oddness += 1
        elif special:
            oddness += 5 * (len(scripts) > 1 or not scripts <= {"LATIN", "CYRILLIC", "GREEK"})
            oddness += 5 * (scripts == {"LATIN"} and not any(special <= set(a) for a in _ALPHABETS))
            oddness += 5 * (scripts == {"LATIN"} and len(word) > 2 and not re.search("[a-zA-Z]", word))
            oddness += _odd_letters(word)
    return oddness


def _odd_letters(word: str) -> float:
    """Wrongly read, a vowel tends to become a consonant, and a small letter a capital."""
    is_vowel = [False, *(unicodedata.normalize("NFD", c.lower())[0] in _VOWELS for c in word), False]
    lower = word.lower()
    oddness = 2 * len(_ODD_PAIRS.findall(lower)) - len(_USUAL_PAIRS.findall(lower))
    for i, letter in enumerate(word):
        before, this, after = is_vowel[i : i + 3]
        if not letter.isascii():
            oddness += (before or after) if this else not (before or after)
            oddness += 3 * (letter.isupper() and i > 0 and not word.isupper())
            oddness += 2 * (letter.islower() and i == 0 and len(word) > 1)
    return oddness
