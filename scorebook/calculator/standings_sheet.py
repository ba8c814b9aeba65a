"""The calculator's Standings sheet: each total beside the published one, and the ranks that follow."""

import numpy as np
import pandas as pd

from scorebook.calculator.expressions.expression import Expression, Groups, LiveSheet
from scorebook.calculator.expressions.operations import is_blank, or_zero, rounded, where
from scorebook.calculator.expressions.ranges import count_above, fetched, of_numbers
from scorebook.calculator.totals_sheet import LiveTotals
from scorebook.core.arrays import Bools, first_rows, group_any, group_ids
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import say
from scorebook.model.event import RankedEvent
from scorebook.standings.ranking import TopBoard, find_top_board

HEADER_ROW = 4


class LiveStandings:
    """The calculator's Standings sheet. The rows stay in the published order. A tie stays a tie."""

    def __init__(self, event: RankedEvent, totals: LiveTotals) -> None:
        self.event, self.totals, players = event, totals, event.players
        grouping = totals.grouping
        rivals = Groups(
            Phrase("event"), group_ids(players["order"].to_numpy() if grouping else np.zeros(len(players)))
        )
        self.sheet = sheet = LiveSheet(
            totals.sheet.model, grouping.sheet if grouping else Phrase("Standings"), rivals, HEADER_ROW
        )
        if grouping:
            sheet.first.append(sheet.value(grouping.header, players["group"].to_numpy()))
        name = sheet.value(Phrase("Player"), players["name"].to_numpy())
        published = sheet.value(Phrase("Published"), players["total"].to_numpy())
        published_rank = sheet.value(Phrase("Published rank"), players["rank"].to_numpy())
        ties = []
        if (players["tie_break"] != "").any():
            ties.append(
                sheet.value(
                    Phrase("How the published standings broke a tie"), players["tie_break"].to_numpy()
                )
            )
        self.row = sheet.value(
            Phrase("Row on Totals"), first_rows(totals.sheet.groups.ids) + totals.sheet.header_row + 1
        )
        total = fetched(totals.total, self.row).named(Phrase("Total"), is_kept=True)
        difference = rounded(total - published, 9).named(Phrase("Difference"), is_kept=True)
        differs = (is_blank(total) != is_blank(published)) | (or_zero(difference) != 0)
        self.differs = differs.named(Phrase("Differs"), is_kept=True)
        rank = self._rank(self._contending(total)).named(Phrase("Rank"), is_kept=True)
        sheet.first += [rank, name, total, published, difference, published_rank, *ties]

    def _contending(self, total: Expression) -> Expression:
        """The totals of those who get a rank, without the last digits, in which equal sums may differ."""
        settings, value = self.event.settings, rounded(self.totals.best_highest(total), 9)
        if settings.minimum_games:
            least = self.totals.rules.number(
                Phrase("minimum_games"), Phrase("Minimum games"), settings.minimum_games
            )
            value = where(
                fetched(self.totals.played, self.row).named(Phrase("Games")) >= least, value, np.nan
            )
        if (unranked := self.totals.roster["unranked"].to_numpy()).any():
            value = where(self.sheet.value(Phrase("Unranked"), unranked), np.nan, value)
        return value.named(Phrase("Ranked by"))

    def _rank(self, total: Expression) -> Expression:
        top_board = find_top_board(self.event.scored, self.event.settings, self.totals.roster["tie_order"])
        is_top = np.append(top_board.seats, False)[self.totals.results["seat"]]
        if not is_top.any():
            return count_above(total).named(Phrase("Players above")) + 1
        places = self.totals.rules.number(
            Phrase("top_board_places"), Phrase("Top board places"), top_board.places
        )
        is_placed = where(
            is_blank(place := self._on_top_board(top_board, is_top, total)), 0, or_zero(place) <= places
        )
        is_placed.named(Phrase("Placed by the top board"))
        others = count_above(where(is_placed, np.nan, total).named(Phrase("Ranked by total")))
        return where(is_placed, place, of_numbers("SUM", is_placed) + others + 1)

    def _on_top_board(self, top_board: TopBoard, is_top: Bools, total: Expression) -> Expression:
        """Each finalist's place on it. Blank for the others, and for all until it is scored."""
        totals = self.totals
        on_top = totals.sheet.value(Phrase("On the top board"), is_top)

        def of_top_game(value: Expression, header: str) -> Expression:
            return fetched(of_numbers("SUM", where(on_top, value, 0).named(header)), self.row).named(header)

        score = totals.of_seat("game_value", Phrase("Before weights"))
        waiting = of_numbers("SUM", of_top_game(is_blank(score), Phrase("Awaits the top board's score")))
        plays = self.sheet.value(
            Phrase("On the top board"),
            group_any(totals.sheet.groups.ids, is_top)[first_rows(totals.sheet.groups.ids)],
        )
        is_finalist = (plays & ~is_blank(total) & (waiting == 0)).named(Phrase("Finalist"))
        facts = [
            of_top_game(
                totals.best_highest(score) if key == "score" else totals.of_seat(key, _as_header(name)),
                say("Top board {fact}", fact=name),
            )
            for key, name in top_board.facts
            if key == "score" or key in totals.games.columns
        ]
        last = total
        if top_board.ties == "director":
            # Those who have no Tie order come after all who have one.
            order = top_board.tie_order.fillna(np.nan_to_num(top_board.tie_order.max()) + 1)
            last = -self.sheet.value(Phrase("Tie order"), order.to_numpy())
        elif top_board.ties == "last pick":
            picks = pd.Series(np.append(top_board.picks, np.nan)[totals.results["seat"]]).where(is_top)
            last = or_zero(
                self.sheet.value(Phrase("Pick"), picks.groupby(totals.sheet.groups.ids).max().to_numpy())
            )
        finalists, above = of_numbers("SUM", is_finalist).named(Phrase("Finalists")), None
        for fact in (*facts, last):
            by_fact = count_above(where(is_finalist, rounded(fact, 9), np.nan))
            above = by_fact if above is None else count_above(-(above * finalists + by_fact))
        assert above is not None
        return (above + 1).named(Phrase("Place on the top board"))


def _as_header(name: str) -> str:
    shown = translated(name)
    return shown[:1].upper() + shown[1:]
