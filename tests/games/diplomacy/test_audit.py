import pytest

from tests.events import EXPECTED, POWERS, csv_text, event, score

NAMUR = [
    ["Power", "Player", "Centres", "Score"],
    *zip(POWERS, "ABCDEFG", [4, 0, 9, 7, 7, 3, 4], [15, 1, 58, 28.5, 18.5, 13, 15], strict=True),
]


def typed(scores):
    return [[*row, value] for row, value in zip(event(), ["Score", *scores], strict=True)]


def test_the_misprinted_namur_example_is_recognised_and_flagged_at_one_cell():
    output = score(NAMUR)
    assert output.found() == [("score-system-found", "D2"), ("score-mismatch", "D6")]
    assert "gives 28.5: 1 playing + 17 for 7 centres + (14 + 7) / 2 for tied 2nd" in output.message(
        "score-mismatch"
    )
    assert "Official system | C-Diplo de Namur (18centres)" in output.message("score-system-found")
    assert output.by_player("Total")["C"] == pytest.approx(100 * 81 / 220)


def test_a_named_official_system_is_what_is_audited():
    output = score(NAMUR, official="c-diplo-100")
    assert [cell for _, cell in output.found()] == ["D2"]
    assert "score-system-found" not in dict(output.found("note"))


@pytest.mark.parametrize("decimals", [0, 1, 2, 5])
def test_rounded_scores_pass(decimals):
    assert score(typed(EXPECTED["Sum of Squares"].round(decimals)), official="sum-of-squares").found() == []


def test_a_whole_number_is_held_to_the_columns_decimals():
    scores = EXPECTED["Sum of Squares"].round(1).tolist()
    scores[0] = 7  # 7.27
    assert score(typed(scores)).found() == [("score-mismatch", "H2")]


def test_trailing_zeros_in_a_text_file_count_as_decimals():
    scores = [f"{value:.1f}0" for value in EXPECTED["Sum of Squares"]]
    assert ("score-mismatch", "H2") in score(
        csv_text(typed(scores)), "cup.csv", official="sum-of-squares"
    ).found()


def test_scores_that_fit_nothing_are_one_question():
    output = score(typed(range(101, 129)))
    assert (output.found(), output.found("note")) == ([("score-system-unknown", "H2")], [])


def test_zeros_are_no_evidence_but_are_audited():
    scores = EXPECTED["Sum of Squares"].round(3).tolist()
    scores[:7] = [0] * 7
    assert [cell for _, cell in score(typed(scores)).found()] == ["H2"]
