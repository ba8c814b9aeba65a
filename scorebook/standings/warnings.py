"""Warnings of what was typed, but had no effect or another one than it seems to."""

from itertools import islice
from typing import Any

import pandas as pd

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import closest, name_key, suggestion
from scorebook.core.wording import say
from scorebook.model.scored import ScoredGames
from scorebook.model.setting import WORKBOOK
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import PlayerEntry
from scorebook.standings.players import Appearances
from scorebook.standings.ranking import Ranking
from scorebook.standings.similar_names import warn_of_similar_names, warn_of_similar_teams

_MOST_UNLISTED = 200
_MAY_BE_LISTED = Phrase(
    "{name} played, but is not on the Players sheet. Did you mean {other}, who has no game? If not, add them."
)


def warn_of_names(
    named: Appearances, settings: Settings, log: Log, *, is_pooled: bool, is_under_way: bool = False
) -> None:
    names = named.names
    doubted = warn_of_similar_names(named, settings, log)
    warn_of_similar_teams(settings, log)
    absent = [entry for entry in settings.players.values() if entry.name not in names]
    on_roll_call = set(map(name_key, settings.roll_call.players if settings.roll_call else ()))
    expected = on_roll_call if is_under_way else set()  # They may still come.
    _warn_of_absent([entry for entry in absent if name_key(entry.name) not in expected], is_pooled, log)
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
        likeliest = process.extractOne(name, unused, scorer=fuzz.WRatio, processor=str.casefold)
        if likeliest:
            message = _MAY_BE_LISTED
        else:
            message = Phrase("{name} played, but is not on the Players sheet. Add them.")
        log.add("player-not-listed", message, cells[name], name=name, other=likeliest and likeliest[0])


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
        log.add("player-not-listed", _MAY_BE_LISTED, cells[name], name=name, other=pairs[name])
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
        log.add("player-never-played", message, entry.at, severity="warning", name=entry.name)
    if others := [entry for entry in absent if (entry.adjustment or entry.sat_out) and entry not in expected]:
        message = Phrase(
            "An adjustment or a sit-out was not counted for {names:and}, who played no game here. Check the "
            "spelling."
        )
        log.add("player-never-played", message, others[0].at, names=(entry.name for entry in others))


def warn_of_no_teams(settings: Settings, log: Log) -> None:
    if any(entry.team for entry in settings.players.values()):
        return
    message = Phrase("{setting} is set, but nobody has a Team on the Players sheet. Fill that in.")
    if team_round := next((entry for entry in settings.rounds.values() if entry.team_round), None):
        log.add("setting-unused", message, team_round.at, setting=Phrase("Team round"))
    if settings.team_best:
        log.add("setting-unused", message, settings.at("team_best"), setting=Phrase("Team best"))


def warn_of_unknown_teams(settings: Settings, log: Log, *, is_pooled: bool) -> None:
    teams = {name_key(entry.team): entry.team for entry in settings.players.values() if entry.team}
    for key, ((team, _, _), *_) in settings.team_adjustments.items():
        if key not in teams and (is_pooled or team.origin == WORKBOOK):
            message = Phrase(
                "The adjustment for {team} was not counted, since nobody is in that team. {advice}"
            )
            advice = suggestion(team.text, teams.values(), say("Fill in Team on the Players sheet."))
            log.add("player-unknown", message, team.at, team=team.text, advice=advice)


def warn_of_dropped_penalties(scored: ScoredGames, results: pd.DataFrame, log: Log) -> None:
    if not results["is_dropped"].any():
        return
    dropped = results["seat"][results["is_dropped"]]
    seats = scored.seats[scored.seats.index.isin(dropped) & (scored.seats["adjustment"] < 0)]
    message = Phrase(
        "{player}'s penalty of {amount} was dropped, with the game that it is on. If it should count all the "
        "same, move it to Adjustment on the Players sheet."
    )
    for seat, player, amount in zip(seats.index, seats["player"], seats["adjustment"], strict=True):
        log.add(
            "adjustment-dropped", message, scored.cells["adjustment"].at[seat], player=player, amount=-amount
        )


def warn_of_unsettled_ties(
    ranking: Ranking, names: "pd.Index[Any]", settings: Settings, log: Log, *, has_powers: bool
) -> None:
    if has_powers:
        message = Phrase(
            "{names:and} stay tied, since {fact} is not known for some of their games. Type those games' "
            "Centres, Eliminated or Pick in the results."
        )
    else:
        message = Phrase(
            "{names:and} stay tied, since {fact} is not known for some of their games. Type those games' "
            "Table and Score in the results."
        )
    at = settings.at("tie_breaks") or settings.at("top_board")
    tied = ranking.ranks[ranking.by_top_board].loc[lambda ranks: ranks.duplicated(keep=False)]
    if len(tied) and settings.top_board_ties == "director":
        text = Phrase(
            "{names:and} are tied on the top board. To settle it, give them a Tie order on a Players "
            "sheet: 1 wins."
        )
        log.add("tie-unsettled", text, settings.at("top_board_ties"), names=names[tied.index])
    for tie_break, players in ranking.unsettled:
        log.add("tie-unsettled", message, at, names=names[players], fact=tie_break)
