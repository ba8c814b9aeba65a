"""Checks that an event's games are all there, and whole. "Final" has to pass these."""

from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, first_rows, mapped, present
from scorebook.core.labels import game_title, round_title
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.wording import listed, say
from scorebook.games.rounds import missing_boards, missing_rounds
from scorebook.model.checks import Check, Finding, failed_check, log_failure
from scorebook.model.fields import GAME
from scorebook.model.seat_columns import Ending
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import TITLES, title_key

_MOST_NAMED = 8


class Completeness:
    def __init__(self, seats: Seats, games: pd.DataFrame, settings: Settings, log: Log) -> None:
        self.seats, self.games, self.settings, self.log = seats, games, settings, log
        self.first = first_rows(seats["game"])

    def checks(self, of_roll_call: Iterable[Check]) -> Iterator[Check]:
        """The lines of Checks that say whether the event is complete."""
        if not len(self.seats):
            return
        if self.seats.spec.has_powers and self.games["board_centres"].notna().any():
            yield self._centres()
        yield from of_roll_call
        if present(self.seats["round"]).any() and not self.seats["is_unlabelled"].all():
            yield self._board_numbers()
        if gaps := missing_rounds(self.seats):
            yield Check(
                say("Round numbers"), Finding.LOOK, say("There is no round {numbers:or}.", numbers=gaps)
            )
        yield self._players()

    def _fail(self, code: str, message: str, at: int, about: str) -> bool:
        """Asks about a game or a round. Returns whether the director has accepted it."""
        about = about and self.log.answers.here(about)
        return log_failure(self.log, code, message, at, about, is_finished=self.settings.finished)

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
        is_accepted = True
        for game in np.flatnonzero(is_wrong & (counts <= most)).tolist():
            title = seats.title(row := self.first[game])
            text = say(message, game=title, count=counts[game], neutral=neutral[game], most=most)
            is_accepted &= self._fail("centres-under", text, seats["centres_at"][row], title)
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
            return failed_check(name, detail, is_accepted=is_accepted)
        advice = say("If the rest were neutral, type how many in a column headed Neutral.")
        rows = self.first[is_off].tolist()
        if self.settings.finished or all(seats.is_confirmed(row, self.log) for row in rows):
            return failed_check(name, detail, is_accepted=True)
        return Check(name, Finding.FAILED, f"{detail} {advice}")

    def _board_numbers(self) -> Check:
        seats, gaps = self.seats, []
        name, message = say("Board numbers"), Phrase("{round} has no board {numbers:or}.")
        if seats.spec.says_table:
            name, message = say("Table numbers"), Phrase("{round} has no table {numbers:or}.")
        elif seats.spec.board_header == GAME.header:
            name, message = say("Game numbers"), Phrase("{round} has no game {numbers:or}.")
        # A board that is doubtful, or has an error in its label, may be the missing one.
        is_reported = seats.has_unread_results or (self.games["ending"] == Ending.ERROR).any()
        is_accepted = self.settings.finished or not is_reported
        for row, numbers in missing_boards(seats):
            round_, word = seats["round"][row], seats.spec.board_header
            numbers = [n for n in numbers if not self.log.answers.ignores(game_title(word, round_, n))]
            if numbers:  # The others are under Ignore.
                gaps.append(say(message, round=round_title(round_), numbers=numbers))
            if numbers and not is_reported:
                text = say("{gap} Type it in, or correct the numbers.", gap=gaps[-1])
                is_accepted &= self._fail("board-missing", text, seats.at("board")[row], round_title(round_))
        if not gaps:
            return Check(name, Finding.OK, say("No round has a gap."))
        return failed_check(name, " ".join(gaps[:_MOST_NAMED]), is_accepted=is_accepted)

    def _players(self) -> Check:
        seats, name = self.seats, say("Players")
        is_played = ~seats["not_played"] & ~self.games["in_progress"].to_numpy()[seats["game"]]
        is_empty = is_played & ~seats.filled("player")
        if not is_empty.any():
            return Check(name, Finding.OK, say("Every seat that was played has a player."))
        if not seats.filled("player").any():
            detail = say("No game has players, so there are no standings.")
            return Check(name, Finding.LOOK, f"{detail} {seats.name_advice}")
        rows = np.flatnonzero(
            seats.first(is_played & ~seats.anywhere(seats.filled("player")) & (seats.sizes > 1))
        )
        if not len(rows):  # The audit asks about them.
            return Check(name, Finding.LOOK, say("There is no player in {seats:seat}.", seats=is_empty.sum()))
        titles, row = map(seats.title, rows.tolist()), rows[0]
        detail = say(
            "There are no players in {games}, so those scores go to nobody.",
            games=listed(titles, most=_MOST_NAMED),
        )
        if seats["player_at"][row] == seats["row_at"][row] and seats.name_advice:
            code, at, advice = "column-missing", seats["table_at"][row], seats.name_advice
        else:
            code, at, advice = "player-missing", seats["player_at"][row], say("Type the names.")
        is_accepted = self._fail(code, f"{detail} {advice}", at, seats.title(row) if len(rows) == 1 else "")
        return failed_check(name, detail, is_accepted=is_accepted)


def check_titles(seats: Seats, settings: Settings) -> Iterator[Check]:
    if not (settings.titles and seats.has_titles):
        return
    first = first_rows(seats["game"])
    titles = seats["title"][first]

    def named(chosen: Bools) -> str:
        return listed(sorted(set(titles[chosen].tolist()) - {None}, key=title_key), most=30)

    is_cooperative = seats.are_cooperative(settings)[first]
    unlisted = named(mapped(titles, lambda title: title_key(title) not in settings.titles).astype(bool))
    sentences = {
        Phrase("The lowest score wins {titles}."): named((seats["score_sign"][first] < 0) & ~is_cooperative),
        Phrase("All win or lose together at {titles}."): named(is_cooperative),
        Phrase("The Titles sheet has no line for {titles}."): unlisted,
    }
    count = say(
        "{plays:play} of {titles:title}.", plays=len(first), titles=len(set(titles.tolist()) - {None})
    )
    details = (say(sentence, titles=names) for sentence, names in sentences.items() if names)
    yield Check(translated(TITLES), Finding.LOOK if unlisted else Finding.OK, " ".join([count, *details]))
