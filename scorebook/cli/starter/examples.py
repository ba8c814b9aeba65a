"""The example events and the club that `scorebook init` writes. Every name and result is made up."""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from openpyxl import Workbook

from scorebook.cli.starter import templates
from scorebook.cli.starter.side_sheets import Values
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import ordinal, say
from scorebook.games.progress import CARD_TYPES
from scorebook.model.maps import STANDARD, power_name
from scorebook.model.setting import YES_NO

MADE_UP = [Phrase("This is a made-up example: no name or result in it is real.")]
_YES, _NO = YES_NO
_ALSO_WRITE = (Phrase("calculator"), "html")
NAMES = (
    "Amara Okafor", "Ben Halloran", "Camille Fournier", "Dario Conti", "Elif Demir",
    "Farid Nasser", "Greta Lindqvist", "Hana Novák", "Ivan Petrov", "Joanna Reid",
    "Kenji Mori", "Lucía Serrano", "Malik Johnson", "Nora Brandt", "Oscar Whitfield",
    "Priya Raman", "Quentin Leroy", "Rosa Almeida", "Sam O'Neill", "Tomasz Wójcik",
    "Uma Castellano", "Viktor Haas", "Wen Zhao", "Ximena Ruiz", "Yusuf Karim",
    "Zoë Adler", "Arthur Pemberton", "Bea Kowalski",
)  # fmt: skip
# The final year, then each power's centres from Austria to Turkey, or the year of its elimination.
_BOARDS = (
    (1908, 5, 9, 7, 1906, 3, 4, 6),
    (1909, 1904, 6, 10, 10, 2, 1907, 6),
    (1907, 7, 4, 5, 6, 5, 3, 4),
    (1910, 12, 1, 8, 1908, 6, 7, 1905),
    (1911, 1905, 3, 18, 1909, 1910, 5, 8),
    (1908, 6, 8, 2, 8, 4, 1906, 6),
    (1907, 3, 5, 6, 4, 7, 9, 1907),
    (1909, 1903, 11, 4, 2, 5, 1, 11),
    (1908, 8, 1905, 9, 5, 6, 6, 1908),
    (1910, 2, 7, 1907, 13, 3, 1909, 9),
    (1907, 4, 6, 6, 5, 4, 5, 4),
    (1909, 9, 2, 7, 1906, 10, 6, 1908),
)
# The game and player, the three tracks, and the three skills.
_PROGRESS = (
    (1, 0, 8, 7, 9, 4, 6, 3), (1, 1, 5, 7, 5, 5, 7, 2), (1, 2, 8, 5, 7, 3, 8, 4), (1, 3, 4, 7, 7, 4, 5, 3),
    (2, 4, 6, 9, 3, 3, 6, 4), (2, 5, 9, 4, 6, 4, 7, 2), (2, 6, 6, 6, 8, 5, 5, 1),
    (3, 0, 7, 3, 6, 3, 7, 3), (3, 4, 7, 8, 4, 4, 6, 2), (3, 2, 5, 6, 9, 2, 8, 4),
    (4, 1, 9, 5, 5, 4, 6, 4), (4, 3, 3, 8, 8, 5, 7, 3), (4, 5, 6, 6, 5, 3, 5, 2), (4, 6, 7, 4, 2, 4, 8, 1),
)  # fmt: skip
_CARD_NAMES = {
    "science": Phrase("Science card {number}"),
    "engineering": Phrase("Engineering card {number}"),
    "culture": Phrase("Culture card {number}"),
}
# The round and the table, then each seat's player, score and, where scores don't tell, place.
_TABLES = (
    (1, 1, ((0, 78, 2), (1, 64, 4), (2, 78, 1), (3, 71, 3))),
    (1, 2, ((4, 82), (5, 69), (6, 75))),
    (1, 3, ((7, 58), (8, 90), (9, 73))),
    (2, 1, ((1, 85), (4, 66), (8, 79), (10, 70))),
    (2, 2, ((5, 72), (2, 88), (7, 72), (0, 61))),
    (2, 3, ((9, 67), (3, 74), (6, 81))),
)  # fmt: skip


def made_up(name: str) -> str:
    return say("{name} (made-up example)", name=name)


def diplomacy() -> Workbook:
    settings: Values = {
        "Event": [made_up("Harbour Cup")],
        "Also write": _ALSO_WRITE,
        "Tie-breaks": [Phrase("solos"), Phrase("best game")],
    }
    return templates.everything(_diplomacy_rows(), settings, about=MADE_UP)


def _diplomacy_rows() -> Iterator[Sequence[object]]:
    for index, (final_year, *results) in enumerate(_BOARDS):
        round_, board = divmod(index, 4)
        for seat, (power, result) in enumerate(zip(STANDARD.powers, results, strict=True)):
            # Everyone changes power and table-mates from round to round.
            player = NAMES[
                (board + round_ * seat + round_ // 2 * (seat // 2)) % 4 * 7 + (seat + 2 * round_) % 7
            ]
            centres, eliminated = (0, result) if result in STANDARD.years else (result, None)
            yield (
                round_ + 1,
                board + 1,
                power_name(power),
                player,
                centres,
                eliminated,
                None if seat else final_year,
            )


def weekend() -> Workbook:
    """Two of four rounds are played, and the roll call is taken for the third."""
    settings: Values = {
        "Event": [made_up("Riverside Weekend")],
        "Also write": _ALSO_WRITE,
        "Tie-breaks": [Phrase("best game")],
        "Top board": [4, 1],
        "Top board places": [3],
    }
    results = [row for row in _diplomacy_rows() if row[0] != 3]
    third = {"Dario Conti": _NO, "Wen Zhao": _NO}
    roll_call: list[Sequence[str | None]] = [(name, _YES, _YES, third.get(name, _YES)) for name in NAMES]
    roll_call += [("Imogen Clarke", None, None, _YES), ("Pavel Horák", *[Phrase("standby")] * 3)]
    couple = [("Nora Brandt", *[None] * 6, "Viktor Haas")]
    return templates.everything(
        results, settings, couple, MADE_UP, sorted(roll_call, key=lambda line: line[0] or "")
    )


def progress() -> Workbook:
    settings: Values = {
        "Event": [made_up("Library Games Night")],
        "Also write": _ALSO_WRITE,
        "Industrial Age": [_YES],
    }
    results = [(game, NAMES[player], *levels) for game, player, *levels in _PROGRESS]
    return templates.progress(results, settings, _cards(), about=MADE_UP)


def _cards() -> Iterator[Sequence[object]]:
    for seat, (game, player, *_) in enumerate(_PROGRESS):
        favourite = CARD_TYPES[seat % 3]
        for card in range(6 + seat % 4):
            kind = favourite if card < 4 + seat % 3 else CARD_TYPES[(seat + 1) % 3]
            active = _NO if (seat + card) % 11 == 10 else None
            name = say(_CARD_NAMES[kind], number=card + 1)
            yield game, NAMES[player], name, kind, (seat * 2 + card) % 4, active
        if seat % 4 == 1:
            yield game, NAMES[player], Phrase("Industrial card"), favourite, -1, None, favourite


def other_game() -> Workbook:
    """Two of three rounds are played. The first had a bye, and a tie that the game's own rule split."""
    settings: Values = {
        "Event": [made_up("Meadow League")],
        "Also write": _ALSO_WRITE,
        "Tie-breaks": [Phrase("wins"), Phrase("score")],
        "Sit-out points": [3],
    }
    results = [
        (round_, table, seat, NAMES[player], *figures)
        for round_, table, seats in _TABLES
        for seat, (player, *figures) in enumerate(seats, 1)
    ]
    roll_call = [(name, Phrase("bye") if n == 10 else _YES, _YES, _YES) for n, name in enumerate(NAMES[:11])]
    points = [(3, 6, 3, 1), (4, 6, 4, 2, 1)]
    return templates.other_games(results, settings, MADE_UP, roll_call, points, rounds=3)


def circuit_settings() -> Workbook:
    values: Values = {
        "Circuit": [made_up("Riverside Tour")],
        "Also write": ["html"],
        "Circuit points": ["grand-prix-2010"],
    }
    events = [
        ("1 Spring Open", None, None, None, 8),
        ("2 Summer Cup", None, None, 35, 12),
        ("3 Autumn Final", 1.5, None, None, 6),
    ]
    return templates.folder_settings(values=values, events=events, about=MADE_UP)


def list_with_a_tie() -> Workbook:
    tied = say("T{place}", place=3)
    return list_of_places(3, (ordinal(1), ordinal(2), tied, tied, *range(5, 15)))


def list_of_places(seed: int, places: Sequence[object]) -> Workbook:
    book = Workbook()
    page = book.worksheets[0]
    page.title = say("Sheet")
    names = random.Random(seed).sample(NAMES[:18], len(places))
    for row in (map(translated, MADE_UP), (), (say("Rank"), say("Player")), *zip(places, names, strict=True)):
        page.append(list(row))
    page.column_dimensions["B"].width = 26
    return book


_SYSTEMS = {2023: "Draw Size", 2024: "Carnage", 2025: "Sum of Squares"}
"""The club changed its system each year."""
_EVENTS = {"03-15": "Spring Open", "06-21": "Summer Cup", "10-11": "Championship"}
_CLUB_ROUNDS, _CLUB_BOARDS = 3, 2


def club_files() -> dict[str, Callable[[], Workbook]]:
    files: dict[str, Callable[[], Workbook]] = {"input/club/settings.xlsx": _settings}
    for year in _SYSTEMS:
        files |= {
            f"input/club/{year}/{name}.xlsx": partial(_event, year, day) for day, name in _EVENTS.items()
        }
    return files


def _settings() -> Workbook:
    values = {
        "Archive": [made_up("Harbour Club")],
        "Official system": ["Sum of Squares"],
        "Compare with": ["Carnage", "Draw Size"],
        "Also write": ["html"],
    }
    return templates.folder_settings(values=dict(values), about=MADE_UP)


def _event(year: int, day: str) -> Workbook:
    values = {
        "Event": [f"{_EVENTS[day]} {year}"],
        "Date": [f"{year}-{day}"],
        "Official system": [_SYSTEMS[year]],
        "Also write": ["html"],
    }
    return templates.everything(_results(year, day), dict(values), about=MADE_UP)


def _results(year: int, day: str) -> Iterator[Sequence[object]]:
    """The rows of one of the club's events.

    A few members come and go each year, and those early in the list of names are stronger.
    """
    chance, size = random.Random(f"{year}-{day}"), len(STANDARD.powers)
    members = range(3 * (year - min(_SYSTEMS)), 3 * (year - min(_SYSTEMS)) + 18)
    present = sorted(members, key=lambda _: chance.random())[: _CLUB_BOARDS * size]
    for round_ in range(1, _CLUB_ROUNDS + 1):
        present.sort(key=lambda _: chance.random())
        for board in range(_CLUB_BOARDS):
            seated = present[board * size : (board + 1) * size]
            strengths = [chance.random() * (1.5 - member / len(NAMES)) for member in seated]
            owners = chance.choices(
                range(size), [strength**1.2 for strength in strengths], k=STANDARD.centres
            )
            for seat, (power, member) in enumerate(zip(STANDARD.powers, seated, strict=True)):
                eliminated = None if seat in owners else 1903 + int(5 * chance.random())
                yield (
                    round_,
                    board + 1,
                    power_name(power),
                    NAMES[member],
                    owners.count(seat),
                    eliminated,
                    None if seat else 1908,
                )
