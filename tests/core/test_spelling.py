import pytest

from scorebook.core.spelling import fold, fold_with_signs


@pytest.mark.parametrize(
    ("text", "folded"),
    [
        ("Final Year", "finalyear"),
        ("Łódź", "lodz"),
        ("Großmacht", "grossmacht"),
        ("N° ronde", "nronde"),
        ("", ""),
    ],
)
def test_fold(text, folded):
    assert fold(text) == folded


@pytest.mark.parametrize(
    ("one", "other", "is_same"),
    [
        ("Club rule", "club-rule.", True),
        ("best_game", "Best game", True),
        ("Caf\u00e9", "Cafe\u0301", True),
        ("Votes +", "votes+", True),
        ("Votes +", "Votes -", False),
        ("Club", "Club*", False),
        ("v1.5", "v15", False),
    ],
)
def test_signs_tell_the_users_own_names_apart(one, other, is_same):
    assert (fold_with_signs(one) == fold_with_signs(other)) == is_same
