"""An archive's tables."""

import numpy as np
import pandas as pd

from scorebook.core.arrays import Ints, Objects, blanks, distinct, map_rows, objects
from scorebook.core.language import ENGLISH, Phrase, spoken
from scorebook.core.problems import IS_PROVISIONAL
from scorebook.core.wording import listed, say
from scorebook.model.event import RankedArchive
from scorebook.model.side_sheets import TITLES
from scorebook.report.tables.games import shown_powers
from scorebook.report.tables.table import Mark, Role, Table, TableColumn, figures, unless_empty

FIGURES: dict[str, Phrase] = {
    Phrase("Score"): Phrase(
        "Every game is scored again under the one system, without its event's weights, overrides and "
        "adjustments."
    ),
    Phrase("Rating"): Phrase(
        "The points a game by which a player would beat an average table. It allows for the strength of "
        "their opponents, and is pulled towards 0 where games are few. It doesn't follow form: an old game "
        "counts as much as a new one."
    ),
    Phrase("How the rating is found"): Phrase(
        "With m a score less its table's mean, as on Scores, the ratings r minimise Σ (m − (r − that "
        "table's mean r))² + 2 Σ r². The first sum is over all seats, and the second over players."
    ),
    Phrase("Place"): Phrase(
        "At the table. Players who are level have the mean of their places, and a first place shared by two "
        "counts as half."
    ),
    Phrase("Winner"): Phrase("On Events, it is under that event's own rules."),
}
_MOST_PAIRS = 200_000
_LARGEST_TABLE = 40
"""A larger one is a whole round, whose players didn't all meet."""


def _column(
    frame: pd.DataFrame, header: Phrase, key: str, role: Role = Role.FACT, decimals: int | None = None
) -> TableColumn:
    return TableColumn(header, frame[key].to_numpy(), role, decimals)


def _averages(archive: RankedArchive, lines: pd.DataFrame) -> list[TableColumn]:
    tops = figures(
        Phrase("Tops") if archive.has_solos else Phrase("Wins"), lines["tops"].to_numpy(dtype=float), 0
    )
    columns = [
        _column(lines, Phrase("Mean score"), "mean_score", decimals=2),
        _column(lines, Phrase("Mean place"), "mean_place", decimals=2),
        tops,
    ]
    if archive.has_solos:
        columns += [
            _column(lines, Phrase("Solos"), "solos"),
            _column(lines, Phrase("Mean centres"), "mean_centres", decimals=1),
        ]
    return columns


def careers_table(archive: RankedArchive) -> Table:
    careers = archive.players
    marks = {
        Mark.PROVISIONAL if archive.provisional else Mark.FIRST: (careers["rank"] == 1).to_numpy()
        | archive.provisional
    }
    columns = [
        _column(careers, Phrase("Player"), "name", Role.TEXT),
        TableColumn(
            Phrase("Rating"), careers["total"].to_numpy(), Role.TOTAL, 2, is_official=True, marks=dict(marks)
        ),
        _column(careers, Phrase("Games"), "games"),
        _column(careers, Phrase("Events"), "events"),
        *_averages(archive, careers),
        _column(careers, Phrase("First"), "first"),
        _column(careers, Phrase("Last"), "last"),
        *unless_empty(TableColumn(Phrase("Notes"), _notes(archive), Role.NOTES)),
    ]
    return Table(Phrase("Careers"), columns, key_columns=1)


def _notes(archive: RankedArchive) -> Objects:
    careers = archive.players
    has_groups = careers["group"][careers["total"].notna()].nunique() > 1

    def note(is_rated: bool, group: int) -> str:
        apart = say("Group {group}: can't be compared with the other groups, whom it never met.", group=group)
        provisional = f"{say(IS_PROVISIONAL)}." if archive.provisional else ""
        return " ".join(filter(None, (provisional, apart if has_groups and is_rated else "")))

    return map_rows(note, careers["total"].notna().to_numpy(), careers["group"].to_numpy())


def powers_table(archive: RankedArchive) -> Table | None:
    """The Powers table.

    Each power's line for everyone comes first, and then each player's with each power.
    """
    seats = archive.results.dropna(subset="power")
    if seats.empty:
        return None
    seats = seats.assign(
        best=seats["score"] * archive.sign, place_in_list=_positions(archive, seats["player"])
    )
    both = pd.concat([seats.assign(place_in_list=-1), seats[seats["place_in_list"] >= 0]])
    by_line = both.groupby(["place_in_list", "power"])
    lines = by_line.agg(
        games=("score", "size"),
        mean_score=("score", "mean"),
        mean_place=("place", "mean"),
        tops=("top", "sum"),
        solos=("solo", "sum"),
        mean_centres=("centres", "mean"),
        best=("best", "max"),
    ).reset_index()
    names = np.append(archive.players["name"].sort_index().to_numpy(), say("Everyone"))[
        lines["place_in_list"]
    ]
    is_everyone = (lines["place_in_list"] < 0).to_numpy()
    columns = [
        TableColumn(Phrase("Player"), names, Role.TEXT, marks={Mark.FIRST: is_everyone}),
        TableColumn(
            Phrase("Power"), shown_powers(lines["power"].to_numpy(dtype=object), archive.has_solos), Role.TEXT
        ),
        _column(lines, Phrase("Games"), "games"),
        *_averages(archive, lines),
        figures(Phrase("Best score"), archive.sign * lines["best"].to_numpy(), 0),
    ]
    return Table(Phrase("Powers"), columns, key_columns=2)


def champions_table(archive: RankedArchive) -> Table | None:
    champions = archive.champions
    if champions.empty:
        return None
    own, summed = (
        say("By its one file's own rules."),
        say("The best total under {system}.", system=archive.official),
    )
    is_open = (champions["year"] == champions["year"].max()) & (not archive.settings.finished)
    notes = np.where(champions["by_own_rules"], own, summed).astype(object) + np.where(
        is_open, " " + say("So far."), ""
    )
    columns = [
        TableColumn(
            Phrase("Year"), champions["year"].to_numpy(), marks={Mark.PROVISIONAL: is_open.to_numpy()}
        ),
        _column(champions, Phrase("Player"), "player", Role.NAME),
        figures(Phrase("Total"), champions["total"].to_numpy(dtype=float), archive.official_decimals),
        TableColumn(Phrase("Notes"), notes, Role.TEXT),
    ]
    return Table(Phrase("Champions"), columns, key_columns=1)


def titles_table(archive: RankedArchive) -> Table | None:
    """Each title's line for everyone, the most played first, with each player's under it."""
    seats = archive.results.dropna(subset="title")
    if seats.empty:
        return None
    sign = seats.groupby("title")["score_sign"].transform("min")
    may_hold = seats["player"].isin(archive.players["name"][~archive.players["unranked"]])
    seats = seats.assign(
        best=seats["table_score"] * sign, sign=sign, person=_positions(archive, seats["player"])
    )
    of_everyone = seats.assign(person=-1, top=np.nan, best=seats["best"].where(may_hold))
    is_record = of_everyone["best"] == of_everyone.groupby("title")["best"].transform("max")
    holders = seats[is_record].groupby("title")["player"].agg(lambda names: listed(names.unique()))
    by_line = pd.concat([of_everyone, seats[seats["person"] >= 0]]).groupby(["title", "person"])
    lines = by_line.agg(plays=("game", "nunique"), best=("best", "max"), sign=("sign", "min"))
    lines = lines.assign(wins=by_line["top"].sum(min_count=1).round(9)).reset_index()
    lines = lines.assign(
        most=lines.groupby("title")["plays"].transform("max"), is_everyone=lines["person"] < 0
    )
    lines = lines.sort_values(["most", "title", "is_everyone", "wins"], ascending=[False, True, False, False])
    names = np.append(archive.players["name"].sort_index().to_numpy(), say("Everyone"))[lines["person"]]
    is_everyone = lines["is_everyone"].to_numpy()
    columns = [
        TableColumn(
            Phrase("Title"), lines["title"].to_numpy(dtype=object), Role.TEXT, marks={Mark.FIRST: is_everyone}
        ),
        TableColumn(Phrase("Player"), names, Role.TEXT, marks={Mark.FIRST: is_everyone}),
        _column(lines, Phrase("Plays"), "plays"),
        figures(Phrase("Wins"), lines["wins"].to_numpy(), 0),
        TableColumn(
            Phrase("Share of wins (%)"), (100 * lines["wins"] / lines["plays"]).to_numpy(), decimals=0
        ),
        figures(Phrase("Best score"), (lines["best"] * lines["sign"] + 0).to_numpy(), 0),
        TableColumn(
            Phrase("Holder"),
            np.where(is_everyone, objects(map(holders.to_dict().get, lines["title"])), blanks(1)),
            Role.TEXT,
        ),
    ]
    return Table(TITLES, columns, key_columns=2)


def _positions(archive: RankedArchive, names: "pd.Series[str]") -> Ints:
    """Each name's position in the alphabetical list of players; -1 for nobody."""
    codes, found = distinct(names.to_numpy())
    players = pd.Index(archive.players["name"].sort_index(), dtype=object)
    return np.asarray(players.get_indexer(pd.Index(found, dtype=object))[codes])


def meetings(archive: RankedArchive) -> pd.DataFrame:
    """`games`, `ahead`, `level` and `behind`, by two players' indexes in Careers.

    Each pair is there both ways round. Past a sheet's worth, those who met least are left out.
    """
    seats = archive.results[["game", "place"]].assign(player=_positions(archive, archive.results["player"]))
    is_small = seats.groupby("game")["game"].transform("size") <= _LARGEST_TABLE
    seats = seats[(seats["player"] >= 0) & seats["place"].notna() & is_small]
    pairs = seats.merge(seats, on="game", suffixes=("", "_met"))
    pairs = pairs[pairs["player"] != pairs["player_met"]]
    lead = pairs["place_met"] - pairs["place"]
    outcomes = pd.DataFrame({"games": 1, "ahead": lead > 0, "level": lead == 0, "behind": lead < 0})
    met = outcomes.groupby([pairs["player"], pairs["player_met"]]).sum()
    least = met["games"].nlargest(_MOST_PAIRS + 1).iloc[-1] + 1 if len(met) > _MOST_PAIRS else 2
    return met[met["games"] >= least]


def head_to_head_table(archive: RankedArchive) -> Table | None:
    if (met := meetings(archive)).empty:
        return None
    names = archive.players["name"].sort_index().to_numpy()
    people = (
        TableColumn(header, names[met.index.get_level_values(level)], Role.TEXT)
        for level, header in enumerate((Phrase("Player"), Phrase("Opponent")))
    )
    level = _column(met, Phrase("Level"), "level")
    if spoken() is not ENGLISH:  # The catalogues have Level as a noun, from Progress.
        level.label = say("Tied")
    counts = [
        _column(met, Phrase("Games"), "games"),
        _column(met, Phrase("Ahead"), "ahead"),
        level,
        _column(met, Phrase("Behind"), "behind"),
    ]
    return Table(Phrase("Head to head"), [*people, *counts], key_columns=2)


def records_table(archive: RankedArchive) -> Table | None:
    records = archive.records
    if records.empty:
        return None
    shown = records.groupby("record")["record"].transform("size")
    notes = objects(
        say("Shared {count} times; the first {shown} are listed.", count=count, shown=listed)
        if count > listed
        else ""
        for count, listed in zip(records["holders"], shown, strict=True)
    )
    columns = [
        _column(records, Phrase("Record"), "record", Role.NAME),
        _column(records, Phrase("Player"), "player", Role.TEXT),
        figures(Phrase("Value"), records["value"].to_numpy(dtype=float), 0),
        TableColumn(
            Phrase("Event"), objects(map(archive.rounds["title"].to_dict().get, records["event"])), Role.TEXT
        ),
        TableColumn(
            Phrase("Date"), objects(date if isinstance(date, str) else None for date in records["date"])
        ),
        *unless_empty(TableColumn(Phrase("Notes"), notes, Role.ASIDE)),
    ]
    return Table(Phrase("Records"), columns, key_columns=1)


def events_table(archive: RankedArchive) -> Table:
    events = archive.rounds
    columns = [
        _column(events, Phrase("Event"), "title", Role.TEXT),
        _column(events, Phrase("Date"), "date"),
        _column(events, Phrase("Players"), "players"),
        _column(events, Phrase("Games"), "games"),
        _column(events, Phrase("Winner"), "winners", Role.TEXT),
        _column(events, Phrase("File"), "file", Role.ASIDE),
    ]
    return Table(Phrase("Events"), columns, key_columns=1)


def scores_table(archive: RankedArchive) -> Table:
    """All that the other sheets are worked out from."""
    seats = archive.results
    columns = [
        TableColumn(Phrase("Event"), archive.rounds["title"][seats["event"]].to_numpy(), Role.TEXT),
        _column(seats, Phrase("Date"), "date"),
        *unless_empty(_column(seats, Phrase("Round"), "round")),
        _column(seats, archive.word, "board"),
        *unless_empty(
            TableColumn(Phrase("Power"), shown_powers(seats["power"].to_numpy(), archive.has_solos))
        ),
        _column(seats, Phrase("Player"), "player", Role.TEXT),
        *unless_empty(_column(seats, Phrase("Centres"), "centres")),
        figures(Phrase("Score"), seats["score"].to_numpy(), archive.official_decimals, Role.TOTAL),
        _column(seats, Phrase("Place"), "place"),
        _column(seats, Phrase("Better than the table by"), "margin", decimals=2),
        _column(seats, Phrase("Source"), "source", Role.ASIDE),
    ]
    if seats["title"].notna().any():
        columns += [
            _column(seats, Phrase("Title"), "title", Role.TEXT),
            _column(seats, Phrase("Typed score"), "table_score"),
        ]
    return Table(Phrase("Scores"), columns, games=seats["game"].to_numpy())
