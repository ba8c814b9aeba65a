import pickle

import pandas as pd
import pytest

import scorebook
from tests.events import DEFAULTS, EXPECTED, HEADER, board_frame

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
