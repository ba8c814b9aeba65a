"""Seating pastes back in every language, and the language changes no seat and no rank."""

import re

import pytest
from openpyxl.utils import coordinate_to_tuple, range_boundaries

from scorebook import pipeline
from scorebook.cells.headers import Vocabulary
from scorebook.core.language import speaking, translated
from scorebook.games.registry import SPECS
from scorebook.model.flags import Flags
from scorebook.model.maps import MAPS
from scorebook.model.spec import Kind
from scorebook.report.tables.running import board_call_table, ceremony_table, seating_table, slips_table
from tests.events import POWERS, Output, padded, source
from tests.seating.weekends import names, roll_call

PEOPLE = names(15)
HEADERS = {
    "en": ["Round", "Board", "Power", "Player", "Centres", "Pick"],
    "fr": ["Ronde", "Table", "Puissance", "Joueur", "Centres", "Choix"],
    "de": ["Runde", "Brett", "Großmacht", "Spieler", "Zentren", "Wahl"],
}
SHEETS = {
    "en": ("Results", "Roll call", "Seating", "yes", "sit out"),
    "fr": ("Résultats", "Appel", "Placement", "oui", "exempt"),
    "de": ("Ergebnisse", "Anwesenheit", "Sitzordnung", "ja", "setzt aus"),
}
TOP_BOARD = [["Top board", 3, 1], ["Top board places", 3]]


def scored(sheets, language):
    with speaking(language):
        return pipeline.score_event(source(sheets), None, Flags(language=language))


def seating_sheet(event, language):
    with speaking(language):
        lines = Output(pipeline.workbook(event)).lines(SHEETS[language][2])
    return [[None if value == "" else value for value in line] for line in lines]


def paste(rows, event, language):
    """As the instruction says."""
    cells, cell = re.search(r"(A\d+:\w+).*!(\w+)", event.seating.pasting.instruction).groups()
    _, top, width, bottom = range_boundaries(cells)
    first, _ = coordinate_to_tuple(cell)
    return padded(
        [*rows[: first - 1], *(row[:width] for row in seating_sheet(event, language)[top - 1 : bottom])]
    )


def faults(event):
    return [entry.problem for entry in event.logged if entry.problem.severity != "note"]


def seats_of(event):
    return event.seating.seats.fillna(0).to_numpy().tolist()


def weekend(typed_in, language):
    """Three rounds, the last with a top board whose players choose their powers."""
    results, calls, _, yes, sits_out = SHEETS[typed_in]
    round_, _, _, player, *_ = HEADERS[typed_in]
    rows, drawn = [HEADERS[typed_in]], []
    for count in (1, 2, 3):
        marks = [
            [name, *(sits_out if n == position else yes for n in range(count))]
            for position, name in enumerate(PEOPLE)
        ]
        header = [player, *(f"{round_} {n}" for n in (1, 2, 3))]
        sheets = {calls: [header, *marks], "Settings": TOP_BOARD}
        event = scored(sheets | {results: rows}, language)
        drawn.append(seats_of(event))
        rows = paste(rows, event, language)
        pasted = scored(sheets | {results: rows}, language)
        assert (seats_of(pasted), pasted.seating.pasting) == (drawn[-1], None)
        for position, row in enumerate(rows[-14:]):
            board, seat = divmod(position, 7)
            row[2] = row[2] or POWERS[seat]
            row[4] = (9 + board + count, 8, 7 - board, 4, 4 - count, 1, 1)[seat]
    event = scored(sheets | {results: rows}, language)
    assert faults(event) == []
    with speaking(language):
        read_out = ceremony_table(event).columns[2]
    ranks = event.players[["name", "rank", "total"]].to_numpy().tolist()
    return drawn, ranks, read_out.values.tolist(), [marked.tolist() for marked in read_out.marks.values()]


@pytest.fixture(scope="module")
def in_english():
    return weekend("en", "en")


@pytest.mark.parametrize(("typed_in", "language"), [("fr", "fr"), ("de", "de"), ("en", "fr"), ("fr", "en")])
def test_a_weekend_is_the_same_in_every_language(in_english, typed_in, language):
    assert weekend(typed_in, language) == in_english


def test_the_rows_are_in_the_same_order():
    sheets, orders = {"Results": [HEADERS["en"]], "Roll call": roll_call(PEOPLE[:14], {})}, []
    for language in HEADERS:
        event = scored(sheets, language)
        with speaking(language):
            tables = seating_table(event), board_call_table(event), slips_table(event)
        orders.append([c.values.tolist() for table in tables for c in table.columns if c.header == "Player"])
    assert orders[0] == orders[1] == orders[2]


def test_typed_cells_stay_as_they_were_typed():
    entered = [[1, 1, power, name] for power, name in zip(POWERS, PEOPLE, strict=False)]
    sheets = {"Results": [HEADERS["en"][:5], *entered], "Roll call": roll_call(PEOPLE[:14], {})}
    header, *rows = seating_sheet(scored(sheets, "de"), "de")
    assert header[:5] == HEADERS["de"][:5]
    assert [row[2] for row in rows[:8]] == [*POWERS, "Österreich"]


def test_a_header_of_the_users_own_keeps_its_column():
    entered = [[1, 1, power, name, None, "tea"] for power, name in zip(POWERS, PEOPLE, strict=False)]
    sheets = {
        "Results": [[*HEADERS["en"][:5], "Choix"], *entered],
        "Roll call": roll_call(PEOPLE[:14], {}),
        "Settings": [["Powers by", "choice"]],
    }
    header, first, *_, last = seating_sheet(scored(sheets, "fr"), "fr")
    assert (first[header.index("Choix")], last[header.index("Pick")]) == ("tea", 7)


@pytest.mark.parametrize("language", ["fr", "de"])
@pytest.mark.parametrize("on", MAPS, ids=lambda on: on.name)
def test_the_whole_sheet_is_read_on_every_map(on, language):
    sheets = {
        "Results": [HEADERS["en"]],
        "Roll call": roll_call(names(len(on.powers)), {}),
        "Settings": [["Map", on.name]],
    }
    event = scored(sheets, language)
    pasted = scored(sheets | {"Results": seating_sheet(event, language)}, "en")
    assert (seats_of(pasted), pasted.seating.pasting) == (seats_of(event), None)


@pytest.mark.parametrize("language", ["fr", "de"])
def test_seats_at_small_tables_are_read_back(language):
    sheets = {
        "Results": [["Round", "Table", "Seat", "Player", "Score"]],
        "Roll call": roll_call(PEOPLE[:8], {}),
        "Settings": [["Official system", "Recorded"]],
    }
    event = scored(sheets, language)
    pasted = scored(sheets | {"Results": seating_sheet(event, language)}, language)
    assert pasted.scored.seats["seat_number"].tolist() == event.seating.seats["seat"].tolist()


@pytest.mark.parametrize("language", ["fr", "de"])
@pytest.mark.parametrize("spec", SPECS, ids=lambda spec: spec.name)
def test_each_header_means_the_same_when_it_is_translated(spec, language):
    fields = [field for field in spec.fields if field.kind is not Kind.WORKED_OUT]
    vocabulary = Vocabulary(fields)
    with speaking(language):
        read = {field.header: vocabulary.field(translated(field.header)) for field in fields}
    assert read == {field.header: field.key for field in fields}


@pytest.mark.parametrize(("header", "typed"), [("Platz", [1, 2, 3]), ("Sieger", ["x", None, None])])
def test_a_place_or_a_winner_is_on_seating_once(header, typed):
    headers = ["Runde", "Tisch", "Spieler", "Punktzahl", header]
    rows = [[1, 1, name, 9 - n, typed[n]] for n, name in enumerate(PEOPLE[:3])]
    sheets = {
        "Ergebnisse": [headers, *rows],
        "Anwesenheit": [["Spieler", "Runde 1", "Runde 2"], *([name, "ja", "ja"] for name in PEOPLE[:3])],
        "Einstellungen": [["Offizielles System", "Recorded"]],
    }
    assert seating_sheet(scored(sheets, "de"), "de")[0][3:] == ["Punktzahl", header, "Sitz"]
