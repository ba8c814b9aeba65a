"""Changes remembers the same in every language, and writes its new lines in the language spoken."""

import json

import pytest

from scorebook import pipeline
from scorebook.changes.comparing import with_changes
from scorebook.changes.snapshot import snapshot_of
from scorebook.cli.starter import examples
from scorebook.core.language import speaking
from scorebook.model.flags import Flags
from tests.changes.test_changes import SCORES, Director, typed
from tests.events import event, run, saved, season_of, source
from tests.seating.weekends import names, play, roll_call

PEOPLE = names(15)


def weekend(*settings):
    """One round is played, with a sit-out, and the next is seated."""
    sheets = play(PEOPLE, {PEOPLE[0]: "sit out"})
    sheets["Roll call"] = roll_call(PEOPLE, {PEOPLE[0]: "sit out"}, {PEOPLE[1]: "sit out"})
    sheets["Rounds"] = [["Round", "Weight"], [1, 0.5]]
    sheets["Players"] = [["Player", "Adjustment", "Team"], [PEOPLE[2], -1.5, "Owls"]]
    return sheets | {"Settings": [["Result weights", 1, 0.5], ["Tie-breaks", "best game"], *settings]}


EVENTS = {
    "weekend": weekend,
    "diplomacy": lambda: saved(examples.diplomacy()),
    "progress": lambda: saved(examples.progress()),
    "other game": lambda: saved(examples.other_game()),
    "no labels": lambda: [row[2:] for row in event()],
    "a part with no name": lambda: {
        "Results": event(),
        "Settings": [["Official system", "Ours"]],
        "Formulas": [["System", "Part", "Formula"], ["Ours", None, "centres * 1.5"]],
    },
    "a bye with no round": lambda: typed(
        (1, "Ana", 2.5), (1, "Bo", 1), (2, "Cy", "bye"), header=("Game", "Player", "Score")
    ),
}


def in_each_language(score):
    found = []
    for code in ("en", "fr", "de"):
        with speaking(code):
            found.append(json.dumps(snapshot_of(score(Flags(language=code)))._asdict()))
    return found


@pytest.mark.parametrize("name", EVENTS)
def test_a_snapshot_is_the_same_in_every_language(name):
    file = source(EVENTS[name]())
    english, french, german = in_each_language(lambda flags: pipeline.score_event(file, None, flags))
    assert english == french == german


def test_so_is_a_seasons():
    files = {"march.xlsx": source(weekend(), "march.xlsx"), "may.xlsx": source(event(), "may.xlsx")}
    folder = source({"Settings": [["Season", "League"]]}, "settings.xlsx")
    english, french, german = in_each_language(lambda flags: season_of(files, folder, flags))
    assert english == french == german
    assert "weight march:round1" in english


def test_a_new_language_is_no_change_but_a_correction_beside_it_is(tmp_path):
    director = Director(tmp_path, weekend())
    assert director.saves(weekend(["Language", "French"])) == []
    sheets = weekend(["Language", "German"])
    first, second = sheets["Results"][1:3]
    first[4], second[4] = second[4], first[4]
    assert director.saves(sheets) == [
        (f"Runde 1 Brett 1, {first[3]} (Österreich): Zentren", "10", "8"),
        (f"Runde 1 Brett 1, {second[3]} (England): Zentren", "8", "10"),
    ]


def test_seats_have_changed_only_if_they_have():
    def news(sheets, language, earlier):
        with speaking(language):
            ranked = pipeline.score_event(source(sheets), None, Flags(language=language))
            return with_changes(ranked, lambda event: earlier, "now")[1]

    memory = news(weekend(), "fr", None).memory
    assert news(weekend(), "de", memory).seats_changed == ""
    other_sitter = {"Roll call": roll_call(PEOPLE, {PEOPLE[0]: "sit out"}, {PEOPLE[3]: "sit out"})}
    assert news(weekend() | other_sitter, "de", memory).seats_changed.startswith("Runde 2: Die Sitze")


def test_settings_are_listed_in_the_language_spoken(tmp_path):
    director, sheets = Director(tmp_path, weekend(), "--language", "de"), weekend()
    sheets["Settings"] = [["Result weights", 1, 0.25], ["Several games in a round", "best"]]
    sheets["Rounds"] = [["Round", "Weight", "Always counts"], [1, 1.5, "yes"]]
    sheets["Players"][1][1] = None
    assert set(director.saves(sheets)) >= {
        ("Gewichte der Ergebnisse", "1; 0,5", "1; 0,25"),
        ("Mehrere Partien pro Runde", "(leer)", "beste"),
        ("Runde 1: Gewicht", "0,5", "1,5"),
        ("Runde 1: Zählt immer", "nein", "ja"),
        (f"{PEOPLE[2]}: Korrektur", "-1,5", "(leer)"),
    }


def test_the_users_own_words_stay(tmp_path):
    rows = [("Round robin", "Turkey", 2.5), ("Round robin", "Bo", 1)]
    director = Director(tmp_path, typed(*rows), "--language", "de")
    lines = director.saves(typed(("Round robin", "Turkey", 0.5), rows[1]))
    assert lines == [("Round robin, Turkey: Punktzahl", "2,5", "0,5")]
    assert director.new[0]["effect"] == "Turkey von 2,5 auf 0,5 (von 1. auf 2.); Bo von 2. auf 1."


@pytest.mark.parametrize(("first_column", "title"), [(0, "Ronde 1 Table 1"), (2, "Table 1")])
def test_a_board_remembered_in_english_is_removed_in_french(tmp_path, first_column, title):
    rows = [row[first_column:] for row in event()]
    director = Director(tmp_path, rows)
    director.arguments = ("--language", "fr")
    what, was, now = director.saves([rows[0], *rows[8:]])[0]
    assert (what, now) == (f"{title}, {event()[1][3]} (Autriche)", "(supprimé)")
    assert was.startswith(f"Puissance Autriche; Joueur {event()[1][3]}; Centres ")


def test_the_terminal_tells_a_removal_from_a_correction(tmp_path):
    director = Director(tmp_path, typed(*SCORES))
    director.arguments = ("--language", "de")
    assert [now for _, _, now in director.saves(typed(*SCORES[:-1]))] == ["(entfernt)"]
    (tmp_path / "input/cup.xlsx").write_bytes(source(typed(*SCORES)).content)
    printed = run(tmp_path, "--language", "de").stdout
    assert "Runde 2, Cy" in printed
    assert "(entfernt)" not in printed
