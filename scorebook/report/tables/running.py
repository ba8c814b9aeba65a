"""The Seating, Board call, Slips and Ceremony tables."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import blanks, group_ids, objects
from scorebook.core.labels import game_title, label_key, titled
from scorebook.core.phrases import counted, listed
from scorebook.core.places import place_name
from scorebook.core.spelling import fold
from scorebook.model.event import RankedEvent, Seating
from scorebook.model.settings import Attendance
from scorebook.report.tables.standings import standings_title
from scorebook.report.tables.table import Mark, Role, Table, TableColumn, TableTitle, figures

_PLACES_READ_OUT, _TEAMS_READ_OUT = 7, 3


def next_step(event: RankedEvent) -> str:
    """What the director of an event with a roll call can do now."""
    scored, seating = event.scored, event.seating
    if seating and seating.is_drawn:
        boards = counted(seating.seats["board"].nunique(), scored.traits.word.lower())
        wishes = int((seating.flaws["kind"] == "Broken wish").sum())
        facts = f"{boards}, {counted(wishes, 'pair')} not kept apart" if wishes else boards
        return f"{titled('Round', seating.round)} is seated ({facts}): see Seating, Board call and Slips."
    if not (scored.roll_call and scored.to_come) or scored.games["in_progress"].any():
        return ""
    label = scored.to_come[0].label
    if (round_ := scored.roll_call.rounds.get(label_key(label))) and round_.marks:
        return ""  # A problem says why it was not seated.
    return (
        f"{titled('Round', label)} is next: mark who plays on Roll call. If the event is over, take the "
        "rounds that were not played off Roll call and Rounds."
    )


def seating_tables(event: RankedEvent) -> list[Table]:
    seating, scored = event.seating, event.scored
    if seating is None:
        return []
    word, title = scored.traits.word, titled("Round", seating.round)
    seats = seating.seats[~seating.seats["is_played"]]

    def columns(rows: pd.DataFrame, *headers: str) -> list[TableColumn]:
        values = {
            "Round": objects([seating.round] * len(rows)),
            word: rows["board"].to_numpy(),
            "Player": rows["player"].to_numpy(),
            **({"Power": rows["power"].to_numpy()} if scored.powers else {}),
            **({"Pick": rows["pick"].to_numpy()} if seats["pick"].notna().any() else {}),
        }
        return [
            TableColumn(header, values[header], Role.NAME if header == "Player" else Role.FACT)
            if header in values
            else TableColumn(header, blanks(len(rows)), Role.TO_FILL_IN)
            for header in headers
            if header in values or header in scored.to_fill_in
        ]

    games = group_ids(seats["board"].to_numpy())
    headers = ("Round", word, "Power", "Player", *scored.to_fill_in, "Pick")
    to_paste = Table("Seating", columns(seats, *headers), games=games)
    next(c for c in to_paste.columns if c.header == "Player").marks[Mark.ALREADY_TYPED] = seats[
        "is_typed"
    ].to_numpy()
    by_name = seats.sort_values("player", key=lambda names: names.map(fold), kind="stable")
    heading = TableTitle(
        event.title, f"{title}: find your name", _not_playing(event, seating), provisional=False
    )
    call = Table(
        "Board call",
        columns(by_name, "Player", word, "Power", "Pick"),
        title=heading,
        footnotes=_flaws(seating, bool(scored.powers)),
    )
    slips = Table(
        "Slips",
        columns(seats, "Round", word, "Pick", "Power", "Player", *scored.to_fill_in),
        games=games,
        caption=event.title,
    )
    return [to_paste, call, slips] if seating.is_drawn else [call, slips]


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
        where = game_title(scored.traits.word, seat["round"], seat["board"])
        detail = where if np.isnan(seat["outcome"]) else f"{counted(seat['outcome'], 'centre')}, {where}"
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
