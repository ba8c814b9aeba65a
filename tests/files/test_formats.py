import datetime as dt
import io
import re
import zipfile

import pytest
import xlwt

from scorebook import InvalidResults
from scorebook.core.log import Log
from scorebook.files import book, calamine, sheet_xml
from scorebook.files.package import Package
from scorebook.model import source
from scorebook.read import joining
from tests.events import (
    HEADER,
    assert_is_the_event,
    boards,
    changed,
    csv_text,
    event,
    needs_libreoffice,
    put,
    refusal,
    resaved,
    rewritten,
    run,
    saved,
    score,
    xlsx,
)

SHEET = "xl/worksheets/sheet1.xml"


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
        (b"\x89PNG\r\n\x1a\n\0\0\0", "file-unsupported"),
        (b"<html><p>Hello</p></html>", "file-unsupported"),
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
    monkeypatch.setattr(joining, "MAX_RESULT_ROWS", 27)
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


@pytest.mark.parametrize("size", [40, 700, 3000])
def test_a_sheet_is_scanned_alike_in_pieces_of_any_size(size, monkeypatch):
    def merge_the_last_round(book):
        book.active.merge_cells("A23:A29")
        book.active["E20"].number_format = "0%"

    content = xlsx(changed(E4="#REF!", E27="=1+1"), merge_the_last_round)
    monkeypatch.setattr(sheet_xml, "_BYTES_AT_ONCE", size)
    package = Package(zipfile.ZipFile(io.BytesIO(content)))
    scan = sheet_xml.scan_sheet(package, SHEET)
    assert (scan.height, scan.width, scan.merges) == (29, 7, [(23, 29, 1)])
    assert sorted(scan.special) == [(4, 5), (20, 5), (27, 5)]


@pytest.mark.parametrize(
    ("cell", "extent"), [(b'<c r="H25"', (29, 8)), (b'<c r="XFD25"', (29, 16_384)), (b"<c", (29, 7))]
)
def test_an_unusual_cell_is_found_in_a_later_piece(cell, extent, monkeypatch):
    content = rewritten(xlsx(changed(G25="#REF!")), SHEET, lambda xml: xml.replace(b'<c r="G25"', cell))
    monkeypatch.setattr(sheet_xml, "_BYTES_AT_ONCE", 700)
    scan = sheet_xml.scan_sheet(Package(zipfile.ZipFile(io.BytesIO(content))), SHEET)
    assert ((scan.height, scan.width), list(scan.special)) == (extent, [(25, extent[1])])


def test_true_is_not_1_whichever_comes_first():
    own = [True, 1, 0, False, 1, True]
    output = score(changed(H1="Mine", **{f"H{row}": value for row, value in enumerate(own, 2)}))
    assert [repr(value) for value in output.column("Scores", "Mine")[:6]] == [
        "True", "1.0", "0.0", "False", "1.0", "True",
    ]  # fmt: skip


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
    assert bool(output.found("note")) == (extension in ("xls", "csv"))


@needs_libreoffice
def test_ods_errors_dates_and_strays(tmp_path):
    content = resaved(tmp_path, xlsx(changed(E5="=1/0", E12=dt.date(2026, 1, 9)), with_strays), "ods")
    assert book.open_book(source.Source("cup.ods", content), Log()).grids[0].codes.size < 500
    assert score(content, "cup.ods").found() == [("cell-error", "E5"), ("cell-date", "E12")]
    locked = rewritten(content, "META-INF/manifest.xml", lambda xml: xml + b"<manifest:encryption-data/>")
    assert refusal(locked).code == "file-protected"


def names_in(encoding, *names):
    return csv_text([["Player", "Score"], *([name, 1] for name in names)]).encode(encoding)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("mac_roman", ["Zoé Martel", "Jörg Brandt"]),
        ("cp1250", ["Marek Dvořák", "Paweł Dąbrowski"]),
        ("cp1251", ["Иван Петров", "Ольга"]),
        ("cp1253", ["Γιώργος Νικολάου", "Μαρία"]),
    ],
)
def test_a_code_page_is_named_by_a_flag_or_by_the_folder(encoding, names):
    for how in ({"encoding": encoding}, {"folder": {"Settings": [["Encoding", encoding]]}}):
        output = score(names_in(encoding, *names), "cup.csv", official="recorded", **how)
        assert (output.found("error", "warning", "note"), output.column("Scores", "Player")) == ([], names)


def test_a_unicode_file_is_read_as_such_whatever_the_folder_says():
    output = score(names_in("utf-8", "Zoé"), "cup.csv", official="recorded", encoding="mac_roman")
    assert output.column("Scores", "Player") == ["Zoé"]


def test_an_encoding_that_is_unknown_or_does_not_fit(tmp_path):
    assert run(tmp_path, "--encoding", "klingon").returncode == 2
    assert score(event(), folder={"Settings": [["Encoding", "hex"]]}).found() == [("bad-value", "B1")]
    assert "correct Encoding" in refusal(names_in("cp1252", "Zoé"), "cup.csv", encoding="ascii").message


def test_a_guessed_encoding_gets_a_printed_note_with_a_name_as_read(tmp_path):
    put(tmp_path, "input/cup.csv", names_in("cp1252", "Ann", "Hélène Roux", "João Gonçalves"))
    printed = run(tmp_path, "--official", "recorded", "--strict")
    assert printed.returncode == 0
    assert re.search('note: cup.csv!A3: .*"Hélène Roux".*CSV UTF-8.*Encoding', printed.stdout)


@pytest.mark.parametrize(
    "error", ["#NV", "#WERT!", "#BEZUG!", "#VALEUR!", "#NOM?", "#¡REF!", "Err:502", "#####"]
)
def test_errors_in_other_languages(error):
    assert score(csv_text(changed(D4=error, D5="#1 Fan!"), ";"), "cup.csv").found() == [("cell-error", "D4")]


def repacked(content, change):
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(output, "w") as new:
        for name in old.namelist():
            new.writestr(*change(name, old.read(name)))
    return output.getvalue()


def with_own_cell(cell):
    return lambda name, xml: (name, re.sub(rb'<c r="H2".*?</c>', b'<c r="H2" %b</c>' % cell, xml))


@pytest.mark.parametrize(
    "change",
    [
        lambda name, xml: (
            name.replace("workbook.xml", "book2.xml"),
            xml.replace(b"workbook.xml", b"book2.xml"),
        ),
        lambda name, xml: (name.replace("/", "\\"), xml),
        lambda name, xml: (name, re.sub(r"<\?xml.*?\?>\s*", "", xml.decode()).encode("utf-16")),
        lambda name, xml: (
            name,
            xml.replace(b"</sheets>", b'<sheet name="Module1" sheetId="9" state="veryHidden"/></sheets>'),
        ),
        with_own_cell(b't="e"><v>#SPILL!</v>'),
        with_own_cell(b't="d"><v>32767-12-31</v>'),
        with_own_cell(b't="s"><v>999</v>'),
        with_own_cell(b's="1"><v>1e300</v>'),
        with_own_cell(b't="n"><v>NaN</v>'),
    ],
)
def test_a_sound_but_unusual_xlsx(change, capfd):
    assert_is_the_event(score(repacked(xlsx(changed(H1="Mine", H2=dt.date(2026, 1, 9))), change)))
    assert capfd.readouterr().err == ""


def test_reading_cell_by_cell_gives_what_calamine_gives(monkeypatch):
    own = [
        True,
        1.25,
        dt.datetime(2026, 3, 1, 9, 30),
        dt.date(2026, 3, 1),
        dt.time(9, 30),
        " a\nb ",
        "_x0041_",
    ]
    content = xlsx(changed(H1="Mine", **{f"H{row}": value for row, value in enumerate(own, 2)}))
    usual = score(content)["Scores"]
    monkeypatch.setattr(calamine, "open_workbook", lambda content: None)
    assert score(content)["Scores"] == usual


def test_a_web_page_with_spans_and_captions():
    def table(board):
        first, *rest = ("".join(f"<td>{'' if v is None else v}</td>" for v in row[2:]) for row in board)
        head = "".join(f"<th>{header}</th>" for header in HEADER[1:])
        lines = [head, f'<td rowspan="7">{board[0][1]}</td>{first}', *rest]
        return f"<h2>Round {board[0][0]}</h2><table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"

    assert_is_the_event(score(f"<html><body>{''.join(map(table, boards()))}</body></html>", "cup.xls"))


def test_excel_2003_xml():
    def cell(index, value):
        return (
            f'<Cell ss:Index="{index}"><Data '
            f'ss:Type="{"String" if isinstance(value, str) else "Number"}">{value}</Data></Cell>'
        )

    rows = "".join(
        f"<Row>{''.join(cell(i, v) for i, v in enumerate(row, 1) if v is not None)}</Row>" for row in event()
    )
    space = '"urn:schemas-microsoft-com:office:spreadsheet"'
    xml = (
        f'<?xml version="1.0"?><Workbook xmlns={space} xmlns:ss={space}><Worksheet '
        f'ss:Name="R"><Table>{rows}</Table></Worksheet></Workbook>'
    )
    assert_is_the_event(score(xml, "cup.xls"))


def xls(rows, edit):
    old = xlwt.Workbook()
    sheet = old.add_sheet("Results", cell_overwrite_ok=True)
    for row, line in enumerate(rows):
        for column, value in enumerate(line):
            sheet.write(row, column, value)
    edit(sheet)
    return saved(old)


def test_xls_with_a_stray_cell_an_error_and_a_percentage():
    def edit(sheet):
        sheet.write(65535, 255, "stray")
        sheet.row(3).set_cell_error(4, "#REF!")
        sheet.write(10, 7, -0.1, xlwt.easyxf(num_format_str="0%"))

    content = xls(changed(H1="Adjustment"), edit)
    assert book.open_book(source.Source("cup.xls", content), Log()).grids[0].codes.size < 500
    assert score(content, "cup.xls").found() == [("cell-error", "E4"), ("bad-number", "H11")]
    assert refusal(content[:3000], "cup.xls").code == "file-damaged"


def test_a_format_that_cannot_be_read_is_named():
    def archive(name):
        return repacked(
            xlsx([]), lambda part, content: (f"{name}/{len(part)}{part[-9:]}.iwa".replace("xl", ""), b"")
        )

    assert "PDF" in refusal(b"%PDF-1.7\n\0").message
    assert "Numbers" in refusal(archive("Index")).message


@needs_libreoffice
@pytest.mark.parametrize(
    "value",
    [
        '"date" office:date-value="32767-12-31"',
        '"date" office:date-value="2024-03-05T10:00:00Z"',
        '"time" office:time-value="PT120H00M00S"',
    ],
)
def test_an_odd_value_in_an_unused_ods_cell(value, tmp_path):
    content = resaved(tmp_path, xlsx(changed(H1="Mine", H2=777)), "fods")
    odd = content.replace(b'"float" office:value="777"', value.encode())
    assert odd != content
    assert_is_the_event(score(odd, "cup.fods"))


@pytest.mark.parametrize("stray", [{}, {"XFD1048576": "x"}], ids=["by calamine", "cell by cell"])
def test_an_emoji_that_is_escaped_in_two_halves_is_one_letter(stray):
    def edit(book):
        for cell, value in stray.items():
            book["Results"][cell] = value

    content = xlsx([["Player", "Score"], ["Ana @", 2], ["Bo", 1]], edit)
    content = rewritten(content, "xl/worksheets/sheet1.xml", lambda xml: xml.replace(b"@", b"_xD83D__xDE00_"))
    assert score(content, official="recorded").column("Standings", "Player") == ["Ana 😀", "Bo"]
