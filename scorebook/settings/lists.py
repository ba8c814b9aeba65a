"""Reads the Rounds, Players and Systems sheets."""

from dataclasses import replace
from typing import TypeVar

import numpy as np

from scorebook.cells.headers import NAMES, SEAT_HEADERS, Vocabulary, synonyms_of
from scorebook.cells.labels import round_label
from scorebook.cells.listing import read_listing
from scorebook.cells.listing_lines import ListingLine, lines_of
from scorebook.cells.numbers import decimal_number, plain_points
from scorebook.cells.parsing import as_text, plain_text, yes_or_no
from scorebook.cells.years import game_year
from scorebook.core.addresses import cell_name
from scorebook.core.labels import label_key
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.phrases import quoted
from scorebook.core.spelling import fold
from scorebook.files.grid import Grid
from scorebook.model.settings import HouseRule, PlayerEntry, RoundEntry, Settings
from scorebook.settings.catalogue import one_value_a_cell, split_numbers
from scorebook.settings.own_rules import name_clash

ROUNDS = Vocabulary(
    synonyms_of("Round", "Final year")
    | {"System": "Scoring, Scoring system, Official system", "Always counts": "", "Team round": ""}
    | {"Weight": "Round weight, " + SEAT_HEADERS["Weight"]}
)
PLAYERS = Vocabulary(
    synonyms_of(*NAMES, "Adjustment", "Reason")
    | {"Also known as": "AKA, Alias, Aliases", "Team": "Équipe, Mannschaft"}
    | {
        "Unranked": "",
        "Sat out": "Sit out, Sit outs, Sitting out",
        "Keep apart": "Keep apart from",
        "Tie order": "",
    }
)
SYSTEMS = Vocabulary({"Name": "", "Based on": "", "Parameter": "", "Value": "Values, Value or list, Value 1"})

Entry = TypeVar("Entry", RoundEntry, PlayerEntry)


def _merge(
    entries: dict[str, Entry], seen: dict[str, int], key: str, entry: Entry, what: str, log: Log
) -> bool:
    """Adds the entry over the folder's one, field by field. False if this sheet already had it."""
    if key in seen:
        message = f"{what} is also listed at {cell_name(seen[key])}. Put it all on one line."
        log.add("listed-twice", message, entry.at)
        return False
    seen[key] = entry.at
    given = {name: value for name, value in vars(entry).items() if value is not None}
    if key in entries and "own" in given:
        given["own"] = vars(entries[key])["own"] | given["own"]
    entries[key] = replace(entries[key], **given) if key in entries else entry
    return True


def read_rounds(grid: Grid, origin: str, settings: Settings, log: Log) -> None:
    seen: dict[str, int] = {}
    for line in lines_of(read_listing(grid, ROUNDS, ["Round"], log), log):
        label = line.get("Round", round_label)
        if label is None:
            line.lacks("Round")
            settings.broken.add("Rounds")
            continue
        line.subject = f"Round {label}"
        system = line.named("System")
        entry = RoundEntry(
            label,
            line.at("Round"),
            system[0]._replace(origin=origin) if system else None,
            line.get("Weight", decimal_number(least=0), np.nan),
            line.get("Always counts", yes_or_no),
            line.get("Team round", yes_or_no),
            line.get("Final year", game_year(settings.map)),
            origin,
        )
        is_new = _merge(settings.rounds, seen, label_key(label), entry, line.subject, log)
        if not is_new or line.bad & {"System", "Always counts"}:
            settings.broken.add("Rounds")
        if "Team round" in line.bad:
            settings.broken.add("Team best")


def read_players(grid: Grid, origin: str, settings: Settings, log: Log) -> None:
    seen: dict[str, int] = {}
    split_names = any(PLAYERS.field(value) == "First name" for value in grid.values)
    rows = read_listing(grid, PLAYERS, ["First name" if split_names else "Player"], log)
    amount = plain_points(rows["Adjustment"].values if rows else ())
    for line in lines_of(rows, log):
        name = " ".join(filter(None, (line.get(field, plain_text) for field in NAMES)))
        if not name:
            line.lacks("Player")
            continue
        line.subject = name
        aliases = line.named("Also known as", ";")
        # "Costa, Ines" is one name, and "Nessie, IC" is two.
        if (
            aliases
            and len(aliases) == 1
            and set(map(fold, name.split())).isdisjoint(map(fold, aliases[0].text.split(",")))
        ):
            aliases += line.named("Also known as", ",") or ()
        entry = PlayerEntry(
            name,
            line.at("First name" if split_names else "Player"),
            aliases,
            line.get("Team", plain_text),
            line.get("Unranked", yes_or_no),
            line.named("Sat out", ",;"),
            line.get("Adjustment", amount, np.nan),
            line.get("Reason", as_text),
            line.lenient().named("Keep apart", ";"),
            line.lenient().get("Tie order", decimal_number()),
            origin,
            origin if line.rows["Adjustment"].filled[line.row] else None,
            {
                header: column.values[line.row]
                for header, column in line.rows.own.items()
                if column.filled[line.row]
            },
        )
        _merge(settings.players, seen, name_key(name), entry, name, log)


def read_house_rules(grid: Grid, origin: str, settings: Settings, log: Log) -> None:
    """A blank Name means "as above", so a rule takes a line for each parameter."""
    rows = read_listing(grid, SYSTEMS, ["Name", "Based on", "Parameter"], log, runs_on="Parameter")
    rules: dict[str, HouseRule] = {}
    rule = None
    for line in lines_of(rows, log):
        if name := line.named("Name"):
            rule = rules.setdefault(
                fold(name[0].text) or name[0].text, HouseRule(name[0]._replace(origin=origin))
            )
            if clash := name_clash(name[0], rule.name):
                log.add("house-rule-wrong", clash, name[0].at, harmless=True)
                rule.broken = True
        if rule is None:
            line.lacks("Name")
            continue
        line.subject = rule.name.text
        if base := line.named("Based on"):
            rule.based_on = rule.based_on or base[0]
            if fold(rule.based_on.text) != fold(base[0].text):
                message = (
                    f"{rule.name.text} is already based on {quoted(rule.based_on.text)}. Give this rule "
                    "another name."
                )
                log.add("house-rule-wrong", message, base[0].at)
                rule.broken = True
        _read_change(line, rule)
        rule.broken |= bool(line.bad)
    settings.house_rules |= rules


def _read_change(line: ListingLine, rule: HouseRule) -> None:
    cells_after = [(column.values[line.row], int(column.at[line.row])) for column in line.rows.own.values()]
    typed = [(piece, at) for value, at in cells_after if value is not None for piece in split_numbers(value)]
    parameter = line.named("Parameter")
    if not parameter:
        if typed:
            line.lacks("Parameter")
            rule.broken = True
        return
    last = max((i for i, (value, _) in enumerate(cells_after) if value is not None), default=0)
    gap = next(
        (at for value, at in cells_after[: last + 1] if value is None), None if typed else parameter[0].at
    )
    if gap is not None:
        message = f"{line.subject} lacks a value for {parameter[0].text} here."
        line.log.add("value-missing", f"{message} Type a number; 0 if it is none.", gap)
        rule.broken = True
        return
    number = decimal_number(value for value, _ in typed)
    parse = one_value_a_cell(number) if len(typed) == 1 else number
    values = tuple(line.parse(parameter[0].text, value, parse, at) for value, at in typed)
    if None not in values:
        rule.changes.append((parameter[0], values, typed[0][1]))
