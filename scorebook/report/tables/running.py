"""The Seating, Board call, Slips and Ceremony tables."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, group_ids, last_marked, objects, present
from scorebook.core.labels import game_title, label_key, round_title, titled
from scorebook.core.language import Phrase
from scorebook.core.phrases import counted, listed
from scorebook.core.places import place_name
from scorebook.core.spelling import fold
from scorebook.core.wording import say
from scorebook.model.event import Ranked, RankedEvent, Seating
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import Attendance
from scorebook.report.tables.standings import standings_title
from scorebook.report.tables.table import Mark, Role, Table, TableColumn, TableTitle, figures

_PLACES_READ_OUT, _TEAMS_READ_OUT = 7, 3


def next_step(event: Ranked) -> str:
    """What the director of an event with a roll call can do now."""
    if not isinstance(event, RankedEvent):
        return ""
    scored, seating = event.scored, event.seating
    if seating and seating.pasting:
        boards = counted(seating.seats["board"].nunique(), scored.spec.board_header.lower())
        wishes = int((seating.flaws["kind"] == "Broken wish").sum())
        facts = f"{boards}, {counted(wishes, 'pair')} not kept apart" if wishes else boards
        message = Phrase("{round} is seated ({facts}): see Seating, Board call and Slips. {paste}")
        return say(message, round=round_title(seating.round), facts=facts, paste=seating.pasting.instruction)
    if not (scored.roll_call and scored.to_come) or scored.games["in_progress"].any():
        return ""
    label = scored.to_come[0].label
    if (round_ := scored.roll_call.rounds.get(label_key(label))) and round_.marks:
        return ""  # A problem says why it was not seated.
    message = Phrase(
        "{round} is next: mark who plays on Roll call. If the event is over, take the rounds that were not "
        "played off {sheets}."
    )
    sheets = "Roll call and Rounds" if event.settings.rounds else "Roll call"
    return say(message, round=round_title(label), sheets=sheets)


def seating_table(event: RankedEvent) -> Table | None:
    """To be pasted into the results."""
    if not (event.seating and (pasting := event.seating.pasting)):
        return None
    columns = [TableColumn(*pair) for pair in zip(pasting.headers, pasting.cells.T, strict=True)]
    by_header = {column.header: column for column in columns}
    by_header["Player"].role = Role.NAME
    by_header["Player"].marks[Mark.IN_RESULTS] = ~np.array(pasting.is_new)
    boards = by_header[event.scored.spec.board_header].values
    return Table(Phrase("Seating"), columns, games=group_ids(boards[last_marked(present(boards))]))


def board_call_table(event: RankedEvent) -> Table | None:
    """By name. Each row's game is its board's position in the round."""
    seating, scored = event.seating, event.scored
    if seating is None:
        return None
    seats = seating.to_play.assign(game=group_ids(seating.to_play["board"].to_numpy()))
    by_name = seats.sort_values("player", key=lambda names: names.map(fold), kind="stable")
    status = say("{round}: find your name", round=round_title(seating.round))
    seatless = (f"{heading}: {listed(names, most=30)}." for heading, names in without_seats(event).items())
    empty = [
        say(
            Phrase("{power} on {board}") if power else Phrase("a seat on {board}"),
            power=power,
            board=titled(scored.spec.board_header, board),
        )
        for board, power in seating.empty_seats[["board", "power"]].to_numpy()
    ]
    remarks = [*seatless, *([say("Nobody has {seats:and}.", seats=empty)] if empty else [])]
    return Table(
        Phrase("Board call"),
        _columns(scored, by_name, ("Player", scored.spec.board_header, "Power", "Pick", "Seat")),
        title=TableTitle(event.title, status, " ".join(remarks), provisional=False),
        games=by_name["game"].to_numpy(),
        game_titles=_board_titles(event, seating),
        footnotes=[*_flaw_counts(seating, bool(scored.powers)), *filter(None, [_where_to_paste(seating)])],
        details=[f"{kind}. {text}" for kind, text in seating.flaws[["kind", "text"]].to_numpy()],
    )


def slips_table(event: RankedEvent) -> Table | None:
    if event.seating is None:
        return None
    seats, scored = event.seating.to_play, event.scored
    if len(event.seating.empty_seats):
        seats = pd.concat([seats, event.seating.empty_seats])
    return Table(
        Phrase("Slips"),
        _columns(scored, seats, ("Seat", "Pick", "Power", "Player", *scored.to_fill_in)),
        games=group_ids(seats["board"].to_numpy()),
        game_titles=_board_titles(event, event.seating),
        caption=event.title,
    )


def _board_titles(event: RankedEvent, seating: Seating) -> list[tuple[str, str]]:
    titles = []
    for board in dict.fromkeys(seating.to_play["board"]):
        title = game_title(event.scored.spec.board_header, seating.round, board)
        if event.settings.is_top_board(seating.round, board):
            titles.append((say("{title}: top board", title=title), event.top_board_line))
        else:
            titles.append((title, ""))
    return titles


def _columns(scored: ScoredGames, seats: pd.DataFrame, headers: Sequence[str]) -> list[TableColumn]:
    """Those of the headers that apply to these seats."""
    columns = [
        TableColumn(scored.spec.board_header, seats["board"].to_numpy()),
        TableColumn(Phrase("Player"), seats["player"].to_numpy(), Role.NAME),
        *(TableColumn(header, blanks(len(seats)), Role.TO_FILL_IN) for header in scored.to_fill_in),
    ]
    if scored.powers:
        columns.append(TableColumn(Phrase("Power"), seats["power"].to_numpy()))
    if seats["pick"].notna().any():
        columns.append(TableColumn(Phrase("Pick"), seats["pick"].to_numpy()))
    if seats["seat"].notna().any():
        columns.append(TableColumn(Phrase("Seat"), seats["seat"].to_numpy()))
    by_header = {column.header: column for column in columns}
    return [by_header[header] for header in headers if header in by_header]


def without_seats(event: RankedEvent) -> dict[str, list[str]]:
    """Those who are present but have no seat, and so would look for their names in vain. By heading."""
    seating, roll_call = event.seating, event.scored.roll_call
    if not (seating and roll_call and (round_ := roll_call.rounds.get(label_key(seating.round)))):
        return {}
    seated, found = set(seating.seats["player"]), {}
    for wanted, heading in ((Attendance.SITS_OUT, "Sitting out"), (Attendance.STANDBY, "Standing by")):
        if names := [
            name for name, (mark, _) in round_.marks.items() if mark is wanted and name not in seated
        ]:
            found[heading] = sorted(names, key=fold)
    return found


def _flaw_counts(seating: Seating, has_powers: bool) -> Iterator[str]:
    counts, fewest = seating.flaws.groupby("kind")["count"].sum(), seating.fewest_repeats
    meetings, message = counts.get("Repeat meeting", 0), "Repeat meetings: {count}."
    if fewest:
        message += (
            " That is the fewest possible." if meetings == fewest else " No seating has under {fewest}."
        )
    yield say(message, count=meetings, fewest=fewest)
    if has_powers:
        yield say("Repeat powers: {count}.", count=counts.get("Repeat power", 0))
    yield say("Broken wishes: {count}.", count=counts.get("Broken wish", 0))


def _where_to_paste(seating: Seating) -> str:
    return say("For the director: {paste}", paste=seating.pasting.instruction) if seating.pasting else ""


def ceremony_table(event: RankedEvent) -> Table | None:
    """In the order of reading out."""
    scored = event.scored
    if not scored.roll_call or scored.to_come or event.players.empty:
        return None
    lines: list[tuple[str, str, str, float, str]] = []
    for award in event.awards.sort_values(["group", "place"], ascending=[True, False], kind="stable").to_dict(
        "records"
    ):
        seat = scored.seats.iloc[award["seat"]]
        where = game_title(scored.spec.board_header, seat["round"], seat["board"])
        detail = f"{counted(seat['centres'], 'centre')}, {where}" if seat["is_sound_board"] else where
        place = "Best" if award["place"] == 1 else "Runner-up"
        detail += " (shared)" if award["is_shared"] else ""
        lines.append((f"Best {award['group']}", place, award["player"], award["score"], detail))
    for heading, ranked, last, column in (
        ("Team", event.teams, _TEAMS_READ_OUT, "counted"),
        ("Overall", event.players, _PLACES_READ_OUT, "tie_break"),
    ):
        read_out = ranked[ranked["rank"] <= last]
        for row in read_out.sort_values("rank", ascending=False, kind="stable").to_dict("records"):
            place = place_name(int(row["rank"]) - 1, int((read_out["rank"] == row["rank"]).sum()))
            detail = row[column]
            if row.get("by_top_board") and "top board" not in detail:
                detail = "; ".join(filter(None, ("top board", detail)))
            lines.append((heading, place, row["name"], row["total"], detail))
    awards, places, names, scores, details = (objects(line[i] for line in lines) for i in range(5))
    columns = [
        TableColumn(Phrase("Award"), awards, Role.TEXT),
        TableColumn(Phrase("Place"), places, Role.TEXT),
        TableColumn(
            Phrase("Name"), names, Role.NAME, marks={Mark.FIRST: np.isin(places, ("Best", "1st", "tied 1st"))}
        ),
        figures(Phrase("Score"), scores.astype(np.float64), scored.official_decimals),
        TableColumn(Phrase("Detail"), details, Role.TEXT),
    ]
    title = standings_title(event)
    status = title.status if event.provisional else "The ceremony, in the order of reading out"
    is_summed_otherwise = len(event.teams) and event.results["is_dropped"].any()
    remarks = (event.top_board_line, "For the teams, no result is dropped." if is_summed_otherwise else "")
    return Table(
        Phrase("Ceremony"),
        columns,
        title=title._replace(status=status, remarks="\n".join(filter(None, remarks))),
    )
