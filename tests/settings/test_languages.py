"""French and German sheets of settings give what the English ones do."""

from dataclasses import replace

import pytest

from scorebook.cells.headers import Vocabulary
from scorebook.core.language import Keyword, looked_up, speaking, translated
from scorebook.core.log import Log
from scorebook.core.places import place_header
from scorebook.core.spelling import fold
from scorebook.files.book import open_book
from scorebook.games.registry import SPECS
from scorebook.model.flags import Flags
from scorebook.model.setting import WORKBOOK
from scorebook.model.settings import SETTINGS
from scorebook.model.spec import Kind
from scorebook.settings import circuit_events, own_rules
from scorebook.settings.combining import read_settings
from scorebook.settings.foreign_sheets import with_roles
from scorebook.settings.own_rules import COUNTS_IN
from scorebook.settings.roll_call import MARKS
from scorebook.settings.side_sheets import EVENTS_SHEET, SIDE_SHEETS
from tests.events import event, put, ranked, run, score, source
from tests.games.any_game.tables import BY_SCORE, clean, log

PEOPLE = [row[3] for row in event()[1:15]]
in_each_language = pytest.mark.parametrize("code", ["fr", "de"])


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
        ({"Paramètres": [["Date", "samedi"], ["Salle", "B"]]}, ["setting-unknown"]),
        ({"Notizen": [["Offizielles System", "Carnage"]]}, ["sheet-passed-over"]),
    ],
)
def test_a_sheet_that_isnt_understood_is_no_error_and_changes_nothing(sheets, codes):
    found = ranked({"Results": event(), **sheets})
    assert ([code for code, _ in found.found()], found.provisional) == (codes, "sheet-passed-over" in codes)
    assert found.by_player("Total") == ranked(event()).by_player("Total")


def test_a_slip_beside_the_system_is_an_error_at_its_cell():
    found = ranked(
        {"Results": event(), "Paramètres": [["Système officiel", "Carnage"], ["Meilleurs résultats", "deux"]]}
    )
    assert [(problem.sheet, problem.cell, problem.severity) for problem in found.event.problems] == [
        ("Paramètres", "B2", "error")
    ]


def keyword_groups():
    """Each is read in one place."""
    extra = [sheet.name for spec in SPECS for sheet in spec.extra_sheets]
    yield [*(sheet.name for sheet in (*SIDE_SHEETS.values(), EVENTS_SHEET)), *extra]
    yield [setting.name for setting in SETTINGS.values()]
    for setting in SETTINGS.values():
        words = (setting.default_text, *setting.choices, *setting.keywords)
        yield list({word: word for word in words if isinstance(word, Keyword)})
    lists = [sheet.headers.fields.values() for sheet in SIDE_SHEETS.values() if sheet.headers]
    for fields in (*lists, own_rules._FORMULA_FIELDS, circuit_events._HEADERS.fields.values()):
        yield [field.header for field in fields if isinstance(field.header, Keyword)]


def test_every_setting_and_choice_has_its_words_and_none_means_two_things():
    choices = {
        choice
        for setting in SETTINGS.values()
        if setting.key not in ("named_map", "circuit_points", "language")
        for choice in setting.choices
        if not isinstance(choice, Keyword)
    }
    assert choices == {"yes", "no", "html", "json"}
    for words in keyword_groups():
        assert all("; " in word.foreign for word in words)
        forms = [form for word in words for form in set(map(fold, (word, *word.other_forms)))]
        assert len(forms) == len(set(forms))


def written(code, rows):
    """With each text as the catalogue has it."""
    with speaking(code):
        return [[looked_up(cell) if isinstance(cell, str) else cell for cell in row] for row in rows]


def read(code, sheet, rows):
    """The settings that a sheet gives when it is put into that language, and the codes of its problems."""
    book = open_book(source({written(code, [[sheet]])[0][0]: written(code, rows)}), log := Log())
    settings = read_settings([(WORKBOOK, with_roles(book, SPECS, log))], Flags(), log)
    return replace(settings, given=set(settings.given)), [problem.code for problem in log.problems]


@in_each_language
def test_every_word_that_the_catalogue_has_is_among_those_that_are_read(code):
    with speaking(code):
        unread = [
            word
            for words in keyword_groups()
            for word in words
            if fold(looked_up(word)) not in map(fold, (word, *word.other_forms))
        ]
    assert unread == []


@in_each_language
@pytest.mark.parametrize("setting", SETTINGS.values(), ids=lambda setting: setting.key)
def test_each_choice_and_default_is_read_back(code, setting):
    is_description = setting.key in ("event", "date", "compare", "least_table_size")
    for value in (*setting.choices[:9], *[setting.default_text] * (not is_description)):
        rows = [["Setting", "Value", "Help"], [setting.name, value, "yes"], ["Official system", None, "no"]]
        rows += [["Seating seed", 1]] * (setting.key != "seating_seed")
        english, found = read("en", "Settings", rows), read(code, "Settings", rows)
        assert (found, found[1]) == (english, [])


@in_each_language
def test_the_marks_and_the_counts_in_are_read_back(code):
    call = [["Player", 1], *([f"Ana {n}", mark] for n, mark in enumerate((*MARKS, "bye")))]
    formulas = [
        ["System", "Part", "Formula", "Counts in"],
        *(["Own", n, 1, word] for n, word in enumerate(COUNTS_IN, 1)),
    ]
    for sheet, rows in (("Roll call", call), ("Formulas", formulas)):
        assert read(code, sheet, rows) == read("en", sheet, rows)


@in_each_language
def test_the_places_that_we_write_head_place_points(code):
    with speaking(code):
        rows = [["Players", *map(place_header, range(1, 8))], [7, *range(7, 0, -1)]]
    assert read(code, "Place points", rows)[0].place_points.tables == {7: (7, 6, 5, 4, 3, 2, 1)}


@in_each_language
def test_each_header_that_we_write_is_understood(code):
    groups = [part.fields for spec in SPECS for part in (spec, *spec.extra_sheets)]
    with speaking(code):
        unread = {
            field.header
            for fields in groups
            for field in fields
            if field.kind is not Kind.WORKED_OUT
            and Vocabulary(fields).field(translated(field.header)) != field.key
        }
    assert unread == set()


@pytest.mark.parametrize(
    "lines",
    [
        [["Lire comme", "Membre = Joueur", "Invité = Non classé"]],
        [["Lesen als | Membre = Spieler | Invité = Außer Wertung"]],
    ],
)
def test_read_as_takes_our_header_in_any_language(lines):
    results = [["Round", "Board", "Power", "Membre", "Centres", "Eliminated", "Final year"], *event()[1:]]
    found = ranked(
        {"Results": results, "Settings": lines, "Players": [["Membre", "Invité"], [PEOPLE[0], "oui"]]}
    )
    assert (found.found(), found.by_player("Rank")[PEOPLE[0]]) == ([], None)


def test_what_was_typed_is_quoted():
    settings = [
        ["Système officiel", "Carnage"],
        ["Meilleurs résultats", "meilleure"],
        ["Départages", "nulles"],
    ]
    players = [["Joueur", "Hors classement"], [PEOPLE[0], "oui"]]
    output = score({"Results": event(), "Paramètres": settings, "Joueurs": players})
    assert '"meilleure"' in output.message("bad-number")
    assert output.about["Tie-breaks"] == "nulles (from this workbook)"
    assert output.about['Joueurs: column "Hors classement"'] == "Unranked"


def test_a_name_of_the_users_is_not_taken_for_a_choice():
    formulas = [["Système", "Formule"], ["Somme", "centres"]]
    found = ranked({"Results": event(), "Paramètres": [["Système officiel", "Somme"]], "Formules": formulas})
    assert found.found() == []


def test_a_misspelt_setting_gets_a_suggestion():
    found = ranked({"Results": event(), "Settings": [["Feinwertug", "Soli"]]})
    assert "Did you mean Tie-breaks?" in found.message("setting-unknown")


def test_in_another_game_a_sheet_named_as_one_of_progress_is_the_users_own():
    typed = {"Settings": [["Official system", "Recorded"]]}
    games = [["Partie", "Joueur", "Points"], [1, "Ana", 9], [1, "Ben", 4]]
    skills = [["Compétence", "Niveau", "Points"], ["Bluff", "haut", "?"]]
    found = ranked({"Cartes": games, "Compétences": skills, **typed})
    assert (found.found("error"), found.by_player("Total")) == ([], {"Ana": 9, "Ben": 4})


def test_in_progress_a_sheet_without_our_headers_is_the_users_own():
    results = [
        ["Partie", "Joueur", "Points de plateau", "Points de cartes"],
        [1, "Ana", 9, 1],
        [1, "Ben", 4, 2],
    ]
    found = ranked({"Résultats": results, "Pistes": [["Idée", "Qui"], ["Changer de salle", "Ana"]]})
    assert (found.found("error"), found.by_player("Total")) == ([], {"Ana": 10, "Ben": 6})


@pytest.mark.parametrize(
    "sheets",
    [
        {
            "Formules": [["Système", "Formule"], ["Club", "centres * 2"]],
            "Paramètres": [["Carte", "Cold War"]],
        },
        {
            "Formeln": [["System", "Formel"], ["Club", "centres * 2"]],
            "Einstellungen": [["Karte", "Cold War"]],
        },
    ],
)
def test_board_reads_the_rules_of_french_and_german_sheets_as_a_run_does(tmp_path, sheets):
    put(tmp_path, "rules.xlsx", sheets)
    done = run(tmp_path, "board", 15, 12, "--rules", "rules.xlsx", "--systems", "Club")
    assert [line.split()[:2] for line in done.stdout.splitlines()] == [
        ["Club"],
        ["NATO", "30"],
        ["USSR", "24"],
    ]
