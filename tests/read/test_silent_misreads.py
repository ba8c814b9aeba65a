"""Cells and columns that could change a result without a word."""

import re

import pytest

from tests.events import HEADER, changed, csv_text, event, ranked, rewritten, score, xlsx
from tests.layouts import A


def totals(*scores):
    return score(
        csv_text([["Spieler", "Punkte"], *zip("ABCD", scores, strict=False)], ";"),
        "cup.csv",
        official="recorded",
    )


@pytest.mark.parametrize("scores", [("42.000", "25.513", "900"), ("42.000", "25.500"), ("42.000", "0,5")])
def test_a_point_that_may_mark_thousands_is_an_error(scores):
    output = totals(*scores)
    assert (("bad-number", "B2") in output.found(), "Type 42000" in output.message("bad-number")) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("scores", "first"),
    [(("42.000", "25.5", "900"), 42), (("28.322", "12.136", "0", "100"), 28.322), (("42.000", "0.000"), 42)],
)
def test_a_point_that_its_column_shows_to_be_a_decimal_one(scores, first):
    output = totals(*scores)
    assert (output.found(), output.by_player("Total")["A"]) == ([], first)


@pytest.mark.parametrize("header", ["DQ", "Disqualified", "Dropped", "Dropped out", "Withdrawn"])
def test_a_column_of_disqualifications_says_how_to_have_it_counted(header):
    for sheets in (
        {"Results": changed(H1=header, H4="x")},
        {"Results": event(), "Players": [["Player", header], ["Jun Sato", "yes"]]},
    ):
        scored = ranked(sheets)
        assert (len(scored.found("warning")), "Unranked" in scored.message("column-passed-over")) == (1, True)
    assert ranked(changed(H1=header, H4="no")).found() == []


def with_ids(header, identify):
    return [[*HEADER, header], *([*row, identify(n, row[3])] for n, row in enumerate(event()[1:]))]


IDS = {name: 100 + n for n, name in enumerate(sorted({row[3] for row in event()[1:]}))}


@pytest.mark.parametrize("header", ["Player ID", "ID", "WDD id"])
def test_one_name_with_two_ids(header):
    assert ranked(with_ids(header, lambda n, name: IDS[name])).found() == []
    scored = ranked(with_ids(header, lambda n, name: IDS[name] if n else 7))
    assert "Ana Núñez has the ids 7 and 100" in scored.message("player-two-ids")


def test_ids_of_rows_or_of_games_are_no_players():
    assert ranked(with_ids("ID", lambda n, name: n + 1)).found() == []
    assert ranked(with_ids("ID", lambda n, name: n // 7 + 1)).found() == []


def test_two_ids_on_the_players_sheets():
    sheets = {"Results": event(), "Players": [["Player", "ID"], ["Jun Sato", 1]]}
    assert score(sheets, folder={"Players": [["Player", "ID"], ["Jun Sato", 2]]}).found() == [
        ("player-two-ids", "A2")
    ]
    assert score(sheets, folder={"Players": [["Player", "ID"], ["Jun Sato", "001"]]}).found() == []
    sheets["Players"].append(["jun sato", 2])
    assert "make their names differ" in ranked(sheets).message("listed-twice")


def test_links_to_empty_cells_are_blank_but_for_a_count():
    rows = [
        [*HEADER, "Override", "Weight", "Replaced by"],
        *([*row, "=Entry!B9", "=Entry!B9", "='Entry'!$B$9"] for row in A),
    ]
    rows = changed(rows, D5="=Entry!B9", F2="=Entry!B9", E3="=Entry!B9", H4="=Entry!A1")
    content = xlsx({"Results": [*rows, ["=Entry!B9"] * 10], "Entry": [[0]]})
    content = rewritten(
        content, "xl/worksheets/sheet1.xml", lambda xml: re.sub(rb"<v ?/>|<v></v>", b"<v>0</v>", xml)
    )
    output = score(rewritten(content, "xl/workbook.xml", lambda xml: xml.replace(b'fullCalcOnLoad="1"', b"")))
    scores = output["Scores"]
    assert (output.found(), len(scores), scores[3]["Player"], scores[1]["Centres"]) == (
        [("player-missing", "D5")],
        7,
        None,
        0,
    )
    assert [row["Official"] == row["Sum of Squares"] for row in scores] == [True, True, False, *[True] * 4]


def test_an_export_of_such_links_has_no_player_and_no_year_0():
    rows = changed([HEADER, *([0 if cell is None else cell for cell in row] for row in A)], D5=0)
    output = score(csv_text(rows), "cup.csv")
    assert (output.found(), len(output["Standings"]), output.column("Scores", "Eliminated")[:2]) == (
        [("player-missing", "D5")],
        6,
        [None, 1905],
    )


def test_players_who_go_by_numbers_may_start_at_0():
    assert ranked([["Player", "Score"], [0, 5], [1, 3]], official="recorded").by_player("Total") == {
        "0": 5,
        "1": 3,
    }
