import pytest

from scorebook.competitions.circuit.rules import RULES
from scorebook.games.registry import GAMES
from scorebook.model.setting import Scope
from scorebook.model.settings import CIRCUIT_RULES, SETTINGS, TIE_BREAKS
from scorebook.standings.tie_breaks import OF_EVERY_GAME
from tests.events import DEFAULTS, csv_text, event, refusal, score, xlsx


def with_settings(*lines, **options):
    return score({"Results": event(), "Settings": lines}, **options)


def systems(output):
    headers = list(output["Scores"][0])
    return headers[headers.index("Finish") + 1 : headers.index("Official")]


def test_flags_outrank_the_workbook_which_outranks_the_folder():
    folder = {"Settings": [["Event", "Folder Cup"], ["Official system", "Tribute"], ["Compare with", "KIS"]]}
    assert systems(score(csv_text(event()), "cup.csv", folder)) == ["Tribute", "KIS"]
    output = with_settings(["Setting", "Value"], ["official SYSTEM", "carnage"], folder=folder)
    assert (systems(output), output.lines("Standings")[0][0]) == (["Carnage", "KIS"], "Folder Cup")
    assert output.about["Event"] == "Folder Cup (from settings.xlsx)"
    assert output.about["Best results"] == "all (default)"
    assert systems(
        with_settings(["Official system", "Carnage"], folder=folder, official="dixie", systems=("vulcan",))
    ) == ["Dixie", "Vulcan"]


def test_the_systems_compared():
    assert systems(with_settings()) == DEFAULTS
    assert len(systems(with_settings(["Compare with", "all"]))) == 44
    assert systems(with_settings(["Compare with", "kis, Vulcan", "KIS"])) == [
        "Sum of Squares",
        "KIS",
        "Vulcan",
    ]


@pytest.mark.parametrize(
    ("lines", "code", "cell", "words", "has_totals"),
    [
        ([["Best resluts", 2]], "setting-unknown", "A1", "Did you mean Best results?", False),
        ([["Best results: 2"]], "setting-unknown", "A1", "Did you mean Best results?", False),
        ([["Venue", "Pub"]], "setting-unknown", "A1", "no setting", True),
        ([["Best results", "two"]], "bad-number", "B1", "whole number", False),
        ([["Result weights", "1,1"]], "bad-number", "B1", "a list or one number", False),
        ([["Result weights", 1, "1/2"]], "bad-number", "C1", "not a number", False),
        ([["Result weights", 100, "40%"]], "bad-number", "B1", "Type 100% or 1", False),
        ([["Team best", 2]], "setting-unused", "B1", "nobody has a Team", True),
        ([["Best results", 2, 3]], "bad-value", "C1", "second value", False),
        ([["Best results", 2], ["Best results", 3]], "listed-twice", "A2", "A1", False),
        ([["Official system", "Sum of Sqares"]], "system-unknown", "B1", "Did you mean", False),
        ([["Official system", "#REF!"]], "cell-error", "B1", "#REF!", False),
        ([["Compare with", "KIS", "Vulkan"]], "system-unknown", "C1", "Did you mean Vulcan?", True),
        ([["Tie-breaks", "solos", "centers", "luck"]], "bad-value", "D1", "best game", True),
        ([["Top board", 2]], "bad-value", "B1", "a round and a board", True),
        (
            [["Best results", 2], ["Result weights", 1, 1, 1]],
            "settings-conflict",
            "B2",
            "Result weights (Settings!B2) contradicts Best results (Settings!B1)",
            False,
        ),
        ([["Rest average weight", 0.5]], "settings-conflict", "B1", "Best results", False),
        ([["Top board places", 3]], "settings-conflict", "B1", "needs Top board", True),
        ([["Top board", 3, 1], ["Top board places", 1]], "round-without-games", "B1", "still to come", True),
        ([["Industrial Age", "yes"]], "setting-unused", "B1", "only to Progress", True),
        ([["Season", "League"]], "setting-unused", "B1", "settings.xlsx", True),
    ],
)
def test_a_faulty_setting_blanks_only_what_depends_on_it(lines, code, cell, words, has_totals):
    output = with_settings(*lines)
    assert output.found() == [(code, cell)]
    assert words in output.message(code)
    assert all((total is not None) == has_totals for total in output.column("Standings", "Total"))
    assert None not in output.column("Scores", "Sum of Squares")


def test_a_remark_beside_a_value_is_not_a_value():
    assert (
        with_settings(
            ["Best results", 1, "as voted"], ["Official system", "KIS", "as voted at the last meeting"]
        ).found()
        == []
    )


def test_settings_that_were_not_used_are_pointed_out():
    hidden = xlsx(
        {"Results": event(), "Settings": [["Best results", 1]]},
        lambda book: setattr(book["Settings"], "sheet_state", "hidden"),
    )
    misnamed = {"Results": event(), "Options": [["Best results", 1]]}
    assert score(hidden).found() == score(misnamed).found() == [("sheet-passed-over", None)]


def test_a_problem_in_the_folders_settings_names_that_file():
    output = score(event(), folder={"Settings": [["Minimum games", "x"]]})
    assert output["Problems"][0]["Sheet"] == "[settings.xlsx]Settings"
    assert "settings.xlsx can't be used" in refusal(event(), folder=b"PK\x03\x04").message


def test_every_default_can_be_typed_out():
    lines = [
        [s.name, s.default_text]
        for s in SETTINGS.values()
        if s.key != "compare" and Scope.DIPLOMACY in s.scope and Scope.FOLDER not in s.scope
    ]
    output = with_settings(*lines)
    assert (output.found(), output["Standings"]) == ([], with_settings()["Standings"])


def test_the_choices_offered_are_those_that_exist():
    tie_breaks = {tie_break.name for game in GAMES for tie_break in game.spec.tie_breaks}
    assert set(TIE_BREAKS) == {*tie_breaks, *OF_EVERY_GAME}
    assert list(CIRCUIT_RULES) == [rule.id for rule in RULES]
