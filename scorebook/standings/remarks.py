"""Lines for the title on what else decides the ranks, since the Notes column may not be printed."""

from collections.abc import Iterator

import pandas as pd

from scorebook.core.language import Phrase
from scorebook.core.phrases import counted, with_sign
from scorebook.core.wording import say
from scorebook.model.scored import ScoredGames
from scorebook.model.setting import FOLDER
from scorebook.model.settings import Settings


def direction_remarks(scored: ScoredGames, settings: Settings) -> Iterator[str]:
    if scored.sign < 0:
        yield say("The lowest total wins.")
    elif scored.spec.score_sign(settings) < 0:
        yield say("The lowest score wins a table, and the highest total wins the event.")


def adjustment_remarks(players: pd.DataFrame) -> Iterator[str]:
    adjusted = players[players["adjustment"].abs() > 0]
    if len(adjusted):
        amounts = map("{} {}".format, adjusted["name"], map(with_sign, adjusted["adjustment"]))
        yield say("Totals include adjustments: {amounts:and}.", amounts=amounts)


def folder_remarks(scored: ScoredGames, players: pd.DataFrame, settings: Settings) -> Iterator[str]:
    """What a folder set for its season or circuit, where it changes one file's own standings too."""
    if not (settings.season or settings.circuit) or scored.is_pooled:
        return
    minimum = settings.given.get("minimum_games")
    if minimum and minimum.origin == FOLDER and (short := int((~players["has_enough"]).sum())):
        message = Phrase(
            "The folder's Minimum games of {games} applies here too, and leaves {players} unranked. To have "
            "it apply to the season alone, use Season minimum games."
        )
        yield say(message, games=settings.minimum_games, players=counted(short, "player"))
    adjusted = [e.name for e in settings.players.values() if e.adjustment and e.adjustment_origin == FOLDER]
    if names := players["name"][players["name"].isin(adjusted)].tolist():
        message = Phrase(
            "The folder's Adjustment for {names:and} applies here too. To leave it out, set it to 0 in this "
            "file."
        )
        yield say(message, names=names)
