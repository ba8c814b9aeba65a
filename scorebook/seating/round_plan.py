"""One round's boards: who is entered already, who goes where by standing, and the draw for the rest."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, count

import numpy as np
import pandas as pd

from scorebook.core.arrays import Bools, Floats, Ints, group_any, group_ids, objects
from scorebook.core.labels import Label, label_key, label_order, round_title, titled
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import name_key
from scorebook.core.wording import listed, say
from scorebook.model.event import RankedEvent, Seating
from scorebook.model.frames import NextSeats
from scorebook.seating import designs
from scorebook.seating.draw import Entries, draw_seats
from scorebook.seating.history import History, review
from scorebook.seating.search import SeatAssignment
from scorebook.seating.sitting import Sitting
from scorebook.seating.standing import StandingOrder, chooses_powers, seed_of
from scorebook.seating.swiss import draw_swiss
from scorebook.seating.wishes import pairs_kept_apart


class RoundPlan:
    """A round's boards, with the seats that are in the results and the people still to be seated."""

    def __init__(
        self,
        event: RankedEvent,
        seats: pd.DataFrame,
        label: Label,
        entered: pd.DataFrame,
        waiting: list[str],
        standbys: Sequence[str] = (),
    ) -> None:
        self.event, self.seats, self.label, self.standbys = event, seats, label, standbys
        self.settings, self.powers = event.settings, event.scored.powers
        self.word = event.scored.spec.word
        self.seed = seed_of(self.settings, label)
        self.entered_boards = sorted(dict.fromkeys(entered["board"]), key=label_order)
        self.played: list[Label] = list(dict.fromkeys(entered["board"][entered["is_played"]]))
        self.entered, self.empty = entered.dropna(subset="player"), entered[entered["player"].isna()]
        self.waiting = waiting
        self.people = sorted({*self.entered["player"], *waiting}, key=name_key)
        _, top_board = self.settings.top_board or ("", "")
        self.top_board = top_board if self.settings.is_top_board(label, top_board) else None

    @cached_property
    def history(self) -> History:
        return History(self.seats[self.seats["key"] != label_key(self.label)], self.people, self.powers)

    @cached_property
    def wishes(self) -> dict[tuple[int, int], Phrase]:
        return pairs_kept_apart(self.event, self.people, label_key(self.label))

    @cached_property
    def boards(self) -> dict[Label, int]:
        """How many people sit at each, the top board first."""
        seated = self.entered.groupby("board", sort=False).size().to_dict()
        size = len(self.powers) or self.settings.table_size
        total = len(self.entered) + len(self.waiting) - sum(seated.get(board, 0) for board in self.played)
        # A board that is entered with no names yet is used only if it is needed.
        labels: list[Label] = [
            board for board in self.entered_boards if board in seated and board not in self.played
        ]
        spare = chain(filter(None, [self.top_board]), self.entered_boards, count(1))
        taken = {label_key(board) for board in (*labels, *self.played)}
        while len(labels) * size < total:
            if (key := label_key(board := next(spare))) not in taken:
                taken.add(key)
                labels.append(board)
        sizes = {board: seated.get(board, 0) for board in labels}
        for _ in self.waiting:
            sizes[min(sizes, key=sizes.__getitem__)] += 1
        sizes |= {
            board: seated[board] for board in self.entered_boards if board in self.played and board in seated
        }
        return dict(sorted(sizes.items(), key=lambda item: (not self._is_top(item[0]), label_order(item[0]))))

    @property
    def has_small_table(self) -> bool:
        """Whether anyone would be seated at a table that is under the least size."""
        seated = self.entered["board"].value_counts()
        least = self.settings.fewest_at_a_table
        return any(seated.get(board, 0) < size < least for board, size in self.boards.items())

    def obstacle(self) -> str:
        """Why the entered seats can't be completed, if they can't."""
        sizes = [size for board, size in self.boards.items() if board not in self.played]
        if self.entered.dropna(subset="power").duplicated(["board", "power"]).any():
            return say("a board in the results has a power twice. Correct that first")
        if self.powers and set(sizes) - {len(self.powers)}:
            message = Phrase(
                "its boards in the results can't all have {size} players. Clear the names of those who "
                "aren't playing"
            )
            return say(message, size=len(self.powers))
        return ""

    def due_on_top_board(self) -> list[str]:
        """Those on other boards who are next in line for its empty seats.

        Whoever is placed above one of its players has declined a seat, or has a warning of their own.
        """
        is_top = np.array([self._is_top(board) for board in self.entered["board"]], dtype=bool)
        top = next(filter(self._is_top, self.boards), None)
        if top is None or top in self.played or not self._order.has_standings:
            return []
        level, finalists = (
            dict(zip(self.people, self._order.keys, strict=True)),
            self.entered["player"][is_top],
        )
        others = set(self.entered["player"][~is_top & ~self.entered["is_played"]]) - {
            *finalists,
            *self.waiting,
        }
        behind = (name for name in others if all(level[name][0] >= level[other][0] for other in finalists))
        queue = sorted({*behind, *self.waiting}, key=level.__getitem__)
        return [name for name in queue[: self.boards[top] - len(finalists)] if name in others]

    def warn_of_doubts(self, log: Log) -> None:
        """Warns, until its play begins, of what makes a seating by the standings unsure."""
        settings, top = self.settings, next(filter(self._is_top, self.boards), None)
        is_by_standings = settings.seat_by in ("standings", "swiss")
        if self.played or not (is_by_standings or top is not None):
            return
        if self._order.is_provisional:
            message = Phrase(
                "{round} is seated by standings that are still provisional. Check its seats again when the "
                "missing scores are in."
            )
            at = settings.at("seat_by" if is_by_standings else "top_board")
            log.add("seating-unsure", message, at, round=round_title(self.label))
        if top is not None and not self.powers and self.boards[top] < (settings.top_places or 0):
            message = Phrase(
                "The top board has {players:player}, so it can't decide {places} places. Seat more there, or "
                "lower Top board places."
            )
            at = settings.at("top_places")
            log.add("seating-unsure", message, at, players=self.boards[top], places=settings.top_places)

    def as_entered(self) -> Seating:
        entries = self._entries()
        empty = self.empty[self.empty["board"].isin(self.entered["board"]) & ~self.empty["is_played"]]
        columns = {key: empty[key] for key in ("board", "power", "player", "is_played")}
        return self._seating(entries, SeatAssignment(entries.board, entries.power))._replace(
            empty_seats=NextSeats.frame(pick=np.full(len(empty), np.nan), **columns)
        )

    def drawn(self, log: Log) -> Seating | None:
        """The round's seating. None if the hard rules can't be kept."""
        # Draw the whole round again as if nothing were entered. If those seats match that draw, keep it,
        # so that typing in one board as it finishes doesn't move the other players.
        if len(self.entered) and len(self.waiting) >= max(self.boards.values()):
            afresh = RoundPlan(
                self.event,
                self.seats,
                self.label,
                self.entered[:0],
                [*self.entered["player"], *self.waiting],
                self.standbys,
            )
            whole = None if afresh.obstacle() else afresh.drawn(Log(log.sheets))
            entered = set(
                zip(self.entered["board"], self.entered["player"], self.entered["power"], strict=True)
            )
            if whole and entered <= set(
                zip(whole.seats["board"], whole.seats["player"], whole.seats["power"], strict=True)
            ):
                seats = whole.seats.assign(is_played=whole.seats["board"].isin(self.played))
                return whole._replace(seats=self._in_entered_order(seats))
        entries, sizes = self._entries(), np.array(list(self.boards.values()))
        self._place_by_standing(entries, sizes, log)
        apart = np.zeros((len(self.people),) * 2, dtype=bool)
        for pair in self.wishes:
            apart[pair] = apart[pair[::-1]] = True
        given = entries, sizes, self._gives_powers, self.history, apart, self.seed
        if self.settings.seat_by == "swiss" and self._order.has_standings:
            placing = draw_swiss(*given, self._order.positions)
        elif self.powers:
            placing = draw_seats(*given, designs.with_powers(self.history, len(sizes)), None)
        else:
            later = len(self.history.boards_in_round)
            design = designs.without_powers(self._sitting.first_tables, self.people, later, len(sizes))
            placing = draw_seats(*given, design, self._sitting.is_due_to_start(self.people))
        is_new = np.arange(len(entries.person)) >= len(self.entered)
        if (pd.DataFrame({"person": entries.person, "board": placing.board}).duplicated() & is_new).any():
            return None
        return self._seating(entries, placing)

    def _in_entered_order(self, seats: pd.DataFrame) -> pd.DataFrame:
        """A board that is all in the results keeps its order there, to be typed straight from its slip."""
        entered = self.entered[["board", "player"]].assign(row=np.arange(len(self.entered)))
        rows = seats[["board", "player"]].merge(entered.drop_duplicates(["board", "player"]), how="left")[
            "row"
        ]
        boards = group_ids(seats["board"].to_numpy())
        has_new_seat = group_any(boards, rows.isna().to_numpy())
        return seats.iloc[np.lexsort((rows.mask(has_new_seat, 0), boards))].reset_index(drop=True)

    def _is_top(self, board: Label) -> bool:
        return self.settings.is_top_board(self.label, board)

    @cached_property
    def _by_choice(self) -> Bools:
        return np.array([chooses_powers(self.event, self.label, board) for board in self.boards])

    @property
    def _gives_powers(self) -> Bools:
        is_open = [bool(self.powers) and board not in self.played for board in self.boards]
        return np.logical_and(is_open, ~self._by_choice)

    @cached_property
    def _order(self) -> StandingOrder:
        return StandingOrder(self.event, self.label, self.people, self.standbys)

    def _entries(self) -> Entries:
        """The entered seats and then the others, each in an order that doesn't depend on the rows'."""
        people, boards, powers = (
            pd.Index(list(values), dtype=object) for values in (self.people, self.boards, self.powers)
        )
        columns = ((people, "player"), (boards, "board"), (powers, "power"))
        entered = sorted(
            zip(
                *(index.get_indexer(pd.Index(self.entered[name], dtype=object)) for index, name in columns),
                strict=True,
            )
        )
        waiting = [(people.get_loc(name), -1, -1) for name in sorted(self.waiting, key=name_key)]
        return Entries(*np.array(entered + waiting, dtype=np.int64).T.copy())

    def _place_by_standing(self, entries: Entries, sizes: Ints, log: Log) -> None:
        labels = list(self.boards)
        room = sizes - np.bincount(entries.board[entries.board >= 0], minlength=len(sizes))
        by_standings = self.settings.seat_by == "standings"
        chosen = {
            n: int(room[n])
            for n, board in enumerate(labels)
            if room[n] and (by_standings or self._is_top(board))
        }
        if not (chosen and self._order.has_standings):
            return
        at = self.settings.at("seat_by" if by_standings else "top_board")

        def warn(board: int, names: list[str]) -> None:
            message = Phrase(
                "{names} are tied for the last places at {game}, so lots were drawn. To settle it yourself, "
                "add director to Tie-breaks and fill in Tie order on the Players sheet."
            )
            game = titled(self.word, labels[board])
            log.add("seating-unsure", message, at, names=listed(names, most=30), game=game)

        self._order.fill(
            entries.person, entries.board, chosen, int(np.count_nonzero(room)) - len(chosen), warn
        )

    @cached_property
    def _sitting(self) -> Sitting:
        return Sitting(self.seats[self.seats["key"] != label_key(self.label)], self.settings)

    def _typed(self, seats: pd.DataFrame, column: str) -> Floats:
        """What the results have for each of the seats."""
        entered = self.entered[["board", "player", column]].drop_duplicates(["board", "player"])
        return seats[["board", "player"]].merge(entered, how="left")[column].to_numpy(dtype=np.float64)

    def _seat_numbers(self, seats: pd.DataFrame) -> Floats:
        names, typed, numbers = (
            seats["player"].to_numpy(),
            self._typed(seats, "seat_number"),
            np.zeros(len(seats)),
        )
        for rows in seats.groupby("board", sort=False).indices.values():
            order = self._sitting.order(names[rows].tolist(), typed[rows].tolist(), self.seed)
            numbers[rows] = [order.index(name) + 1 for name in names[rows]]
        return numbers

    def _with_typed_picks(self, seats: pd.DataFrame) -> Floats:
        """A board whose turns are all in the results keeps them."""
        typed = self._typed(seats, "pick")
        keeps_ours = group_any(group_ids(seats["board"].to_numpy()), np.isnan(typed)) | seats["pick"].isna()
        return np.where(keeps_ours, seats["pick"], typed)

    def _seating(self, entries: Entries, placing: SeatAssignment) -> Seating:
        labels = objects(self.boards)
        chooses = self._by_choice[placing.board] & group_any(placing.board, placing.power < 0)
        picks = np.full(len(chooses), np.nan)
        if chooses.any():
            picks[chooses] = self._order.picks(entries.person[chooses], placing.board[chooses])
        seats = NextSeats.frame(
            board=labels[placing.board],
            power=objects([*self.powers, None])[placing.power],
            player=objects(self.people)[entries.person],
            pick=picks,
            is_played=np.array([board in self.played for board in labels])[placing.board],
        )
        seats["pick"] = picks = self._with_typed_picks(seats)
        if not self.powers:
            seats["seat"] = self._seat_numbers(seats)
        order = np.lexsort((entries.person, seats["seat"], placing.power, picks, placing.board))
        numbered = seats.assign(person=entries.person, power_id=placing.power).iloc[order]
        titles = self.event.scored.rounds.set_index("order")["title"].to_dict()
        flaws = review(numbered, self.history, self.wishes, titles, self.word)
        return Seating(
            self.label,
            self._in_entered_order(seats.iloc[order]),
            flaws,
            self.history.fewest_repeats(len(labels)),
            NextSeats.empty(),
        )
