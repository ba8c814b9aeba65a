import datetime as dt
import io
import zipfile

import openpyxl
import pandas as pd
import pytest
from lxml import etree

from scorebook import pipeline
from scorebook.cli.starter import FILES
from scorebook.model.flags import Flags
from scorebook.report.xlsx import stream
from tests.events import (
    Output,
    all_resaved,
    assert_is_the_event,
    changed,
    csv_text,
    event,
    needs_libreoffice,
    resaved,
    saved,
    score,
    season_of,
    source,
    xlsx,
)

ODD = ["=1+1", "NA", "#N/A player", "007", "#N/A", "<b>R&D</b>", "TRUE"]
OWN = [True, 1.25, dt.datetime(2026, 3, 1, 9, 30), " two\nlines ", "=SUM(A1)", 1e-7, dt.time(9, 30)]


def awkward():
    rows = changed(
        E12="x",
        H1="=Mine",
        **{f"D{i}": name for i, name in enumerate(ODD, 2)},
        **{f"H{i}": value for i, value in enumerate(OWN, 2)},
    )
    sheets = {
        "Results": rows,
        "Settings": [["Event", "=R&D Cup"], ["Best results", 1]],
        "Players": [["Player", "Team"], ["NA", "=T"]],
    }

    def as_text(book):
        for cell in (
            cell for page in book for row in page.iter_rows() for cell in row if isinstance(cell.value, str)
        ):
            cell.data_type = "s"

    return score(xlsx(sheets, as_text))


def values(book):
    return {
        page.title: [
            [round(v, 9) if isinstance(v, float) else v for v in row]
            for row in page.values
            if any(v is not None for v in row)
        ]
        for page in book
    }


def test_users_text_stays_text_in_every_reader():
    output = awkward()
    assert output.column("Scores", "Player")[:7] == ODD
    assert output.column("Scores", "=Mine")[:7] == OWN
    page = output.book["Scores"]
    assert [page.cell(row, 4).value for row in range(2, 9)] == ODD
    assert [page.cell(row, 9).value for row in range(2, 9)] == OWN
    assert {cell.data_type for page in output.book for row in page.iter_rows() for cell in row}.isdisjoint(
        "fe"
    )
    assert output.book["Standings"].oddHeader.left.text == "=R&&D Cup"
    assert len(pd.read_excel(io.BytesIO(output.content), "Scores", engine="openpyxl")) == 28


def test_text_that_a_cell_cannot_hold():
    output = score("Player,Score,Note\nA\x1b\uffffB,1," + "x" * 40_000, "cup.csv", official="recorded")
    row = output["Scores"][0]
    assert (row["Player"], len(row["Note"]), row["Note"][-1]) == ("A\ufffd\ufffdB", 32_767, "…")


def test_text_that_looks_like_an_escape():
    assert score("Player,Score\n_x0041_,1", "cup.csv", official="recorded").column("Scores", "Player") == [
        "_x0041_"
    ]


@pytest.mark.parametrize(
    "note", ["a & b", "a<b", " a", "a ", "a  b", "a\nb", "a\tb", "_x0041_", "a|b", "Łódź"]
)
def test_one_awkward_text_among_plain_ones(note):
    rows = changed(H1="Mine", H2="plain", H3=note, H4="plain too")
    content = score(csv_text([[f'"{v}"' if v else v for v in row] for row in rows]), "cup.csv").content
    assert Output(content).column("Scores", "Mine")[:3] == ["plain", note, "plain too"]


def test_a_long_sheet_reads_the_same_without_its_cells_addresses(monkeypatch):
    content = xlsx(changed(E4="x"))
    whole = score(content)
    monkeypatch.setattr(stream, "_MOST_ROWS_WITH_ADDRESSES", 10)
    short = score(content)
    assert len(short.content) < len(whole.content)
    assert (values(short.book), short.lines("Scores")) == (values(whole.book), whole.lines("Scores"))


@needs_libreoffice
def test_libreoffice_reads_cells_without_addresses(monkeypatch, tmp_path):
    monkeypatch.setattr(stream, "_MOST_ROWS_WITH_ADDRESSES", 10)
    assert_is_the_event(Output(resaved(tmp_path, score(event()).content, "xlsx")))


def test_rows_are_the_same_however_they_are_batched(monkeypatch):
    content = xlsx(event())  # Built once: it holds the time, which would show in About's checksum.
    whole = score(content)
    monkeypatch.setattr(stream, "_CELLS_AT_ONCE", 27)  # Scores has 28 rows, each with a Source of its own.
    assert values(score(content).book) == values(whole.book)


@needs_libreoffice
def test_libreoffice_reads_the_same_values(tmp_path):
    contents = {"output": awkward().content} | {name: saved(build()) for name, build in FILES.items()}
    for name, again in zip(contents, all_resaved(tmp_path, contents.values(), "xlsx"), strict=True):
        book = openpyxl.load_workbook(io.BytesIO(again), data_only=True)
        assert values(book) == values(Output(contents[name]).book), name


@pytest.mark.parametrize(
    "make",
    [
        lambda: awkward().content,
        lambda: score(event(), systems=("all",)).content,
        lambda: pipeline.calculator(pipeline.score_event(source(event()), None, Flags("detour09"))),
        *(lambda build=build: saved(build()) for build in FILES.values()),
    ],
)
def test_within_excels_limits(make):
    content = make()
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        assert all(etree.fromstring(archive.read(name)) is not None for name in archive.namelist())
    for page in Output(content).book:
        assert len(page.title) <= 31
        assert all(size.width <= 255 for size in page.column_dimensions.values())
        assert all((size.height or 0) <= 409 for size in page.row_dimensions.values())
        for rule in page.data_validations.dataValidation:
            assert max(len(rule.formula1 or ""), len(rule.prompt or "")) <= 255
            assert len(rule.promptTitle or "") <= 32


def test_the_sheets_and_how_they_are_set_up():
    output = score(event(), systems=("carnage",))
    assert output.book.sheetnames == [
        "Standings",
        "Scores",
        "Boards",
        "Working",
        "Compare",
        "Awards",
        "Checks",
        "Problems",
        "About",
    ]
    assert [line[0] for line in output.lines("Standings")[:4]] == [
        "cup",
        "Final standings. Official system: Sum of Squares",
        "Winner: Marek Dvořák",
        "Rank",
    ]
    assert output.column("Problems", "Message") == ["No problems were found."]
    assert all(page.freeze_panes and page.auto_filter.ref and page.print_title_rows for page in output.book)
    standings = output.book["Standings"]
    assert (
        standings.freeze_panes,
        standings.sheet_properties.pageSetUpPr.fitToPage,
        standings.page_setup.fitToHeight,
    ) == ("C5", True, 0)
    formats = {
        header.value: cell.number_format for header, cell in zip(standings[4], standings[5], strict=True)
    }
    assert (formats["Sum of Squares"], formats["Carnage"]) == ("#,##0.00", "#,##0")
    assert output["Boards"][0]["Topped by"] == "France (Chloé Marchal)"
    assert output.column("Scores", "Finish")[21:24] == ["Eliminated", "Solo", "Eliminated"]


def test_compare_has_ranks_winners_and_a_chart():
    output = score(event())
    winners = {row["Player"]: row["Would win under"] for row in output["Compare"] if row["Would win under"]}
    assert winners == {
        "Marek Dvořák": "Sum of Squares, Detour09",
        "Chloé Marchal": "C-Diplo de Namur (18centres)",
    }
    assert output["Compare"][0]["C-Diplo de Namur (18centres)"] == 2
    assert len(output.book["Compare"]._charts[0].series) == 6


def test_with_no_players_it_opens_on_scores():
    assert score([row[:3] + row[4:] for row in event()]).book.sheetnames == [
        "Scores",
        "Boards",
        "Working",
        "Checks",
        "Problems",
        "About",
    ]


def test_a_problem_is_highlighted_explained_and_linked():
    book = score(changed(E4="9o")).book
    assert book["Problems"]["D2"].hyperlink.location == "'Scores'!E4"
    cell = book["Scores"]["E4"]
    assert (cell.value, cell.fill.fill_type, "not a whole number" in cell.comment.text) == (
        "9o",
        "solid",
        True,
    )


def test_columns_fit_long_names_and_totals_that_differ_look_different():
    name = "Wolfgang Maximilian von Wittelsbach-Mecklenburg"
    page = score([["Player", "Score"], [name, 10.001], ["Bo", 10.004]], official="recorded").book["Standings"]
    assert page.column_dimensions["B"].width > len(name)
    assert page["C5"].number_format == "#,##0.000"


@pytest.mark.parametrize(("most", "kept"), [(84, True), (83, False)])
def test_working_is_left_out_with_a_note_past_its_limit(monkeypatch, most, kept):
    for module in ("working", "contents"):
        monkeypatch.setattr(f"scorebook.report.tables.{module}.MOST_WORKED_SCORES", most)
    output = score(event())
    assert ("Working" in output.book, output.found("note")) == (
        kept,
        [] if kept else [("output-shortened", None)],
    )


def test_dropped_weighted_and_awaited_results_are_marked():
    rows = [["Round", "Player", "Score"], [1, "Ana", 50], [2, "Ana", 10], [3, "Ana", 30], [3, "Bo", None]]
    page = score({"Results": rows, "Settings": [["Result weights", 1, 0.5]]}, official="recorded").book[
        "Standings"
    ]
    assert [cell.font.strike for cell in page[5][4:7]] == [False, True, False]
    assert page["G5"].number_format == '"(×0.5) "#,##0;"(×0.5) "-#,##0'
    assert (page["B5"].font.italic, page["B6"].font.italic, page["G6"].fill.fill_type) == (
        False,
        True,
        "solid",
    )


def test_an_official_value_that_differs_from_the_score_has_its_working():
    rows = changed(H1="Override", I1="Adjustment", J1="Weight", K1="Reason", H2=10.26, I2=-2, J2=3, K2="late")
    working = score({"Results": rows, "Settings": [["Score decimals", 1]]})["Working"][3]["Working"]
    assert working == "(override 10.26 rounded to 1 decimal − 2 adjustment) × 3 weight = 24.9 (late)"


def test_a_word_in_the_notes_marks_nobody_as_provisional():
    may = source(changed(H1="Adjustment", H2=1), "Provisional May.xlsx")
    season = season_of({may.name: may}, source({"Settings": [["Season", "L"]]}), Flags())
    page = Output(pipeline.workbook(season)).book["Standings"]
    assert any(str(cell.value).startswith("Provisional May") for cell in page["G"])
    assert not any(cell.font.italic for cell in page["B"])


def test_a_result_in_the_rest_average_is_not_shown_as_dropped():
    results = [["Round", "Player", "Score", "Adjustment"], [1, "Ana", 30], [2, "Ana", 30, -10]]
    settings = [["Official system", "Recorded"], ["Best results", 1], ["Rest average weight", 0.5]]
    output = score({"Results": results, "Settings": settings})
    cell = output.book["Standings"]["F5"]
    assert (cell.value, cell.font.strike, cell.number_format[:9]) == (20, False, '"(rest) "')
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 30 + 0.5 * 20})
