import pytest

from tests.events import event, ranked, score

HEADER = ["Name", "Based on", "Parameter", "Value"]
CLUB = [
    HEADER,
    ["Club", "C-Diplo 100", "solo", 60],
    [None, None, "places", 20, 10],
    ["Club", None, "centre points", 2],
]


def test_a_house_rule_is_usable_wherever_a_name_is():
    for settings, flags in (
        ({"Settings": [["Official system", "club"]]}, {}),
        ({"Rounds": [["Round", "System"], [1, "Club"], [2, "Club"]]}, {}),
        ({}, {"official": "CLUB"}),
    ):
        output = score({"Results": event(), "Systems": CLUB, **settings}, **flags)
        assert output.found() == []
        official = output.column("Scores", "Official")
        assert official[:5] == [1 + 8, 1, 1 + 18 + 20, 1 + 14 + 5, 1 + 14 + 5]
        assert official[22] == 60
    assert "places 20/10" in output.about["Club (official)"]
    assert "Club" in score({"Results": event()}, folder={"Systems": CLUB}, systems=("all",))["Scores"][0]


@pytest.mark.parametrize(
    ("line", "code", "cell", "words"),
    [
        (["Club", "Carnag", "solo", 1], "system-unknown", "B2", "Did you mean Carnage?"),
        (["Club", "Carnage", "sollo", 1], "house-rule-wrong", "C2", "Did you mean solo?"),
        (["Club", "Carnage", "solo", "2*50"], "bad-number", "D2", "not a number"),
        (["Club", "Carnage", "solo", "__import__('os')"], "bad-number", "D2", "not a number"),
        (["Club", "Carnage", "places", "20,10"], "bad-number", "D2", "a cell of its own"),
        (["Club", "Carnage", "solo", 1, 2], "house-rule-wrong", "D2", "one number"),
        (["Club", "Carnage", "places", *range(8)], "house-rule-wrong", "D2", "at most 7"),
        (["Club", "Carnage", "places", 3, None, 1], "value-missing", "E2", "lacks a value"),
        (["Club", "Carnage", "solo"], "value-missing", "D2", "lacks a value"),
        (["Club", None, "solo", 1], "house-rule-wrong", "A2", "not based on"),
    ],
)
def test_a_faulty_rule_is_reported_and_never_scores(line, code, cell, words):
    output = score({"Results": event(), "Systems": [HEADER, line], "Settings": [["Official system", "Club"]]})
    assert (code, cell) in output.found()
    assert any(words in problem["Message"] for problem in output["Problems"])
    assert set(output.column("Standings", "Total")) == {None}


def test_a_rule_cannot_take_a_built_in_name():
    output = score({"Results": event(), "Systems": [HEADER, ["Tribute", "Carnage", "solo", 1]]})
    assert (output.found(), output.provisional) == ([("house-rule-wrong", "A2")], False)


def test_a_rule_that_divides_by_zero_is_blank():
    rule = [HEADER, ["Club", "Bangkok", "shares", 0]]
    output = score({"Results": event(), "Systems": rule}, official="Club")
    assert output.found() == [("house-rule-wrong", "C2")]
    assert output.column("Scores", "Official")[0] is None


def test_a_rule_may_be_named_like_a_total_line():
    rules = [*CLUB, ["Average", "C-Diplo 100", "playing", 3], [None, None, "solo_others", 7]]
    output = score({"Results": event(), "Systems": rules}, official="Club", systems=("Average",))
    assert output.found() == []
    loser = output["Scores"][21]
    assert (loser["Club"], loser["Average"]) == (0, 7)


def test_rules_whose_names_differ_only_in_a_sign_are_not_merged():
    rules = [["Club", "Sum of Squares", "solo", 200], ["Club+", "Sum of Squares", "pot", 50]]
    sheets = {"Systems": [["Name", "Based on", "Parameter", "Value"], *rules]}
    output = ranked({"Results": event(), "Settings": [["Official system", "Club"]], **sheets})
    assert ("house-rule-wrong", "A3") in output.found()
    assert set(output.by_player("Total").values()) == {None}
