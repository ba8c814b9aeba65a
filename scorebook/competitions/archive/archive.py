"""Puts the files' entries together as one history."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import pandas as pd

from scorebook.audit.similar_names import ask_about_similar_names
from scorebook.audit.titles import titles_at_odds
from scorebook.competitions.archive.careers import list_careers, list_records
from scorebook.competitions.archive.champions import list_champions, rank_careers_by
from scorebook.competitions.archive.choosing import (
    Entries,
    Kind,
    counted_files,
    main_kind,
    report_files,
    report_point_tables,
    with_titles_alike,
)
from scorebook.competitions.archive.entry import ArchiveRules
from scorebook.competitions.archive.rating import less_table_mean
from scorebook.competitions.competition import Competition, Member
from scorebook.competitions.files import score_file
from scorebook.competitions.repeats import without_repeats
from scorebook.core.arrays import Array, distinct, frame_of, group_ids, objects
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.problems import InvalidResults
from scorebook.core.spelling import fold
from scorebook.core.wording import counted, listed, say
from scorebook.games.registry import SPECS, game_with
from scorebook.inputs import digests_of
from scorebook.model.checks import Check, Finding, counted_check
from scorebook.model.event import RankedArchive
from scorebook.model.frames import ArchiveEvents, ArchiveSeats, SitOuts
from scorebook.model.kept import ArchiveEntry, Columns
from scorebook.model.roster import Appearances, listed_names, one_spelling, one_title_spelling
from scorebook.model.scored import GAMES_WON, system_name
from scorebook.model.settings import Settings
from scorebook.model.source import readable
from scorebook.model.spec import GameSpec
from scorebook.standings.groups import check_groups, labels_of

_MINIMUM_GAMES = 5
_FIGURES = ("score", "table_score", "score_sign", "order", "top", "solo", "centres")
_NUMBERS = ("event", "game", "round_id", "player_at")


class Archive(Competition[ArchiveEntry]):
    def entry_of(self, member: Member) -> ArchiveEntry:
        """A file that has no settings beside it, and can't be read without any, gets the archive's."""
        rules = ArchiveRules(self.settings, self.log.sheets, member.name)
        try:
            beside = None if member.settings is None else readable(member.settings)
            return score_file(readable(member.source), beside, self.flags, [rules]).entries[0]
        except InvalidResults as refused:
            if member.settings is None and self.source:
                return self.entry_of(member._replace(settings=self.source))
            return ArchiveEntry(fault=str(refused.problems[0]))

    def rank(self, members: Sequence[Member], entries: Entries) -> RankedArchive:
        settings, entries = self.settings, with_titles_alike(entries)
        main = main_kind(entries, settings)
        games = [main.game] if main else [entry.game for entry in entries.values()]
        spec = next((spec for spec in SPECS if spec.name in games), SPECS[0])
        game = game_with(spec)(settings, self.log)
        for named in filter(None, (settings.official, *(settings.compare or ()))):
            if not named.is_recorded and fold(named.text) not in ("all", "none"):
                game.name_of(named)  # It reports a name that is unknown.
        if self.workbook:  # Its own output has those.
            settings = replace(settings, standings_by=())
        pages = {member.name: member.page for member in members}
        return _build_archive(entries, main, spec, pages, settings, digests_of(self.source), self.log)


def _build_archive(
    entries: Entries,
    main: Kind | None,
    spec: GameSpec,
    pages: Mapping[str, str | None],
    settings: Settings,
    digests: Mapping[str, str],
    log: Log,
) -> RankedArchive:
    """The archive of those entries.

    `pages` has the address that each file's page would have. Raises InvalidResults if no game counts.
    """
    checks = list(report_files(entries, main, log))
    if not (files := counted_files(entries, main)):
        cause = checks[0].detail if checks else say("None is whole, and on the map that its settings name.")
        if not any(problem.severity == "error" for problem in log.problems):
            log.add("no-results", Phrase("The archive has no games. {cause}"), cause=cause)
        raise InvalidResults(log.problems)
    report_point_tables(files, log)
    system, events = next(iter(files.values())).system, _events(files, pages)
    every_seat, spelling = _with_one_spelling(_in_order(_pooled(files, log), events), settings, log)
    seats = _once_each(every_seat, spec, log)
    copies = list(set(every_seat["event"]) - set(seats["event"]))
    events = events.drop(copies)
    standings = _standings(files, spelling)
    winners = (
        standings[standings["rank"] == 1].groupby("group")["name"].agg(lambda names: listed(names.unique()))
    )
    events["winners"] = objects(map(winners.to_dict().get, events.index))
    named = Appearances.of(*(seats[key].to_numpy() for key in ("player", "round_id", "player_at")))
    ask_about_similar_names(named, settings, log)
    titles_at_odds(seats, log)
    results, sign = _with_places(seats, system["sign"], log), system["sign"]
    minimum = settings.minimum_games if "minimum_games" in settings.given else _MINIMUM_GAMES
    careers = list_careers(results, named, settings, minimum)
    sizes = {
        "games": results.groupby("event")["game"].nunique(),
        "players": standings[standings["games"] > 0].groupby("group")["name"].nunique(),
    }
    events = events.assign(**{key: size.reindex(events.index, fill_value=0) for key, size in sizes.items()})
    by_file = events.groupby("file", sort=False)["games"].sum()
    counts = [counted_check(str(file), counted(games, "game")) for file, games in by_file.items()]
    ranked = partial(rank_careers_by, results, named, settings=settings, sign=sign)
    labelled = results.assign(
        event=pd.Series(_event_names(events)[results["event"]].to_numpy(), results.index, dtype=object)
    )
    labels = {by: labels_of(labelled, by) for by in settings.standings_by}
    checks += (check_groups(by, own, results["game"].to_numpy(), settings, log) for by, own in labels.items())
    return RankedArchive(
        groups={by: ranked(own) for by, own in labels.items()},
        champions=list_champions(
            files,
            spelling,
            ranked(labels_of(results, "year")).players,
            is_lowest_sum=sign < 0 and settings.divide_plus is None,
        ),
        standings=standings[standings["group"].isin(events.index)],
        title=settings.archive or "",
        settings=settings,
        official=system_name(system["name"]),
        official_decimals=system["decimals"],
        players=careers,
        results=results,
        rounds=events,
        provisional=log.affects_standings,
        checks=(*counts, *checks, *_checks(careers, events)),
        remarks=(),
        logged=tuple(log.in_order),
        readings=tuple(log.readings),
        digests={name: entry.digest for name, entry in entries.items() if entry.digest} | dict(digests),
        word=spec.board_header,
        rule=system["rule"],
        rule_source=system["source"],
        sign=sign,
        has_solos=spec.has_powers,
        minimum_games=minimum,
        records=list_records(
            results, careers, 0 if system["name"] == GAMES_WON else sign, has_powers=spec.has_powers
        ),
        system_ranks=_system_ranks(files, spelling, events),
    )


def _starts(files: Entries) -> Iterator[tuple[str, ArchiveEntry, int]]:
    """Each file, with how many events those before it have."""
    before = 0
    for name, entry in files.items():
        yield name, entry, before
        before += len(entry.events["title"])


def _events(files: Entries, pages: Mapping[str, str | None]) -> pd.DataFrame:
    """The earliest first, and the undated last. The index is their order in the files."""
    names = [name for name, entry in files.items() for _ in entry.events["title"]]
    columns = {
        key: objects(chain.from_iterable(entry.events[key] for entry in files.values()))
        for key in ("title", "date")
    }
    events = ArchiveEvents.frame(
        **columns,
        file=objects(names),
        games=np.zeros(len(names), dtype=int),
        players=np.zeros(len(names), dtype=int),
        page=objects(pages.get(name) if len(files[name].events["title"]) == 1 else None for name in names),
    )
    return events.sort_values("date", kind="stable")


def _standings(files: Entries, spelling: Mapping[str, str]) -> pd.DataFrame:
    """Every event's. Its `group` is the event."""
    columns: Columns = {key: [] for key in ("group", "name", "rank", "total", "games")}
    for _, entry, before in _starts(files):
        own = entry.standings | {
            "group": [before + event for event in entry.standings["group"]],
            "name": [spelling.get(name, name) for name in entry.standings["name"]],
        }
        for key, values in columns.items():
            values += own[key]
    return pd.DataFrame(columns)


def _event_names(events: pd.DataFrame) -> "pd.Series[str]":
    """A name for each that no other has."""
    names = events["title"].mask(
        events["title"].duplicated(keep=False), events["title"] + ", " + events["date"].fillna("")
    )
    return names.mask(names.duplicated(keep=False), names + ", " + events["file"])


def _pooled(files: Entries, log: Log) -> pd.DataFrame:
    parts: list[dict[str, Array]] = []
    for number, (name, entry, events_before) in enumerate(_starts(files)):
        part: dict[str, Array] = {
            key: np.array(values, np.float64 if key in _FIGURES else np.int64)
            if key in (*_FIGURES, *_NUMBERS)
            else objects(values)
            for key, values in entry.seats.items()
        }
        part["event"] += events_before
        part["player_at"] = log.adopted(name, entry.sheets, part["player_at"])
        count = len(part["game"])
        parts.append(part | {"file": objects([name] * count), "file_number": np.full(count, number)})
    seats = {key: np.concatenate([part[key] for part in parts]) for key in parts[0]}
    return frame_of(seats | {"title": one_title_spelling(seats["title"])})


def _in_order(seats: pd.DataFrame, events: pd.DataFrame) -> pd.DataFrame:
    """The seats in order by date, event and round, with its games and rounds numbered through."""
    dates = pd.factorize(seats["date"].fillna("~"), sort=True)[0]
    order = np.lexsort(
        (seats["game"], seats["round_id"], events.index.get_indexer(pd.Index(seats["event"])), dates)
    )
    seats = seats.iloc[order].reset_index(drop=True)
    return seats.assign(
        **{
            key: group_ids(seats["file_number"].to_numpy(), seats[key].to_numpy())
            for key in ("game", "round_id")
        }
    )


def _once_each(seats: pd.DataFrame, spec: GameSpec, log: Log) -> pd.DataFrame:
    """The seats with each repeated game counted once, as in a season, which leaves a copy's seats to
    nobody."""
    as_in_a_season = seats.assign(is_sound_board=True, substitute=None, official=0.0)
    credited, _ = without_repeats(as_in_a_season, SitOuts.empty(), spec.board_header, log)
    return seats[credited["official"].notna()]


def _with_places(seats: pd.DataFrame, sign: int, log: Log) -> pd.DataFrame:
    game, score = seats["game"].to_numpy(), seats["score"].to_numpy()
    has_table = (np.bincount(game)[game] > 1) & seats["order"].notna().to_numpy()
    by_game = seats["order"].groupby(game)
    is_first = (seats["order"] == by_game.transform("min")) & has_table
    by_place = (is_first / is_first.groupby(game).transform("sum")).to_numpy()
    return ArchiveSeats.frame(
        **{
            key: seats[key]
            for key in (
                "event",
                "game",
                "date",
                "round",
                "board",
                "power",
                "player",
                "centres",
                "score",
                "solo",
                "title",
                "table_score",
                "score_sign",
            )
        },
        place=by_game.rank().where(has_table),
        margin=np.where(has_table, sign * less_table_mean(score, game), np.nan),
        top=np.where(seats["top"].isna(), by_place, seats["top"]),
        source=log.cell_references(seats["player_at"].to_numpy()),
    )


def _checks(careers: pd.DataFrame, events: pd.DataFrame) -> Iterator[Check]:
    if len(undated := events["file"][events["date"].isna()].unique()):
        message = Phrase(
            "There is none for {files:and}, taken to be the latest. Set Date there, or put a year in "
            "the name."
        )
        yield Check(say("Dates"), Finding.LOOK, say(message, files=undated))
    else:
        yield Check(say("Dates"), Finding.OK, say("Every event has one."))
    if (count := careers["group"][careers["total"].notna()].nunique()) > 1:
        message = Phrase(
            "The rated players are in {count} groups that never met. Ratings can be compared only "
            "within a group."
        )
        yield Check(say("Ratings"), Finding.LOOK, say(message, count=count))
    elif count:
        yield Check(say("Ratings"), Finding.OK, say("Chains of opponents link all the rated players."))
    else:
        yield Check(
            say("Ratings"),
            Finding.LOOK,
            say("Nobody has one. It takes Minimum games, at tables that the results name."),
        )


def _system_ranks(files: Entries, spelling: Mapping[str, str], events: pd.DataFrame) -> pd.DataFrame:
    parts = [
        pd.DataFrame(entry.ranks | {"event": [before + event for event in entry.ranks["event"]]})
        for _, entry, before in _starts(files)
        if entry.ranks
    ]
    if not parts:
        return pd.DataFrame()
    ranks = pd.concat(parts, ignore_index=True)
    ranks = ranks[ranks["event"].isin(events.index)]
    ranks = ranks.assign(player=[spelling.get(name, name) for name in ranks["player"]])
    return (
        ranks.set_index(["event", "player"])
        .rename(columns=lambda name: name.removeprefix("under "))
        .astype(float)
    )


def _with_one_spelling(
    seats: pd.DataFrame, settings: Settings, log: Log
) -> tuple[pd.DataFrame, dict[str, str]]:
    """The seats with their names matched across the files, and the spelling that each name got.
    A game that then has someone twice is left out."""
    typed = seats["player"].to_numpy()
    spelt = one_spelling(distinct(typed), listed_names(settings), log).values
    seats = seats.assign(player=pd.Series(spelt, seats.index, dtype=object))
    named = seats.assign(typed=pd.Series(typed, seats.index, dtype=object)).dropna(subset="player")
    twice = named[named.duplicated(["game", "player"])]
    for seat in twice.to_dict("records"):
        message = Phrase(
            "{player} is in this game twice, by the archive's Players sheet, so it was left out. "
            "Correct Also known as."
        )
        log.add("player-twice", message, seat["player_at"], player=seat["player"])
    forms = named[~named["player"].isin(twice["player"])].drop_duplicates(["event", "typed"])
    for seat in forms[forms.duplicated(["event", "player"])].to_dict("records"):
        message = Phrase(
            "{player} has two names in {file}, whose own winner and ranks take them for two people. "
            "Correct the name there."
        )
        log.add(
            "names-similar",
            message,
            seat["player_at"],
            severity="warning",
            player=seat["player"],
            file=seat["file"],
        )
    return seats[~seats["game"].isin(twice["game"])], dict(zip(typed.tolist(), spelt.tolist(), strict=True))
