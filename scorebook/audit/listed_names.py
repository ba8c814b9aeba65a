"""Compares the names in the results with each other, with the Players sheet, and with their ids."""

import re
from itertools import islice

import pandas as pd

from scorebook.audit.similar_names import ask_about_similar_names, ask_about_similar_teams, ways_for_a_name
from scorebook.core.arrays import frame_of, mapped
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.own_columns import OwnColumn
from scorebook.core.spelling import closest, name_key
from scorebook.core.wording import plain_number
from scorebook.model.roster import Appearances
from scorebook.model.scored import ScoredGames
from scorebook.model.setting import WORKBOOK
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PlayerEntry

_MOST_UNLISTED = 200
_ALIKE = 60
"""Out of 100. Names that share a word, or most of their letters, reach it."""
_MOST_ASKED = 200
_OWNER = "player|member|membership|person|spieler|mitglied|mitglieds|joueur|wdd|wdr|db|database"
_ID_HEADER = re.compile(
    rf"(?:{_OWNER})(?:player)?(?:id|no|nr|number|nummer)|id(?:{_OWNER})|homonyme|licen[cs]e"
)


def ask_about_names(
    named: Appearances, settings: Settings, log: Log, *, is_pooled: bool, is_under_way: bool = False
) -> None:
    names = named.names
    doubted = ask_about_similar_names(named, settings, log)
    ask_about_similar_teams(settings, log)
    absent = [entry for entry in settings.players.values() if entry.name not in names]
    on_roll_call = set(map(name_key, settings.roll_call.players if settings.roll_call else ()))
    expected = on_roll_call if is_under_way else set()  # They may still come.
    unseen = [entry for entry in absent if name_key(entry.name) not in expected and entry.name not in doubted]
    _warn_of_absent(unseen, is_pooled, log)
    meant = (
        entry
        for entry in absent
        if (entry.team or entry.unranked) and (is_pooled or entry.origin == WORKBOOK)
    )
    strays = [entry.name for entry in meant if on_roll_call and name_key(entry.name) not in on_roll_call]
    doubted |= _warn_of_other_spellings(strays, named, doubted, settings, log)
    if 2 * (len(settings.players) - len(absent)) <= len(names):
        return
    from rapidfuzz import fuzz, process

    cells = _first_cells(named)
    registered = {*settings.players, *on_roll_call}
    unused = [entry.name for entry in absent]
    unlisted = (name for name in names if name_key(name) not in registered and name not in doubted)
    for name in islice(unlisted, _MOST_UNLISTED):
        likeliest = process.extractOne(
            name, unused, scorer=fuzz.WRatio, processor=str.casefold, score_cutoff=_ALIKE
        )
        if likeliest:
            _ask_if_listed(name, likeliest[0], cells[name], log)
        else:
            message = Phrase("{name} played, but is not on the Players sheet. Add them.")
            log.add("player-not-listed", message, cells[name], name=name)


def _ask_if_listed(name: str, other: str, at: int, log: Log) -> None:
    message = Phrase("{name} played, but is not on the Players sheet. {other} is on it, and has no game.")
    ways = ways_for_a_name(name, [other])
    log.add("player-not-listed", message, at, severity="question", name=name, other=other, ways=ways)


def _first_cells(named: Appearances) -> "pd.Series[int]":
    cells = pd.Series(named.at, named.coded.values)
    return cells[~cells.index.duplicated()]


def _warn_of_other_spellings(
    strays: list[str], named: Appearances, doubted: set[str], settings: Settings, log: Log
) -> set[str]:
    """Warns of a name that the Players sheet spells another way. The roll call vouches for a name, but its
    team would be lost if the Players sheet spelt it otherwise.

    `strays` are on the Players sheet alone. Returns the names that were warned of.
    """
    if not strays:
        return set()
    unlisted = [
        name for name in named.names if name_key(name) not in settings.players and name not in doubted
    ]
    pairs = {closest(stray, unlisted): stray for stray in strays[:_MOST_UNLISTED] if stray not in doubted}
    cells = _first_cells(named)
    for name in filter(None, pairs):
        _ask_if_listed(name, pairs[name], cells[name], log)
    return set(filter(None, pairs))


def _warn_of_absent(absent: list[PlayerEntry], is_pooled: bool, log: Log) -> None:
    """Warns of those on the Players sheet who have no result.

    A folder's Players sheet is for all its files, so one file needn't have everyone on it.
    """
    expected = [entry for entry in absent if entry.adjustment and (is_pooled or entry.origin == WORKBOOK)]
    for entry in expected:
        message = Phrase(
            "The adjustment for {name} was not counted, since nobody of that name played. Check the spelling."
        )
        log.add(
            "player-never-played", message, entry.at, severity="question", name=entry.name, about=entry.name
        )
    if others := [entry for entry in absent if (entry.adjustment or entry.sat_out) and entry not in expected]:
        message = Phrase(
            "An adjustment or a sit-out was not counted for {names:and}, who played no game here. Check the "
            "spelling."
        )
        log.add("player-never-played", message, others[0].at, names=(entry.name for entry in others))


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
