import re
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import scorebook
from scorebook.core.language import speaking
from scorebook.games.diplomacy.systems import BUILT_IN, Registry
from scorebook.games.diplomacy.systems.system import Need
from tests.events import DATA, POWERS, board_frame

IDS = [system.id for system in BUILT_IN.systems]
DIPTV = pd.read_csv(DATA / "diptv-scores.csv")
COVERED = [column for column in DIPTV if column in IDS]
FACTS = DIPTV.drop(columns=COVERED)
YEARS = [column for column in FACTS if column.isdigit()]
PUBLISHED = pd.read_csv(DATA / "published-examples.csv")
NAN = float("nan")


def scores(system, centres, **columns):
    return pytest.approx(
        scorebook.score(board_frame(centres, **columns), [system])[system].tolist(), nan_ok=True
    )


def test_there_are_44_systems_and_37_have_reference_scores():
    assert (len(IDS), len(COVERED)) == (44, 37)


@pytest.mark.parametrize(
    "dropped", [[], ["Centres", "Eliminated", "Final year"]], ids=["as given", "yearly only"]
)
def test_every_diptv_score(dropped):
    scored = scorebook.score(FACTS.drop(columns=dropped), COVERED)
    pd.testing.assert_frame_equal(scored[COVERED], DIPTV[COVERED].astype(float), rtol=0, atol=1e-5)


@pytest.mark.parametrize("number", PUBLISHED["Board"].unique())
def test_published_example(number):
    board = PUBLISHED[PUBLISHED["Board"] == number]
    system = board["System"].iloc[0]
    assert scorebook.score(board, [system])[system].tolist() == pytest.approx(
        board["Expected"].tolist(), abs=0.005
    )


DRAW = [12, 1905, 3, 6, 9, 1907, 4]
SOLO = [18, 1905, 1, 6, 9, 1907, 1906]
CONCEDED = {
    "centres": [10, 1905, 3, 12, 5, 1907, 4],
    "result": ["concession", *[None] * 6],
    "final_year": 1908,
}


@pytest.mark.parametrize(
    ("system", "board", "expected"),
    [
        ("c-diplo-73", {"centres": DRAW}, [1 + 12 + 38, 1, 1 + 3, 1 + 6 + 7, 1 + 9 + 14, 1, 1 + 4]),
        ("c-diplo-73", {"centres": SOLO}, [73, 0, 0, 0, 0, 0, 0]),
        ("namur-18centres", {"centres": SOLO}, [83, 0, 0, 0, 0, 0, 0]),
        # Five survivors get 66 / 5 = 13.2, and four of them pay (12 - 6) / 2 = 3.
        (
            "half-tribute",
            {"centres": DRAW},
            [12 + 13.2 + 4 * 3, 0, 3 + 10.2, 6 + 10.2, 9 + 10.2, 0, 4 + 10.2],
        ),
        ("kis", {"centres": DRAW}, [12 + 2, 0, 3 + 2, 6 + 2, 9 + 2, 1, 4 + 2]),
        ("kis", {"centres": SOLO}, [34, 0, 1, 6 / 2, 9 / 2, 1, 1]),
        # Two leaders split 18, and three powers within two centres split another 18.
        ("win-namur", {"centres": [10, 10, 8, 5, 1, 0, 0]}, [22 + 9 + 6, 22 + 9 + 6, 20 + 6, 16, 5, 0, 0]),
        ("win-namur", {"centres": SOLO}, [82, 0, 0, 0, 0, 0, 0]),
        # Raw: 12+2+3+4 = 21, 0, 3+2 = 5, 6+2+2 = 10, 9+2+3 = 14, 1 for lasting, 4+2+1 = 7; 58 in all.
        ("detour-98f", {"centres": DRAW}, [36.21, 0, 8.62, 17.24, 24.14, 1.72, 12.07]),
        ("detour-98f", {"centres": SOLO}, [110, 0, 0, 0, 0, 0, 0]),
        # Raw: 17+2+8+4 = 31, 9+2+3 = 14, 7+2+2 = 11, 1+2+1 = 4, and 1 each for lasting; 63 in all.
        (
            "detour-98f",
            {"centres": [17, 9, 7, 1, 1906, 1906, 1906]},
            [49.21, 22.22, 17.46, 6.35, 1.59, 1.59, 1.59],
        ),
        (
            "dixie",
            {"centres": DRAW, "result": ["draw", None, "draw", "loss", "draw", None, "loss"]},
            [48 + 130, 0, 12 + 130, 24 + 34, 36 + 130, 10, 16 + 20],
        ),
        (
            "dixie",
            {"centres": [20, 1905, 1, 4, 9, 1907, 1906]},
            [80 + 270, 0, 4 + 34, 16 + 50, 36 + 70, 20, 10],
        ),
        (
            "draw-size",
            {"centres": DRAW, "result": ["win", None, "loss", None, "win", None, "loss"]},
            [100 / 3, 0, 0, 100 / 3, 100 / 3, 0, 0],
        ),
        ("sum-of-squares", CONCEDED, [100, 0, 0, 0, 0, 0, 0]),
        ("detour09", CONCEDED | {"final_year": 1907}, [110, 4 / 4, 7 / 4, 7 / 4, 7 / 4, 6 / 4, 7 / 4]),
        ("world-classic", CONCEDED, [420, 4, 7, 7, 7, 6, 7]),
        ("dixie", CONCEDED, [40 + 270, 0, 12 + 20, 48 + 70, 20 + 50, 10, 16 + 34]),
        ("seven-eleven", CONCEDED, [7, 1, 3, 6, 5, 2, 4]),
        (
            "sydney-league",
            CONCEDED,
            [1.5 * (700 + 250), 105 / 2, 375 / 2, 900 / 2, 625 / 2, 207 / 2, 500 / 2],
        ),
    ],
)
def test_worked_by_hand(system, board, expected):
    assert scores(system, **board) == expected


@pytest.mark.parametrize(
    ("system", "centres", "expected"),
    [
        ("carnage", [12, 0, 3, 6, 8, 1, 4], [7012, 1000, 3003, 5006, 6008, 2001, 4004]),
        ("carnage", [12, 0, 3, 6, 9, 1907, 4], [7012, NAN, 3003, 5006, 6009, NAN, 4004]),
        ("carnage", [18, 0, 1, 6, 9, 0, 0], [28034, 0, 0, 0, 0, 0, 0]),
        ("detour-98f", [12, 0, 3, 6, 9, 1907, 4], [NAN] * 7),
        ("detour09", SOLO, [110, 1, NAN, NAN, NAN, 1.5, 1.25]),
        ("maxonian", [14, 1905, 4, 4, 12, 1907, 1907], [7 + 1, 1, NAN, NAN, 6, NAN, NAN]),
    ],
)
def test_only_scores_that_depend_on_a_missing_fact_are_blank(system, centres, expected):
    assert scores(system, centres) == expected


def test_maxonian_ties_go_back_through_the_years_and_then_share():
    counts = {"1901": [5, 4, 5, 5, 4, 6, 4], "1902": [5, 5, 6, 5, 4, 5, 4], "1903": [5, 5, 6, 6, 4, 4, 4]}
    scored = scorebook.score(pd.DataFrame({"Power": POWERS, **counts}), ["maxonian"])
    assert scored["maxonian"].tolist() == [5, 4, 7, 6, 1.5, 3, 1.5]


@pytest.mark.parametrize("system", BUILT_IN.systems, ids=IDS)
def test_a_system_needs_exactly_what_it_says(system):
    def has_blanks(frame):
        return bool(scorebook.score(frame, [system.id])[system.id].isna().any())

    plain = FACTS.drop(columns=YEARS)
    assert has_blanks(plain) == (Need.YEARLY_COUNTS in system.needs)
    if Need.YEARLY_COUNTS not in system.needs:
        assert has_blanks(plain.drop(columns="Eliminated")) == (Need.ELIMINATION_YEARS in system.needs)
        assert has_blanks(plain.drop(columns="Final year")) == (Need.FINAL_YEAR in system.needs)


def test_a_score_given_without_some_fact_is_the_score_with_it():
    full = scorebook.score(FACTS, "all")[IDS]
    random = np.random.default_rng(1)
    sparse = FACTS.drop(columns=[*YEARS, "Final year"])
    sparse["Eliminated"] = sparse["Eliminated"].mask(random.random(len(sparse)) < 0.3)
    partial = scorebook.score(sparse, "all")[IDS]
    assert partial.isna().any().any()
    pd.testing.assert_frame_equal(partial.fillna(full), full)


@st.composite
def complete_boards(draw):
    """Played year by year, so that every fact is there. Some are conceded, and some leave a survivor out."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows = []
    for board in range(draw(st.integers(1, 4))):
        years, alive = [], np.ones(7, dtype=bool)
        while len(years) < 9 and (not years or (years[-1].max() < 18 and random.random() < 0.85)):
            years.append(np.zeros(7, dtype=int))
            years[-1][alive] = random.multinomial(
                random.choice([34, 34, 32]), random.dirichlet(np.full(alive.sum(), 2.0))
            )
            alive = years[-1] > 0
        results = [None] * 7
        if years[-1].max() < 18 and alive.sum() > 2:
            results[random.choice(np.flatnonzero(alive))] = random.choice(["concession", "loss", "draw"])
        for seat, power in enumerate(POWERS):
            counts = {str(1901 + n): year[seat] for n, year in enumerate(years)}
            rows.append({"Board": board, "Power": power, "Result": results[seat], **counts})
    return pd.DataFrame(rows)


@given(complete_boards(), st.randoms(use_true_random=False))
def test_no_score_is_blank_and_no_order_matters(frame, random):
    scored = scorebook.score(frame, "all")
    assert scored[IDS].notna().all().all()
    order = random.sample(range(len(frame)), len(frame))
    pd.testing.assert_frame_equal(
        scorebook.score(frame.iloc[order], "all").sort_index(), scored, check_exact=True
    )
    alone = scorebook.score(frame.iloc[-7:], "all")
    pd.testing.assert_frame_equal(alone[IDS], scored[IDS].iloc[-7:], check_exact=True)


def arithmetic(working):
    """The sum that a reader would do from the words, and the answer that they state."""
    text, _, answer = working.rpartition(" = ")
    for words, figure in (
        (r"(\d+) \(\(.*?rounded\)", r"\1"),
        (r" \((the board's[^)]*|paid as \w+|\d+ / \d+², rounded down)\)", ""),
        (r"(\d) (payers?|leaders?|survivors?|shares?)\b", r"\1"),
        (r",? [a-z][^+−×/()]*", " "),
    ):
        text = re.sub(words, figure, text)
    return eval(text.translate({0xD7: "*", 0x2212: "-", 0xB2: "**2"})), float(answer)


@given(complete_boards())
def test_the_parts_in_each_working_add_up_to_the_score(frame):
    scored = scorebook.score(frame, "all", working=True)
    for system in IDS:
        for score, working in zip(scored[system], scored[f"{system} working"], strict=True):
            worked, stated = arithmetic(working) if " = " in working else (0, 0)
            assert worked == pytest.approx(score, abs=0.006), (system, working)
            assert stated == pytest.approx(score, abs=0.00051)


def test_working_reads_as_the_design_words_it():
    scored = scorebook.score(board_frame([4, 0, 9, 7, 7, 3, 4]), ["namur-18centres"], working=True)
    assert (
        scored["namur-18centres working"][3]
        == "1 playing + 17 for 7 centres + (14 + 7) / 2 for tied 2nd = 28.5"
    )


@pytest.mark.parametrize("typed", ["SUM OF SQUARES", "sumofsquares", "Sum-of-Squares"])
def test_a_system_is_found_however_it_is_typed(typed):
    assert BUILT_IN.find(typed).id == "sum-of-squares"


def test_the_registry_never_overwrites():
    with pytest.raises(ValueError, match="Two systems"):
        Registry([*BUILT_IN.systems, replace(BUILT_IN.systems[0], id="other")])


@pytest.mark.parametrize("system", BUILT_IN.systems, ids=IDS)
def test_a_systems_wording_mentions_every_parameter(system):
    assert set(re.findall(r"\{(\w+)\}", " ".join(system.wording))) == {*system.parameters, *system.forms}
    assert not set("{}[]") & set(system.description)


@pytest.mark.parametrize("language", ["fr", "de"])
@pytest.mark.parametrize("system", BUILT_IN.systems, ids=IDS)
def test_a_translated_rule_has_the_same_figures_and_optional_clauses(system, language):
    def figures(text):
        return sorted(re.findall(r"\d+(?:\.\d+)?", text))

    english = system.description
    with speaking(language):
        rule = system.description
    assert rule != english
    assert not set("{}[]") & set(rule)
    assert not re.search(r"\d\.\d", rule)
    assert figures(re.sub(r"(?<=\d),(?=\d)", ".", rule)) == figures(english)
