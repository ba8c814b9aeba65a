"""Entries in: results as they were sent in, by strangers too. Everyone is made up."""

import pytest

import scorebook
from tests.event_files.test_round_files import COUNTS, PEOPLE, codes, cup, report, totals
from tests.events import POWERS, csv_text, put, ranked, run

GOOGLE = ["Timestamp", "Round", "Board", *(f"Centres [{power}]" for power in POWERS), "Result"]
SEATS = [
    ["Round", "Board", "Power", "Player", "Centres"],
    *([1, 1 + n // 7, POWERS[n % 7], PEOPLE[n], None] for n in range(14)),
]
TYPED = [
    SEATS[0],
    *([*row[:4], count] for row, count in zip(SEATS[1:], (*COUNTS[0], *COUNTS[1]), strict=True)),
]
ONE, TWO = (["2027-03-06 12:00", "Round 1", n + 1, *COUNTS[n]] for n in (0, 1))
OTHER = [*ONE[:3], 9, 9, *ONE[5:]]


def sent(*rows, results=SEATS, settings=(), header=GOOGLE):
    return ranked(
        {"Results": results, "Form": [header, *rows], "Settings": [["Entries in", "Form"], *settings]}
    )


def question(output):
    (found,) = (found for found in output.event.problems if found.severity != "note")
    return found


def scores(output):
    return output.column("Scores", "Sum of Squares")


def test_an_entry_is_scored_at_once_and_one_question_covers_its_round():
    assert scores(sent(ONE))[:7] == scores(ranked(TYPED))[:7]
    assert (question(sent(ONE)).code, question(sent(ONE)).lines) == ("entries-unconfirmed", ())
    assert (question(sent(ONE, TWO)).lines, sent(ONE, TWO).provisional) == (("Confirm | Round 1",), True)
    for confirmed in (["Round 1"], ["Round 1 Board 1", "Round 1 Board 2"]):
        output = sent(ONE, TWO, ONE, settings=[["Confirm", *confirmed]])
        assert (output.found(), output.provisional, scores(output)) == ([], False, scores(ranked(TYPED)))


def test_confirming_the_round_answers_nothing_else():
    short = [*ONE[:3], 9, *ONE[4:]]
    assert question(sent(short, TWO, settings=[["Confirm", "Round 1"]])).lines == (
        "Confirm | Round 1 Board 1",
    )


@pytest.mark.parametrize(
    ("header", "rows"),
    [
        (
            ["ID", "Start time", "Completion time", "Email", "Name", "Round", "Board", *POWERS],
            [[7, "x", "y", "a@example.org", "Sender", *row[1:]] for row in (ONE, TWO)],
        ),
        (
            ["Ronde", "Table", *(f"How many centres at the end? [{power}]" for power in POWERS)],
            [row[1:] for row in (ONE, TWO)],
        ),
        (["Round", "Board", "Power", "Centres"], [[*row[:3], row[4]] for row in TYPED[1:]]),
        (
            ["Round", "Board", "Player", "SCs"],
            [[*(row[:2] if n % 7 == 0 else (None, None)), *row[3:]] for n, row in enumerate(TYPED[1:])],
        ),
    ],
    ids=["Microsoft", "a question", "a list by power", "a list by player"],
)
def test_other_forms_give_the_same(header, rows):
    output = sent(*rows, header=header, settings=[["Confirm", "Round 1"]])
    assert (output.found(), output.by_player("Total")) == ([], ranked(TYPED).by_player("Total"))


def test_two_that_differ_do_not_count_even_when_confirmed():
    output = sent(ONE, TWO, OTHER, settings=[["Confirm", "Round 1"]])
    assert (question(output).code, scores(output)[0]) == ("entries-differ", None)
    assert (
        "Form!C2 has Austria Centres 10 and England Centres 8. Form!C4 has Austria Centres 9"
        in question(output).message
    )
    settled = sent(ONE, TWO, OTHER, settings=[["Confirm", "Round 1"], [question(output).lines[0]]])
    assert (settled.found(), scores(settled)) == ([], scores(ranked(TYPED)))


def test_what_is_typed_outranks_an_entry():
    results = [SEATS[0], *TYPED[1:3], *SEATS[3:]]
    output = sent(OTHER, TWO, results=results, settings=[["Confirm", "Round 1"]])
    assert (output.found(), scores(output)) == ([], scores(ranked(TYPED)))
    assert any("Results!E2 and Results!E3 outranks" in detail for detail in output.column("Checks", "Detail"))
    assert (
        sent([*OTHER, "concession to Turkey"], results=TYPED).found(),
        scores(sent(OTHER, results=TYPED)),
    ) == ([], scores(ranked(TYPED)))


JUNK = {
    "too many centres": [*ONE[:3], 30, *ONE[4:]],
    "a blank": [*ONE[:3], None, *ONE[4:]],
    "a formula": [*ONE[:3], '=HYPERLINK("https://example.org")', *ONE[4:]],
    "markup": [*ONE, "<script>alert(1)</script> draw"],
    "a huge cell": [*ONE[:3], "9" * 30_000, *ONE[4:]],
    "a false winner": [*ONE, "solo"],
    "no such board": [ONE[0], 1, "<b>9</b>", *ONE[3:]],
    "no labels": [ONE[0], None, None, *ONE[3:]],
}


@pytest.mark.parametrize("name", JUNK)
def test_junk_is_a_question_until_its_board_has_a_result_and_spoils_nothing(name):
    confirmed = [["Confirm", "Round 1"]]
    output = sent(JUNK[name], TWO, settings=confirmed)
    assert (question(output).code, scores(output)) == (
        "entry-unsound",
        [None] * 7 + scores(ranked(TYPED))[7:],
    )
    assert len(question(output).message) < 400
    output = sent(JUNK[name], TWO, ONE, settings=confirmed)
    assert (output.found(), output.provisional, scores(output)) == ([], False, scores(ranked(TYPED)))


def test_no_strangers_text_reaches_the_page_and_a_board_with_no_result_has_the_link(tmp_path):
    link = ["Form link", "https://forms.example.org/f?a=1&r={round}&b={board}"]
    put(
        tmp_path,
        "input/cup.xlsx",
        {"Results": SEATS, "Settings": [["Entries in", "Slips*"], ["Also write", "html"], link]},
    )
    header = [*GOOGLE, "Austria player", "Notes"]
    put(
        tmp_path,
        "input/Slips.csv",
        csv_text([header, *list(JUNK.values()) * 50, [*TWO, None, "Mallory", "Mallory"]]),
    )
    (file,) = report(tmp_path)
    page = (tmp_path / "output/cup-scored.html").read_text("utf-8")
    assert sorted(codes(file)) == ["entries-unconfirmed", "entry-unsound", "entry-unsound"]
    assert not any(text in page for text in ("Mallory", "alert(1)", "HYPERLINK", "<b>9", "Slips"))
    assert (page.count("forms.example.org"), "f?a=1&amp;r=1&amp;b=1" in page) == (1, True)


@pytest.mark.parametrize("link", ["javascript:alert(1)", "http://example.org", 'https://example.org/"><b>'])
def test_a_link_must_be_an_https_address(link):
    output = ranked({"Results": TYPED, "Settings": [["Form link", link]]})
    assert (output.found(), output.provisional) == ([("bad-value", "B1")], False)


def test_changes_tells_a_correction_from_an_arrival(tmp_path):
    def saves(*rows, results=SEATS):
        put(tmp_path, "input/cup.xlsx", {"Results": results, "Settings": [["Entries in", "Slips*"]]})
        put(tmp_path, "input/Slips.csv", csv_text([GOOGLE, *rows]))
        (file,) = report(tmp_path)
        return [(change["was"], change["now"]) for change in file["changes"]]

    assert (saves(ONE), saves(ONE, TWO), saves(ONE, TWO, ONE)) == ([], [], [])
    assert saves(ONE, TWO, OTHER) == [("(as it was sent in)", "(its entries are in doubt)")]
    assert saves(ONE, TWO, OTHER, OTHER) == []
    assert saves(ONE, TWO, OTHER, results=[SEATS[0], [*SEATS[1][:4], 9], [*SEATS[2][:4], 9], *SEATS[3:]]) == [
        ("10", "9"),
        ("8", "9"),
    ]


def test_it_reaches_only_its_own_folder_and_a_damaged_file_stops_nothing(tmp_path):
    settings = [["Entries in", "../Slips*", "sub/Slips*", str(tmp_path / "Slips.csv"), "Sent*"]]
    put(tmp_path, "input/cup.xlsx", {"Results": [*TYPED[:8], *SEATS[8:]], "Settings": settings})
    for name in ("Slips.csv", "input/sub/Slips.csv"):
        put(tmp_path, name, csv_text([GOOGLE, TWO]))
    put(tmp_path, "input/Sent.xlsx", b"PK\x03\x04")
    (file,) = report(tmp_path, "input/cup.xlsx")
    assert (next((p["code"], p["sheet"]) for p in file["problems"]), totals(tmp_path)[PEOPLE[7]]) == (
        ("entries-unread", "Sent.xlsx"),
        None,
    )


def test_a_file_that_two_events_claim_serves_neither(tmp_path):
    for name in ("may", "june"):
        put(
            tmp_path,
            f"input/{name}.xlsx",
            {"Results": SEATS, "Settings": [["Entries in", "*s.csv", "may*", "june*"]]},
        )
    put(tmp_path, "input/Slips.csv", csv_text([GOOGLE, ONE]))
    assert [codes(file) for file in report(tmp_path)] == [["entries-unread"]] * 2


def test_a_round_that_has_entries_is_not_drawn_again(tmp_path):
    cup(tmp_path, ["Fixed seats", 1], ["Entries in", "Slips*"])
    run(tmp_path)
    put(tmp_path, "input/Slips.csv", csv_text([GOOGLE, ONE]))
    (path := tmp_path / "input/cup - Round 1.xlsx").unlink()
    assert ("round-file-missing" in codes(report(tmp_path)[0]), path.exists()) == (True, False)


TABLES = [[1, 1 + n // 2, name] for n, name in enumerate(("Ana", "Bo", "Cy", "Di"))]
OTHER_GAMES = {
    "scores": (["Score"], ["Score [Seat 1]", "Score [Seat 2]"], [[7, "9,5"], [3, 1]], [7, 9.5, 3, 1]),
    "places": (["Rank"], ["Seat 1 place", "Seat 2 place"], [["2nd", "1st"], [1, 2]], [6, 10, 10, 6]),
    "winners": (["Winner"], ["Score 1", "Score 2", "Winner"], [[5, 5, "Seat 2"], [1, 0, "Cy"]], [5, 5, 1, 0]),
    "progress": (
        ["Board points", "Card points"],
        [f"{h} points {n}" for n in (1, 2) for h in ("Board", "Card")],
        [[1, 2, 3, 4], [5, 6, 7, 8]],
        [3, 7, 11, 15],
    ),
}


@pytest.mark.parametrize("kind", OTHER_GAMES)
def test_other_games_go_by_seat(kind):
    columns, headers, results, expected = OTHER_GAMES[kind]
    sheets = {
        "Results": [["Round", "Table", "Player", *columns], *TABLES],
        "Form": [
            ["Round", "Table", "Name", *headers],
            *([1, n + 1, "Sender", *row] for n, row in enumerate(results)),
        ],
    }
    if kind == "places":
        sheets["Place points"] = [["Players", "1st", "2nd"], [2, 10, 6]]
    settings = [
        ["Entries in", "Form"],
        ["Confirm", "Round 1"],
        ["Confirm", "Population"] if kind == "progress" else ["Official system", "Recorded"],
    ]
    output = ranked(sheets | {"Settings": settings})
    assert (output.found(), output.column("Scores", "Official")) == ([], expected)
    assert output.by_player("Wins") == {"Ana": 0, "Bo": 1, "Cy": kind != "progress", "Di": kind == "progress"}


def test_an_entry_goes_by_the_seat_numbers_on_the_slips(tmp_path):
    settings = [["Official system", "Recorded"], ["Fixed seats", 1], ["Entries in", "Slips*"]]
    cup(tmp_path, *settings, people=PEOPLE[:4], Results=[["Round", "Table", "Player", "Score"]])
    run(tmp_path)
    slips = scorebook.score_event(tmp_path / "input/cup.xlsx").sheet("Slips")
    put(tmp_path, "input/Slips.csv", "Round,Table,Seat 1,Seat 2,Seat 3,Seat 4\n1,1,10,20,30,40\n")
    run(tmp_path)
    assert totals(tmp_path) == dict(zip(slips["Player"], 10 * slips["Seat"], strict=True))


@pytest.mark.parametrize("broken", [b"", b"PK\x03\x04"])
def test_entries_are_no_event_while_their_workbook_cannot_be_opened(tmp_path, broken):
    put(tmp_path, "input/cup.xlsx", {"Results": SEATS, "Settings": [["Entries in", "Slips*"]]})
    put(tmp_path, "input/Slips.csv", csv_text([GOOGLE, ONE]))
    run(tmp_path)
    put(tmp_path, "input/cup.xlsx", broken)
    assert [(file["input"], file["status"]) for file in report(tmp_path)] == [("input/cup.xlsx", "failed")]
