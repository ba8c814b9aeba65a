"""Which blocks count, what is said of the others, and how the director overrules it."""

import re

import pytest

from tests.events import HEADER, POWERS, assert_is_the_event, changed, csv_text, event, ranked, score
from tests.layouts import LAYOUTS, A, B, C, D, beside, down, stack

RECORDED = [["Official system", "Recorded"]]
ROUNDS = {
    f"Round {n}": [["Player", "Score"], *zip(["Ada", "Bo", "Cy"], scores, strict=True)]
    for n, scores in enumerate([(2, 1, 0), (1, 0, 2), (3, 1, 2)], 1)
}
TABLES = [
    ["Round", "Table", "Player", "Score"],
    [1, 1, "Ada", 70],
    [1, 1, "Bo", 50],
    [2, 1, "Ada", 40],
    [2, 1, "Bo", 65],
]
BEST = [HEADER, *(max((row for row in event()[1:] if row[2] == p), key=lambda row: row[4]) for p in POWERS)]


def details(scored, check):
    return [row["Detail"] for row in scored["Checks"] if row["Check"] == check]


def with_line(sheets, line):
    return sheets | {"Settings": [*sheets.get("Settings", []), line]}


@pytest.mark.parametrize(
    ("sheets", "not_counted"),
    [
        ({"Results": [*event(), [], ["Best country"], *BEST]}, "Results!A32:G39: it only repeats"),
        ({"Prizes": [row[2:5] for row in BEST], "Results": event()}, "Prizes!A1:C8: it only repeats"),
        ({"Results": event(), "Copy": event()}, "Copy!A1:G29: it only repeats"),
        (
            {"Results": beside(event(), [["Rank", "Player", "Centres"], [1, "Ines Costa", 22]], 2)},
            "Results!J1:L2",
        ),
        ({"Results": beside([["Round", "Starts"], [1, "9:00"], [2, "15:00"]], event())}, "Results!A1:B3"),
        ({"Results": [*event(), ["Name", "Paid"], ["Ines Costa", 20], ["Jun Sato", 20]]}, "Results!A30:B32"),
        (
            {"Results": event(), "Fees 2026": [["Power", "Centres"], *([p, 3] for p in POWERS)]},
            "Fees 2026!A1:B8",
        ),
        (
            {"Results": event(), "Stats": [["Power", "Average"], *zip(POWERS, [5] * 6 + [4], strict=True)]},
            "Stats!A1:B8",
        ),
    ],
)
def test_a_table_of_ones_own_gets_a_line_on_checks_and_no_problem(sheets, not_counted):
    scored = ranked(sheets)
    assert_is_the_event(scored)
    assert any(detail.startswith(not_counted) for detail in details(scored, "Not counted"))


@pytest.mark.parametrize(
    "own",
    [
        {"Entrants": [["Player", "Country", "Points"], ["Ada", "France", 62], ["Bo", "Norway", 91]]},
        {"Results": [*TABLES, [], ["Fees 2026"], ["Name", "Paid", "Owes"], ["Ada", 20, 10], ["Bo", 20, 5]]},
        {
            "Results": [
                *TABLES,
                [],
                ["Row Labels", 1, 2, "Grand Total"],
                ["Ada", 70, 40, 110],
                ["Bo", 50, 65, 115],
            ]
        },
        {"Table": [["Player", "Rounds", "Points"], ["Ada", 2, 70], ["Bo", 2, 65]]},
        {"Standings": [["Player", "Score"], ["Bo", 115], ["Ada", 110]]},
    ],
)
def test_typed_scores_are_not_added_to(own):
    scored = ranked({"Results": TABLES, "Settings": RECORDED} | own)
    assert (scored.by_player("Total"), scored.found()) == ({"Ada": 110, "Bo": 115}, [])


def test_a_round_that_happens_to_be_the_sum_of_the_others_counts():
    scored = ranked(ROUNDS | {"Settings": RECORDED})
    assert (scored.by_player("Total"), scored.found()) == ({"Ada": 6, "Bo": 2, "Cy": 4}, [])


def test_the_sums_of_a_progress_event_do_not_double_it():
    header = ["Player", "Board points", "Card points"]
    games = [["Game", *header], [1, "Ada", 5, 8], [1, "Bo", 3, 6], [2, "Ada", 4, 10], [2, "Bo", 6, 5]]
    scored = ranked({"Standings": [header, ["Ada", 9, 18], ["Bo", 9, 11]], "Results": games})
    assert scored.by_player("Total") == {"Ada": 27, "Bo": 20}


def test_an_entry_list_is_not_scored_while_the_results_are_still_empty():
    people = [["Player", "Points"], ["Ada", 62], ["Bo", 91]]
    call = [["Player", "Round 1"], ["Ada", "yes"], ["Bo", "yes"], ["Cy", "yes"]]
    scored = ranked({"Results": TABLES[:1], "Entrants": people, "Roll call": call, "Settings": RECORDED})
    assert (scored["Scores"], len(scored["Seating"])) == ([], 3)


THREE = {"Results": [HEADER, *A, *B, *C]}
DOUBTFUL = {
    "a board with no labels": (THREE | {"Sheet2": [row[2:] for row in [HEADER, *D]]}, 28),
    "the same, under the results": (
        {"Results": [*THREE["Results"], [], *(row[2:] for row in [HEADER, *D])]},
        28,
    ),
    "a header of one's own": (THREE | {"More": changed([HEADER, *D], E1="Stuff")}, 28),
    "two of them": (THREE | {"More": changed([HEADER, *D], C1="Who", E1="Stuff")}, 28),
    "a block": ({"Results": stack([down(A), down(B, header=["Power", "Player", "Held", *HEADER[5:]])])}, 14),
    "typed scores with no round": (
        {"Results": TABLES, "Late": [["Player", "Score"], ["Ada", 55], ["Bo", 44]], "Settings": RECORDED},
        6,
    ),
    "a misspelt Score": (
        ROUNDS | {"Round 4": [["Player", "Scor"], ["Ada", 5], ["Bo", 1]], "Settings": RECORDED},
        11,
    ),
    "names under Member": (
        ROUNDS | {"Round 4": [["Member", "Score"], ["Ada", 5], ["Bo", 1]], "Settings": RECORDED},
        11,
    ),
    "lines with no header": (THREE | {"Sheet2": D}, None),
    "a stray line": ({"Results": changed(J40="Italy", K40="Ana", L40=7)}, None),
    "an older copy": ({"Results": event(), "Old": changed(E2=5, E4=8)}, None),
}


@pytest.mark.parametrize("name", DOUBTFUL)
def test_a_doubtful_block_is_settled_either_way_by_typing_what_its_message_prints(name):
    sheets, seats_if_counted = DOUBTFUL[name]
    doubted = ranked(sheets)
    (error,) = (problem for problem in doubted.event.problems if problem.severity == "error")
    assert doubted.provisional
    assert ("Not counted", "failed") in {(row["Check"], row["Result"]) for row in doubted["Checks"]}
    *counting, ignoring = re.findall(r'"((?:Confirm|Read as|Ignore) \| .*?)"', error.message)
    for line in (ignoring.split(" | "), [ignoring]):  # In cells, or all in one.
        ignored = ranked(with_line(sheets, line))
        assert (ignored.found(), ignored.provisional, ignored["Scores"]) == ([], False, doubted["Scores"])
    if seats_if_counted:
        counted = ranked(with_line(sheets, counting[0].split(" | ")))
        assert (counted.found("error"), counted.provisional, len(counted["Scores"])) == (
            [],
            False,
            seats_if_counted,
        )


def test_a_csv_is_settled_in_its_folders_settings():
    text = csv_text([*event(), [], *[[None] * 9 + ["Italy", "Ana", 7]]])
    message = score(text, "cup.csv").message("row-passed-over")
    assert "settings.xlsx" in message
    line = re.search(r'"(Ignore .*?)"', message)[1].split(" | ")
    assert_is_the_event(score(text, "cup.csv", folder={"Settings": [line]}))


PRACTICE = [HEADER, *([0, *row[1:]] for row in A)]


@pytest.mark.parametrize(
    "line",
    [
        ["Results in", "Round robin"],
        ["Results in", "'Round robin'!$A$1:$G$29"],
        ["results in", "round robin!A:G"],
        ["Results in", "Round robin!A1:G15", "Round robin!16:29"],
        ["Ignore", "Friday"],
        ["Ignore", "Friday!A1:G8"],
    ],
)
def test_the_directors_word_outranks_the_rules(line):
    sheets = {"Friday": PRACTICE, "Round robin": event()}
    assert len(ranked(sheets)["Boards"]) == 5
    scored = ranked(with_line(sheets, line))
    assert_is_the_event(scored)
    assert details(scored, "Not counted")[0].startswith("Friday")


def test_results_in_counts_what_the_rules_would_take_for_sums():
    days = {
        "Saturday": ROUNDS["Round 1"],
        "Sunday": ROUNDS["Round 2"],
        "Monday": ROUNDS["Round 3"],
        "Settings": RECORDED,
    }
    assert ranked(days).by_player("Total")["Ada"] == 3
    assert (
        ranked(with_line(days, ["Results in", "Saturday", "Sunday", "Monday"])).by_player("Total")["Ada"] == 6
    )


@pytest.mark.parametrize("header", ["SCs", "Penalty", "Weight", "Adjustmnet"])
def test_an_ignored_column_is_copied_and_means_nothing(header):
    scored = ranked({"Results": changed(H1=header, H2=5), "Settings": [["Ignore", header.upper()]]})
    assert_is_the_event(scored)
    assert (scored["Scores"][0][header], scored["Scores"][0]["Official"]) == (
        5,
        scored["Scores"][0]["Sum of Squares"],
    )


def test_a_sheet_with_one_of_our_names_can_be_ignored():
    assert_is_the_event(
        ranked(
            {"Results": event(), "Players": [["Who", "Fee"], ["Ana", 3]], "Settings": [["Ignore", "Players"]]}
        )
    )


def test_read_as_serves_each_layout_and_the_players_sheet():
    line = [["Read as", "Member = Player", "Held=Centres"]]
    across = [
        [{"Player": "Member", "Centres": "Held"}.get(cell, cell) for cell in row] for row in LAYOUTS["across"]
    ]
    assert_is_the_event(ranked({"Results": across, "Settings": line}))
    rows = changed(D1="Member", E1="Held", H1="Status", H2="Member")
    scored = ranked(
        {"Results": rows, "Players": [["Member", "Team"], ["Jun Sato", "Owls"]], "Settings": line}
    )
    assert_is_the_event(scored)
    assert (scored["Scores"][0]["Status"], scored.column("Teams", "Team")) == ("Member", ["Owls"])


def test_an_entry_that_fits_nothing_is_a_problem_in_a_workbook_but_not_in_its_folder():
    lines = [["Results in", "Reslts"], ["Ignore", "Prizes"], ["Read as", "Member = Player"]]
    assert_is_the_event(score(event(), folder={"Settings": lines}))
    output = score({"Results": event(), "Settings": lines})
    assert (output.found("error"), len(output.found("warning"))) == ([("setting-unused", "B1")], 2)
    assert "Did you mean Results?" in output["Problems"][-1]["Message"]


def test_a_workbooks_entries_are_added_to_its_folders():
    sheets = {"Results": event(), "Friday": PRACTICE, "Sunday": [HEADER, *([9, *row[1:]] for row in A)]}
    assert_is_the_event(
        score(with_line(sheets, ["Ignore", "Friday"]), folder={"Settings": [["Ignore", "Sunday"]]})
    )


def test_a_sheet_or_a_column_of_ones_own_may_have_one_of_the_new_names():
    own = {name: [["Item", "Done"], ["Hall", "yes"]] for name in ("Checks", "Ignore", "Finished", "Neutral")}
    scored = ranked({"Results": changed(H1="Neutral", H2="no", H3="Swiss", I1="Finished", I2="yes")} | own)
    assert_is_the_event(scored)
    assert scored["Scores"][1]["Neutral"] == "Swiss"
