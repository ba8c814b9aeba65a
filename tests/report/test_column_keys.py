"""A user's column, a round and a system each get every one of our own headers, in each language.

Nothing of the user's may reach the page or the site, and nothing of ours may be displaced.
"""

import re
from dataclasses import replace
from functools import cache

import pytest

from scorebook import pipeline
from scorebook.core.language import looked_up, speaking, translated
from scorebook.core.spelling import fold
from scorebook.games.registry import SPECS
from scorebook.report.html.page import write_page
from scorebook.report.tables.contents import report_table, report_tables
from scorebook.settings.lists import PLAYERS_HEADERS
from tests.calculators import Sheets, scored
from tests.events import POWERS, Output, event, put, ranked, run, score
from tests.seating.weekends import names

pytestmark = pytest.mark.parametrize("code", ["en", "fr", "de"])
PRIVATE, PLAIN = "owes 20 pounds", "Zyx"
PEOPLE = names(7)
SHEETS = ("Standings", "Scores", "Boards", "Compare", "Seating")


def diplomacy(own=(), rounds=(1,), systems=("Club",)):
    """It has a tie, a team, a penalty, a substitute and a round to come, and so most columns of ours.
    Its own headers are synonyms that we never write."""
    rows = [
        [round_, 1, *seat, None, None, *[PRIVATE] * len(own)]
        for round_ in rounds
        for seat in zip(POWERS, PEOPLE, (9, 9, 6, 4, 3, 2, 1), strict=True)
    ]
    rows[5][5:7] = "Zed Late", -1
    return {
        "Results": [["Rd", "Bd", "Great power", "Participant", "SCs", "Substitute", "Adjust", *own], *rows],
        "Players": [
            ["Participant", "Side", "Tie order", *own],
            [PEOPLE[0], "Owls", 1, *[PRIVATE] * len(own)],
        ],
        "Roll call": [["Participant", "Round 9"], *([name, "yes"] for name in PEOPLE)],
        "Rounds": [["Rd", "Multiplier"], [rounds[0], 2]],
        "Formulas": [["System", "Formula"], *([name, f"centres + {n}"] for n, name in enumerate(systems))],
        "Settings": [
            ["Compare with", *systems],
            ["Tie-breaks", "director"],
            ["Read as", "Side = Mannschaft"],
        ],
    }


def progress(own=()):
    """It has few columns of ours, so that the user's have most headers to themselves."""
    rows = [[1, 1, name, points, *[PRIVATE] * len(own)] for points, name in enumerate(PEOPLE[:3])]
    return {
        "Results": [["Rd", "Bd", "Participant", "Cards points", *own], *rows],
        "Players": [["Participant", *own], [PEOPLE[0], *[PRIVATE] * len(own)]],
        "Settings": [["Event", "Cup"]],
    }


@cache
def our_headers(code):
    """Those of both games' tables, in English and in that language."""
    with speaking(code):
        tables = [table for game in (diplomacy, progress) for table in report_tables(scored(game()))]
        ours = {name for table in tables if table.name not in ("Problems", "About") for name in table.ours}
        forms = (form for name in sorted(ours) for form in (str(name), translated(name)))
        return [*{fold(form): form for form in forms}.values(), "To make the top board"]


def unknown_to_the_reader(headers):
    fields = [*PLAYERS_HEADERS.fields.values(), *(field for spec in SPECS for field in spec.fields)]
    read = {fold(word) for field in fields if field.kind.name != "WORKED_OUT" for word in field.spellings}
    return [header for header in headers if fold(header) not in read]


def shown(sheets, code):
    """Each of our columns with its two headers, and the page.

    Seating is pasted over the user's own headers, so there ours give way and are in English.
    """
    with speaking(code):
        result = scored(sheets, language=code)
        tables = filter(None, (report_table(result, name) for name in SHEETS))
        ours = {
            (table.name, name): (
                column.header,
                table.name == "Seating" or column.label,
                repr(column.values.tolist()),
            )
            for table in tables
            for name, column in table.ours.items()
        }
        return ours, write_page(replace(result, provisional=False)).decode()


def ignorable(code):
    """All but the name of the Players sheet, and two headers that the side sheets need."""
    return [header for header in our_headers(code) if header not in ("Players", "Mannschaft", "System")]


def ignoring(headers, sheets):
    return sheets | {"Settings": [*sheets["Settings"], ["Ignore", *headers]]}


@pytest.mark.parametrize("game", [diplomacy, progress])
def test_the_users_columns_change_neither_ours_nor_the_page(game, code):
    every = ignorable(code)
    expected = shown(game(), code)
    assert len(every) > 35
    assert shown(game(unknown_to_the_reader(every)), code) == expected
    assert shown(ignoring(every, game(every)), code) == expected


def assert_only_the_names_differ(found, expected):
    (ours, page), (our_plain, plain_page) = found, expected
    assert {key: column[:2] for key, column in ours.items()} == {k: c[:2] for k, c in our_plain.items()}
    assert all(ours[key] == column for key, column in our_plain.items() if PLAIN not in column[2])
    for kept in ("team", "figure total", "figure played", "figure wide", "rank"):
        cells = rf'<(?:td|small) class="{kept}">.*?<'
        assert re.findall(cells, page) == re.findall(cells, plain_page) != []


def test_a_round_displaces_nothing(code, monkeypatch):
    """Eight at a time, which is as many as the page shows. A word that heads the results is no label."""
    monkeypatch.setattr("scorebook.report.html.page._WIDEST_TABLE", 1000)
    headers = ["Team", "Équipe", "Mannschaft", *unknown_to_the_reader(our_headers(code))]

    @cache
    def with_rounds(rounds):
        return shown(
            {name: rows for name, rows in diplomacy(rounds=rounds).items() if name != "Roll call"}, code
        )

    for start in range(0, len(headers), 8):
        rounds = tuple((headers + headers)[start : start + 8])
        assert_only_the_names_differ(with_rounds(rounds), with_rounds(tuple(PLAIN + n for n in "abcdefgh")))


def test_a_system_displaces_nothing(code):
    headers = [header for header in our_headers(code) if fold(header) not in ("club", "system", "systeme")]
    plain = [f"{PLAIN} {n}" for n in range(len(headers))]
    assert_only_the_names_differ(*(shown(diplomacy(systems=own), code) for own in (headers, plain)))


def test_no_page_of_a_folder_has_the_users_columns(tmp_path, code):
    every = ignorable(code)
    sheets = ignoring(every, diplomacy(every))
    kinds = [["Season", "League"], ["Circuit", "Tour"], ["Archive", "Club"], ["Also write", "html"]]
    put(tmp_path, "input/cup.xlsx", sheets)
    put(tmp_path, "input/settings.xlsx", ignoring(every, {"Players": sheets["Players"], "Settings": kinds}))
    run(tmp_path, "--language", code)
    pages = {path.stem: PRIVATE in path.read_text("utf-8") for path in tmp_path.glob("output/*.html")}
    assert pages == dict.fromkeys(("cup-scored", "League", "Tour", "Club"), False)
    standings = Output((tmp_path / "output/League.xlsx").read_bytes()).book.worksheets[0]
    assert max(list(row).count(PRIVATE) for row in standings.values) == len(every)


def test_a_column_that_a_formula_reads_displaces_nothing_in_the_calculator(code):
    with speaking(code):
        theirs = looked_up("Official")
        sheets = {
            "Results": [[*row, theirs if row[0] == "Round" else 100] for row in event()],
            "Formulas": [["System", "Formula"], ["Club", f"centres + [{theirs}]"]],
            "Settings": [["Official system", "Club"]],
        }
        games = Sheets.as_saved(pipeline.calculator(scored(sheets, language=code))).columns("Games")
    assert (games[theirs], games[f"{theirs} (2)"]) == ([row[4] + 100 for row in event()[1:]], [100] * 28)


def test_headers_that_look_like_our_marks_stay_as_they_were_typed(code):
    own = ["Votes", "Votes (ignored)", "Column A", "Game title", None]
    rows = [[*event()[0], *own], *([*row, "a", "b", "c", "d", "e"] for row in event()[1:])]
    lines = (
        score({"Results": rows, "Settings": [["Ignore", "Votes"]]}, language=code).book.worksheets[1].values
    )
    columns = {value: header for header, value in zip(next(lines), next(lines), strict=True)}
    unheaded = {"en": "Column L", "fr": "Colonne L", "de": "Spalte L"}[code]
    assert [columns[value] for value in "abcde"] == [*own[:4], unheaded]


def test_a_round_called_team_leaves_the_team_its_column(code):
    standings = ranked(diplomacy(rounds=["Team"]), language=code)
    assert (standings.by_player("Team")[PEOPLE[0]], standings.by_player("Team (2)")[PEOPLE[0]]) == (
        "Owls",
        pytest.approx(2 * 100 * 81 / 228),
    )
