import pytest

from scorebook.cells.headers import Vocabulary
from scorebook.core.language import speaking, translated
from scorebook.games.progress import CARD_TYPES, TRACKS
from scorebook.games.progress.spec import SPEC
from scorebook.model.spec import Kind
from tests.events import assert_is_the_event, event, score

WORDS = {
    "en": (
        "Tracks Skills Cards | Game Player Population Prestige Army | Track Players 1st 2nd | Skill Level "
        "Points | Card Type Active Counts | science engineering culture no"
    ),
    "fr": (
        "Pistes Compétences Cartes | Partie Joueur Population Prestige Armée | Piste Joueurs 1er 2e | "
        "Compétence Niveau Points | Carte Type Active Compte | science ingénierie culture non"
    ),
    "de": (
        "Leisten Fähigkeiten Karten | Partie Spieler Bevölkerung Ansehen Armee | Leiste Spieler 1. 2. | "
        "Fähigkeit Stufe Punkte | Karte Typ Aktiv Zählt | Wissenschaft Technik Kultur nein"
    ),
}


def workbook(language):
    sheets, results, tracks, skills, card, values = map(str.split, WORDS[language].split("|"))
    science, engineering, culture, no = values
    cards = [
        [*results[:2], *card[:2], skills[2], *card[2:]],
        [1, "Ana", "Lab", science, -2, None, engineering],
        *[[1, "Ana", "Mill", engineering, 1]] * 5,
        [1, "Ana", "Myth", culture, 9, no],
        [1, "Bo", "Art", culture, 3],
    ]
    return {
        "Results": [[*results, "Hand"], [1, "Ana", 2, 1, 2, 6], [1, "Bo", 1, 2, 3, 5]],
        sheets[0]: [tracks, [results[2], 2, 8, 3], [results[3], 2, 7, 4], [results[4], 2, 9, 2]],
        sheets[1]: [skills, ["Hand", 5, 1], ["Hand", 6, 4]],
        sheets[2]: cards,
        "Settings": [["Industrial Age", "yes"]],
    }


@pytest.mark.parametrize("language", WORDS)
def test_the_tables_score_the_same_in_every_language(language):
    output = score(workbook(language))
    assert output.found() == []
    assert output.column("Scores", "Progress") == [(8 + 4 + 2) + 4 + (5 + 1), (3 + 7 + 9) + 1 + 3]


@pytest.mark.parametrize("language", ["fr", "de"])
def test_every_header_and_value_that_is_written_can_be_read(language):
    with speaking(language):
        for fields in (SPEC.fields, *(sheet.fields for sheet in SPEC.extra_sheets)):
            for field in fields:
                if field.kind is not Kind.WORKED_OUT:
                    assert Vocabulary(fields).field(translated(field.header)) == field.key
                if field.kind is Kind.CHOICE:
                    ours = TRACKS if field.key == "track" else CARD_TYPES
                    read = [field.choices.index(translated(word)) % len(ours) for word in ours]
                    assert read == [0, 1, 2]


OWN = ["Piste", "Leiste", "Compétence", "Fähigkeit", "Niveau", "Stufe", "Carte", "Compte", "Zählt", "Armée"]


def with_own_columns(rows):
    return [[*rows[0], *OWN], *([*row, *["abc"] * len(OWN)] for row in rows[1:])]


def test_a_users_own_columns_by_those_names_leave_diplomacy_alone():
    assert_is_the_event(score(with_own_columns(event())))


def test_a_users_own_columns_by_those_names_leave_another_game_alone():
    rows = [["Game", "Player", "Score"], [1, "Ana", 5], [1, "Bo", 3]]
    output = score({"Results": with_own_columns(rows), "Settings": [["Official system", "Recorded"]]})
    assert (output.found(), output.column("Scores", "Recorded")) == ([], [5, 3])


@pytest.mark.parametrize("sheet", ["Cartes", "Karten", "Pistes", "Fähigkeiten"])
def test_a_users_own_sheet_by_one_of_those_names_is_not_progress(sheet):
    own = {sheet: [["Nom", "Niveau"], ["Europe", "facile"]]}
    assert_is_the_event(score({"Results": event(), **own}))
    rows = [["Game", "Player", "Score"], [1, "Ana", 5], [1, "Bo", 3]]
    output = score({"Results": rows, "Settings": [["Official system", "Recorded"]], **own})
    assert (output.found(), output.column("Scores", "Recorded")) == ([], [5, 3])
