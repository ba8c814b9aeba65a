import datetime as dt
import io
import re
import zipfile

import pytest

from scorebook import InvalidResults
from scorebook.core.log import Log
from scorebook.model import source
from scorebook.reading.files import book
from scorebook.reading.tables import results
from tests.events import (
    assert_is_the_event,
    changed,
    csv_text,
    event,
    needs_libreoffice,
    refusal,
    resaved,
    score,
    xlsx,
)

SHEET = "xl/worksheets/sheet1.xml"


def rewritten(content, part, change):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == part else old.read(name))
    return output.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize(("separator", "end"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_text_files(encoding, separator, end):
    assert_is_the_event(score(csv_text(event(), separator, end).encode(encoding), "cup.csv"))


def test_windows_1252():
    output = score(csv_text(event()).encode("cp1252", "replace"), "cup.csv")
    assert {"Ana Núñez", "Hugo Weiß"} <= set(output.column("Standings", "Player"))


def test_a_sep_line_is_obeyed_and_not_counted():
    assert score("sep=;\r\n" + csv_text(changed(E4="x"), ";"), "cup.csv").found() == [("bad-count", "E4")]


def test_an_error_saved_into_a_text_file_is_no_players_name():
    assert score(csv_text(changed(D4="#N/A")), "cup.csv").found() == [("cell-error", "D4")]


def test_the_content_decides_the_format():
    assert_is_the_event(score(xlsx(event()), "cup.csv"))
    assert_is_the_event(score(csv_text(event()), "cup.xls"))


def test_an_unquoted_decimal_comma_is_not_misread():
    output = score("Player,Score\nAna,12,5\nBo,3\n", "cup.csv", official="recorded")
    assert (output.found(), output.provisional) == ([("row-too-long", "C2")], True)


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "file-empty"),
        (xlsx(event())[:3000], "file-damaged"),
        (rewritten(xlsx(event()), SHEET, lambda xml: xml[:2000]), "file-damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0", "file-damaged"),
        (b"<html><table></table></html>", "file-damaged"),
        (csv_text(changed(D4='"Chloé')).encode(), "file-damaged"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "file-damaged"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "file-protected"),
    ],
    ids=range(8),
)
def test_refusals(content, code):
    assert refusal(content).code == code


def test_a_scored_workbook_is_refused():
    problem = refusal(score(event()).content)
    assert (problem.code, "Correct the original" in problem.message) == ("file-already-scored", True)


def test_limits(monkeypatch, tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(100 * 2**20 + 1)
    with pytest.raises(InvalidResults, match="over 100 MB"):
        source.read_source(tmp_path / "big.csv")
    monkeypatch.setattr(results, "MAX_RESULT_ROWS", 27)
    assert "27 result rows" in refusal(event()).message
    monkeypatch.setattr(book, "MAX_UNPACKED_BYTES", 1000)
    assert "unpacks" in refusal(event()).message


def with_strays(book):
    book.active["Z1048576"] = "stray"
    book.active["XFD3"] = "far"


def test_stray_cells_cost_no_memory_and_move_no_address():
    content = xlsx(changed(E4="#REF!", E12="x"), with_strays)
    assert book.open_book(source.Source("cup.xlsx", content), Log()).grids[0].codes.size < 500
    output = score(content)
    assert output.found() == [("cell-error", "E4"), ("bad-count", "E12")]
    assert output.column("Scores", "Column XFD")[1] == "far"


def with_saved_formula(value, cell="E5"):
    content = xlsx(changed(**{cell: "=3+4"}))
    return rewritten(content, SHEET, lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>%b</v>" % value, xml))


def test_a_formula_is_read_by_its_saved_value():
    assert_is_the_event(score(with_saved_formula(b"7")))


def test_a_formula_worth_0_in_a_file_awaiting_recalculation_is_a_warning():
    assert_is_the_event(score(with_saved_formula(b"0", "E3")), warnings=[("formula-zero", "E3")])


def test_an_error_in_a_column_that_is_not_used_is_passed_on():
    output = score(changed(H1="Mine", H2="#DIV/0!"))
    assert (output.found(), output.column("Scores", "Mine")[0]) == ([], "#DIV/0!")


def test_errors_are_found_however_the_xml_is_written():
    def unusual(xml):
        xml = re.sub(rb'<c r="[A-E]\d+"', b"<c", xml).replace(b"xmlns=", b"xmlns:x=")
        return re.sub(rb"<(/?)(?=\w)", rb"<\1x:", xml)

    assert score(rewritten(xlsx(changed(E5="#REF!")), SHEET, unusual)).found() == [("cell-error", "E5")]


@needs_libreoffice
@pytest.mark.parametrize("extension", ["xlsx", "xlsm", "ods", "xls", "csv"])
def test_saved_again_by_libreoffice(extension, tmp_path):
    def edit(book):
        book.active.merge_cells("A2:A15")
        book["Old"].sheet_state = "hidden"

    rows = changed(E5="=3+4", F2='=IF(E2>0,"",1905)')
    content = resaved(tmp_path, xlsx({"Results": rows, "Old": event()}, edit), extension)
    output = score(content, f"cup.{extension}")
    if extension == "csv":
        assert output.column("Scores", "Detour09") == pytest.approx(
            score(event()).column("Scores", "Detour09")
        )
    else:
        assert_is_the_event(output)
    assert bool(output.found("note")) == (extension == "xls")


@needs_libreoffice
def test_ods_errors_dates_and_strays(tmp_path):
    content = resaved(tmp_path, xlsx(changed(E5="=1/0", E12=dt.date(2026, 1, 9)), with_strays), "ods")
    assert book.open_book(source.Source("cup.ods", content), Log()).grids[0].codes.size < 500
    assert score(content, "cup.ods").found() == [("cell-error", "E5"), ("cell-date", "E12")]
    locked = rewritten(content, "META-INF/manifest.xml", lambda xml: xml + b"<manifest:encryption-data/>")
    assert refusal(locked).code == "file-protected"
