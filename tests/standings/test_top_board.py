"""The top board's own rules."""

from tests.events import POWERS, ranked

PEOPLE = ["Ana", "Bo", "Cleo", "Dev", "Eva", "Femi", "Gus"]


def top_board(centres, eliminated, *settings):
    seats = zip(POWERS, PEOPLE, centres, eliminated, [3, 1, 2, 4, 5, 6, 7], strict=True)
    rows = [
        ["Round", "Board", "Power", "Player", "Centres", "Eliminated", "Pick"],
        *([1, 1, *s] for s in seats),
    ]
    rules = [["Top board", "Round 1 Board 1"], ["Top board places", 7], *settings]
    return ranked({"Results": rows, "Settings": rules}).by_player("Rank")


def test_a_top_board_by_centres_then_the_later_elimination():
    ranks = top_board(
        [18, 5, 11, 0, 0, 0, 0], [None] * 3 + [1903, 1906, 1904, 1905], ["Top board by", "centres"]
    )
    assert list(ranks) == ["Ana", "Cleo", "Bo", "Eva", "Gus", "Femi", "Dev"]


def test_a_tie_on_the_top_board_goes_to_the_last_pick():
    ranks = top_board([8, 8, 8, 4, 3, 2, 1], [None] * 7, ["Top board ties", "last pick"])
    assert [ranks[name] for name in PEOPLE[:3]] == [1, 3, 2]


def test_a_pick_that_cant_be_read_is_an_error():
    seats = zip(POWERS, PEOPLE, [8, 8, 8, 4, 3, 2, 1], [3, "?!", 2, 4, 5, 6, 7], strict=True)
    rows = [["Round", "Board", "Power", "Player", "Centres", "Pick"], *([1, 1, *seat] for seat in seats)]
    rules = [["Top board", 1, 1], ["Top board places", 3], ["Top board ties", "last pick"]]
    assert ranked({"Results": rows, "Settings": rules}).found("error") == [("bad-number", "F3")]


def test_or_to_the_directors_order():
    seats = zip(POWERS, PEOPLE, [8, 8, 8, 4, 3, 2, 1], strict=True)
    output = ranked(
        {
            "Results": [["Round", "Board", "Power", "Player", "Centres"], *([1, 1, *seat] for seat in seats)],
            "Settings": [["Top board", 1, 1], ["Top board places", 3], ["Top board ties", "director"]],
            "Players": [["Player", "Tie order"], ["Cleo", 1], ["Ana", 2]],
        }
    )
    assert list(output.by_player("Rank").items())[:3] == [("Cleo", 1), ("Ana", 2), ("Bo", 3)]


def test_a_tie_that_is_left_to_the_director_asks_for_the_order():
    seats = zip(POWERS, PEOPLE, [8, 8, 7, 5, 3, 2, 1], strict=True)
    rows = [["Round", "Board", "Power", "Player", "Centres"], *([1, 1, *seat] for seat in seats)]
    settings = [["Top board", 1, 1], ["Top board places", 3], ["Top board ties", "director"]]
    assert "Ana and Bo are tied on the top board" in ranked({"Results": rows, "Settings": settings}).message(
        "tie-unsettled"
    )
