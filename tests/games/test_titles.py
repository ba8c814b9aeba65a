"""A club's log of several titles. Everyone is made up."""

import pytest

from tests.events import Output, put, ranked, run, score

HEADER = ["Date", "Game", "Player", "Score", "Winner"]
TITLES = [["Title", "Best score", "Co-operative"], ["Golf", "lowest"], ["pandemic", None, "yes"]]


def play(date, title, scores=(None,) * 3, won=(None,) * 3):
    return [[date, title, *seat] for seat in zip(("Ana", "Bo", "Cy"), scores, won, strict=True)]


LOG = [
    HEADER,
    *play("2025-01-02", "Azul", (60, 50, 40)),
    *play("2025-01-02", "Golf", (66, 12, 30)),
    *play("2025-02-06", "Pandemic", won=("yes",) * 3),
    *play("2025-02-13", "Pandemic", (3, 2, 1), ("no",) * 3),
    *play("2026-01-08", "Coup", won=(None, None, "x")),
    *play("2026-01-15", "Azul", (None, None, 71), (None, None, "x")),
]


def club(*settings, log=LOG, **sheets):
    return {"Log": log, "Titles": TITLES, "Settings": [["Official system", "Recorded"], *settings]} | sheets


def test_a_titles_sheet_makes_the_total_the_games_won():
    output = score(club())
    assert (output.found(), output.provisional) == ([], False)
    assert output.by_player("Total") == output.by_player("Wins") == {"Cy": 3, "Ana": 2, "Bo": 2}
    assert output.column("Boards", "Ending") == ["Win", "Win", "Shared win", "No winner", "Win", "Win"]
    assert "Recorded" not in output["Standings"][0]
    assert "6 plays of 4 titles. The lowest score wins Golf. All win or lose together at pandemic." in str(
        output["Checks"]
    )


@pytest.mark.parametrize(
    "sheets",
    [
        {"Place points": [["Players", "1st", "2nd", "3rd"], [3, 5, 2, 1]]},
        {
            "Formulas": [["System", "Formula"], ["Ours", "PLACES(place, 5, 2, 1)"]],
            "Settings": [["Official system", "Ours"]],
        },
    ],
)
def test_all_who_win_together_are_first_and_all_who_lose_are_last(sheets):
    assert ranked(club(log=LOG[:13]) | sheets).by_player("Total") == {"Bo": 13, "Ana": 12, "Cy": 9}


def test_scores_of_different_titles_are_a_question_until_it_is_answered():
    (found,) = ranked(club(log=LOG[:7], Titles=[])).event.problems
    assert (found.code, found.cell, found.lines) == ("titles-added", "B5", ("Confirm | Game",))
    output = ranked(club(["Confirm", "Game"], log=LOG[:7], Titles=[]))
    assert (output.found(), output.by_player("Total")["Ana"]) == ([], 126)
    assert ranked(club(log=[["Date", "Table", *HEADER[2:]], *LOG[1:7]], Titles=[])).found() == []


def test_so_are_those_of_a_seasons_files(tmp_path):
    put(
        tmp_path, "input/settings.xlsx", {"Settings": [["Season", "League"], ["Official system", "Recorded"]]}
    )
    put(tmp_path, "input/may.xlsx", LOG[:4])
    put(tmp_path, "input/june.xlsx", [HEADER, *LOG[4:7]])
    assert run(tmp_path).stdout.count("The scores of Golf and Azul were added up") == 1


@pytest.mark.parametrize(
    ("word", "wins"), [("the game", 0), ("Personne", 0), ("everyone", 1), ("Ana, Bo", 1)]
)
def test_a_word_for_all_or_none_in_a_row_per_game(word, wins):
    log = [
        ["Date", "Game", "Winner", "Ana", "Bo"],
        ["2025-01-02", "Azul", "Ana", 9, 7],
        ["2025-01-09", "Pandemic", word, "x", "x"],
    ]
    output = ranked(club(log=log))
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 1 + wins, "Bo": wins})


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        (play("2025-03-06", "Pandemic", won=("x", None, None)), "place-against-score"),
        (play("2025-03-06", "Pandemic", (3, 2, 1)), "value-missing"),
        (play("2025-03-06", "Azul", (3, 2, 1), ("no",) * 3), "place-against-score"),
        (play("2025-03-06", "Gofl", (3, 2, 1)), "title-unlisted"),
    ],
)
def test_a_doubtful_play_is_never_final(rows, code):
    output = ranked(club(log=LOG + rows))
    assert ([found for found, _ in output.found()], output.provisional) == ([code], True)


def test_one_who_is_marked_as_losing_does_not_make_all_lose():
    rows = play("2025-03-06", "Azul", (1, 2, 3), ("no", None, None))
    assert ranked(club(log=LOG + rows)).by_player("Total")["Cy"] == 4


@pytest.mark.parametrize(
    "own", [[["Title", "Owner"], ["Azul", "Ana"]], [["Title", "Best score"], ["Azul", 104]]]
)
def test_a_sheet_of_the_users_own_called_titles_changes_nothing(own):
    output = ranked(club(log=LOG[:4], Titles=own))
    assert (output.by_player("Total")["Ana"], output.found()) == (60, [])


def test_changes_lists_a_titles_rule(tmp_path):
    put(tmp_path, "input/log.xlsx", club())
    run(tmp_path)
    put(tmp_path, "input/log.xlsx", club(Titles=[TITLES[0], ["Golf", "highest"], TITLES[2]]))
    assert "Golf: Best score: was lowest, now highest" in run(tmp_path).stdout


def test_an_archive_in_one_workbook_keeps_every_title(tmp_path):
    log = [
        [*HEADER, "Override"],
        *LOG[1:],
        *([*row, 0 if row[2] == "Bo" else None] for row in play("2026-02-05", "Azul", (5, 99, 6))),
    ]
    put(tmp_path, "input/log.xlsx", club(["Archive", "Club"], log=log))
    assert run(tmp_path).returncode == 0
    assert "2 unchanged" in run(tmp_path).stdout
    archive = Output((tmp_path / "output/Club.xlsx").read_bytes())
    lines = {(line["Title"], line["Player"]): list(line.values())[2:] for line in archive["Titles"]}
    assert lines["Azul", "Everyone"] == [3, None, None, 71, "Cy"]
    assert lines["Golf", "Everyone"] == [1, None, None, 12, "Bo"]
    assert lines["pandemic", "Ana"][:3] == [2, 1, 50]
    assert [(line["Year"], line["Player"]) for line in archive["Champions"]] == [
        (2025, "Ana"),
        (2025, "Bo"),
        (2026, "Cy"),
    ]
    assert archive["Head to head"][0]["Games"] == 4  # Nobody is ahead at a co-operative game.


def test_an_archive_counts_wins_where_its_files_have_different_titles(tmp_path):
    put(
        tmp_path,
        "input/settings.xlsx",
        {"Settings": [["Archive", "Club"], ["Official system", "Recorded"], ["Standings by", "year"]]},
    )
    put(tmp_path, "input/may.xlsx", LOG[:4])
    put(tmp_path, "input/june.xlsx", [HEADER, *play("2025-06-05", "Catan", (10, 3, 4))])
    run(tmp_path)
    archive = Output((tmp_path / "output/Club.xlsx").read_bytes())
    assert [line["Total"] for line in archive["Standings by year"]] == [2, 0, 0]
    assert archive["Champions"][0]["Notes"] == "The best total under Games won. So far."


def test_outputs_say_table_where_the_results_do_and_programs_keep_board():
    rows = [["Round", "Table", "Player", "Score"], [1, 1, "Ana", 3], [1, 1, "Bo", None]]
    output = score({"Results": rows, "Settings": [["Official system", "Recorded"]]})
    assert output.message("value-missing").startswith("Bo in Round 1 Table 1 has no Score")
    assert output.column("Scores", "Table") == output.column("Scores", "Board") == [1, 1]
    page = output.book["Scores"]
    assert page.column_dimensions[page.cell(1, page.max_column).column_letter].hidden


@pytest.mark.parametrize(
    "log",
    [
        "Date|Table|Game|Ana|Bo; 2025-01-02|1|Azul|60|50; 2025-01-02|2|Golf|66|12",
        "Table|Game|Player 1|Score 1|Player 2|Score 2; 1|Azul|Ana|60|Bo|50; 2|Golf|Ana|66|Bo|12",
        "Date|Jeu|Ana|Bo; 2025-01-02|Azul|60|50; 2025-01-09|Golf|66|12",
        "Date|Board game|Ana|Bo; 2025-01-02|Azul|60|50; 2025-01-09|Golf|66|12",
        "Date|Game|Ana|Bo; 2025-01-02|Azul|60|50; |Golf|66|12",
        "Date|Game|Winner|Ana|Bo; 2025-01-02|Coup|Ana|x|x; 2025-01-09|Skull|Bo|x|x",
        "Date|What|Player|Score; 2025-01-02|Azul|Ana|60; 2025-01-02|Azul|Bo|50; 2025-01-02|Golf|Ana|66; "
        "2025-01-02|Golf|Bo|12",
        "Table|Game|Player|Score; 1|Azul|Ana|60; 1|Azul|Bo|50; 1|Golf|Ana|66; 1|Golf|Bo|12",
    ],
    ids=range(8),
)
def test_a_title_gets_its_rule_in_every_layout(log):
    rows = [
        [int(cell) if cell.isdigit() else cell or None for cell in row.split("|")] for row in log.split("; ")
    ]
    output = ranked(club(log=rows))
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 1, "Bo": 1})


@pytest.mark.parametrize(
    ("sheets", "code"),
    [
        (
            club(
                Titles=[["Title", "Lowest wins", "Co-operative"], ["Golf", "yes"], ["Pandemic", None, "yes"]]
            ),
            "column-passed-over",
        ),
        (club(log=[["Game", "Player", "Score"], [1, "Ana", 3], [1, "Bo", 2]]), "title-unlisted"),
        (
            club(log=[*LOG, ["2025-01-02", "Azul", "Di", 9], ["2025-01-02", "Azul", "Ed", 8]]),
            "table-size-odd",
        ),
    ],
)
def test_a_rule_that_may_have_been_missed_is_a_question(sheets, code):
    assert [found for found, _ in ranked(sheets).found()] == [code]


@pytest.mark.parametrize("kind", ["Season", "Archive"])
def test_files_that_disagree_about_a_title_are_a_question(tmp_path, kind):
    put(tmp_path, "input/settings.xlsx", {"Settings": [[kind, "Club"]]})
    put(tmp_path, "input/may.xlsx", club(log=LOG[:7]))
    put(
        tmp_path,
        "input/june.xlsx",
        club(log=[HEADER, *play("2025-06-05", "Golf", (7, 8, 9))], Titles=TITLES[::2]),
    )
    assert "The files don't agree whether the lowest score wins Golf" in run(tmp_path).stdout


def test_a_word_for_all_or_none_beside_a_cell_of_names():
    log = [
        ["Date", "Game", "Players", "Winner"],
        ["2025-01-02", "Pandemic", "Ana, Bo", "everyone"],
        ["2025-01-09", "Pandemic", "Ana, Bo", "the game"],
        ["2025-01-16", "Azul", "Ana, Bo", "Ana"],
    ]
    output = ranked(club(log=log))
    assert (output.found(), output.by_player("Total")) == ([], {"Ana": 2, "Bo": 1})


def test_a_workbooks_archive_waits_for_its_first_result(tmp_path):
    call = [["Player", "Round 1"], *([name, "yes"] for name in ("Ana", "Bo", "Cy"))]
    sheets = club(["Archive", "Club"], log=[["Round", "Table", "Player", "Score"]]) | {"Roll call": call}
    put(tmp_path, "input/log.xlsx", sheets)
    assert run(tmp_path).returncode == 0
    assert [path.name for path in (tmp_path / "output").glob("[!.]*")] == ["log-scored.xlsx"]
    put(tmp_path, "input/log.xlsx", club(["Archive", "Club"]))
    assert run(tmp_path).returncode == 0
    assert (tmp_path / "output/Club.xlsx").exists()


@pytest.mark.parametrize(
    ("title", "reasons"),
    [("Azul", ["Ana: score: 250", "Bo: score: 101"]), ("Golf", ["Bo: score: 121", "Ana: score: 270"])],
)
def test_a_low_scoring_title_does_not_turn_the_others_round_in_the_score_tie_break(title, reasons):
    games = [(1, title, 200, 50), (2, title, 60, 61), (3, "Golf", 10, 10)]
    log = [["Date", "Game", "Ana", "Bo"], *([f"2025-01-0{day}", *game] for day, *game in games)]
    output = ranked(club(["Tie-breaks", "score"], log=log))
    assert [f"{row['Player']}: {row['Tie-break']}" for row in output["Standings"]] == reasons
