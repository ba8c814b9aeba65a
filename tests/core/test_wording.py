import pytest

from scorebook.core.language import Phrase, speaking
from scorebook.core.wording import (
    AS_GIVEN,
    commas,
    counted,
    listed,
    localised,
    number,
    ordinal,
    plain_number,
    quoted,
    say,
)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        (
            "en",
            [
                "28.5",
                "1,234.50",
                "1, 0.5",
                "1st",
                "21st",
                "0 games",
                "1 game",
                "1.5 games",
                "a, b and c",
                '"x"',
            ],
        ),
        (
            "fr",
            [
                "28,5",
                "1\xa0234,50",
                "1; 0,5",
                "1er",
                "21e",
                "0 partie",
                "1 partie",
                "1,5 partie",
                "a, b et c",
                "«\xa0x\xa0»",
            ],
        ),
        (
            "de",
            [
                "28,5",
                "1.234,50",
                "1; 0,5",
                "1.",
                "21.",
                "0 Partien",
                "1 Partie",
                "1,5 Partien",
                "a, b und c",
                "„x“",
            ],
        ),
    ],
)
def test_numbers_counts_and_lists(code, expected):
    with speaking(code):
        figures = [number(28.5), localised("1,234.50"), commas([1.0, 0.5]), ordinal(1), ordinal(21)]
        assert [*figures, *(counted(n, "game") for n in (0, 1, 1.5)), listed("abc"), quoted("x")] == expected
        assert plain_number(28.5) == "28.5"


def test_our_words_are_translated_and_a_users_are_not():
    with speaking("de"):
        assert [say(AS_GIVEN, text=text) for text in (Phrase("Player"), "Player", "{x}")] == [
            "Spieler",
            "Player",
            "{x}",
        ]
    assert say(AS_GIVEN, text=Phrase("Player")) == "Player"
