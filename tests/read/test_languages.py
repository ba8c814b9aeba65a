"""What scorebook writes or advises in French and German is read back, whatever the language spoken."""

import re

import pytest

import scorebook
from scorebook.cells.headers import Vocabulary
from scorebook.cells.places import is_draw, parse_place, parse_won
from scorebook.core.labels import game_title, read_caption
from scorebook.core.language import Phrase, speaking, translated
from scorebook.core.parsing import yes_or_no
from scorebook.core.wording import ordinal, say
from scorebook.games.registry import GAMES
from scorebook.model import fields
from scorebook.model.maps import MAPS, POWER_NAMES, power_name
from scorebook.model.seats import Result
from scorebook.model.spec import Field, Kind
from scorebook.read.powers import powers_of
from scorebook.read.results import parse_board_result, parse_result
from tests.events import HEADER, POWERS, changed, event, ranked

pytestmark = pytest.mark.parametrize("language", ["fr", "de"])


def word(english, language):
    with speaking(language):
        return translated(Phrase(english))


def event_in(language):
    rows = event()[1:]
    for row in rows:
        row[2] = word(row[2], language)
    return [[word(header, language) for header in HEADER], *rows]


def advised_line(output, setting, language):
    messages = " ".join(problem["Message"] for problem in output["Problems"])
    return re.search(rf"[«„]\s?({word(setting, language)} \| .*?)\s?[»“]", messages)[1].split(" | ")


def test_each_header_is_among_its_synonyms(language):
    tables = [[field] for field in vars(fields).values() if isinstance(field, Field)]
    tables += [table.fields for game in GAMES for table in (game.spec, *game.spec.extra_sheets)]
    unread = {
        header
        for table in tables
        for field in table
        if field.kind is not Kind.WORKED_OUT
        and Vocabulary(table).field(header := word(field.header, language)) != field.key
    }
    assert not unread


def test_each_power_of_each_map_is_read(language):
    assert {power for on in MAPS for power in on.powers} == POWER_NAMES.keys()
    for on in MAPS:
        with speaking(language):
            names = list(map(power_name, on.powers))
        powers = powers_of(on)
        assert list(map(powers.parse, names)) == list(range(len(names)))
        headers = [f"{name} {word('Centres', language)}" for name in names]
        assert list(map(powers.split_header, headers)) == [(n, "centres") for n in range(len(names))]


def test_words_and_ordinals_are_read(language):
    for english in ("solo", "concession", "draw", "loss", "win", "Solo", "Concession", "Draw", "Eliminated"):
        assert parse_result(word(english, language)) is parse_result(english)
    for parse, words in (
        (yes_or_no, ("yes", "no")),
        (parse_won, ("yes", "no")),
        (parse_won, ("win", "loss")),
    ):
        assert [parse(word(english, language)) for english in words] == [True, False]
    assert is_draw(word("draw", language))
    with speaking(language):
        places = [ordinal(place) for place in range(1, 30)]
        tied = say("tied {place}", place=ordinal(2))
        titles = [game_title(field.header, 2, 3) for field in (fields.BOARD, fields.GAME)]
    assert list(map(parse_place, [*places, tied])) == [*range(1, 30), 2]
    assert set(map(read_caption, titles)) == {(2, 3, True)}
    assert read_caption({"fr": "1er tour", "de": "1. Runde"}[language]).round == 1


def test_a_whole_boards_result(language):
    concession, draw = {
        "fr": ("Concession à l'Italie", "nulle à 3"),
        "de": ("Konzession an Italien", "3er-Remis"),
    }[language]
    assert parse_board_result(concession, powers_of(MAPS[0])) == (Result.SOLO, POWERS.index("Italy"))
    assert parse_board_result(draw, powers_of(MAPS[0])) == (Result.DRAW, -1)


def test_an_event_is_the_same_in_any_language(language):
    foreign, english = ranked({word("Results", language): event_in(language)}), ranked(event())
    assert (foreign.found(), foreign["Standings"]) == ([], english["Standings"])


def test_another_map_is_recognised(language):
    counts = zip(MAPS[1].powers, (10, 9, 8, 4, 3), strict=True)
    rows = [[1, word(power, language), f"Player {n}", n] for power, n in counts]
    with pytest.raises(scorebook.InvalidResults) as caught:
        ranked([["Board", "Power", "Player", "Centres"], *rows])
    assert caught.value.problems[0].code == "map-unset"


def test_a_message_is_whole(language):
    message = ranked(changed(E2="1o"), language=language).message("bad-count")
    assert (
        message.replace("\xa0", " ")
        == {
            "fr": (
                "Autriche (Ronde 1 Table 1) : « 1o » sous Centres n'est pas un nombre entier de 0 à 34. "
                "Vouliez-vous dire 10 ?"
            ),
            "de": (
                "Österreich (Runde 1 Brett 1): „1o“ unter Zentren ist keine ganze Zahl von 0 bis 34. "
                "Meinten Sie 10?"
            ),
        }[language]
    )


@pytest.mark.parametrize(("setting", "seats"), [("Ignore", 14), ("Read as", 28)])
def test_an_advised_line_works(language, setting, seats):
    header, *rows = event_in(language)
    sheets = {"A": [header, *rows[:14]], "B": [[*header[:4], "Besitz", *header[5:]], *rows[14:]]}
    line = advised_line(ranked(sheets, language=language), setting, language)
    for name in ("Settings", word("Settings", language)):
        output = ranked(sheets | {name: [line]})
        assert (output.found("error"), len(output["Scores"])) == ([], seats)


def test_the_advice_for_an_older_copy_works(language):
    header, *rows = event_in(language)
    older = [[*row[:3], "Zed " + row[3], *row[4:]] for row in rows]
    sheets = {"A": [header, *rows], "B": [header, *older]}
    line = advised_line(ranked(sheets, language=language), "Ignore", language)
    output = ranked(sheets | {word("Settings", language): [line]})
    assert (output.found("error"), len(output["Scores"])) == ([], 28)


def test_a_column_of_the_users_own_stays_so(language):
    header, *rows = event()
    own = [word("Pick", language), word("Finish", language), "Status"]
    sheets = {
        "Results": [[*header, *own], *([*row, "menu", "x", "Aufgabe"] for row in rows)],
        "Settings": [["Top board", "Round 2 Board 1"], ["Top board ties", "last pick"]],
    }
    without = ranked(sheets | {"Results": event()})
    assert ranked(sheets).found("error") == without.found("error")
    assert ranked(sheets).by_player("Total") == without.by_player("Total")


def test_pick_is_read(language):
    def with_picks(*picks):
        seats = zip(POWERS, "ABCDEFG", [8, 8, 8, 4, 3, 2, 1], [*picks, 4, 5, 6, 7], strict=True)
        header = ["Round", "Board", "Power", "Player", "Centres", word("Pick", language)]
        rules = [["Top board", 1, 1], ["Top board places", 3], ["Top board ties", "last pick"]]
        return ranked({"Results": [header, *([1, 1, *seat] for seat in seats)], "Settings": rules})

    assert list(with_picks(3, 1, 2).by_player("Rank").items())[:3] == [("A", 1), ("C", 2), ("B", 3)]
    unreadable = with_picks(3, "?!", 2)
    assert list(unreadable.by_player("Rank").values())[:3] == [1, 1, 1]
    assert [code for code, _ in unreadable.found()] == ["tie-unsettled"]
