"""Small events of typed scores, so that a test shows only the arithmetic of its totals."""

from tests.events import ranked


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
    return ranked({"Results": rows, "Settings": [["Official system", "Recorded"], *settings], **sheets})
