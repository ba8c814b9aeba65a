"""The Seating, Board call, Slips and Ceremony tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, group_ids, last_marked, mapped, objects, present
from scorebook.core.labels import game_title, label_key, round_title, titled
from scorebook.core.language import Phrase, Plural
from scorebook.core.places import place_name
from scorebook.core.spelling import fold
from scorebook.core.wording import commas, counted, listed, say
from scorebook.model.event import Ranked, RankedEvent, Seating
from scorebook.model.frames import Flaw
from scorebook.model.maps import power_name
from scorebook.model.scored import ScoredGames
from scorebook.model.side_sheets import Attendance
from scorebook.report.tables.standings import standings_title
from scorebook.report.tables.table import (
    Mark,
    Owner,
    Role,
    Table,
    TableColumn,
    TableTitle,
    field_column,
    figures,
)
from scorebook.standings.awards import as_shared, award_title

_PLACES_READ_OUT, _TEAMS_READ_OUT = 7, 3
_FLAWS = {
    Flaw.BROKEN_WISH: Phrase("Broken wish. {text}"),
    Flaw.REPEAT_POWER: Phrase("Repeat power. {text}"),
    Flaw.REPEAT_MEETING: Phrase("Repeat meeting. {text}"),
}
_NOT_KEPT_APART = Plural("{count} pair not kept apart", "{count} pairs not kept apart")


class _ReadOut(NamedTuple):
    """A line of the ceremony."""

    award: str
    place: str
    name: str
    score: float
    detail: str
    is_first: bool


def next_step(event: Ranked) -> str:
    """What the director of an event with a roll call can do now."""
    if not isinstance(event, RankedEvent):
        return ""
    scored, seating = event.scored, event.seating
    if seating and seating.pasting:
        boards = counted(seating.seats["board"].nunique(), scored.spec.word.lower())
        wishes = int((seating.flaws["kind"] == Flaw.BROKEN_WISH).sum())
        facts = commas([boards, say(_NOT_KEPT_APART, count=wishes)]) if wishes else boards
        message = Phrase("{round} is seated ({facts}): see Seating, Board call and Slips. {paste}")
        title, steps = round_title(seating.round), seating.pasting.instruction
        is_fixed = event.settings.is_fixed(seating.round)
        if all(seating.pasting.is_new) and not (is_fixed or event.settings.answers.are_in_folder):
            offer = Phrase(
                'To fix these seats, add this line to the Settings sheet: "{setting} | {round}". Or paste '
                "them. {paste}"
            )
            steps = say(offer, setting=Phrase("Fixed seats"), round=title, paste=steps)
        return say(message, round=title, facts=facts, paste=steps)
    if any(entry.problem.code == "round-not-seated" for entry in event.logged):
        return ""
    if seating and event.settings.fixed_seats and not seating.seats["is_played"].any():
        return say("{round} is seated: see Board call and Slips.", round=round_title(seating.round))
    if not (scored.roll_call and scored.to_come) or scored.games["in_progress"].any():
        return ""
    label = scored.to_come[0].label
    if (round_ := scored.roll_call.rounds.get(label_key(label))) and round_.marks:
        return ""  # A problem says why it was not seated.
    message = Phrase(
        "{round} is next: mark who plays on Roll call. If the event is over, take the rounds that were not "
        "played off {sheets:and}."
    )
    sheets = [Phrase("Roll call"), Phrase("Rounds")] if event.settings.rounds else [Phrase("Roll call")]
    return say(message, round=round_title(label), sheets=sheets)


def seating_table(event: RankedEvent) -> Table | None:
    """To be pasted into the results."""
    if not (event.seating and (pasting := event.seating.pasting)):
        return None
    columns = [
        TableColumn(header, values, owner=Owner.OURS if isinstance(header, Phrase) else Owner.USER)
        for header, values in zip(pasting.headers, pasting.cells.T, strict=True)
    ]
    # The header is pasted too, so the user's must stay as they are. Ours is understood in English as well.
    theirs = {fold(column.label) for column in columns if column.owner is Owner.USER}
    for column in columns:
        if column.owner is Owner.OURS and fold(column.label) in theirs:
            column.label = column.header
    table = Table(Phrase("Seating"), columns)
    table.ours["Player"].role = Role.NAME
    table.ours["Player"].marks[Mark.IN_RESULTS] = ~np.array(pasting.is_new)
    boards = table.ours[event.scored.spec.board_header].values
    table.games = group_ids(boards[last_marked(present(boards))])
    return table


def board_call_table(event: RankedEvent) -> Table | None:
    """The Board call table, by name. Each row's game is its board's position in the round."""
    seating, scored = event.seating, event.scored
    if seating is None:
        return None
    seats = seating.to_play.assign(game=group_ids(seating.to_play["board"].to_numpy()))
    seats["by_power"] = seats["power"].map({power: n for n, power in enumerate(scored.powers)}).fillna(-1)
    by_name = seats.sort_values("player", key=lambda names: names.map(fold), kind="stable")
    status = say("{round}: find your name", round=round_title(seating.round))
    seatless = (
        say("{subject}: {detail}.", subject=heading, detail=listed(names, most=30))
        for heading, names in without_seats(event).items()
    )
    empty = [
        say(
            Phrase("{power} on {board}") if power else Phrase("a seat on {board}"),
            power=power_name(power),
            board=titled(scored.spec.word, board),
        )
        for board, power in seating.empty_seats[["board", "power"]].to_numpy()
    ]
    remarks = [*seatless, *([say("Nobody has {seats:and}.", seats=empty)] if empty else [])]
    return Table(
        Phrase("Board call"),
        _columns(scored, by_name, ("Player", scored.spec.board_header, "Power", "Pick", "Seat")),
        title=TableTitle(event.title, status, " ".join(remarks), provisional=False),
        games=by_name["game"].to_numpy(),
        seat_order=by_name["by_power"].to_numpy(dtype=int),
        game_titles=_board_titles(event, seating),
        footnotes=[*_flaw_counts(seating, bool(scored.powers)), *filter(None, [_where_to_paste(seating)])],
        details=[say(_FLAWS[kind], text=text) for kind, text in seating.flaws[["kind", "text"]].to_numpy()],
    )


def slips_table(event: RankedEvent) -> Table | None:
    if event.seating is None:
        return None
    seats, scored = event.seating.to_play, event.scored
    if len(event.seating.empty_seats):
        seats = pd.concat([seats, event.seating.empty_seats])
    to_fill_in = (field_column(header, blanks(len(seats)), Role.TO_FILL_IN) for header in scored.to_fill_in)
    return Table(
        Phrase("Slips"),
        [*_columns(scored, seats, ("Seat", "Pick", "Power", "Player")), *to_fill_in],
        games=group_ids(seats["board"].to_numpy()),
        game_titles=_board_titles(event, event.seating),
        caption=event.title,
    )


def _board_titles(event: RankedEvent, seating: Seating) -> list[tuple[str, str]]:
    titles = []
    for board in dict.fromkeys(seating.to_play["board"]):
        title = game_title(event.scored.spec.word, seating.round, board)
        if event.settings.is_top_board(seating.round, board):
            titles.append((say("{title}: top board", title=title), event.top_board_line))
        else:
            titles.append((title, ""))
    return titles


def _columns(scored: ScoredGames, seats: pd.DataFrame, names: Sequence[str]) -> list[TableColumn]:
    """Those of the named columns that apply to these seats."""
    columns = [
        TableColumn(scored.spec.board_header, seats["board"].to_numpy()),
        TableColumn(Phrase("Player"), seats["player"].to_numpy(), Role.NAME),
    ]
    if scored.powers:
        columns.append(TableColumn(Phrase("Power"), mapped(seats["power"].to_numpy(), power_name)))
    if seats["pick"].notna().any():
        columns.append(TableColumn(Phrase("Pick"), seats["pick"].to_numpy()))
    if seats["seat"].notna().any():
        columns.append(TableColumn(Phrase("Seat"), seats["seat"].to_numpy()))
    by_name = {column.name: column for column in columns}
    return [by_name[name] for name in names if name in by_name]


def without_seats(event: RankedEvent) -> dict[str, list[str]]:
    """Those who are present but have no seat, and so would look for their names in vain. By heading."""
    seating, roll_call = event.seating, event.scored.roll_call
    if not (seating and roll_call and (round_ := roll_call.rounds.get(label_key(seating.round)))):
        return {}
    seated, found = set(seating.seats["player"]), {}
    marks = {name: mark for name, (mark, _) in round_.marks.items()} | dict.fromkeys(
        seating.byes, Attendance.SITS_OUT
    )
    for wanted, heading in (
        (Attendance.SITS_OUT, say("Sitting out")),
        (Attendance.STANDBY, say("Standing by")),
    ):
        if names := [name for name, mark in marks.items() if mark is wanted and name not in seated]:
            found[heading] = sorted(names, key=fold)
    return found


def _flaw_counts(seating: Seating, has_powers: bool) -> Iterator[str]:
    counts, fewest = seating.flaws.groupby("kind")["count"].sum(), seating.fewest_repeats
    meetings = counts.get(Flaw.REPEAT_MEETING, 0)
    if not fewest:
        yield say("Repeat meetings: {count}.", count=meetings)
    elif meetings == fewest:
        yield say("Repeat meetings: {count}. That is the fewest possible.", count=meetings)
    else:
        yield say("Repeat meetings: {count}. No seating has under {fewest}.", count=meetings, fewest=fewest)
    if has_powers:
        yield say("Repeat powers: {count}.", count=counts.get(Flaw.REPEAT_POWER, 0))
    yield say("Broken wishes: {count}.", count=counts.get(Flaw.BROKEN_WISH, 0))


def _where_to_paste(seating: Seating) -> str:
    return say("For the director: {paste}", paste=seating.pasting.instruction) if seating.pasting else ""


def ceremony_table(event: RankedEvent) -> Table | None:
    """The Ceremony table, in the order of reading out."""
    scored = event.scored
    if not scored.roll_call or scored.to_come or event.players.empty:
        return None
    lines = [
        *_awards_read_out(event),
        *_ranks_read_out(say("Team"), event.teams, _TEAMS_READ_OUT, "counted"),
        *_ranks_read_out(say("Overall"), event.players, _PLACES_READ_OUT, "tie_break"),
    ]
    awards, places, names, scores, details, is_first = (
        objects(getattr(line, field) for line in lines) for field in _ReadOut._fields
    )
    columns = [
        TableColumn(Phrase("Award"), awards, Role.TEXT),
        TableColumn(Phrase("Place"), places, Role.TEXT),
        TableColumn(Phrase("Name"), names, Role.NAME, marks={Mark.FIRST: is_first.astype(bool)}),
        figures(Phrase("Score"), scores.astype(np.float64), scored.official_decimals),
        TableColumn(Phrase("Detail"), details, Role.TEXT),
    ]
    title = standings_title(event)
    status = title.status if event.provisional else say("The ceremony, in the order of reading out")
    remarks = [event.top_board_line]
    if len(event.teams) and event.results["is_dropped"].any():
        remarks.append(say("For the teams, no result is dropped."))
    return Table(
        Phrase("Ceremony"),
        columns,
        title=title._replace(status=status, remarks="\n".join(filter(None, remarks))),
    )


def _awards_read_out(event: RankedEvent) -> Iterator[_ReadOut]:
    scored = event.scored
    awards = event.awards.sort_values(["group", "place"], ascending=[True, False], kind="stable")
    for award in awards.to_dict("records"):
        seat, is_first = scored.seats.iloc[award["seat"]], award["place"] == 1
        where = game_title(scored.spec.word, seat["round"], seat["board"])
        detail = commas([counted(seat["centres"], "centre"), where]) if seat["is_sound_board"] else where
        yield _ReadOut(
            award_title(award["group"], has_powers=bool(scored.powers)),
            say("Best") if is_first else say("Runner-up"),
            award["player"],
            award["score"],
            as_shared(detail) if award["is_shared"] else detail,
            is_first,
        )


def _ranks_read_out(heading: str, ranked: pd.DataFrame, last: int, details: str) -> Iterator[_ReadOut]:
    """The lines that read out some ranks. `details` names a column of `ranked`."""
    read_out = ranked[ranked["rank"] <= last]
    for row in read_out.sort_values("rank", ascending=False, kind="stable").to_dict("records"):
        place = place_name(int(row["rank"]) - 1, int((read_out["rank"] == row["rank"]).sum()))
        detail = row[details]
        if row.get("by_top_board") and not row["names_top_board"]:
            detail = "; ".join(filter(None, (say("top board"), detail)))
        yield _ReadOut(heading, place, row["name"], row["total"], detail, row["rank"] == 1)
