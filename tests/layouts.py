"""One event, laid out in every way that people keep it."""

from tests.events import EXPECTED, HEADER, POWERS, boards, changed, event


def beside(left, right, gap=1):
    width = max(map(len, left), default=0) + gap
    height = max(len(left), len(right))
    left, right = ([*rows, *[[]] * (height - len(rows))] for rows in (left, right))
    return [[*a, *[None] * (width - len(a)), *b] for a, b in zip(left, right, strict=True)]


def down(board, caption="Round {} Board {}", header=HEADER[2:], total=("Total", None, 34)):
    return [[caption.format(*board[0])], header, *(row[2:] for row in board), total, []]


def across(board, corner=False):
    caption = "R{} B{}".format(*board[0])
    lines = [
        [name, *(row[i] for row in board)]
        for i, name in ((3, "Player"), (4, "Centres"), (5, "Elimination year"))
    ]
    return [
        *([[caption, *POWERS]] if corner else [[caption], [None, *POWERS]]),
        *lines,
        ["Final year", board[0][6]],
        [],
    ]


def stack(blocks):
    return [row for block in blocks for row in block]


def by_board(header):
    return [*header, *([*b[0][:2], b[0][6], *(v for row in b for v in row[3:6])] for b in boards())]


def as_above(rows):
    return [[*(v if i % 7 == 1 or i == 0 else None for v in row[:2]), *row[2:]] for i, row in enumerate(rows)]


def yearly(row):
    end = row[5] or row[6]
    return [*(1 if year < end else row[4] if year == end else None for year in range(1901, 1911))]


A, B, C, D = boards()
LABELS = ["Round", "Board", "Final year"]
WDD = [
    "FIRST NAME",
    "NAME",
    "HOMONYME",
    "ROUND",
    "BOARD",
    "COUNTRY",
    "SCORE",
    "NB_CENTRE",
    "YEAR_ELIMINATION",
    *(f"CT_{n:02}" for n in range(1, 11)),
]
LAYOUTS = {
    "row per player": event(),
    "titles, offset and footnotes": [
        ["Winter Cup 2026"],
        ["Standings after round 2"],
        [],
        *([None, None, *row] for row in event()),
        [None, None, "Total", None, None, None, 136],
        [],
        [None, None, "* Italy was replaced in round 1, board 2"],
        [None, None, "Scored by Ana"],
    ],
    "blank rows and columns": [
        [row[0], None, *row[1:4], None, None, *row[4:]] if row else []
        for row in [HEADER, [], *A, [], [], *B, *C, [], *D]
    ],
    "repeated headers": [HEADER, *A, HEADER, *B[:3], [h.upper() for h in HEADER], *B[3:], *C, *D],
    "a column headed by a power's initial": beside(event(), [["R"]], 0),
    "as above": as_above(event()),
    "as above, with a footnote between": [
        *as_above(event())[:11],
        ["Late start, as in round 2 last year"],
        *as_above(event())[11:],
    ],
    "unlabelled totals": [HEADER, *stack([*board, [None, None, None, None, 34]] for board in boards())],
    "totals in the label column": [
        HEADER,
        *stack([*board, ["Total", None, None, None, 34]] for board in boards()),
    ],
    "reversed columns": [row[::-1] for row in event()],
    "rounds as lines": [
        HEADER[1:],
        ["Round 1"],
        *(row[1:] for row in A + B),
        ["Round 2"],
        *(row[1:] for row in C + D),
    ],
    "labels on lines of their own": [
        HEADER,
        *stack([board[0][:2], *([None, None, *row[2:]] for row in board)] for board in boards()),
    ],
    "standings beside": beside(event(), [["Rank", "Player", "Points"], [1, "Ines Costa", 65]]),
    "standings under": [
        *event(),
        [],
        ["Rank", "Player", "Points"],
        [1, "Ines Costa", 65],
        [2, "Ana Núñez", 19],
    ],
    "blocks stacked": stack(map(down, boards())),
    "blocks side by side": stack([beside(down(A), down(B)), beside(down(C), down(D))]),
    "blocks touching": stack([beside(down(A), down(B), 0), beside(down(C), down(D), 0)]),
    "blocks four abreast": beside(beside(down(A), down(B)), beside(down(C), down(D))),
    "blocks out of line": beside(down(A) + down(B), [[], [], [], *down(C), *down(D)]),
    "rounds over blocks": [
        ["Round 1"],
        *beside(down(A, "Board {1}"), down(B, "Board {1}")),
        ["Round 2"],
        *beside(down(C, "Board {1}"), down(D, "Board {1}")),
    ],
    "a column of blocks per round": beside(
        [["Round 1"], *down(A, "Board {1}"), *down(B, "Board {1}")],
        [["Round 2"], *down(C, "Board {1}"), *down(D, "Board {1}")],
    ),
    "blocks numbered by us": [
        ["Round 1"],
        *down(A, ""),
        *down(B, ""),
        ["Round 2"],
        *down(C, ""),
        *down(D, ""),
    ],
    "caption in the corner": stack(
        down(b, "", ["Round {} Board {}".format(*b[0]), *HEADER[3:]]) for b in boards()
    ),
    "caption in cells": stack([["Round", b[0][0], "Board", b[0][1]], *down(b)[1:]] for b in boards()),
    "French blocks": stack(
        down(b, "Ronde {} - Table {}", ["Pays", "Joueur", "Nb centres", "Éliminé en", "Dernière année"])
        for b in boards()
    ),
    "across": stack(map(across, boards())),
    "across, caption in the corner": stack(across(board, corner=True) for board in boards()),
    "across, side by side": stack([beside(across(A), across(B)), beside(across(C), across(D))]),
    "across, under one header": [
        [None, *POWERS],
        *stack([block[0], *block[2:]] for block in map(across, boards())),
    ],
    "rounds in Roman numerals": stack(down(b, f"Round {'I' * b[0][0]}, Board {{1}}") for b in boards()),
    "a title with a year": {
        f"Round {n}": [["European Tour 2024"], *(r[1:] for r in [HEADER, *x, *y])]
        for n, x, y in ((1, A, B), (2, C, D))
    },
    "name and surname": [
        [*HEADER[:3], "Name", "Surname", *HEADER[4:]],
        *([*row[:3], *row[3].split(), *row[4:]] for row in event()[1:]),
    ],
    "other sheets that mention the game": {
        "Results": changed(H1="Notes", H23="Top board"),
        "Seating": [["Round", "Board", *POWERS], *([*b[0][:2], *(row[3] for row in b)] for b in boards())],
        "Rules": [["Units"], ["Army"], ["Fleet"]],
        "Ratings": [["Player", "Country", "Rating"], ["x", "France", 1500], ["y", "Italy", 1400]],
    },
    "across and down": stack([across(A), down(B), across(C), down(D)]),
    "row per board": by_board(
        [[*LABELS, *(h for p in POWERS for h in (f"{p} player", p, f"{p} eliminated"))]]
    ),
    "row per board, names under powers": by_board(
        [[*LABELS, *(h for p in POWERS for h in (p, f"SCs {p[:3]}", f"{p} elim"))]]
    ),
    "row per board, recurring headers": by_board(
        [[*LABELS, *(h for p in POWERS for h in (p, "Centres", "Eliminated"))]]
    ),
    "row per board, with an average": [
        *by_board([[*LABELS, *(h for p in POWERS for h in (f"{p} player", p, f"{p} eliminated"))]]),
        ["Average", None, None, None, 2.25, None, None, 11],
    ],
    "two-row header": by_board(
        [
            [*LABELS, *(h for p in POWERS for h in (p, None, None))],
            [None] * 3 + ["Player", "Centres", "Year out"] * 7,
        ]
    ),
    "two-row header, labels below": by_board(
        [
            [None] * 3 + [h for p in POWERS for h in (p, None, None)],
            LABELS + ["Player", "Centres", "Year out"] * 7,
        ]
    ),
    "yearly": [[*HEADER[:4], *range(1901, 1911)], *([*row[:4], *yearly(row)] for row in event()[1:])],
    "yearly, powers across": stack(
        [
            ["Round {} Board {}".format(*b[0])],
            ["Year", *POWERS],
            ["Player", *(r[3] for r in b)],
            *zip(range(1901, 1911), *map(yearly, b), strict=True),
            [],
        ]
        for b in boards()
    ),
    "World Diplomacy Database": [
        WDD,
        *(
            [*row[3].split(" "), 1, *row[:3], round(s, 2), *row[4:6], *yearly(row)]
            for row, s in zip(event()[1:], EXPECTED["Sum of Squares"], strict=True)
        ),
    ],
    "sheet per round": {
        "Read me": [["Doors open at nine."]],
        "Round 1": [r[1:] for r in [HEADER, *A, *B]],
        "R2": [r[1:] for r in [HEADER, *C, *D]],
    },
    "sheet per board": {"R{}B{}".format(*b[0]): [row[2:] for row in [HEADER, *b]] for b in boards()},
    "results on a sheet called Rounds": {"Rounds": event()},
    "a list of nationalities": {
        "Results": event(),
        "Entrants": [
            ["Name", "Country", "Paid"],
            *(["x", c, 20] for c in ("France", "USA", "Italy", "Belgium", "Germany")),
        ],
    },
}
