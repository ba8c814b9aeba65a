"""Finds one name with two ids, which may be two people."""

import re
from itertools import islice

import pandas as pd

from scorebook.core.arrays import frame_of, mapped
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.wording import plain_number
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Settings

_MOST_ASKED = 200


_OWNER = "player|member|membership|person|spieler|mitglied|mitglieds|joueur|wdd|wdr|db|database"


_ID_HEADER = re.compile(
    rf"(?:{_OWNER})(?:player)?(?:id|no|nr|number|nummer)|id(?:{_OWNER})|homonyme|licen[cs]e"
)


def ask_about_two_ids(scored: ScoredGames, settings: Settings, log: Log) -> None:
    """Ids are the user's own columns, in the results and on the Players sheets."""
    found = []
    for key, column in scored.own.items():
        if _may_be_an_id(key):
            ids = frame_of(
                {
                    "name": scored.seats["player"].to_numpy(),
                    "id": mapped(column.values, _as_id),
                    "at": column.at,
                }
            ).dropna()
            # A bare ID may as well number the rows or the games.
            if key.word != "id" or (
                ids.duplicated(["name", "id"]).any()
                and not ids.drop_duplicates(["name", "id"])["id"].duplicated().any()
            ):
                found.append(ids.assign(header=key.word))
    listed_ids = [
        (entry.name, _as_id(value), entry.at, key.word)
        for entry in settings.players.values()
        for key, value in (*entry.replaced, *entry.own.items())
        if _may_be_an_id(key)
    ]
    if not (found or listed_ids):
        return
    ids = pd.concat([pd.DataFrame(listed_ids, columns=["name", "id", "at", "header"]), *found])
    ids = ids.dropna().drop_duplicates(["name", "header", "id"])
    message = Phrase(
        "{name} has the ids {ids:and}, and may be two people. If so, make their names differ; if not, "
        "correct an id."
    )
    twice = ids[ids.duplicated(["name", "header"], keep=False)].groupby(["name", "header"], sort=False)
    for (name, _), own in islice(twice, _MOST_ASKED):
        log.add("player-two-ids", message, own["at"].iloc[1], name=name, ids=own["id"], about=str(name))


def _may_be_an_id(key: OwnColumn) -> bool:
    return key.word == "id" or bool(_ID_HEADER.fullmatch(key.word))


def _as_id(value: object) -> str | None:
    """0 is what a link to an empty cell shows."""
    return (plain_number(value) if isinstance(value, float) else str(value)).strip().lstrip("0") or None
