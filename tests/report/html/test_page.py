"""The players' page, in a real browser, and the JSON file."""

import json

import pytest

from benchmarks.made_up import event as made_up
from scorebook.report.html import page as page_module
from tests.events import Output, changed, event, put, run
from tests.report.html.pages import back, fits_the_screen, outputs

MARKUP = "</script><img src=x onerror=alert(1)>"


def renamed(**new_names):
    old = dict(zip((row[3] for row in event()[1:]), new_names.values(), strict=False))
    return [[*row[:3], old.get(row[3], row[3]), *row[4:]] for row in event()]


def test_find_a_player_open_their_games_follow_a_board_and_go_back(visit):
    with visit({"Results": renamed(a="Zoë Łukasz", b=MARKUP)}) as page:
        for typed in ("zoe luk", "Zoë Łuk"):
            page.get_by_label("Find a name").fill(typed)
            assert page.locator("#standings tbody a:visible").all_inner_texts() == ["Zoë Łukasz"]
        page.keyboard.press("Enter")
        page.locator("#player li").first.wait_for()
        assert (page.locator("#player li").count(), "sum of squares" in page.inner_text("#player")) == (
            2,
            True,
        )
        page.locator("#player li a").first.click()
        page.locator("#games").wait_for()
        assert (page.url.endswith("#game-round-1-board-1"), MARKUP in page.inner_text("article:target")) == (
            True,
            True,
        )
        assert fits_the_screen(page)
        back(page)
        page.locator("#player").wait_for()
        page.reload()
        assert page.inner_text("#player h2") == "Zoë Łukasz"


def test_without_scripts_the_standings_are_the_workbooks(visit):
    standings = Output(outputs({"Results": event()})[".xlsx"])["Standings"]
    with visit({"Results": event()}, java_script_enabled=False) as page:
        assert page.locator("#standings tbody a:visible").all_inner_texts() == [
            row["Player"] for row in standings
        ]
        assert page.locator("#standings .total").all_inner_texts() == [
            f"{row['Total']:.2f}" for row in standings
        ]


def test_the_standings_are_copied_as_text_with_their_warning(visit):
    with visit({"Results": changed(E2="x")}, permissions=["clipboard-read", "clipboard-write"]) as page:
        page.get_by_text("Copy the standings").click()
        page.get_by_text("Copied.").wait_for()
        lines = page.evaluate("navigator.clipboard.readText()").splitlines()
        assert (lines[2].startswith("PROVISIONAL"), lines[3].startswith("1. ")) == (True, True)


def test_the_page_holds_nothing_private_and_the_json_has_the_players_own_columns():
    first = event()[1][3]
    results = [
        [*event()[0], "Adjustment", "Reason", "Mail"],
        [*event()[1], -5, "SECRET", "SECRET"],
        *event()[2:],
    ]
    players = [["Player", "Adjustment", "Reason", "Id"], [first, -1, "SECRET", "SECRET-7"]]
    contents = outputs({"SECRET": results, "Players": players})
    assert (b"SECRET" in contents[".html"], "adjustment − 5" in contents[".html"].decode()) == (False, True)
    data, workbook = json.loads(contents[".json"]), Output(contents[".xlsx"])
    assert (data["version"], data["event"], data["provisional"], len(data["scores"])) == (
        1,
        "Results",
        False,
        28,
    )
    assert [(p["rank"], p["player"], p["total"], p["games"], p["Id"]) for p in data["standings"]] == [
        (p["Rank"], p["Player"], pytest.approx(p["Total"]), p["Games"], p["Id"])
        for p in workbook["Standings"]
    ]
    assert workbook.by_player("Id")[first] == "SECRET-7"


@pytest.mark.parametrize("header", ["Notes", "Working", "Tie-break", "Wins", "To catch the leader"])
def test_a_players_own_column_with_one_of_our_headers_stays_off_the_page(header):
    first, private = event()[1][3], "owes 20 pounds, tel 555-0101"
    contents = outputs({"Results": event(), "Players": [["Player", header], [first, private]]})
    assert private not in contents[".html"].decode()
    assert Output(contents[".xlsx"]).by_player(header)[first] == private


@pytest.mark.parametrize("header", ["Power", "Centres", "Replaced by"])
def test_an_own_column_of_progress_results_stays_off_the_page(header):
    results = [["Game", "Player", "Card points", header], [1, "Ana", 9, "SECRET"], [1, "Bo", 7, None]]
    contents = outputs({"Results": results})
    assert b"SECRET" not in contents[".html"]
    assert Output(contents[".xlsx"]).column("Scores", header) == ["SECRET", None]


def test_150_players_fit_in_500_kb_and_a_larger_event_loses_its_detail(monkeypatch):
    assert 100_000 < len(outputs({"Results": made_up(110)})[".html"]) < 500_000
    monkeypatch.setattr(page_module, "MOST_SEATS", 27)
    page = outputs({"Results": event()})[".html"].decode()
    assert ("too large to show each game" in page, 'id="games"' in page) == (True, False)


def test_the_other_outputs_have_the_workbooks_guarantees(tmp_path):
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Season", "Year"], ["Circuit", "Tour"]]})
    put(tmp_path, "input/cup.xlsx", event())
    run(tmp_path, "--also", "html,json")
    page, data = tmp_path / "output/cup-scored.html", tmp_path / "output/cup-scored.json"
    assert {path.stem for path in page.parent.glob("*.html")} == {"cup-scored", "Year", "Tour"}
    assert b"cup.xlsx" not in b"".join(path.read_bytes() for path in page.parent.glob("*.html"))
    data.unlink()
    page.write_bytes(mine := page.read_bytes().replace(b"Standings", b"Table"))
    run(tmp_path, "--also", "html,json")
    assert (data.exists(), [path.read_bytes() for path in page.parent.glob("*kept*")]) == (True, [mine])
    run(tmp_path, "--also", "html")
    assert (page.exists(), data.exists(), run(tmp_path, "--also", "pdf").returncode) == (True, False, 2)
