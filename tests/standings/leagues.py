"""Small events of typed scores, so that a test shows only the arithmetic of its totals."""

from tests.events import score


def league(results, settings=(), **sheets):
    """`results` has each player's scores by round: None for a round missed, a list for several games."""
    rows = [["Round", "Player", "Score"]]
    for player, scores in results.items():
        for round_, games in enumerate(scores, 1):
            rows += [
                [round_, player, game]
                for game in (games if isinstance(games, list) else [games])
                if game is not None
            ]
    return score({"Results": rows, "Settings": [["Official system", "Recorded"], *settings], **sheets})


def struck(output, player):
    """The headers of the player's results that are struck through."""
    page = output.book["Standings"]
    row = next(row for row in page.iter_rows(min_row=5) if row[1].value == player)
    return [page.cell(4, cell.column).value for cell in row if cell.font.strike]
