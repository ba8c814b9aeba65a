"""The Boards table: a line for each game."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Ints, first_rows, group_sum, group_text, in_words, mapped, present
from scorebook.core.language import Phrase
from scorebook.core.problems import HAS_ERROR
from scorebook.core.wording import say
from scorebook.model.event import RankedEvent
from scorebook.model.maps import POWER_NAMES, power_name
from scorebook.model.scored import ScoredGames
from scorebook.model.seat_columns import Ending, Finish
from scorebook.report.tables.table import (
    Mark,
    Owner,
    Table,
    TableColumn,
    system_figures,
    unless_empty,
)

_ENDINGS = {
    Ending.ERROR: HAS_ERROR,
    Ending.IN_PROGRESS: Phrase("In progress"),
    Ending.RECORDED: Phrase("Recorded"),
    Ending.CONCESSION: Phrase("Concession"),
    Ending.SOLO: Phrase("Solo"),
    Ending.DRAW: Phrase("{members}-way draw"),
    Ending.WIN: Phrase("Win"),
    Ending.SHARED_WIN: Phrase("Shared win"),
    Ending.NO_WINNER: Phrase("No winner"),
}


def boards_table(event: RankedEvent) -> Table:
    scored, seats = event.scored, event.scored.seats
    games = seats["game"].to_numpy()
    first, ending = first_rows(games), scored.games["ending"].to_numpy()
    keys = [key for key in ("file", "round", "board") if key in scored.shown]
    columns = [TableColumn(scored.shown[key], seats[key].to_numpy()[first]) for key in keys]
    words = in_words(lambda ending, members: say(_ENDINGS[ending], members=members), scored.games)
    marks: dict[Mark, Bools | Ints] = {
        Mark.WON_OUTRIGHT: np.isin(ending, (Ending.SOLO, Ending.CONCESSION)),
        Mark.UNSCORED: ending == Ending.ERROR,
    }
    endings = TableColumn(Phrase("Ending"), words, marks=marks)
    if scored.spec.highest_score_wins:
        columns += [
            *unless_empty(TableColumn(Phrase("Players"), np.bincount(games))),
            endings,
            *_winners(scored),
        ]
    else:
        columns += [endings, *unless_empty(*_powers(scored))]
    played = (seats["finish"] != Finish.NOT_PLAYED).to_numpy()
    for system in scored.systems:
        columns.append(
            system_figures(system.name, group_sum(games, np.where(played, system.scores, 0)), system.decimals)
        )
    return Table(Phrase("Boards"), columns, len(keys))


def _winners(scored: ScoredGames) -> list[TableColumn]:
    names = pd.Series(scored.cells["player"].values, dtype=object)[scored.seats["top"] > 0]
    names = names.fillna(say("(no name)")).sort_values()
    winners = group_text(
        scored.seats["game"].to_numpy()[names.index], names.to_numpy(), len(scored.games), ", "
    )
    best = TableColumn(Phrase("Winning score"), scored.games["winning_score"].to_numpy())
    return (
        [TableColumn(Phrase("Winners"), winners), *unless_empty(best)]
        if scored.seats["top"].count() or scored.seats.empty
        else []
    )


def _powers(scored: ScoredGames) -> list[TableColumn]:
    """Who topped each board, its last year, and each power's count. A power that is there twice has none."""
    if not scored.powers:
        return []
    seats, count, width = scored.seats, len(scored.games), len(scored.powers)
    games, powers = seats["game"].to_numpy(), seats["power"].to_numpy()
    position = pd.Index(scored.powers, dtype=object).get_indexer(pd.Index(powers, dtype=object))
    tops = np.flatnonzero(seats["top"] > 0)
    tops = tops[np.argsort(position[tops], kind="stable")]
    players = scored.cells["player"].values[tops]
    topped = mapped(powers[tops], power_name) + np.where(
        present(players), mapped(players, " ({})".format), ""
    )
    centres, known = np.full((count, width), np.nan), position >= 0
    slots = games[known] * width + position[known]
    centres.flat[slots] = seats["centres"][known]
    centres.flat[np.flatnonzero(np.bincount(slots) > 1)] = np.nan
    headers = [POWER_NAMES.get(power, power) for power in scored.powers]
    return [
        TableColumn(Phrase("Topped by"), group_text(games[tops], topped, count, ", ")),
        TableColumn(Phrase("Final year"), seats["final_year"].to_numpy()[first_rows(games)]),
        *(TableColumn(*power, owner=Owner.GAME) for power in zip(headers, centres.T, strict=True)),
        TableColumn(Phrase("Centres"), scored.games["board_centres"].to_numpy()),
    ]
