"""Reads the Rounds, Players and Systems sheets."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from scorebook.cells.headers import Vocabulary
from scorebook.cells.listing import ListingLine, lines_of, read_listing
from scorebook.cells.years import game_year
from scorebook.core.addresses import cell_name
from scorebook.core.labels import label_key, read_caption, round_label
from scorebook.core.language import Keyword, Phrase
from scorebook.core.log import Log
from scorebook.core.numbers import decimal_number, plain_points
from scorebook.core.parsing import as_text, plain_text, yes_or_no
from scorebook.core.spelling import fold, name_key
from scorebook.core.wording import AS_GIVEN, say
from scorebook.files.grid import Grid
from scorebook.model.fields import ADJUSTMENT, FINAL_YEAR, NAME_FIELDS, NAMES, REASON, ROUND, TEAM, WEIGHT
from scorebook.model.roster import listed_names
from scorebook.model.setting import Given
from scorebook.model.setting_values import one_value_a_cell, split_numbers
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import HouseRule, PlayerEntry, RoundEntry
from scorebook.model.spec import Field, Kind
from scorebook.settings.own_rules import name_clash

ROUNDS_HEADERS = Vocabulary(
    [
        ROUND,
        FINAL_YEAR,
        Field(
            "system",
            Keyword("System", "Système; System"),
            synonyms="Scoring, Scoring system, Official system",
        ),
        Field("always_counts", Keyword("Always counts", "Compte toujours; Zählt immer")),
        Field("team_round", Keyword("Team round", "Ronde par équipes; Mannschaftsrunde")),
        WEIGHT._replace(synonyms=f"Round weight, {WEIGHT.synonyms}"),
    ],
)
PLAYERS_HEADERS = Vocabulary(
    [
        *NAME_FIELDS,
        ADJUSTMENT,
        REASON,
        Field(
            "aliases",
            Keyword("Also known as", "Autres noms; Auch bekannt als"),
            Kind.NAME,
            "AKA, Alias, Aliases",
        ),
        TEAM,
        Field("unranked", Keyword("Unranked", "Non classé, Non classée, Hors classement; Außer Wertung")),
        Field("sat_out", Keyword("Sat out", "Exempt; Ausgesetzt"), synonyms="Sit out, Sit outs, Sitting out"),
        Field("keep_apart", Keyword("Keep apart", "Séparer de; Getrennt von"), Kind.NAME, "Keep apart from"),
        Field("tie_order", Keyword("Tie order", "Ordre de départage; Reihenfolge bei Gleichstand")),
    ],
)
SYSTEMS_HEADERS = Vocabulary(
    [
        Field("name", Keyword("Name", "Nom; Name")),
        Field("based_on", Keyword("Based on", "Basé sur; Basiert auf")),
        Field("parameter", Keyword("Parameter", "Paramètre; Parameter")),
        Field("value", Keyword("Value", "Valeur; Wert"), synonyms="Values, Value or list, Value 1"),
    ],
)

Entry = TypeVar("Entry", RoundEntry, PlayerEntry)


def _merge(
    entries: dict[str, Entry], seen: dict[str, int], key: str, entry: Entry, line: ListingLine
) -> bool:
    """Adds the entry over the folder's one, field by field. False if this sheet already had it."""
    if key in seen:
        message = Phrase(
            "{what} is also listed at {cell}. Put it all on one line; if they are two, make their names "
            "differ."
        )
        line.log.add("listed-twice", message, entry.at, what=line.subject, cell=cell_name(seen[key]))
        return False
    seen[key] = entry.at
    given = {name: value for name, value in vars(entry).items() if value is not None}
    if key in entries and "own" in given:
        given["replaced"] = tuple(vars(entries[key])["own"].items())
        given["own"] = vars(entries[key])["own"] | given["own"]
    entries[key] = replace(entries[key], **given) if key in entries else entry
    return True


def read_rounds(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    rounds, seen = dict(settings.rounds), dict[str, int]()
    for line in lines_of(read_listing(grid, ROUNDS_HEADERS, ["round"], log), ROUNDS_HEADERS, log):
        label = line.get("round", round_label)
        if label is None:
            line.lacks("round")
            settings = settings.with_broken("rounds")
            continue
        line.subject = say("Round {label}", label=label)
        system = line.named("system")
        entry = RoundEntry(
            label,
            line.at("round"),
            system[0]._replace(origin=origin) if system else None,
            line.get("weight", decimal_number(least=0), np.nan),
            line.get("always_counts", yes_or_no),
            line.get("team_round", yes_or_no),
            line.get("final_year", game_year(settings.map)),
            origin,
            names_a_stage=bool(read_caption(label)),
            is_foreign=bool(grid.known_as) or "systeme" in grid.words,
        )
        if not _merge(rounds, seen, label_key(label), entry, line) or line.bad & {"system", "always_counts"}:
            settings = settings.with_broken("rounds")
        if "team_round" in line.bad:
            settings = settings.with_broken("team_best")
    return replace(settings, rounds=rounds)


def read_players(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    players, seen = dict(settings.players), dict[str, int]()
    name_column = "first_name" if "first_name" in PLAYERS_HEADERS.fields_among(grid.words) else "player"
    rows = read_listing(grid, PLAYERS_HEADERS, [name_column], log)
    amount = plain_points(rows["adjustment"].values if rows else ())
    for line in lines_of(rows, PLAYERS_HEADERS, log):
        name = " ".join(filter(None, (line.get(key, plain_text) for key in NAMES)))
        if not name:
            line.lacks("player")
            continue
        line.subject = name
        sat_out = line.named("sat_out", ",;")
        own = {key: column.values[line.row] for key, column in line.rows.own.items()}
        entry = PlayerEntry(
            name,
            line.at(name_column),
            _aliases(line, name),
            line.get("team", plain_text),
            line.get("unranked", yes_or_no),
            tuple((round_label(named.text), named.at) for named in sat_out) if sat_out else None,
            line.get("adjustment", amount, np.nan),
            line.get("reason", as_text),
            line.lenient().named("keep_apart", ";"),
            line.lenient().get("tie_order", decimal_number()),
            origin,
            origin if line.rows["adjustment"].filled[line.row] else None,
            {key: value for key, value in own.items() if value is not None},
        )
        _merge(players, seen, name_key(name), entry, line)
    return replace(settings, players=players)


def _aliases(line: ListingLine, name: str) -> tuple[Given, ...] | None:
    """ "Costa, Ines" is one name, and "Nessie, IC" is two."""
    aliases = line.named("aliases", ";")
    if aliases and len(aliases) == 1:
        words = set(map(fold, name.split()))
        if words.isdisjoint(map(fold, aliases[0].text.split(","))):
            aliases += line.named("aliases", ",") or ()
    return aliases


def check_aliases(settings: Settings, log: Log) -> None:
    names = listed_names(settings)
    for entry in settings.players.values():
        for alias in entry.aliases or ():
            if (owner := names[name_key(alias.text)]) != entry.name:
                message = Phrase(
                    "{alias:quoted} can't stand for both {owner} and {name}. Remove one of the two."
                )
                log.add("listed-twice", message, alias.at, alias=alias.text, owner=owner, name=entry.name)


def read_house_rules(grid: Grid, origin: str, settings: Settings, log: Log) -> Settings:
    """The settings with the Systems sheet's rules.

    A blank Name means "as above", so a rule takes a line for each parameter.
    """
    rows = read_listing(
        grid, SYSTEMS_HEADERS, ["name", "based_on", "parameter"], log, continued_across="parameter"
    )
    rules: dict[str, HouseRule] = {}
    key = None
    for line in lines_of(rows, SYSTEMS_HEADERS, log):
        if name := line.named("name"):
            key = fold(name[0].text) or name[0].text
            rule = rules.setdefault(key, HouseRule(name[0]._replace(origin=origin)))
            if clash := name_clash(name[0], rule.name):
                log.add("house-rule-wrong", AS_GIVEN, name[0].at, harmless=True, text=clash)
                line.bad.add("name")
        if key is None:
            line.lacks("name")
            continue
        line.subject = rules[key].name.text
        base, changes = _read_base(line, rules[key]), rules[key].changes + _read_change(line)
        rules[key] = HouseRule(rules[key].name, base, changes, rules[key].broken or bool(line.bad))
    return replace(settings, house_rules={**settings.house_rules, **rules})


def _read_base(line: ListingLine, rule: HouseRule) -> Given | None:
    (base,) = line.named("based_on") or (None,)
    if base and rule.based_on and fold(rule.based_on.text) != fold(base.text):
        message = Phrase("{rule} is already based on {base:quoted}. Give this rule another name.")
        line.log.add("house-rule-wrong", message, base.at, rule=rule.name.text, base=rule.based_on.text)
        line.bad.add("based_on")
    return rule.based_on or base


def _read_change(line: ListingLine) -> tuple[tuple[Given, tuple[float, ...], int], ...]:
    """The line's parameter with its values, if it has one."""
    cells = [(column.values[line.row], int(column.at[line.row])) for column in line.rows.own.values()]
    pieces = [(piece, at) for value, at in cells if value is not None for piece in split_numbers(value)]
    (parameter,) = line.named("parameter") or (None,)
    if not parameter:
        if pieces:
            line.lacks("parameter")
            line.bad.add("parameter")
        return ()
    last = max((i for i, (value, _) in enumerate(cells) if value is not None), default=0)
    gap = next((at for value, at in cells[: last + 1] if value is None), None if pieces else parameter.at)
    if gap is not None:
        message = Phrase("{rule} lacks a value for {parameter} here. Type a number; 0 if it is none.")
        line.log.add("value-missing", message, gap, rule=line.subject, parameter=parameter.text)
        line.bad.add("value")
        return ()
    number = decimal_number(value for value, _ in pieces)
    parse = one_value_a_cell(number) if len(pieces) == 1 else number
    values = tuple(line.parse(parameter.text, value, parse, at) for value, at in pieces)
    return () if None in values else ((parameter, values, pieces[0][1]),)
