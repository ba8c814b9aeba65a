"""French and German sheets of settings give what the English ones do."""

import re

import pytest

from scorebook.core.spelling import fold
from scorebook.settings import foreign_words
from scorebook.settings.catalogue import SETTINGS
from tests.events import event, ranked
from tests.games.any_game.tables import BY_SCORE, clean, log

PEOPLE = [row[3] for row in event()[1:15]]


def weekend(sheets, settings, players, rounds, call):
    yes, sits_out = call[-2:]
    lists = (
        settings,
        [players[:2], [PEOPLE[0], yes]],
        [rounds, [1, None, None], [2, 2, yes]],
        [call[:2], *([name, yes] for name in PEOPLE), ["Zed Young", sits_out]],
    )
    return ranked({"Results": event(), **dict(zip(sheets, lists, strict=True))})


ENGLISH = (
    ["Settings", "Players", "Rounds", "Roll call"],
    [["Official system", "C-Diplo 100"], ["Best results", 1], ["Tie-breaks", "best game, centres"]],
    ["Player", "Unranked"],
    ["Round", "Weight", "Always counts"],
    ["Player", "Round 3", "yes", "sit out"],
)
FRENCH = (
    ["Paramètres", "Joueurs", "Rondes", "Appel"],
    [
        ["Système officiel", "C-Diplo 100"],
        ["Meilleurs résultats", 1],
        ["Départages", "meilleure partie, centres"],
    ],
    ["Joueur", "Non classé"],
    ["Ronde", "Poids", "Compte toujours"],
    ["Joueur", "Ronde 3", "oui", "exempt"],
)
GERMAN = (
    ["Einstellungen", "Spieler", "Runden", "Anwesenheit"],
    [
        ["Offizielles System", "C-Diplo 100"],
        ["Beste Ergebnisse", 1],
        ["Feinwertung", "beste Partie", "Zentren"],
    ],
    ["Spieler", "Außer Wertung"],
    ["Runde", "Gewicht", "Zählt immer"],
    ["Spieler", "Runde 3", "ja", "Freilos"],
)


@pytest.mark.parametrize("words", [FRENCH, GERMAN, (ENGLISH[0], *FRENCH[1:]), (GERMAN[0], *ENGLISH[1:])])
def test_the_same_standings_and_seats(words):
    english, found = weekend(*ENGLISH), weekend(*words)
    assert (found.found(), found["Standings"], found["Seating"]) == (
        [],
        english["Standings"],
        english["Seating"],
    )
    assert (found.by_player("Rank")[PEOPLE[0]], len(found["Seating"])) == (None, 14)


def test_typed_scores_with_place_points():
    points = [["Joueurs", "1er", "2e", "3e", "4e"], [4, 10, 6, 3, 1]]
    sheets = {"Résultats": log(), "Réglages": [["Système officiel", "Saisi"]], "Points par place": points}
    assert clean(ranked(sheets)) == BY_SCORE


@pytest.mark.parametrize(
    ("sheets", "codes"),
    [
        ({"Joueurs": [["Joueur", "Téléphone"], ["Ana", 1], ["Ana", 2]]}, []),
        ({"Appel": [["Qui", "Quand"], ["Traiteur", "lundi"]]}, []),
        ({"Joueurs": [["Joueur", "Hors classement"], ["Ana", "oui"], ["Ana", "non"]]}, ["sheet-passed-over"]),
        ({"Players": [["Player", "Non classé"], [PEOPLE[0], "peut-être"]]}, ["sheet-passed-over"]),
        ({"Paramètres": [["Barème", "C-Diplo"]]}, ["sheet-passed-over"]),
        ({"Paramètres": [["Date", "samedi"], ["Salle", "B"]]}, ["sheet-passed-over"]),
        ({"Notizen": [["Offizielles System", "Carnage"]]}, ["sheet-passed-over"]),
    ],
)
def test_a_sheet_that_isnt_understood_is_no_error_and_changes_nothing(sheets, codes):
    found = ranked({"Results": event(), **sheets})
    assert ([code for code, _ in found.found()], found.provisional) == (codes, False)
    assert found.by_player("Total") == ranked(event()).by_player("Total")


def test_a_slip_beside_the_system_is_an_error_at_its_cell():
    found = ranked(
        {"Results": event(), "Paramètres": [["Système officiel", "Carnage"], ["Meilleurs résultats", "deux"]]}
    )
    assert [(problem.sheet, problem.cell, problem.severity) for problem in found.event.problems] == [
        ("Paramètres", "B2", "error")
    ]


def test_every_setting_and_choice_has_its_words_and_none_means_two_things():
    assert {setting.name for setting in SETTINGS} == foreign_words.SETTINGS.keys() - {"Setting"}
    choices = {
        choice
        for setting in SETTINGS
        if setting.key not in ("named_map", "circuit_points")
        for choice in setting.choices
    }
    assert choices - foreign_words.VALUES.keys() == {"yes", "no", "html", "json"}
    for words in (
        foreign_words.SHEETS,
        foreign_words.SETTINGS,
        foreign_words.VALUES,
        *foreign_words.WORDS.values(),
    ):
        forms = [form for both in words.values() for form in set(map(fold, re.split("[,;]", both)))]
        assert len(forms) == len(set(forms))
