"""Each line of Checks passes on a sound event, and fails on one that isn't."""

import hashlib

import pytest

import scorebook
from scorebook.competitions.circuit import circuit
from scorebook.standings import event as ranking
from tests.events import HEADER, Output, changed, event, put, ranked, run, score, xlsx
from tests.layouts import A, B, C, D

NAMES = [row[3] for row in A + B]
ROLL_CALL = [["Player", "Round 1", "Round 2"], *([name, "yes", "yes"] for name in NAMES)]
SHORT = changed(E2=1, H1="Neutral")  # The first board has 31 centres.
FAILING = {
    "Roll call: Round 1": ({"Results": [HEADER, *A, *C, *D], "Roll call": ROLL_CALL}, "roll-call-differs"),
    "Roll call: Round 2": ({"Results": [HEADER, *A, *B, *C], "Roll call": ROLL_CALL}, "roll-call-differs"),
    "Board numbers": ({"Results": [HEADER, *A, *B, *C, *([2, 3, *row[2:]] for row in D)]}, "board-missing"),
    "Players": (
        {"Results": [HEADER, *A, *B, *C, *([*row[:3], None, *row[4:]] for row in D)]},
        "player-missing",
    ),
    "Centres": ({"Results": changed(SHORT, H2=0)}, "centres-under"),
}


def findings(scored):
    return {row["Check"]: row["Result"] for row in scored["Checks"] if row["Result"]}


def points(scored):
    return next(row["Detail"] for row in scored["Checks"] if row["Check"] == "Points")


def test_a_sound_event_passes_each_check_and_ends_with_lines_to_sign():
    content = xlsx({"Results": event(), "Roll call": ROLL_CALL})
    output = score(content)
    assert findings(output) == dict.fromkeys(["Counted", *FAILING, "Points", "Problems"], "ok")
    assert output["Checks"][0]["Detail"] == "Results!A1:G29: 4 boards, 28 seats."
    closing = [row["Check"] for row in output["Checks"] if row["Check"] and not row["Result"]]
    assert ("Checked by" in closing[0], closing[-1][-64:]) == (True, hashlib.sha256(content).hexdigest())


@pytest.mark.parametrize("check", FAILING)
def test_a_failed_check_is_one_warning_and_provisional_until_finished(check):
    sheets, code = FAILING[check]
    scored = ranked(sheets)
    assert (findings(scored)[check], scored.provisional) == ("failed", True)
    assert ([found for found, _ in scored.found("warning")], scored.found("error")) == ([code], [])
    finished = ranked(sheets | {"Settings": [["Finished", "yes"]]})
    assert (findings(finished)[check], finished.provisional, finished.found()) == ("look", False, [])


def test_finished_never_outranks_an_error():
    scored = ranked({"Results": changed(E2=9), "Settings": [["Finished", "yes"]]})
    assert (findings(scored)["Centres"], findings(scored)["Problems"], scored.provisional) == (
        "failed",
        "failed",
        True,
    )


def test_a_short_round_does_not_fail_while_it_may_still_be_typed_in():
    scored = ranked({"Results": [HEADER, *A], "Roll call": ROLL_CALL})
    assert (findings(scored)["Roll call: Round 1"], scored.provisional) == ("look", False)


@pytest.mark.parametrize(
    ("cells", "finding", "found"), [({"H5": 3}, "ok", []), ({}, "failed", [("centres-under", "E2")])]
)
def test_neutral_centres(cells, finding, found):
    scored = ranked(changed(SHORT, **cells))
    assert (findings(scored)["Centres"], scored.found(), scored.provisional) == (finding, found, bool(found))


def test_a_table_whose_names_are_under_another_header_says_what_to_type():
    scored = ranked({"R1": [HEADER, *A], "R2": changed([HEADER, *C], D1="Member")})
    assert (scored.provisional, "Read as | Member = Player" in scored.message("column-missing")) == (
        True,
        True,
    )


def test_the_four_figures():
    rows = [
        ["Round", "Player", "Score"],
        [1, "Ana", 10],
        [2, "Ana", 30],
        [1, "Bo", 8],
        [2, None, 5],
        [3, "Ana", 4],
    ]
    players = [["Player", "Sat out", "Adjustment"], ["Bo", 2, -3]]
    lines = [
        ["Official system", "Recorded"],
        ["Result weights", 1, 0.5],
        ["Sit-out points", 2],
        ["Divide by games plus", 1],
    ]
    scored = ranked({"Results": rows, "Players": players, "Settings": lines})
    # Ana has 30 + 5, and drops 5 + 4. Bo has 8 + 1, and drops 1.
    assert points(scored).startswith("59 awarded = 44 counted in totals + 10 dropped + 5 to nobody.")


@pytest.mark.parametrize(
    "lines",
    [
        [["Best results", 1], ["Rest average weight", 0.5]],
        [["Several games in a round", "sum"], ["Best results", 1], ["Rest average weight", 0.25]],
        [["Several games in a round", "best"], ["Score decimals", 0]],
        *([["Replacements", rule]] for rule in ("starter", "finisher", "nobody", "pro rata")),
    ],
    ids=str,
)
def test_the_points_balance_however_totals_are_built(lines):
    assert (
        findings(ranked({"Results": changed(D2="Ana Núñez; Jun Sato in 1903"), "Settings": lines}))["Points"]
        == "ok"
    )


def with_a_fault(monkeypatch, module):
    add_up = module.add_up
    monkeypatch.setattr(
        module, "add_up", lambda *given: (found := add_up(*given))._replace(total=found.total * 1.001)
    )


def test_a_wrong_total_fails_whatever_finished_says(monkeypatch):
    with_a_fault(monkeypatch, ranking)
    scored = ranked({"Results": event(), "Settings": [["Finished", "yes"]]})
    assert (findings(scored)["Points"], scored.found(), scored.provisional) == (
        "failed",
        [("points-unbalanced", None)],
        True,
    )


def folder(tmp_path, settings, **files):
    for name, rows in {"settings": {"Settings": settings}, **files}.items():
        put(tmp_path, f"input/{name}.xlsx", rows)
    return tmp_path / "input"


def test_a_wrong_total_fails_in_a_circuit(monkeypatch, tmp_path):
    with_a_fault(monkeypatch, circuit)
    checks = scorebook.score_event(folder(tmp_path, [["Circuit", "Tour"]], a=event())).checks
    assert checks.set_index("Check")["Result"].to_dict() == {
        "Counted": "ok",
        "Points": "failed",
        "Problems": "look",
    }


def test_a_month_with_no_players_fails_the_season_until_its_header_is_explained(tmp_path):
    months = {"may": [HEADER, *A], "june": changed([HEADER, *C], D1="Member")}
    folder(tmp_path, [["Season", "League"]], **months)
    done = run(tmp_path, "--strict")
    assert (done.returncode, "Read as | Member = Player" in done.stdout, "PROVISIONAL" in done.stdout) == (
        1,
        True,
        True,
    )
    season = scorebook.score_event(folder(tmp_path, [["Season", "League"], ["Read as", "Member = Player"]]))
    assert (season.provisional, season.standings["Games"].sum(), set(season.checks["Result"])) == (
        False,
        14,
        {"ok"},
    )


@pytest.mark.parametrize("kind", ["Season", "Circuit"])
def test_a_season_or_a_circuit_has_a_leader_until_it_is_finished(tmp_path, kind):
    def title(*lines):
        folder(tmp_path, [[kind, "Tour"], ["Also write", "html"], *lines], a=event())
        run(tmp_path)
        output = Output((tmp_path / "output/Tour.xlsx").read_bytes())
        assert not output.provisional
        return " ".join(line[0] for line in output.lines("Standings")[:3]) + (
            tmp_path / "output/Tour.html"
        ).read_text("utf-8")

    assert [word in title() for word in ("Leader:", "Final standings", "Winner:")] == [True, False, False]
    assert [word in title(["Finished", "yes"]) for word in ("Leader:", "Final standings", "Winner:")] == [
        False,
        True,
        True,
    ]


def test_season_minimum_games_leaves_each_files_own_ranks_alone(tmp_path):
    path = folder(
        tmp_path, [["Season", "League"], ["Season minimum games", 2]], may=[HEADER, *A], june=[HEADER, *C]
    )
    twice = {row[3] for row in A} & {row[3] for row in C}
    assert set(scorebook.score_event(path).standings.dropna(subset="Rank")["Player"]) == twice
    assert scorebook.score_event(path / "may.xlsx").standings["Rank"].count() == 7


def test_the_terminal_says_what_was_counted(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    assert "  Counted Results!A1:G29: 4 boards, 14 players\n" in run(tmp_path, "check").stdout
