import openpyxl
import pytest

import scorebook
from scorebook.cli.starter import FILES, FIRST_FILES, examples, templates
from scorebook.model.setting import Scope
from scorebook.model.settings import SETTINGS
from tests.events import POWERS, ROOT, Output, assert_is_the_event, boards, event, refusal, run, saved, score


def described(book):
    return [
        (
            page.title,
            page.sheet_state,
            page.freeze_panes,
            list(page.values),
            {letter: size.width for letter, size in page.column_dimensions.items()},
            [
                (str(rule.sqref), rule.formula1, rule.formula2, rule.prompt)
                for rule in page.data_validations.dataValidation
            ],
            [
                (str(cells.sqref), rule.formula)
                for cells in page.conditional_formatting
                for rule in cells.rules
            ],
        )
        for page in book
    ]


@pytest.mark.parametrize("name", FIRST_FILES)
def test_the_committed_file_is_current(name):
    fresh = Output(saved(FILES[name]())).book
    assert described(openpyxl.load_workbook(ROOT / name)) == described(fresh), "Run docs/generate.py"


def test_the_row_per_player_template_filled_in():
    assert_is_the_event(
        score(saved(templates.everything(event()[1:])), folder=saved(templates.folder_settings()))
    )


def test_the_row_per_board_template_filled_in():
    book = templates.row_per_board()
    for board in boards():
        book["Results"].append(
            [*board[0][:2], *(row[field] for field in (3, 4, 5) for row in board), board[0][6]]
        )
    book["Results"].append([3, 1])
    assert [cell.value for cell in book["Results"][1]][9:16] == POWERS
    assert_is_the_event(score(saved(book)))


@pytest.mark.parametrize(
    "build", [templates.simple, templates.row_per_player, templates.row_per_board, templates.progress]
)
def test_a_blank_template_says_that_it_is_blank(build):
    assert "no results yet" in refusal(saved(build())).message


def test_the_simple_template_has_five_columns_and_one_setting():
    book = templates.simple()
    assert [cell.value for cell in book["Results"][1]] == event()[0][:5]
    assert [line[:2] for line in book["Settings"].values][1:] == [("Official system", "Sum of Squares")]


def test_every_setting_has_its_line_of_help():
    lines = list(templates.folder_settings()["Settings"].values)[1:]
    settings = [setting for setting in SETTINGS.values() if Scope.WORKBOOK not in setting.scope]
    assert [
        (line[0], line[-1].startswith(setting.help)) for line, setting in zip(lines, settings, strict=True)
    ] == [(s.name, True) for s in settings]


def test_the_example_is_clean_and_believable():
    output = score(saved(examples.diplomacy()))
    assert output.found("error", "warning", "note") == []
    assert (len(output["Boards"]), set(output.column("Standings", "Games"))) == (12, {3})
    assert {"Solo", "Shared top", "Eliminated"} <= set(output.column("Scores", "Finish"))
    assert "made-up" in output.lines("Standings")[0][0]


def test_init_writes_the_made_up_club_on_request(tmp_path):
    run(tmp_path, "init", "--club")
    club = scorebook.score_event(tmp_path / "input/club")
    assert (club.problems, len(club.sheet("Events")), club.standings["Games"].sum()) == ([], 9, 9 * 6 * 7)
