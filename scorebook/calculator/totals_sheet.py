"""The calculator's Totals sheet: steps 5 to 10 of a total, as `crediting.py` and `totals.py` take them."""

from functools import cached_property
from typing import cast

import numpy as np
import pandas as pd

from scorebook.calculator.expressions.expression import Expression, Groups, LiveSheet
from scorebook.calculator.expressions.names import PLACE, for_key
from scorebook.calculator.expressions.operations import call, is_blank, where
from scorebook.calculator.expressions.ranges import fetched, of_numbers, place_without_ties
from scorebook.calculator.games_sheet import GamesSheet
from scorebook.core.arrays import Floats, group_ids
from scorebook.core.language import Phrase
from scorebook.core.wording import say
from scorebook.model.event import Grouping, RankedEvent
from scorebook.model.frames import look_up
from scorebook.model.value_steps import starters_share
from scorebook.standings.players import roster


class LiveTotals:
    """A row for each result, player by player in the order of the standings. A player with none has one
    row."""

    def __init__(self, event: RankedEvent, games: GamesSheet, grouping: Grouping | None = None) -> None:
        """With a grouping, the event's players are those of its groups."""
        self.grouping = grouping
        self.event, self.games, self.rules, self.settings = event, games, games.rules, event.settings
        results = event.results[["player", "round_id", "seat", "share"]]
        idle = pd.DataFrame(
            {
                "player": event.players.index.difference(pd.Index(results["player"])),
                "round_id": -1,
                "seat": -1,
            }
        )
        results = pd.concat([results, idle], ignore_index=True)
        results["standing"] = event.players.index.get_indexer(pd.Index(results["player"]))
        self.results = results = results.sort_values("standing", kind="stable", ignore_index=True)
        self.sheet = sheet = LiveSheet(
            games.sheet.model,
            grouping.totals if grouping else Phrase("Totals"),
            Groups(Phrase("player"), results["standing"].to_numpy()),
        )
        self.rounds = look_up(event.rounds, results["round_id"])
        self.roster = roster(pd.Index(event.players["name"], dtype=object), self.settings.players)
        if grouping:
            self.roster["adjustment"] = 0.0
            sheet.first.append(
                sheet.value(grouping.header, event.players["group"].to_numpy()[results["standing"]])
            )
        sheet.first.append(
            sheet.value(Phrase("Player"), event.players["name"].to_numpy()[results["standing"]])
        )
        sheet.first.append(
            sheet.value(Phrase("Round"), self.rounds["title"].fillna(say("No result")).to_numpy(dtype=object))
        )
        rows = np.argsort(games.order) + games.sheet.header_row + 1
        self.row = sheet.value(Phrase("Row on Games"), np.append(rows, np.nan)[results["seat"]])
        self.share = self._share()
        self.total, self.played = self._add_up(self._values())

    def of_seat(self, key: str, header: str) -> Expression:
        """The player's share of one of the Games sheet's columns."""
        value = fetched(self.games.columns[key], self.row)
        return (value if self.share is None else value * self.share).named(header)

    def best_highest(self, value: Expression) -> Expression:
        return -value if self.event.scored.sign < 0 else value

    def _share(self) -> Expression | None:
        seats = look_up(self.event.scored.seats, self.results["seat"])
        if self.settings.replacements != "pro rata" or seats["substitute"].isna().all():
            return None
        if "years_played" not in self.games.columns:
            return self.sheet.value(Phrase("Share (value)"), self.results["share"].to_numpy(dtype=float))
        is_replaced = seats["substitute"].notna().to_numpy()
        is_starter = (
            seats["player"] == self.event.players["name"].to_numpy()[self.results["standing"]]
        ).to_numpy()
        role = self.sheet.value(
            Phrase("Starter 1, substitute 2 (value)"), np.where(is_replaced, 2 - is_starter, 0)
        )
        before = self.sheet.input(
            Phrase("Years before the replacement"),
            seats["years_before_replacement"].where(is_replaced).to_numpy(),
            (0, 99),
        )
        years = fetched(self.games.columns["years_played"], self.row).named(
            Phrase("Years that the power played")
        )
        starters = cast(Expression, starters_share(cast(Floats, before), cast(Floats, years)))
        starters.named(Phrase("Starter's share"))
        return where(role == 0, 1, where(role == 1, starters, 1 - starters)).named(Phrase("Share"))

    def _values(self) -> Expression:
        is_sit_out = ((self.results["seat"] < 0) & (self.results["round_id"] >= 0)).to_numpy()
        if not is_sit_out.any():
            return self.of_seat("official", Phrase("Result"))
        points = self.rules.number(
            Phrase("sit_out_points"), Phrase("Sit-out points"), self.settings.sit_out_points
        )
        return where(
            self.sheet.value(Phrase("Sat out"), is_sit_out), points, self.of_seat("official", Phrase("Game"))
        ).named(Phrase("Result"))

    def _add_up(self, value: Expression) -> tuple[Expression, Expression]:
        """The total, and how many games count towards Minimum games. One that awaits its score does."""
        settings, rules = self.settings, self.rules
        has_score = ~is_blank(value) & ~is_blank(self.row) if self.row.may_be_blank else ~is_blank(value)
        amount = self._in_rounds(value)
        weight = self._weights(amount)
        total = of_numbers(
            "SUM", (amount if weight is None else (amount * weight).named(Phrase("Counted")))
        ).named(Phrase("Sum"))
        if weight is not None and settings.rest_weight:
            rest = where(weight == 0, amount, np.nan).named(Phrase("In the rest"))
            mean = (of_numbers("SUM", rest) / call("MAX", np.maximum, of_numbers("COUNT", rest), 1)).named(
                Phrase("Rest average")
            )
            total = (
                total
                + rules.number(Phrase("rest_weight"), Phrase("Rest average weight"), settings.rest_weight)
                * mean
            ).named(Phrase("With the rest"))
        played = of_numbers("SUM", has_score.named(Phrase("Is a scored game"))).named(Phrase("Games"))
        if settings.divide_plus is not None:
            divisor = (
                played
                + rules.number(Phrase("games_plus"), Phrase("Divide by games plus"), settings.divide_plus)
            ).named(Phrase("Divisor"))
            total = where(divisor > 0, total / divisor, np.nan).named(Phrase("Divided"))
        standing = self.results["standing"]
        adjustments = self.roster["adjustment"].to_numpy()[standing]
        given = np.where(~standing.duplicated() & (adjustments != 0), adjustments, np.nan)
        total = total + of_numbers("SUM", self.sheet.input(Phrase("Player's adjustment"), given)).named(
            Phrase("Adjustment")
        )
        seats = of_numbers("COUNT", self.row).named(Phrase("Seats"))
        is_waiting = (of_numbers("COUNT", value).named(Phrase("Results")) == 0) & (seats > 0)
        # An error in a setting or on the Players sheet leaves a total blank, and can only be mended there.
        is_known = settings.can_total and "official" not in settings.broken
        if (has_error := np.isnan(adjustments) | (not is_known)).any():
            is_waiting = is_waiting | self.sheet.value(Phrase("Has an error in the input (value)"), has_error)
        games = seats if self.event.results["value"].hasnans else played
        return where(is_waiting, np.nan, total).named(Phrase("Total"), is_kept=True), games

    @cached_property
    def _order(self) -> Expression:
        return self.sheet.value(Phrase("Order"), self.results.groupby("standing").cumcount().to_numpy() + 1)

    def _in_rounds(self, value: Expression) -> Expression:
        """Where several games of a round make one result, it stands on one of their rows."""
        if self.settings.several_games not in ("best", "sum"):
            return value
        rounds = Groups(
            Phrase("round"), group_ids(*(self.results[key].to_numpy() for key in ("standing", "round_id")))
        )
        is_best = (
            place_without_ties(self.best_highest(value), self._order, rounds).named(
                Phrase("Place in its round")
            )
            == 1
        )
        amount = value if self.settings.several_games == "best" else of_numbers("SUM", value, rounds)
        return where(is_best, amount, np.nan).named(Phrase("Round's result"))

    def _weights(self, amount: Expression) -> Expression | None:
        settings, contenders = self.settings, amount
        if not (settings.result_weights or settings.best_results):
            return None
        always = None
        if (always_counts := self.rounds["always_counts"].eq(True).to_numpy()).any():
            always = self.sheet.value(Phrase("Always counts"), always_counts)
            contenders = where(always, np.nan, amount).named(Phrase("May be dropped"))
        place = place_without_ties(self.best_highest(contenders), self._order).named(
            Phrase("Place among the player's")
        )
        if settings.result_weights:
            places = range(1, len(settings.result_weights) + 1)
            weight = for_key(
                self.rules.table(
                    Phrase("result_weights"),
                    Phrase("Result weights"),
                    settings.result_weights,
                    {PLACE: places},
                ),
                place,
            )
        else:
            weight = where(
                place
                <= self.rules.number(
                    Phrase("best_results"), Phrase("Best results"), settings.best_results or 0
                ),
                1,
                0,
            )
        return (weight if always is None else where(always, 1, weight)).named(Phrase("Counts"))
