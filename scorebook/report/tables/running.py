"""The Seating, Board call, Slips and Ceremony tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, group_ids, objects
from scorebook.core.labels import Label, game_title, label_key, titled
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
    if seating and seating.is_drawn:
        boards = counted(seating.seats["board"].nunique(), scored.spec.board_header.lower())
        wishes = int((seating.flaws["kind"] == "Broken wish").sum())
        facts = f"{boards}, {counted(wishes, 'pair')} not kept apart" if wishes else boards
        message = "{round} is seated ({facts}): see Seating, Board call and Slips."
        return say(message, round=titled("Round", seating.round), facts=facts)
    if not (scored.roll_call and scored.to_come) or scored.games["in_progress"].any():
        return ""
    label = scored.to_come[0].label
    if (round_ := scored.roll_call.rounds.get(label_key(label))) and round_.marks:
        return ""  # A problem says why it was not seated.
    message = (
        "{round} is next: mark who plays on Roll call. If the event is over, take the rounds that were not "
        "played off Roll call and Rounds."
    )
    return say(message, round=titled("Round", label))


def seating_table(event: RankedEvent) -> Table | None:
    """To be pasted into the results."""
    if not (event.seating and event.seating.is_drawn):
        return None
    seats, scored = event.seating.to_play, event.scored
    headers = ("Round", scored.spec.board_header, "Power", "Player", *scored.to_fill_in, "Pick")
    columns = _columns(scored, event.seating.round, seats, headers)
    player = next(column for column in columns if column.role is Role.NAME)
    player.marks[Mark.IN_RESULTS] = seats["is_in_results"].to_numpy()
    return Table("Seating", columns, games=group_ids(seats["board"].to_numpy()))


def board_call_table(event: RankedEvent) -> Table | None:
    seating, scored = event.seating, event.scored
    if seating is None:
        return None
    by_name = seating.to_play.sort_values("player", key=lambda names: names.map(fold), kind="stable")
    status = say("{round}: find your name", round=titled("Round", seating.round))
    return Table(
        "Board call",
        _columns(scored, seating.round, by_name, ("Player", scored.spec.board_header, "Power", "Pick")),
        title=TableTitle(event.title, status, _not_playing(event, seating), provisional=False),
        footnotes=_flaws(seating, bool(scored.powers)),
    )


def slips_table(event: RankedEvent) -> Table | None:
    if event.seating is None:
        return None
    seats, scored = event.seating.to_play, event.scored
    headers = ("Round", scored.spec.board_header, "Pick", "Power", "Player", *scored.to_fill_in)
    columns = _columns(scored, event.seating.round, seats, headers)
    return Table("Slips", columns, games=group_ids(seats["board"].to_numpy()), caption=event.title)


def _columns(
    scored: ScoredGames, round_: Label, seats: pd.DataFrame, headers: Sequence[str]
) -> list[TableColumn]:
    """Those of the headers that apply to these seats."""
    columns = [
        TableColumn("Round", objects([round_] * len(seats))),
        TableColumn(scored.spec.board_header, seats["board"].to_numpy()),
        TableColumn("Player", seats["player"].to_numpy(), Role.NAME),
        *(TableColumn(header, blanks(len(seats)), Role.TO_FILL_IN) for header in scored.to_fill_in),
    ]
    if scored.powers:
        columns.append(TableColumn("Power", seats["power"].to_numpy()))
    if seats["pick"].notna().any():
        columns.append(TableColumn("Pick", seats["pick"].to_numpy()))
    by_header = {column.header: column for column in columns}
    return [by_header[header] for header in headers if header in by_header]


def _not_playing(event: RankedEvent, seating: Seating) -> str:
    """Those who are present but have no seat, and so would look for their names in vain."""
    rounds = event.scored.roll_call.rounds if event.scored.roll_call else {}
    marks = rounds[key].marks if (key := label_key(seating.round)) in rounds else {}
    seated, sentences = set(seating.seats["player"]), []
    for wanted, heading in ((Attendance.SITS_OUT, "Sitting out"), (Attendance.STANDBY, "Standing by")):
        if names := [name for name, (mark, _) in marks.items() if mark is wanted and name not in seated]:
            sentences.append(f"{heading}: {listed(sorted(names, key=fold), most=30)}.")
    return " ".join(sentences)


def _flaws(seating: Seating, has_powers: bool) -> list[str]:
    counts = seating.flaws.groupby("kind")["count"].sum()
    lines = [f"Repeats in {titled('Round', seating.round)}"]
    meetings = counts.get("Repeat meeting", 0)
    lines += [f"Repeat meetings: {meetings}. The fewest possible is at least {seating.fewest_repeats}."]
    lines += [f"Repeat powers: {counts.get('Repeat power', 0)}."] if has_powers else []
    lines += [f"Broken wishes: {counts.get('Broken wish', 0)}."]
    return lines + [
        f"{kind}. {text}" for kind, text in zip(seating.flaws["kind"], seating.flaws["text"], strict=True)
    ]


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
            lines.append((heading, place, row["name"], row["total"], row[column]))
    awards, places, names, scores, details = (objects(line[i] for line in lines) for i in range(5))
    columns = [
        TableColumn("Award", awards, Role.TEXT),
        TableColumn("Place", places, Role.TEXT),
        TableColumn(
            "Name", names, Role.NAME, marks={Mark.FIRST: np.isin(places, ("Best", "1st", "tied 1st"))}
        ),
        figures("Score", scores.astype(np.float64), scored.official_decimals),
        TableColumn("Detail", details, Role.TEXT),
    ]
    title = standings_title(event)
    status = title.status if event.provisional else "The ceremony, in the order of reading out"
    return Table("Ceremony", columns, title=title._replace(status=status, remarks=""))
