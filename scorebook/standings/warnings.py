"""Warnings of what was typed, but had no effect or another one than it seems to."""

from typing import Any

import pandas as pd

from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import name_key, suggestion
from scorebook.core.wording import say
from scorebook.model.scored import ScoredGames
from scorebook.model.setting import WORKBOOK
from scorebook.model.settings import Settings
from scorebook.standings.ranking import Ranking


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
            log.add(
                "player-unknown",
                message,
                team.at,
                severity="question",
                team=team.text,
                advice=advice,
                about=team.text,
            )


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
            "adjustment-dropped",
            message,
            scored.cells["adjustment"].at[seat],
            player=player,
            amount=-amount,
            about=player,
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
        log.add(
            "tie-unsettled",
            text,
            settings.at("top_board_ties"),
            names=names[tied.index],
            about=names[tied.index[0]],
        )
    for tie_break, players in ranking.unsettled:
        log.add("tie-unsettled", message, at, names=names[players], fact=tie_break, about=names[min(players)])
