"""A made-up language has no Latin letters, so any that are left in an output were not translated.

The inputs are German, so that no English word can pass for the user's own.
"""

import gettext
import io
import re
import zipfile

import lxml.html
import openpyxl
import pytest

from scorebook.core import language
from scorebook.core.problems import CODES
from scorebook.games.diplomacy.systems import BUILT_IN
from tests.events import changed, put, run

CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "абцдефгхийклмнопчрстувшжызАБЦДЕФГХИЙКЛМНОПЧРСТУВШЖЫЗ",
)
STAY = [
    *CODES,
    *(word for system in BUILT_IN.systems for word in (system.name, system.id)),
    *("Recorded", "recorded", "Progress", "progress", "scorebook", "SHA", "percentile"),
    *("Progress: Evolution of Technology", "Deutsch", "Standard", "html, calculator"),
    *(system.source for system in BUILT_IN.systems if not isinstance(system.source, language.Phrase)),
]
"""Codes, flags as they were typed, and the names of maps, of systems and of their sources."""
NO_WORDS = re.compile(
    r"\S*\.(xlsx|csv|html|json)\b|\b[A-Z]{1,3}\d+\b|\b[0-9a-f]{12,64}\b|\w+_\w+|https?://\S+"
)
"""File names, cells, digests, names in formulas, and addresses."""
PARAMETERS = {name for system in BUILT_IN.systems for name in system.parameters}


class MadeUp(gettext.NullTranslations):
    def gettext(self, message):
        return re.sub(r"(\{.*?\})|[^{]+", lambda found: found[1] or found[0].translate(CYRILLIC), message)

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)


@pytest.fixture
def made_up(monkeypatch):
    real = language.catalogue
    monkeypatch.setattr(language, "catalogue", lambda code: MadeUp() if code == "xx" else real(code))
    monkeypatch.setitem(language.LANGUAGES, "xx", language.LANGUAGES["de"]._replace(code="xx"))
    monkeypatch.setitem(language.LANGUAGE_NAMES, "xx", ("xx",))


def texts_of_workbook(content):
    for page in openpyxl.load_workbook(io.BytesIO(content), data_only=True):
        yield page.title
        for part in (page.oddHeader, page.oddFooter):
            yield from (
                re.sub(r"&(K\w{6}|[A-Z])", " ", side.text or "")
                for side in (part.left, part.center, part.right)
            )
        for rule in page.data_validations.dataValidation:
            yield from filter(None, (rule.error, rule.errorTitle, rule.prompt))
        for cell in (cell for row in page.iter_rows() for cell in row):
            yield from re.findall('"(.*?)"', cell.number_format)
            yield cell.value if isinstance(cell.value, str) else ""
            yield cell.comment.text if cell.comment else ""
    with zipfile.ZipFile(io.BytesIO(content)) as parts:
        for name in (name for name in parts.namelist() if name.startswith("xl/charts/")):
            yield from re.findall("<(?:a:t|v)>(.*?)<", parts.read(name).decode())


def texts_of_page(content):
    page = lxml.html.fromstring(content.decode())
    yield from page.xpath("//text()[not(parent::script or parent::style)]")
    yield from page.xpath("//@title | //@aria-label | //@placeholder | //@alt")


def texts_in(folder):
    for path in sorted(folder.rglob("[!.]*.*")):
        if path.suffix == ".xlsx":
            yield from texts_of_workbook(path.read_bytes())
        elif path.suffix == ".html":
            yield from texts_of_page(path.read_bytes())
        elif path.suffix in (".txt", ".csv"):
            yield path.read_text("utf-8-sig")


def words_of(text):
    return set(re.findall(r"[a-zà-ÿß]{2,}", text.lower()))


def english_in(texts, folder):
    """The words that are left, by the text that has them.

    The inputs' own texts are taken out whole. Word by word, their help would excuse "place" and "points".
    """
    paths = (name for path in folder.glob("*put/**/[!.]*") for name in (path.name, path.stem))
    theirs = {"input", "output", *STAY, *paths, *filter(words_of, texts_in(folder / "input"))}
    names = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(theirs, key=len, reverse=True)))})(?!\w)")
    return {text: left for text in set(texts) if (left := words_of(without(names, text)))}


def without(names, text):
    """A parameter's name stays where it stands alone, or begins a line of `scorebook systems`."""
    first, *rest = re.split(r"  +", text.strip())
    text = " ".join(rest) if first in PARAMETERS else text
    return NO_WORDS.sub(" ", names.sub(" ", text))


def printed(folder, *arguments):
    done = run(folder, *arguments, "--language", "xx")
    return (done.stdout + done.stderr).splitlines()


def test_the_examples_and_the_club(tmp_path, made_up):
    run(tmp_path, "init", "--club", "--language", "de")
    for path in sorted((tmp_path / "input").glob("*/20*/*"))[:-8]:
        if path.name != "settings.xlsx":
            path.unlink()
    lines = printed(tmp_path, "--also", "html,calculator")
    assert len(list((tmp_path / "output").rglob("*.html"))) > 6
    assert english_in([*lines, *printed(tmp_path), *texts_in(tmp_path / "output")], tmp_path) == {}


def test_every_system_with_mistakes_and_corrections(tmp_path, made_up):
    headers = ["Runde", "Brett", "Großmacht", "Spieler", "Zentren", "Ausgeschieden", "Endjahr"]
    powers = ["Österreich", "GB", "Frankreich", "Deutschland", "Italien", "Russland", "Türkei"]

    def save(**cells):
        rows = [[*row[:2], power, *row[3:]] for row, power in zip(changed()[1:], powers * 4, strict=True)]
        sheets = {
            "Ergebnisse": changed([headers, *rows], **cells),
            "Einstellungen": [["Vergleichen mit", "alle"]],
        }
        put(tmp_path, "input/pokal.xlsx", sheets)

    put(tmp_path, "input/leer.csv", b"")
    save()
    lines = printed(tmp_path, "--also", "html,calculator")
    texts = list(texts_in(tmp_path / "output"))
    save(E2=3, E11="9o", C18="Wien", D24="Zoe", I3="Anmerkung")
    lines += printed(tmp_path, "--also", "html,calculator")
    assert english_in([*lines, *texts, *texts_in(tmp_path / "output")], tmp_path) == {}


@pytest.mark.parametrize(
    ("header", "typed", "sheets"),
    [
        ("Punktzahl", [9, 4], {"Platzpunkte": [["Spieler", "1. Platz", "2. Platz"], [2, 3, 1]]}),
        ("Sieger", ["x", None], {}),
    ],
)
def test_the_systems_that_are_named_in_words(tmp_path, made_up, header, typed, sheets):
    settings = [["Offizielles System", "Recorded"], ["Vergleichen mit", "alle"]]
    folder = [*settings, ["Saison", "Liga"], ["Archiv", "Verein"]]
    put(tmp_path, "input/settings.xlsx", {"Einstellungen": folder})
    lines, texts = [], []
    for results in (typed, typed[::-1]):
        rows = [["Runde", "Tisch", "Spieler", header], [1, 1, "Ana", results[0]], [1, 1, "Bo", results[1]]]
        put(tmp_path, "input/abend.xlsx", {"Ergebnisse": rows, "Einstellungen": settings, **sheets})
        lines += printed(tmp_path, "--also", "html,calculator")
        texts += texts_in(tmp_path / "output")
    assert len(list((tmp_path / "output").glob("*.html"))) == 3
    assert english_in([*lines, *texts], tmp_path) == {}


def test_the_lookups(tmp_path, made_up):
    lines = printed(tmp_path, "systems") + printed(tmp_path, "systems", "detour09")
    lines += printed(
        tmp_path, "board", 12, "0:1905", 3, 6, 9, "0:1907", 4, "--final-year", 1908, "--systems", "all"
    )
    assert (len(lines) > 100, english_in(lines, tmp_path)) == (True, {})


def test_english_would_be_found(tmp_path):
    put(tmp_path, "input/cup.xlsx", {"Hilfe": [["Eine Formel mit centres"]]})
    text = "Рунде 1: 7 centres under Sum of Squares, in cup.xlsx!A2"
    assert english_in([text], tmp_path) == {text: {"centres", "under", "in"}}
