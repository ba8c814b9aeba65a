"""Matches names across an archive's files, as a season does."""

import pandas as pd

from scorebook.core.arrays import distinct
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.model.roster import listed_names, one_spelling
from scorebook.model.settings import Settings


def with_one_spelling(
    seats: pd.DataFrame, settings: Settings, log: Log
) -> tuple[pd.DataFrame, dict[str, str]]:
    """With the spelling that each name got. A game that then has someone twice is left out."""
    typed = seats["player"].to_numpy()
    spelt = one_spelling(distinct(typed), listed_names(settings), log).values
    seats = seats.assign(player=pd.Series(spelt, seats.index, dtype=object))
    named = seats.assign(typed=pd.Series(typed, seats.index, dtype=object)).dropna(subset="player")
    twice = named[named.duplicated(["game", "player"])]
    for seat in twice.to_dict("records"):
        message = Phrase(
            "{player} is in this game twice, by the archive's Players sheet, so it was left out. "
            "Correct Also known as."
        )
        log.add("player-twice", message, seat["player_at"], player=seat["player"])
    forms = named[~named["player"].isin(twice["player"])].drop_duplicates(["event", "typed"])
    for seat in forms[forms.duplicated(["event", "player"])].to_dict("records"):
        message = Phrase(
            "{player} has two names in {file}, whose own winner and ranks take them for two people. "
            "Correct the name there."
        )
        log.add("names-similar", message, seat["player_at"], player=seat["player"], file=seat["file"])
    return seats[~seats["game"].isin(twice["game"])], dict(zip(typed.tolist(), spelt.tolist(), strict=True))
