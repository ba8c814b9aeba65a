import unicodedata

import pytest

from scorebook.audit.similar_names import _similar_pairs
from tests.events import board_frame, changed, event, score


@pytest.mark.parametrize(
    ("cell", "typed", "name"),
    [
        ("D19", "ANA NÚÑEZ", "Ana Núñez"),
        ("D19", " ana\xa0 núñez", "Ana Núñez"),
        ("D19", unicodedata.normalize("NFD", "Ana Núñez") + "\u200b", "Ana Núñez"),
        ("D22", "Finn O’Hara", "Finn O'Hara"),
        ("D22", "Finn O' Hara", "Finn O'Hara"),
    ],
)
def test_one_name_in_another_form_is_one_player(cell, typed, name):
    output = score(changed(**{cell: typed}))
    assert (output.found(), len(output["Standings"]), output.by_player("Games")[name]) == ([], 14, 2)


@pytest.mark.parametrize(
    "typed", ["Ines Cotsa", "Ines Cost", "Inês Costa", "Costa Ines", "Costa, Ines", "Ines"]
)
def test_similar_names_are_a_warning_and_stay_apart(typed):
    output = score(changed(D16=typed))
    assert (output.found(), len(output["Standings"])) == ([("names-similar", "D16")], 15)
    assert f"{typed} may be Ines Costa" in output.message("names-similar")


@pytest.mark.parametrize(
    "sheets",
    [
        {"Results": changed(D9="Ines Cotsa")},
        {"Results": changed(D16="Ines Cotsa"), "Players": [["Player"], ["Ines Costa"], ["Ines Cotsa"]]},
        {"Results": changed(D2="Player 1", D9="Player 11", D16="Player 2", D23="Player")},
        {"Results": changed(D2="Chris B", D9="Chris M")},
    ],
    ids=["one board", "both listed", "numbers", "initials"],
)
def test_no_warning_for_two_who_are_plainly_two(sheets):
    assert score(sheets).found() == []


@pytest.mark.parametrize("name", ["Maria", "Aleksandra Wiśniewska", "王小明同学", "Maximilian" * 6])
def test_a_slip_of_any_kind_at_any_letter_is_found(name):
    positions = [n for n in range(len(name) - 1) if name[n : n + 2].isalpha()]
    slips = {
        *(name[:n] + name[n + 1 :] for n in positions),
        *(name[:n] + "q" + name[n + 1 :] for n in positions),
        *(name[:n] + "q" + name[n:] for n in positions),
        *(name[:n] + name[n + 1] + name[n] + name[n + 2 :] for n in positions),
    } - {name}
    assert {
        slip for slip in slips if list(_similar_pairs([name, "Somebody Else", slip])) != [(0, 2)]
    } == set()


def test_also_known_as_merges():
    output = score(
        {
            "Results": changed(D16="Nessie"),
            "Players": [["Player", "Also known as"], ["Ines Costa", "IC; nessie"]],
        }
    )
    assert output["Standings"] == score(event())["Standings"]


def test_an_alias_cannot_be_two_players():
    output = score(
        {"Results": event(), "Players": [["Player", "Also known as"], ["Ines Costa", "X"], ["Jun Sato", "x"]]}
    )
    assert output.found() == [("listed-twice", "B3")]


@pytest.mark.parametrize(
    ("typed", "player", "substitute", "found"),
    [
        ("Ana Núñez; Zed", "Ana Núñez", "Zed", []),
        ("Ana Núñez; Zed (F05)", "Ana Núñez", "Zed", []),
        ("Ana Núñez/Jun Sato", "Ana Núñez", "Jun Sato", []),
        ("AC/DC", "AC/DC", None, []),
        ("Ana Núñez/Zed", "Ana Núñez/Zed", None, [("substitute-unclear", "D2")]),
        ("A; B; C", "A; B; C", None, [("substitute-unclear", "D2")]),
        ("Ana Núñez; Grace Obi", "Ana Núñez", "Grace Obi", [("player-twice", "D2")]),
    ],
)
def test_substitutes_in_the_player_cell(typed, player, substitute, found):
    output = score(changed(D2=typed))
    row = output["Scores"][0]
    assert (row["Player"], row.get("Replaced by"), output.found()) == (player, substitute, found)


def test_a_line_of_the_players_sheet_that_matches_nobody_is_pointed_out():
    output = score(
        {"Results": event(), "Players": [["Player", "Adjustment"], ["Jun Stao", -50], ["Zed", 5], ["Absent"]]}
    )
    assert (output.found(), output.found("note")) == (
        [("names-similar", "A2"), ("player-never-played", "A3")],
        [],
    )
    folder = score(event(), folder={"Players": [["Player", "Adjustment"], ["Zed", 5]]})
    assert (folder.found(), folder.found("note")) == ([], [("player-never-played", "A2")])


def test_forgotten_names_are_one_question():
    assert score(changed(D5=None, D9=None)).found() == [("player-missing", "D5")]


@pytest.mark.parametrize(("rule", "found"), [("starter", []), ("finisher", [("player-in-two-games", "D2")])])
def test_a_substitute_who_is_credited_has_two_games_in_the_round(rule, found):
    assert (
        score({"Results": changed(D2="Ana Núñez; Jun Sato"), "Settings": [["Replacements", rule]]}).found()
        == found
    )


def test_a_comma_in_an_alias_is_a_list_unless_it_turns_the_name_round():
    players = [["Player", "Also known as"], ["Ines Costa", "Costa, Ines"], ["Jun Sato", "JS, Junior"]]
    output = score({"Results": changed(D16="Costa, Ines", D27="Junior", D2="Costa"), "Players": players})
    assert [output.by_player("Games")[name] for name in ("Ines Costa", "Jun Sato", "Costa")] == [2, 2, 1]


def test_a_misspelt_substitute_is_reported_at_their_own_cell():
    assert score(changed(H1="Replaced by", H2="Ines Cotsa")).found() == [("names-similar", "H2")]


@pytest.mark.parametrize(
    ("rule", "lines"),
    [
        ("starter", {"Ana": "all of 50.35, as Replacements is starter"}),
        ("finisher", {"Zoe": "all of 50.35, as Replacements is finisher"}),
        # 100 × 144 / 286 = 50.35, and Ana played 1901 and 1902 of the years to 1908.
        (
            "pro rata",
            {
                "Ana": "50.35 × 2 of the 8 years played = 12.587",
                "Zoe": "50.35 × 6 of the 8 years played = 37.762",
            },
        ),
    ],
)
def test_each_share_of_a_replaced_seat_has_its_working(rule, lines):
    players = ["Ana; Zoe in 1903", "Ben", "Cleo", "Dev", "Eva", "Femi", "Gus"]
    board = board_frame([12, 1905, 3, 6, 9, 1907, 4], player=players, final_year=1908).drop(
        columns="Eliminated"
    )
    output = score(
        {"Results": [list(board), *board.to_numpy().tolist()], "Settings": [["Replacements", rule]]}
    )
    assert {row["Player"]: row["Working"] for row in output["Working"] if row["System"] == "Share"} == lines
