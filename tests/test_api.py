import pickle

import pandas as pd
import pytest

import scorebook
from tests.events import (
    DEFAULTS,
    EXPECTED,
    HEADER,
    Output,
    Ranked,
    board_frame,
    changed,
    csv_text,
    event,
    put,
)

IDS = ["sum-of-squares", "namur-18centres", "detour09"]


@pytest.mark.parametrize(
    "convert",
    [
        lambda f: f,
        pd.DataFrame.convert_dtypes,
        lambda f: f.astype("category"),
        lambda f: f.astype(str),
        lambda f: f.set_axis(["x"] * 28),
    ],
)
def test_a_copy_with_a_column_for_each_system(convert):
    frame = convert(EXPECTED[HEADER])
    before = frame.copy(deep=True)
    scored = scorebook.score(frame)
    pd.testing.assert_frame_equal(scored[HEADER], before)
    assert list(scored) == HEADER + IDS
    assert scored[IDS].to_numpy() == pytest.approx(EXPECTED[DEFAULTS].to_numpy(), abs=1e-5)
    scored.iloc[0, 4] = scored.iloc[1, 4]
    pd.testing.assert_frame_equal(frame, before)


def test_errors_raise_or_leave_blanks():
    frame = EXPECTED[HEADER].copy()
    frame.loc[2, "Centres"] = 40
    with pytest.raises(scorebook.InvalidResults, match="E4: France") as caught:
        scorebook.score(frame)
    assert [(p.severity, p.code, p.cell) for p in pickle.loads(pickle.dumps(caught.value)).problems] == [
        ("error", "bad-count", "E4")
    ]
    assert scorebook.score(frame, errors="blank")["detour09"].isna().tolist() == [True] * 7 + [False] * 21


def test_a_player_twice_is_an_error_in_any_spelling():
    with pytest.raises(scorebook.InvalidResults, match="twice"):
        scorebook.score(board_frame([5, 5, 5, 5, 5, 5, 4], player=["Ana", "ANA", None, None, "c", "d", "e"]))


def test_blank_rows_and_labels_as_above():
    frame = EXPECTED[HEADER].set_axis(range(0, 56, 2))
    frame.loc[frame["Power"] != "Austria", ["Round", "Board"]] = None
    scored = scorebook.score(frame.reindex(range(56)), "Sum of Squares")["sum-of-squares"]
    assert scored[::2].tolist() == pytest.approx(EXPECTED["Sum of Squares"].tolist(), abs=1e-5)
    assert scored[1::2].isna().all()


def test_an_empty_frame():
    assert list(scorebook.score(EXPECTED[HEADER][:0], working=True).shape) == [0, 13]


def test_a_column_of_the_same_name_is_kept():
    scored = scorebook.score(EXPECTED[HEADER].assign(kis="mine"), ["kis"])
    assert (scored["kis (input)"][0], scored["kis"][0]) == ("mine", 6)


def test_house_rules():
    rules = pd.DataFrame(
        [["Club", "kis", "survival", 10]], columns=["Name", "Based on", "Parameter", "Value"]
    )
    assert scorebook.score(EXPECTED[HEADER], ["club"], house_rules=rules)["Club"][0] == 14


@pytest.mark.parametrize(
    ("frame", "options", "words"),
    [
        (EXPECTED, {"systems": ["detour9"]}, "Did you mean"),
        (EXPECTED, {"errors": "ignore"}, "raise"),
        (EXPECTED.drop(columns="Centres"), {"errors": "blank"}, "needs the columns"),
        (EXPECTED.assign(SCs=1), {"errors": "blank"}, "could both be Centres"),
    ],
)
def test_wrong_calls(frame, options, words):
    with pytest.raises(ValueError, match=words):
        scorebook.score(frame, **options)


def test_many_boards_score_as_few_do():
    frame = pd.concat([EXPECTED[HEADER]] * 4200, ignore_index=True).drop(columns=["Round", "Board", "Player"])
    scores = scorebook.score(frame, ["detour09"])["detour09"].to_numpy().reshape(-1, 28)
    assert abs(scores - EXPECTED["Detour09"].to_numpy()).max() < 1e-5


TEAMS = {"Players": [["Player", "Team"], ["Ana Núñez", "Red"], ["Jun Sato", "Blue"]]}


def test_an_events_frames_are_its_sheets(tmp_path):
    path = put(tmp_path, "cup.xlsx", {"Results": changed(H1="Mine", H2="007"), **TEAMS})
    scored = scorebook.score_event(path)
    scored.to_excel(tmp_path / "out.xlsx")
    written = Output((tmp_path / "out.xlsx").read_bytes())
    for sheet in ("Standings", "Scores", "Boards", "Awards", "Teams"):
        assert Ranked(scored)[sheet] == written[sheet] != []
    assert (scored.standings["Rank"].dtype, scored.problems, scored.provisional) == ("int64", [], False)


def test_a_path_gets_its_folders_settings_and_arguments_outrank_them(tmp_path):
    put(tmp_path, "settings.xlsx", {"Settings": [["Official system", "KIS"]]})
    path = str(put(tmp_path, "cup.csv", csv_text(event())))
    assert scorebook.score_event(path).scores["Official"][0] == 4 + 2
    scores = scorebook.score_event(path, official="mischief", systems="vulcan").scores
    assert (list(scores)[-4:], scores["Official"][0]) == (["Mischief", "Vulcan", "Official", "Source"], 4)


@pytest.mark.parametrize(
    "convert", [lambda f: f, pd.DataFrame.convert_dtypes, lambda f: f.set_index("Player")]
)
def test_a_frame_is_an_event(convert):
    scored = scorebook.score_event(convert(EXPECTED[HEADER]))
    totals = EXPECTED.groupby("Player")["Sum of Squares"].sum()
    assert scored.standings.set_index("Player")["Total"].to_dict() == pytest.approx(
        totals.to_dict(), abs=1e-5
    )
    assert scored.teams.empty


def test_frames_read_by_pandas_are_the_workbook_that_they_came_from(tmp_path):
    settings = [["Setting", "Value"], ["Result weights", 1, 0.5]]
    path = put(tmp_path, "cup.xlsx", {"Results": event(), "Settings": settings, **TEAMS})
    frames = pd.read_excel(path, sheet_name=None, engine="openpyxl")
    pd.testing.assert_frame_equal(
        scorebook.score_event(frames).standings, scorebook.score_event(path).standings
    )


def test_an_event_keeps_its_errors_unless_nothing_can_be_scored(tmp_path):
    scored = scorebook.score_event(EXPECTED[HEADER].assign(Centres=[3, *EXPECTED["Centres"][1:-1], 99]))
    assert [(p.severity, p.cell) for p in scored.problems] == [("warning", "E2"), ("error", "E29")]
    assert scored.provisional
    for nothing in (pd.DataFrame({"a": [1]}), pd.DataFrame(), {}, tmp_path / "missing.xlsx"):
        with pytest.raises(scorebook.InvalidResults):
            scorebook.score_event(nothing)
    with pytest.raises(ValueError, match="Did you mean"):
        scorebook.score_event(EXPECTED, official="carnag")


def test_an_event_cannot_be_changed():
    scored = scorebook.score_event(EXPECTED[HEADER])
    before, mine = scored.standings.copy(), scored.standings
    mine.loc[0, "Total"] = -1
    pd.testing.assert_frame_equal(scored.standings, before)
    with pytest.raises(AttributeError):
        scored.provisional = True


def test_to_excel_replaces_only_an_unedited_output(tmp_path):
    path = put(tmp_path, "cup.xlsx", event())
    scored, before = scorebook.score_event(path), path.read_bytes()
    scored.to_excel(tmp_path / "out.xlsx")
    scored.to_excel(tmp_path / "out.xlsx")
    with pytest.raises(FileExistsError):
        scored.to_excel(path)
    assert path.read_bytes() == before


def test_who_is_credited_is_not_checked_for_scores_alone():
    frame = board_frame([5, 5, 5, 5, 5, 5, 4], player=["A; B; C", *"DEFGHI"], weight="x", replaced_in="?")
    assert scorebook.score(frame, ["draw-size"])["draw-size"].tolist() == pytest.approx([100 / 7] * 7)


GOLF = pd.DataFrame(
    {
        "Game": [1, 1, 1, 2, 2],
        "Player": ["Ana", "Bo", "<b>Cy</b>", "Ana", "Bo"],
        "Score": [72, 70, 70, 68, 75],
    },
    index=pd.Index(list("vwxyz"), name="card"),
)
TYPED = {"Official system": "Recorded"}


@pytest.mark.parametrize("columns", [["Game", "Player", "Score"], ["Player", "Score"], ["Score"]])
@pytest.mark.parametrize("header", ["Score", "VP"])
def test_recorded_needs_no_power_or_centres_and_keeps_the_index(columns, header):
    frame = GOLF[columns].rename(columns={"Score": header} if len(columns) > 1 else {})
    scored = scorebook.score(frame, ["recorded"], working=True)
    pd.testing.assert_frame_equal(scored[list(frame)], frame)
    assert scored["recorded"].to_dict() == {"v": 72, "w": 70, "x": 70, "y": 68, "z": 75}
    assert scored["recorded working"]["v"] == "72 as typed"


def test_a_typed_score_that_is_wrong_or_missing_is_an_error():
    for frame, code in (
        (GOLF.assign(Score=[72, "7o", 70, 68, 75]), "bad-number"),
        (GOLF.assign(Score=[72, None, 70, 68, 75]), "value-missing"),
        (GOLF[["Game", "Player"]].assign(Place=[1, 2, 3, 1, 2]), "column-missing"),
    ):
        with pytest.raises(scorebook.InvalidResults) as caught:
            scorebook.score(frame, ["recorded"])
        assert [problem.code for problem in caught.value.problems] == [code]


def test_recorded_beside_a_system_of_diplomacy():
    scored = scorebook.score(EXPECTED[HEADER].assign(Score=range(28)), ["recorded", "kis"])
    assert (scored["recorded"].tolist(), scored["kis"][0]) == (list(range(28)), 4 + 2)


@pytest.mark.parametrize(("best", "points"), [("highest", [10, 3, 3, 6, 10]), ("lowest", [0, 8, 8, 10, 6])])
def test_formulas_score_any_game(best, points):
    formulas = pd.DataFrame({"System": ["Club"], "Formula": ["PLACES(place, 10, 6)"]})
    scored = scorebook.score(GOLF, ["club"], formulas=formulas, settings={"Best score": best})
    assert scored["Club"].tolist() == points


def test_score_takes_a_map():
    board = pd.DataFrame({"Power": ["NATO", "USSR"], "Centres": [15, 12]})
    scored = scorebook.score(board, "sum-of-squares", settings={"Map": "Cold War"})
    assert scored["sum-of-squares"].tolist() == pytest.approx([100 * 225 / 369, 100 * 144 / 369])


def test_settings_are_a_dict_that_outranks_the_workbook():
    sheets = {"Results": GOLF, "Settings": pd.DataFrame([["Best score", "highest"], ["Best results", 1]])}
    settings = TYPED | {"Best score": "lowest", "départages": ["games", "wins"], "Event": None}
    scored = scorebook.score_event(sheets, settings=settings)
    assert scored.standings[["Rank", "Player", "Total"]].to_numpy().tolist() == [
        [1, "Ana", 68],
        [2, "Bo", 70],
        [3, "<b>Cy</b>", 70],
    ]
    assert scored.problems == []


def test_settings_can_make_a_folder_a_season_or_a_circuit(tmp_path):
    for name in ("may", "june"):
        put(tmp_path, f"{name}.csv", "Player,Score\nAna,3\nBo," + str(len(name) * 2))
    for kind, totals in (("Season", [14, 6]), ("Circuit", [1, 0])):
        scored = scorebook.score_event(tmp_path, settings=TYPED | {kind: "Summer"})
        assert (scored.title, scored.standings["Total"].tolist()) == ("Summer", totals)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"Best scor": "lowest"}, "Did you mean Best score?"),
        ({"Best score": "least"}, "highest or lowest"),
        ({"Best results": [2, 3]}, "second value"),
        ({"Official system": "carnag"}, "Did you mean"),
        ({"Season": "2027"}, "only to a folder"),
    ],
)
def test_wrong_settings(settings, words):
    with pytest.raises(ValueError, match=words):
        scorebook.score_event(GOLF, settings=TYPED | settings)


def test_a_setting_of_another_game_is_a_warning_and_a_language_is_spoken():
    scored = scorebook.score_event(EXPECTED[HEADER], settings={"Best score": "lowest", "Language": "Deutsch"})
    assert [(p.code, p.message.split()[2]) for p in scored.problems] == [("setting-unused", "Beste")]


def test_an_event_shows_its_title_and_leaders():
    scored = scorebook.score_event(GOLF, settings=TYPED | {"Event": "R&D Cup"})
    assert [line.split() for line in repr(scored).splitlines()] == [
        ["R&D", "Cup"],
        ["Under", "Recorded", "(final)"],
        ["1", "Bo", "145.00"],
        ["2", "Ana", "140.00"],
        ["3", "<b>Cy</b>", "70.00"],
    ]
    page = scored._repr_html_()
    assert ("<h3>R&amp;D Cup</h3>" in page, "<td>3</td><td>&lt;b&gt;Cy&lt;/b&gt;</td>" in page) == (
        True,
        True,
    )


@pytest.mark.parametrize(
    ("frame", "places"),
    [
        (GOLF, [3, 1, 1, 1, 2]),
        (GOLF.assign(Place=["3rd", "2nd", "1st", "1st", "2nd"]), [3, 2, 1, 1, 2]),
        (GOLF.drop(columns="Game").assign(Round=[1, 1, 1, 2, 2]), None),
    ],
)
def test_scores_has_a_numeric_place_where_the_rows_form_tables(frame, places):
    scores = scorebook.score_event(frame, settings=TYPED | {"Best score": "lowest"}).scores
    found = scores.get("Place at the table")
    assert found is None if places is None else (found.tolist(), found.dtype) == (places, "int64")
    assert "Place" not in frame or scores["Place"].tolist() == frame["Place"].tolist()


@pytest.mark.parametrize("second", ["Ana Roy", "ANA  ROY", "AnaRoy", "Ana Roy; Zed"])
def test_a_player_who_is_on_a_board_twice_is_found_however_tidy_the_frame(second):
    frame = board_frame([4, 0, 9, 7, 7, 3, 4], board=1, player=["Ana Roy", second, *"CDEFG"])
    with pytest.raises(scorebook.InvalidResults) as caught:
        scorebook.score(frame)
    assert [(problem.code, problem.cell) for problem in caught.value.problems] == [("player-twice", "E3")]
