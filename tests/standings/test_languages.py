"""A circuit and an archive are in their own language, whatever their files are in."""

import pytest

import scorebook
from tests.events import Output, changed, put, run
from tests.standings.test_archive import ARCHIVE, boards

THREE_POWERS = [["Powers", "Austria", "Italy", "Turkey"], ["Centres on the map", 12], ["Centres to win", 7]]
SMALL_BOARD = [["Power", "Player", "Centres"], ["Austria", "Ana", 5], ["Italy", "Bo", 4], ["Turkey", "Cy", 3]]


def archive(folder, language, languages_of_files):
    """Its workbook, without the digests. One file has an error, and one is on another map."""
    first, second, third = ([["Language", own]] for own in languages_of_files)
    put(folder, "input/club/settings.xlsx", {"Settings": [ARCHIVE, ["Language", language]]})
    put(folder, "input/club/2023/open.xlsx", {"Results": boards(1), "Settings": first})
    put(folder, "input/club/2024/cup.xlsx", {"Results": changed(boards(2), E2="many"), "Settings": second})
    put(folder, "input/club/2025/small.xlsx", {"Results": SMALL_BOARD, "Settings": [*third, *THREE_POWERS]})
    run(folder)
    output = Output(next((folder / "output").rglob("Club.xlsx")).read_bytes())
    return {
        sheet: [line for line in output.lines(sheet) if "SHA-256" not in str(line)]
        for sheet in output.book.sheetnames
        if sheet != "Info"
    }


def test_an_archive_takes_no_text_from_a_file_in_another_language(tmp_path):
    sheets = archive(tmp_path / "one", "de", ("fr", "en", "fr"))
    assert sheets == archive(tmp_path / "other", "de", ("en", "fr", "en"))
    assert "Österreich, Italien und Türkei, mit 12 Zentren" in str(sheets["Prüfungen"])
    assert "unter den Problemen dieser Datei" in str(sheets["Probleme"])
    assert "Beste Punktzahl: Österreich" in str(sheets["Rekorde"])


@pytest.mark.parametrize("rule", ["percentile", "bismark-2017", "grand-prix-2010", "tour-de-france-2022"])
def test_a_circuit_ranks_alike_in_every_language(tmp_path, rule):
    put(tmp_path, "settings.xlsx", {"Settings": [["Circuit", "Tour"], ["Circuit points", rule]]})
    for seed in (1, 2):
        third_round = [[3, *row[1:]] for row in boards(seed + 2)[1:15]]
        put(tmp_path, f"cup {seed}.xlsx", [*boards(seed), *third_round])
    english, french, german = (
        scorebook.score_event(tmp_path, language=code).standings[["Rank", "Player", "Total"]]
        for code in ("en", "fr", "de")
    )
    assert english.equals(french)
    assert english.equals(german)
