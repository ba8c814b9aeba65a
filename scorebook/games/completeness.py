"""Checks that an event's games are all there, and whole. "Final" has to pass these."""

from collections import Counter
from collections.abc import Iterator

import numpy as np
import pandas as pd

from scorebook.core.arrays import first_rows, present
from scorebook.core.labels import round_title
from scorebook.core.language import Phrase, Plural
from scorebook.core.log import Log
from scorebook.core.wording import AS_GIVEN, Template, counted, listed, say
from scorebook.games.rounds import missing_boards, missing_rounds
from scorebook.model.checks import Check, Finding, failed_check, log_failure
from scorebook.model.fields import GAME
from scorebook.model.seat_columns import Ending
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import Attendance, RollCall

_MOST_NAMED = 8


class Completeness:
    def __init__(self, seats: Seats, games: pd.DataFrame, settings: Settings, log: Log) -> None:
        self.seats, self.games, self.settings, self.log = seats, games, settings, log
        self.first = first_rows(seats["game"])
        self.short_rounds: set[str] = set()

    def checks(self, roll_call: RollCall | None, *, is_last: bool) -> Iterator[Check]:
        """The lines of Checks that say whether the event is complete.

        `is_last` says that no round is to come.
        """
        if not len(self.seats):
            return
        if self.seats.spec.has_powers and self.games["board_centres"].notna().any():
            yield self._centres()
        if roll_call:
            yield from self._roll_call(roll_call, is_last=is_last)
        if present(self.seats["round"]).any() and not self.seats["is_unlabelled"].all():
            yield self._board_numbers()
        if gaps := missing_rounds(self.seats):
            yield Check(
                say("Round numbers"), Finding.LOOK, say("There is no round {numbers:or}.", numbers=gaps)
            )
        yield self._players()

    def _fail(self, code: str, template: Template, at: int, **values: object) -> None:
        log_failure(self.log, code, say(template, **values), at, is_accepted=self.settings.finished)

    def _failure(self, name: str, detail: str) -> Check:
        return failed_check(name, detail, is_accepted=self.settings.finished)

    def _centres(self) -> Check:
        seats, most, name = self.seats, self.settings.map.centres, say("Centres")
        counts, neutral = self.games["board_centres"].to_numpy(), np.full(len(self.games), np.nan)
        if "neutral" in seats:
            neutral = seats.by_game(seats["neutral"]).max().to_numpy()
        is_off = (
            ~np.isnan(counts)
            & ~self.games["in_progress"].to_numpy()
            & (counts + np.nan_to_num(neutral) != most)
        )
        is_wrong = is_off & (~np.isnan(neutral) | (counts > most))
        message = Phrase(
            "{game} has {count} centres and {neutral} neutral, which don't add up to {most}. Correct a count."
        )
        for game in np.flatnonzero(is_wrong & (counts <= most)).tolist():
            row = self.first[game]
            self._fail(
                "centres-under",
                message,
                seats["centres_at"][row],
                game=seats.title(row),
                count=counts[game],
                neutral=neutral[game],
                most=most,
            )
        if not is_off.any():
            return Check(name, Finding.OK, say("Every finished board adds up to {most}.", most=most))

        def figures(game: int) -> str:
            text = Phrase("{game} has {count} and {neutral} neutral")
            if np.isnan(neutral[game]):
                text = Phrase("{game} has {count}")
            return say(text, game=seats.title(self.first[game]), count=counts[game], neutral=neutral[game])

        off = sorted(np.flatnonzero(is_off).tolist(), key=lambda game: not is_wrong[game])
        detail = say(
            "The map has {most}, but {boards}.", most=most, boards=listed(map(figures, off), most=_MOST_NAMED)
        )
        if (counts > most).any():
            return Check(name, Finding.FAILED, detail)
        if is_wrong.any():
            return self._failure(name, detail)
        advice = say("If the rest were neutral, type how many in a column headed Neutral.")
        return Check(name, Finding.LOOK, f"{detail} {advice}")

    def _roll_call(self, roll_call: RollCall, *, is_last: bool) -> Iterator[Check]:
        seats = self.seats
        has_begun = ~self.games["in_progress"].to_numpy()[seats["game"]]
        keys = list(roll_call.rounds)
        for position, (key, round_) in enumerate(roll_call.rounds.items()):
            here, title = seats["round_key"] == key, round_title(round_.label)
            marked = round_.players_wanted(self.settings.players.values())
            # Someone who only took over a seat has none of their own.
            marked -= Counter(set(seats["substitute"][here]) - set(seats["player"][here]))
            is_over = np.isin(seats["round_key"][has_begun], keys[position + 1 :]).any() or (
                is_last and has_begun[here].any()
            )
            if not marked or not (here.any() or is_over):
                continue
            name, count = say("Roll call: {round}", round=title), int(here.sum())
            detail = say(
                "{seats} in the results, and {marked} marked to play.",
                seats=counted(count, "seat"),
                marked=marked.total(),
            )
            standbys = {name for name, (mark, _) in round_.marks.items() if mark is Attendance.STANDBY}
            if called := len(standbys.intersection(seats["player"][here])):
                detail += " " + say(
                    Plural("{count} standby played too.", "{count} standbys played too."), count=called
                )
            if count >= marked.total():
                yield Check(name, Finding.OK, detail)
            elif not is_over:
                yield Check(name, Finding.LOOK, detail)
            else:
                self.short_rounds.add(key)
                missing = list(marked - Counter(seats["player"][here]))
                message = Phrase(
                    "{round} has {seats}, but the roll call has {marked} marked to play. There is no game "
                    "for {names}. Type the missing results, or correct the roll call."
                )
                self._fail(
                    "roll-call-differs",
                    message,
                    round_.marks[missing[0]][1],
                    round=title,
                    seats=counted(count, "seat"),
                    marked=marked.total(),
                    names=listed(missing),
                )
                yield self._failure(name, detail)

    def _board_numbers(self) -> Check:
        seats, gaps = self.seats, []
        name, message = say("Board numbers"), Phrase("{round} has no board {numbers:or}.")
        if seats.spec.board_header == GAME.header:
            name, message = say("Game numbers"), Phrase("{round} has no game {numbers:or}.")
        # A board that is doubtful, or has an error in its label, may be the missing one.
        is_reported = seats.has_unread_results or (self.games["ending"] == Ending.ERROR).any()
        for row, numbers in missing_boards(seats):
            gap = say(message, round=round_title(seats["round"][row]), numbers=numbers)
            gaps.append(gap)
            if not is_reported:
                self._fail(
                    "board-missing",
                    Phrase("{gap} Type it in, or correct the numbers."),
                    seats.at("board")[row],
                    gap=gap,
                )
        return (
            self._failure(name, " ".join(gaps[:_MOST_NAMED]))
            if gaps
            else Check(name, Finding.OK, say("No round has a gap."))
        )

    def _players(self) -> Check:
        seats, name = self.seats, say("Players")
        is_played = ~seats["not_played"] & ~self.games["in_progress"].to_numpy()[seats["game"]]
        is_empty = is_played & ~seats.filled("player")
        if not is_empty.any():
            return Check(name, Finding.OK, say("Every seat that was played has a player."))
        if not seats.filled("player").any():
            detail = say("No game has players, so there are no standings.")
            return Check(name, Finding.LOOK, f"{detail} {seats.name_advice}")
        nameless = (
            is_played
            & ~seats.anywhere(seats.filled("player"))
            & (np.bincount(seats["game"])[seats["game"]] > 1)
        )
        if len(at := seats["player_at"][is_empty & ~nameless]):
            message = Phrase(
                "There is no player at {cells}, so no one gets that score. If someone played, type the name."
            )
            self.log.add(
                "player-missing", message, at[0], cells=listed(map(self.log.cell_reference, at), most=6)
            )
        rows = np.flatnonzero(seats.first(nameless))
        if not len(rows):
            return Check(
                name, Finding.LOOK, say("There is no player in {seats}.", seats=counted(len(at), "seat"))
            )
        detail = say(
            "There are no players in {games}, so those scores go to nobody.",
            games=listed(map(seats.title, rows.tolist()), most=_MOST_NAMED),
        )
        if seats["player_at"][rows[0]] == seats["row_at"][rows[0]] and seats.name_advice:
            self._fail(
                "column-missing", AS_GIVEN, seats["table_at"][rows[0]], text=f"{detail} {seats.name_advice}"
            )
        else:
            self._fail(
                "player-missing",
                Phrase("{detail} Type the names."),
                seats["player_at"][rows[0]],
                detail=detail,
            )
        return self._failure(name, detail)
