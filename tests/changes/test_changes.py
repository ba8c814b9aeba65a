"""The Changes sheet, as a director meets it: save, run, look."""

import json
import random
import shutil

import openpyxl
import pytest

from tests.events import POWERS, changed, event, put, run

RECORDED = [["Official system", "Recorded"]]


class Director:
    def __init__(self, folder, first, *arguments):
        self.folder, self.arguments = folder, arguments
        self.workbook = folder / "output/cup-scored.xlsx"
        assert self.saves(first) == []

    def saves(self, sheets):
        """What, was and now for each line that the run adds."""
        put(self.folder, "input/cup.xlsx", sheets)
        self.report = json.loads(run(self.folder, "--json", *self.arguments).stdout)
        self.new = self.report["files"][0]["changes"]
        return [(line["what"], line["was"], line["now"]) for line in self.new]

    @property
    def sheet(self):
        book = openpyxl.load_workbook(self.workbook)
        return list(book["Changes"].values) if "Changes" in book else None


def typed(*rows, header=("Round", "Player", "Score"), settings=()):
    return {"Results": [list(header), *map(list, rows)], "Settings": [*RECORDED, *settings]}


SCORES = [(1, "Ana", 10), (1, "Bo", 8), (1, "Cy", 3), (2, "Ana", 1), (2, "Bo", 2), (2, "Cy", 7)]


def test_a_correction_says_what_moved(tmp_path):
    director = Director(tmp_path, typed(*SCORES))
    assert director.sheet is None
    assert director.saves(typed((1, "Ana", 4), *SCORES[1:])) == [("Round 1, Ana: Score", "10", "4")]
    # Ana has 4 + 1, and the others 10 each.
    assert director.new[0]["effect"] == "Ana 11 to 5 (1st to 3rd); Bo 2nd to 1st; Cy 2nd to 1st."
    assert director.sheet == [("When", "What", "Was", "Now", "Effect"), tuple(director.new[0].values())]


def test_a_move_to_another_team_has_a_line_and_setting_up_the_teams_has_none(tmp_path):
    def teams(*names):
        return typed(*SCORES) | {
            "Players": [["Player", "Team"], *zip(("Ana", "Bo", "Cy"), names, strict=True)]
        }

    director = Director(tmp_path, typed(*SCORES))
    assert director.saves(teams("Red", "Red", "Blue")) == []
    assert director.saves(teams("Red", "Blue", "Blue")) == [("Bo: Team", "Red", "Blue")]


def test_a_count_corrected_in_two_saves_has_both_lines_newest_first(tmp_path):
    rows = event()
    director, first, third = Director(tmp_path, rows), rows[1], rows[3]
    wrong = changed(E2=first[4] + 1)
    assert director.saves(wrong) == [
        (f"Round 1 Board 1, {first[3]} (Austria): Centres", str(first[4]), str(first[4] + 1))
    ]
    director.saves(changed(E2=first[4] + 1, E4=third[4] - 1))
    assert [line[1] for line in director.sheet[1:]] == [
        f"Round 1 Board 1, {third[3]} (France): Centres",
        f"Round 1 Board 1, {first[3]} (Austria): Centres",
    ]


def test_two_names_swapped(tmp_path):
    a, b = event()[1][3], event()[3][3]
    assert Director(tmp_path, event()).saves(changed(D2=b, D4=a)) == [
        (f"Round 1 Board 1, {a} (Austria): Player", a, b),
        (f"Round 1 Board 1, {b} (France): Player", b, a),
    ]


@pytest.mark.parametrize("first_column", [0, 2])
def test_a_deleted_board_is_listed_in_full_even_where_boards_have_no_numbers(tmp_path, first_column):
    rows = [row[first_column:] for row in event()]
    lines = Director(tmp_path, rows).saves([rows[0], *rows[8:]])
    assert [now for _, _, now in lines] == ["(removed)"] * 7
    for (_, was, _), (_, _, power, player, centres, out, _) in zip(lines, event()[1:8], strict=True):
        year = f"; Eliminated {out}" if out else ""
        assert was == f"Power {power}; Player {player}; Centres {centres}{year}; Final year {event()[1][6]}"


def test_sorting_and_the_next_round_are_not_changes(tmp_path):
    header, *rows = event()
    waiting = [[*row[:4], None, None, None] for row in rows[14:]]
    director = Director(tmp_path, [header, *rows[:14]])
    assert director.saves([header, *rows[:14], *waiting]) == []
    assert director.saves([header, *rows[:17], *waiting[3:]]) == []
    assert director.saves([header, *rows]) == []
    assert director.saves([header, *random.Random(1).sample(rows, len(rows))]) == []
    assert director.sheet is None


def test_nor_are_they_with_typed_scores(tmp_path):
    director = Director(tmp_path, typed(*SCORES[:3], (2, "Ana", 1), (2, "Bo", None)))
    assert director.saves(typed(*reversed(SCORES))) == []
    assert director.saves(typed(*SCORES, (3, "ANA", 1), (4, "ANA", 1), (5, "ANA", 1))) == []


def test_a_board_that_is_typed_again_is_compared_with_the_one_that_was_removed(tmp_path):
    header, *rows = event()
    director = Director(tmp_path, event())
    director.saves([header, *rows[7:]])
    assert director.saves([header, *rows[7:], *rows[:3]]) == []
    mistyped = changed(D2="Zed")[1:8]
    assert director.saves([header, *rows[7:], *mistyped]) == [
        ("Round 1 Board 1", "(removed)", "(typed again)"),
        (f"Round 1 Board 1, {rows[0][3]} (Austria): Player", rows[0][3], "Zed"),
    ]
    assert director.new[1]["effect"].startswith("Zed comes in with ")


def test_yearly_counts_typed_as_the_game_goes_on_are_not_changes(tmp_path):
    counts = [[4, 4, 5, 5, 4, 6, 4], [3, 5, 6, 5, 4, 7, 4], [0, 5, 7, 6, 4, 8, 4]]

    def after(cells):
        years = [
            [count if 7 * year + power < cells else None for power, count in enumerate(own)]
            for year, own in enumerate(counts)
        ]
        names = [f"{power} fan" for power in POWERS]
        return [["Power", "Player", 1901, 1902, 1903], *map(list, zip(POWERS, names, *years, strict=True))]

    director = Director(tmp_path, after(7))
    assert [director.saves(after(cells)) for cells in (10, 14, 21)] == [[], [], []]
    counts[2][1:3] = 6, 6
    assert [line[0].split(": ")[1] for line in director.saves(after(21))] == ["1903", "1903"]


def test_nor_are_details_that_are_filled_in_later_unless_they_move_a_score(tmp_path):
    bare = [event()[0], *([*row[:3], None, row[4], None, None] for row in event()[1:])]
    assert Director(tmp_path, bare).saves(event()) == []
    with_results = [[*event()[0], "Result"], *([*row, None] for row in event()[1:])]
    with_results[1][-1] = "concession"
    ((what, _, now),) = Director(tmp_path, event()).saves(with_results)
    assert (what.endswith("(Austria): Result"), now) == (True, "concession")


def test_nor_is_part_of_a_next_board_where_boards_have_no_numbers(tmp_path):
    rows = [row[2:] for row in event()]
    director = Director(tmp_path, rows[:8])
    assert [director.saves(rows[:length]) for length in (9, 11, 14, 15)] == [[]] * 4


def test_an_adjustment_is_listed_however_the_name_is_spelt(tmp_path):
    director = Director(tmp_path, typed(*SCORES))
    for spelling, was, now in [("BO", "(blank)", "-1"), ("bo", "-1", "2"), ("BO", "2", "3")]:
        players = {"Players": [["Player", "Adjustment"], [spelling, int(now)]]}
        assert director.saves(typed(*SCORES) | players) == [(f"{spelling}: Adjustment", was, now)]


def test_a_seasons_file_that_cannot_be_read_for_a_while_has_removed_nothing(tmp_path):
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Season", "League"], *RECORDED]})
    put(tmp_path, "input/may.xlsx", typed((1, "Di", 4)))
    director = Director(tmp_path, typed(*SCORES))

    def seasons_lines(sheets):
        director.saves(sheets)
        return [line["what"] for line in director.report["files"][-1]["changes"]]

    assert seasons_lines(b"PK not a workbook") == []
    assert seasons_lines(typed((1, "Ana", 4), *SCORES[1:])) == ["cup.xlsx, Round 1, Ana: Score"]
    assert len(seasons_lines(typed(*SCORES[1:]))) == 1


def test_a_relabelled_board_is_one_line(tmp_path):
    rows = [[row[0], 9 if row[:2] == [1, 1] else row[1], *row[2:]] for row in event()]
    assert Director(tmp_path, event()).saves(rows) == [("Round 1 Board 1: Board", "1", "9")]


def test_settings_that_bear_on_totals_and_no_others(tmp_path):
    director = Director(tmp_path, typed(*SCORES))
    harmless = [["Event", "Cup"], ["Sit-out points", 0], ["Minimum games", 1]]
    assert director.saves(typed(*SCORES, settings=harmless)) == []
    best = typed(*SCORES, settings=[*harmless, ["Best results", 1]])
    assert director.saves(best) == [("Best results", "(blank)", "1")]
    assert director.new[0]["effect"] == "Ana 11 to 10; Bo 10 to 8; Cy 10 to 7 (2nd to 3rd)."
    lists = {
        "Rounds": [["Round", "Weight"], [2, 3], [3, 2]],
        "Players": [["Player", "Adjustment"], ["Bo", -1]],
    }
    assert director.saves(best | lists) == [
        ("Round 2: Weight", "1", "3"),
        ("Bo: Adjustment", "(blank)", "-1"),
    ]


def test_a_house_rules_number(tmp_path):
    def with_places(*points):
        rule = [["Name", "Based on", "Parameter", "Value"], ["Club", "C-Diplo 100", "places", *points]]
        return {"Results": event(), "Systems": rule, "Settings": [["Official system", "Club"]]}

    assert Director(tmp_path, with_places(20, 5)).saves(with_places(30, 5)) == [
        ("Club: its rule", "C-Diplo 100; places = 20, 5", "C-Diplo 100; places = 30, 5")
    ]


def test_scores_that_change_for_any_other_reason(tmp_path):
    def with_prize(points):
        names = ["Population", "Prestige", "Army"]
        results = [["Game", "Player", *names], [1, "Ana", 5, 5, 5], [1, "Bo", 2, 2, 2]]
        tracks = [["Track", "Players", "1st", "2nd"], *([name, 2, points, 0] for name in names)]
        return {"Results": results, "Tracks": tracks}

    assert Director(tmp_path, with_prize(2)).saves(with_prize(3)) == [
        ("Game 1: its scores", "Ana 6", "Ana 9")
    ]


def test_a_spelling_mended_by_also_known_as(tmp_path):
    sheets = typed((1, "Anna", 10), *SCORES[1:])
    director = Director(tmp_path, sheets)
    mended = sheets | {"Players": [["Player", "Also known as"], ["Ana", "Anna"]]}
    assert director.saves(mended) == [("Round 1, Anna: Player", "Anna", "Ana")]
    assert director.new[0]["effect"].startswith(
        "Ana 1 to 11 (4th to 1st); Anna had 10 (1st), and now has no total"
    )


def test_an_effect_says_when_new_results_have_a_part_in_it(tmp_path):
    director = Director(tmp_path, typed(*SCORES[:3]))
    director.saves(typed((1, "Ana", 11), *SCORES[1:]))
    assert director.new[0]["effect"].startswith("Together with the new results: Ana 10 to 12")


def test_a_season_names_the_file(tmp_path):
    put(tmp_path, "input/settings.xlsx", {"Settings": [["Season", "League"], *RECORDED]})
    director = Director(tmp_path, typed(*SCORES))
    director.saves(typed((1, "Ana", 4), *SCORES[1:]))
    assert [line["what"] for line in director.report["files"][1]["changes"]] == [
        "cup.xlsx, Round 1, Ana: Score"
    ]


def test_history_outlasts_a_failed_run_a_forced_one_and_an_edited_output(tmp_path):
    director = Director(tmp_path, typed(*SCORES))
    director.saves(typed(*SCORES[1:]))
    history = director.sheet
    assert director.saves(b"PK not a workbook") == []
    openpyxl.load_workbook(director.workbook).save(director.workbook)
    director.arguments = ["--force"]
    assert (director.saves(typed(*SCORES[1:])), director.sheet) == ([], history)
    director.saves(typed(*SCORES[2:]))
    assert director.sheet[2:] == history[1:]


@pytest.mark.parametrize("step", ["publish.Output.publish", "folder.store_memory"])
def test_a_run_that_is_stopped_loses_nothing(tmp_path, monkeypatch, step):
    def stopped(*_):
        raise KeyboardInterrupt

    director = Director(tmp_path, typed(*SCORES))
    director.saves(typed(*SCORES[1:]))
    with monkeypatch.context() as patch:
        patch.setattr(f"scorebook.batch.{step}", stopped)
        put(tmp_path, "input/cup.xlsx", typed(*SCORES[2:]))
        assert run(tmp_path).returncode == 130
    assert len(director.saves(typed(*SCORES[2:]))) == 1
    assert [line[1] for line in director.sheet[1:]] == ["Round 1, Bo", "Round 1, Ana"]


@pytest.mark.parametrize("loss", ["output", "memory", "damage", "version"])
def test_its_lines_outlast_its_memory_but_not_its_output(tmp_path, loss):
    director = Director(tmp_path, typed(*SCORES))
    director.saves(typed(*SCORES[1:]))
    (memory,) = (tmp_path / "output/.scorebook-changes").iterdir()
    if loss == "output":
        director.workbook.unlink()
    elif loss == "memory":
        shutil.rmtree(memory.parent)
    else:
        old, new = ("Ana", "Ina") if loss == "damage" else ('"version": 2', '"version": 99')
        memory.write_text(memory.read_text().replace(old, new))
    lines = None if loss == "output" else director.sheet
    assert (director.saves(typed(*SCORES[2:])), director.sheet) == ([], lines)
    assert loss == "output" or "(removed)" in lines[1]
    assert len(director.saves(typed(*SCORES[3:]))) == 1


def test_the_terminal_names_each_line_and_the_public_files_none(tmp_path):
    Director(tmp_path, typed(*SCORES))
    put(tmp_path, "input/cup.xlsx", typed((1, "Zed", 10), *SCORES[1:]))
    said = run(tmp_path, "--also", "html,json").stdout
    assert "changed: Round 1, Ana: Player: was Ana, now Zed" in said
    for suffix in ("html", "json"):
        assert "Ana: Player" not in (tmp_path / f"output/cup-scored.{suffix}").read_text(encoding="utf-8")
    assert "changed:" not in run(tmp_path, "--force").stdout
    put(tmp_path, "input/cup.xlsx", typed(*SCORES[1:]))
    assert "removed: Round 1, Zed: Player Zed; Score 10" in run(tmp_path).stdout


def test_the_terminal_says_when_seats_have_changed(tmp_path):
    def with_roll_call(names):
        roll_call = [["Player", "Round 1"], *([name, "x"] for name in names)]
        put(tmp_path, "input/cup.xlsx", {"Results": event()[:1], "Roll call": roll_call})
        return run(tmp_path, "--force").stdout

    names = [f"{power} fan" for power in POWERS]
    assert "have changed" not in with_roll_call(names) + with_roll_call(names)
    assert "The seats of Round 1 have changed, for " in with_roll_call([*names[1:], "Late"])


def test_it_is_left_out_past_its_limit(tmp_path, monkeypatch):
    monkeypatch.setattr("scorebook.changes.comparing.MOST_SEATS_TO_REVIEW", 4)
    director = Director(tmp_path, typed(*SCORES))
    assert (director.saves(typed(*SCORES[1:])), director.sheet) == ([], None)
