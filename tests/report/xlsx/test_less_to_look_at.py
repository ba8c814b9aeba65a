"""What only repeats something is hidden, and what Excel needs besides the cells is there."""

import re
import zipfile
from io import BytesIO

import numpy as np

from scorebook.cli.starter import examples, templates
from scorebook.core.addresses import address, sheet_of
from scorebook.core.language import speaking
from scorebook.core.wording import counted
from tests.events import Output, changed, event, put, run, saved, score
from tests.seating.weekends import names, roll_call


def hidden(page, header_row):
    return [cell.value for cell in page[header_row] if page.column_dimensions[cell.column_letter].hidden]


def part(output, name):
    return zipfile.ZipFile(BytesIO(output.content)).read(name).decode()


def test_standings_hides_a_column_only_while_it_repeats_the_total():
    assert hidden(score(event()).book["Standings"], 4) == ["Sum of Squares"]
    assert hidden(score(event()[:8]).book["Standings"], 4) == ["Round 1", "Sum of Squares"]
    adjusted = {"Results": event(), "Players": [["Player", "Adjustment"], [event()[1][3], 5]]}
    assert hidden(score(adjusted).book["Standings"], 4) == []


def test_a_column_that_repeats_the_total_stays_hidden_while_a_game_is_awaited():
    rows = [["Round", "Table", "Player", "Score"], [1, 1, "Ana", 9], [1, 1, "Bo", 4], [1, 2, "Cy", 7]]
    rows += [[1, 2, "Di", 5], [2, 1, "Ana"], [2, 1, "Cy"], [2, 2, "Bo", 3], [2, 2, "Di", 8]]
    output = score({"Results": rows, "Settings": [["Official system", "Recorded"]]})
    assert (output.provisional, hidden(output.book["Standings"], 4)) == (True, ["Recorded"])


def test_compare_is_hidden_unless_something_is_compared():
    assert score(event()).book["Compare"].sheet_state == "visible"
    assert score(saved(examples.other_game())).book["Compare"].sheet_state == "hidden"


def test_the_window_has_up_to_four_systems_side_by_side(tmp_path):
    put(tmp_path, "input/cup.xlsx", event())
    heading, first = run(tmp_path, "--systems", "carnage,tribute,olympic,vulcan").stdout.splitlines()[3:5]
    assert re.split(r"\s\s+", heading.strip()) == ["Sum of Squares", "Carnage", "Tribute", "Olympic"]
    assert len(re.findall(r"\b1 +[A-Z]", first)) == 4


def test_each_of_many_files_gets_two_lines(tmp_path):
    for number in range(4):
        put(tmp_path, f"input/{number}.xlsx", changed(E2="x", E9="y") if number else event())
    lines = run(tmp_path, "--jobs", "1").stdout.splitlines()
    assert (len(lines), lines[1].startswith("  0, under Sum of Squares (final): ")) == (10, True)
    assert (lines[3].startswith("  error: Results!E2"), "`scorebook check`" in lines[-1]) == (True, True)


def test_changes_says_the_effect_of_a_save_once(tmp_path):
    put(tmp_path, "input/cup.xlsx", rows := event())
    run(tmp_path)
    put(tmp_path, "input/cup.xlsx", changed(D2=rows[2][3], D3=rows[1][3], D9=rows[9][3], D10=rows[8][3]))
    run(tmp_path)
    first, *others = Output((tmp_path / "output/cup-scored.xlsx").read_bytes()).column("Changes", "Effect")
    assert (rows[1][3] in first, rows[8][3] in first, others) == (True, True, [None] * 3)


def test_the_weekends_template_is_short_and_none_asks_for_the_calculator():
    book = templates.row_per_player()
    assert ([page.title for page in book if page.sheet_state == "visible"], book["Settings"].max_row) == (
        ["Results", "Roll call", "How to", "Settings", "Players"],
        13,
    )
    assert {row[1] for row in templates.everything()["Settings"].values} == {"Value", None}


def test_a_chart_has_its_values_and_fonts_are_in_the_formats_order():
    output = score(event())
    chart = part(output, "xl/charts/chart1.xml")
    assert (chart.count("<numCache>"), f"<v>{output['Compare'][0]['Player']}</v>" in chart) == (6, True)
    assert re.search(
        r"<font><b [^>]*/>(<i [^>]*/>)?(<strike [^>]*/>)?<sz [^>]*/><color [^>]*/><name ",
        part(output, "xl/styles.xml"),
    )


def test_a_sheet_with_page_breaks_has_a_scale_and_is_not_fitted():
    book = score({"Roll call": roll_call(names(14), {})}).book
    for page in (book["Slips"], book["Board call"]):
        assert (page.sheet_properties.pageSetUpPr.fitToPage, 70 < page.page_setup.scale <= 100) == (
            None,
            True,
        )


def test_in_french_a_number_below_two_is_singular():
    with speaking("fr"):
        assert [counted(count, "centre") for count in (1.5, 2, 2.5)] == [
            "1,5 centre",
            "2 centres",
            "2,5 centres",
        ]
    assert counted(1.5, "centre") == "1.5 centres"


def test_an_address_is_whole_where_integers_have_32_bits():
    rows = np.array([1, 1_000_000], dtype=np.int32)
    assert sheet_of(address(3, rows, rows.astype(np.int32) % 100)).tolist() == [3, 3]
