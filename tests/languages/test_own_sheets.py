"""A sheet or a column of the user's own, whose French or German name has a meaning, is no error."""

import pandas as pd
import pytest

import scorebook
from tests.events import board_frame, changed, event, ranked, score, xlsx

TYPED = [["Game", "Player", "Score"], [1, "Ana", 50], [1, "Bo", 40], [1, "Cy", 30]]
RECORDED = [["Official system", "Recorded"]]
TOP_BOARD = [["Top board", 1, 1], ["Top board places", 1], ["Top board ties", "last pick"]]


@pytest.mark.parametrize(
    ("usual", "own", "warnings"),
    [
        (
            {"Results": TYPED, "Settings": RECORDED},
            {"Platzpunkte": [["Spieler", "1. Platz", "2. Platz"], ["Ana", 2, 0], ["Bo", 0, 2]]},
            {"sheet-passed-over"},
        ),
        ({"Results": event()}, {"Rounds": [["Round", "Système"], [1, "Suisse"]]}, {"column-passed-over"}),
        ({"Results": event()}, {"Runden": [["Runde", "System"], [1, "Schweizer"]]}, {"column-passed-over"}),
        (
            {"Results": event()},
            {"Paramètres": [["Système officiel", "Sum of Squares"], ["Lieu", "Paris"]]},
            {"setting-unknown"},
        ),
        (
            {"Results": event(), "Settings": TOP_BOARD},
            {"Results": changed(H1="Wahl", H2=1, H3=2, H4=3, H5=4, H6=5, H7="Kasse", H8="Vorsitz")},
            set(),
        ),
    ],
)
def test_it_changes_no_total_and_is_no_error(usual, own, warnings):
    found = ranked(usual | own)
    assert (found.by_player("Total"), found.found("error")) == (ranked(usual).by_player("Total"), [])
    assert found.provisional == ("sheet-passed-over" in warnings)
    assert warnings <= {code for code, _ in found.found()}


def test_a_slip_in_a_systems_name_is_still_an_error():
    found = ranked({"Results": event(), "Rondes": [["Ronde", "Système"], [1, "Tribut"]]})
    assert found.found("error") == [("system-unknown", "B2")]


def test_a_german_header_cuts_no_list_short_on_an_english_sheet():
    weights = ["Result weights", 1, 0.5]
    plain, headed = ([weights], [["Setting", "Value", "Hinweis"], weights])
    totals = [ranked({"Results": event(), "Settings": lines}).by_player("Total") for lines in (plain, headed)]
    assert totals[0] == totals[1]


def test_results_on_a_sheet_called_spieler_are_results():
    rows = [["Spiel", "Spieler", "Mannschaft", "Siegpunkte"], [1, "Ana", "Rot", 9], [1, "Bo", "Blau", 7]]
    assert ranked({"Spieler": rows, "Settings": RECORDED}).by_player("Total") == {"Ana": 9, "Bo": 7}


def test_a_hidden_sheet_of_settings_is_a_warning():
    sheets = {"Results": event(), "Einstellungen": [["Offizielles System", "Tribute"]]}
    content = xlsx(sheets, lambda book: setattr(book["Einstellungen"], "sheet_state", "hidden"))
    assert score(content).found() == [("sheet-passed-over", None)]


def test_a_frame_of_formulas_may_have_french_headers():
    lines = {"Système": ["Club"], "Composante": ["a"], "Formule": ["2 * centres"], "Compte pour": ["both"]}
    scores = scorebook.score(board_frame([12, 0, 3, 6, 9, 0, 4]), ["Club"], formulas=pd.DataFrame(lines))
    assert scores.iloc[:, -1].tolist() == [24, 0, 6, 12, 18, 0, 8]


@pytest.mark.parametrize(
    ("name", "lines"),
    [
        ("Runden", [["Runde", "Faktor"], [2, 3]]),
        ("Spieler", [["Name", "Korrektur"], [event()[1][3], -50]]),
        ("Paramètres", [["Système officiel", "Tribute"]]),
    ],
)
def test_ignore_keeps_one_out(name, lines):
    sheets, usual = {"Results": event(), name: lines}, ranked(event()).by_player("Total")
    ignored = ranked(sheets | {"Settings": [["Ignore", name]]})
    assert (ranked(sheets).by_player("Total") != usual, ignored.by_player("Total"), ignored.found()) == (
        True,
        usual,
        [],
    )


@pytest.mark.parametrize(
    ("sheet", "rows", "code"),
    [
        ("Platzpunkte", [["Speler", "1. Platz", "2. Platz"], [3, 5, 2]], "sheet-passed-over"),
        ("Points par place", [["Joueurs", None, "2e", "3e"], [3, 5, 2, 1]], "sheet-passed-over"),
        ("Joueurs", [["Joueur", "No classé"], ["Ana", "oui"]], "column-misspelt"),
        ("Spieler", [["Spieler", "Außer Wertug"], ["Ana", "ja"]], "column-misspelt"),
    ],
)
def test_one_of_ours_with_a_slip_in_a_header_is_a_question(sheet, rows, code):
    found = ranked({"Results": TYPED, "Settings": RECORDED, sheet: rows})
    assert ([code for code, _ in found.found()], found.provisional) == ([code], True)
