import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorebook
from scorebook.cli.starter import examples
from tests.arbitrary import CELLS, survives
from tests.events import Output, changed, csv_text, event, put, refusal, run, saved, score

NAMES = ["Population", "Prestige", "Army"]
HEADER = ["Game", "Player", *NAMES]
TRACKS = [
    ["Track", "Players", "1st", "2nd", "3rd", "4th", "5th"],
    ["Population", 4, 10, 6, 3, 1],
    ["Prestige", 4, 9, 7, 5, 2],
    ["Army", 4, 12, 7, 4, 1],
    *([track, len(points), *points] for track in NAMES for points in ([7, 2], [9, 4, 1], [12, 9, 5, 2, 1])),
]
PUBLISHED = [HEADER, [1, "Ana", 8, 7, 9], [1, "Bo", 5, 7, 5], [1, "Cy", 8, 5, 7], [1, "Di", 4, 7, 7]]
SKILLS = [["Skill", "Level", "Points"], ["Draw", 1, 0], ["Draw", 2, 3], ["Hand", 5, 1], ["Hand", 6, 4]]
CARDS = ["Game", "Player", "Card", "Type", "Points", "Active", "Counts"]
FULL = {
    "Results": [[*HEADER, "Draw", "Hand"], [1, "Ana", 2, 2, 2, 2, 6], [1, "Bo", 1, 1, 3, 1, 5]],
    "Tracks": TRACKS,
    "Skills": SKILLS,
    "Cards": [
        CARDS,
        [1, "Ana", "Wheel", "science", 2],
        [1, "ana", "Myth", "Culture", 9, "no"],
        [1, "Bo", "Mill", "engineering", 3, "yes"],
    ],
}


def test_the_published_example_through_the_command_line_beside_a_diplomacy_file(tmp_path):
    put(tmp_path, "input/night.xlsx", {"Results": PUBLISHED, "Tracks": TRACKS})
    put(tmp_path, "input/cup.xlsx", event())
    done = run(tmp_path, "--json", "--official", "carnage")
    assert (done.returncode, [file["status"] for file in json.loads(done.stdout)["files"]]) == (
        0,
        ["scored"] * 2,
    )
    output = Output((tmp_path / "output/night-scored.xlsx").read_bytes())
    assert [[row[f"{track} points"] for track in NAMES] for row in output["Scores"]] == [
        [8, 7, 12],
        [3, 7, 1],
        [8, 2, 5],
        [1, 7, 5],
    ]
    assert output.found() == [("part-left-out", None)] * 2
    assert output.column("Scores", "Board points") == [None] * 4
    assert output.book.sheetnames == [
        "Standings",
        "Scores",
        "Boards",
        "Working",
        "Checks",
        "Problems",
        "About",
    ]


def test_games_of_two_to_five_players_in_one_table():
    games = {
        (4, 9): [2, 7],
        (3, 3, 1): [(9 + 4) // 2, (9 + 4) // 2, 1],
        (6, 6, 6, 6): [(10 + 6 + 3 + 1) // 4] * 4,
        (1, 5, 5, 5, 8): [1, *[(9 + 5 + 2) // 3] * 3, 12],
        (0, 0): [(7 + 2) // 2] * 2,
    }
    rows = [
        [game, f"P{seat}", level, 1, 1]
        for game, levels in enumerate(games, 1)
        for seat, level in enumerate(levels)
    ]
    output = score({"Results": [HEADER, *rows], "Tracks": TRACKS})
    assert output.column("Scores", "Population points") == [
        points for game in games.values() for points in game
    ]
    assert output.column("Boards", "Winners")[:2] == ["P1", "P0, P1"]


def test_all_three_parts():
    output = score(FULL)
    assert output.found() == []
    assert output.column("Scores", "Progress") == [(7 + 7 + 2) + (3 + 4) + 2, (2 + 2 + 7) + (0 + 1) + 3]
    assert output["Working"][1]["Working"] == (
        "2 for 2nd on Population + 2 for 2nd on Prestige + 7 for 1st on Army + 1 for Hand at level 5 "
        "+ 3 for 1 active card = 15"
    )


@pytest.mark.parametrize(("held", "bonus"), [(4, 0), (5, 1), (9, 1), (10, 2)])
@pytest.mark.parametrize("variant", ["yes", "no"])
def test_an_industrial_age_card_counts_active_cards_and_itself(held, bonus, variant):
    cards = [
        CARDS,
        [1, "Ana", "Lab", "science", -2, None, "science"],
        *[[1, "Ana", "Tech", "science", 1]] * (held - 1),
        [1, "Ana", "Idle", "science", 5, "no"],
        [1, "Ana", "Art", "culture", 3],
        [1, "Bo", "Tech", "science", 1],
    ]
    output = score(FULL | {"Cards": cards, "Settings": [["Industrial Age", variant]]})
    assert output.column("Scores", "Card points") == [(held - 1) + 3 + (bonus if variant == "yes" else -2), 1]
    assert output.found() == []
    assert score(FULL | {"Cards": cards}).found() == [("card-subtracted", "E2")]


def edited(sheet, **cells):
    return FULL | {sheet: changed(FULL[sheet], **cells)}


@pytest.mark.parametrize(
    ("sheets", "code", "cell", "blank"),
    [
        (FULL | {"Tracks": TRACKS[:4]}, "track-table-missing", "A2", [True, True]),
        (edited("Tracks", D5=None), "track-table-missing", "A2", [True, True]),
        (edited("Results", C2=None), "value-missing", "C2", [True, True]),
        (edited("Results", F2=3), "skill-level-missing", "F2", [True, False]),
        (edited("Results", F3=None), "value-missing", "F3", [False, True]),
        (edited("Results", G1="Other"), "column-missing", "A4", [True, True]),
        (edited("Results", H1="Board points", H2=8), "total-disagrees", "H2", [True, False]),
        (edited("Results", H1="Card points", H2=2, H3=4), "total-disagrees", "H3", [False, True]),
        (edited("Cards", B4="Zed"), "card-unmatched", "B4", [True, True]),
        (edited("Cards", D2="magic"), "bad-value", "D2", [True, False]),
        (
            edited("Cards", E2=-1) | {"Settings": [["Industrial Age", "yes"]]},
            "card-counts-missing",
            "G2",
            [True, False],
        ),
    ],
)
def test_errors(sheets, code, cell, blank):
    output = score(sheets)
    assert set(output.found()) == {(code, cell)}
    assert [value is None for value in output.column("Scores", "Progress")] == blank
    assert (output.provisional, output.column("Boards", "Winners")) == (True, [None])


def test_typed_totals_in_a_text_file_with_the_folders_tables():
    rows = [[*HEADER, "Board points", "Card points"], [1, "Ana", 2, 2, 2, 5, 20], [1, "Bo", 1, 1, 1, 0, 30]]
    output = score(csv_text(rows), "night.csv", {"Tracks": TRACKS, "Skills": SKILLS})
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 21 + 25, "Bo": 6 + 30})


def test_a_game_with_no_levels_yet_is_in_progress():
    output = score(edited("Results", A4=2, B4="Ana", B5="Bo"))
    assert (output.found(), output.found("note"), output.provisional) == ([], [("in-progress", "B4")], True)


def test_illustrative_tables_are_called_so_until_they_are_changed():
    book = examples.progress()
    output = score(saved(book))
    assert (output.found(), output.found("note")) == ([], [("tables-illustrative", None)])
    assert "illustrative" in output.lines("Standings")[2][0]
    for row in range(2, 14):
        book["Tracks"][f"C{row}"].value += 1
        book["Skills"][f"C{row}"].value += 1
    assert score(saved(book)).found("note") == []


def test_one_workbook_holds_one_game():
    assert refusal(FULL | {"Boards": event()}).code == "games-mixed"


def test_from_python():
    results, tracks, skills, cards = (
        pd.DataFrame([[*row, *[None] * (len(rows[0]) - len(row))] for row in rows[1:]], columns=rows[0])
        for rows in FULL.values()
    )
    assert scorebook.score(results, ["progress"], tracks=tracks, skills=skills, cards=cards)[
        "progress"
    ].tolist() == [25, 15]
    with pytest.raises(scorebook.InvalidResults, match="Tracks has no Population line"):
        scorebook.score(results)


def test_a_cards_player_carries_down_within_a_game():
    assert score(edited("Cards", A3=None, B3=None, F3=None)).column("Scores", "Card points") == [2 + 9, 3]


def test_a_total_line_is_no_card():
    assert (
        score(
            FULL | {"Cards": [*FULL["Cards"], [1, "Bo", "Total", None, 3], ["Total", None, None, None, 14]]}
        )["Scores"]
        == score(FULL)["Scores"]
    )


def test_a_gap_in_a_table_with_no_game_column_is_not_guessed_at():
    rows = [row[1:] for row in [*PUBLISHED[:3], [], *PUBLISHED[3:]]]
    assert score({"Results": rows, "Tracks": TRACKS}).found("error") == [("label-missing", "A5")]


def test_a_round_may_be_recorded_but_has_no_diplomacy_system():
    results = changed(FULL["Results"], H1="Score", H2=3, H3=4)
    assert score(FULL | {"Results": results, "Rounds": [["Round", "System"], [1, "Recorded"]]}).by_player(
        "Total"
    ) == {"Ana": 3, "Bo": 4}
    assert score(FULL | {"Rounds": [["Round", "System"], [1, "Carnage"]]}).found() == [
        ("system-unknown", "B2")
    ]


@given(
    st.lists(
        st.tuples(st.sampled_from(list(FULL)), st.sampled_from("ABCDEFGH"), st.integers(1, 5), CELLS),
        max_size=5,
    ),
    st.sampled_from(["yes", "no"]),
)
def test_no_damage_is_a_traceback(edits, variant):
    sheets = FULL | {"Settings": [["Industrial Age", variant]]}
    for name, column, row, value in edits:
        sheets[name] = changed(sheets[name], **{f"{column}{row}": value})
    assert survives(sheets)


@pytest.mark.parametrize("footnote", ["Scored by Ana", "Ties shared", "Well played!"])
def test_a_footnote_under_the_last_player_is_no_player(footnote):
    output = score(edited("Results", B4=footnote))
    assert (output.found(), output.column("Scores", "Player")) == ([], ["Ana", "Bo"])
    assert score(edited("Results", B4="Cy van Dam")).provisional


def test_a_second_sheet_of_cards_is_an_error():
    output = score(FULL | {"Cards 2": [CARDS, [1, "Bo", "Loom", "science", 4]]})
    assert (output.found("error"), output.provisional) == ([("sheet-passed-over", "A1")], True)


def test_a_name_does_not_carry_down_into_the_same_game_of_the_next_round():
    results = [
        ["Round", "Game", "Player", "Board points"],
        *([n, 1, name, 0] for n in (1, 2) for name in ("Ana", "Bo")),
    ]
    cards = [
        ["Round", "Game", "Player", "Points"],
        [1, 1, "Ana", 1],
        [1, 1, "Bo", 2],
        [2, 1, None, 7],
        [2, 1, "Ana", 3],
    ]
    output = score({"Results": results, "Cards": cards})
    assert (output.found("error"), output.by_player("Total")) == (
        [("value-missing", "C4")],
        {"Bo": 2, "Ana": 1},
    )


def test_a_roll_call_before_any_result_is_no_fault_of_the_skills():
    roll_call = [["Player", "Round 1"], *([name, "yes"] for name in ("Ana", "Bo", "Cy", "Di"))]
    output = score(FULL | {"Results": FULL["Results"][:1], "Cards": [CARDS], "Roll call": roll_call})
    assert (output.found(), len(output["Seating"])) == ([], 4)
