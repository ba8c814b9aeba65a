"""Takes down what a later run needs to tell what has changed. It is the same in every language."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator

from scorebook.core.arrays import mapped
from scorebook.core.labels import game_title, round_title
from scorebook.core.language import Phrase, speaking
from scorebook.core.names import name_key
from scorebook.core.phrases import listed, plain_number
from scorebook.core.spelling import fold
from scorebook.model.changes import GameSnapshot, SeatSnapshot, Snapshot, Standing
from scorebook.model.event import RankedEvent
from scorebook.model.fields import ROUND
from scorebook.model.maps import Map
from scorebook.model.rows import absent
from scorebook.model.scored import ScoredGames
from scorebook.model.seats import own_key
from scorebook.model.setting import Bearing
from scorebook.model.settings import SETTINGS, Settings, bearing_on
from scorebook.model.side_sheets import PLACE_POINTS, PlayerEntry, RoundEntry
from scorebook.model.spec import Kind
from scorebook.report.tables.games import shown_values

FILE, SAT_OUT = Phrase("File"), Phrase("Sat out")
OF_A_ROUND = (Phrase("System"), Phrase("Weight"), Phrase("Always counts"), Phrase("Team round"))
OF_A_PLAYER_OR_TEAM = (
    Phrase("Adjustment"),
    Phrase("Team adjustment"),
    Phrase("Unranked"),
    Phrase("Tie order"),
)
OF_A_SYSTEM = Phrase("its rule")
"""These three follow a colon in a setting's name, as in "Round 1: Weight"."""
_LABELS = ("file", "round", "board")
_OF_THE_GAME = ("final_year", "board_result", "neutral")
_IMPLIED = {"centres", "eliminated", "final_year"}
"""Taken down only where they are typed, since yearly counts fill them in."""
_SHOWN_APART = (*_LABELS, *_OF_THE_GAME, "player", "power", "finish")
_BEAR_ON_TOTALS = bearing_on(Bearing.SCORES, Bearing.TOTALS, Bearing.TEAMS, Bearing.MAP)
_BEAR_ON_TOTALS.remove("official")
_BEAR_ON_RANKS = bearing_on(Bearing.RANKS)


def snapshot_of(event: RankedEvent) -> Snapshot:
    with speaking(None):
        return _snapshot(event)


def _snapshot(event: RankedEvent) -> Snapshot:
    players, seating = event.players, event.seating
    totals, ranks = map(_known, players["total"]), map(_known, players["rank"])
    seated = seating.seats[["player", "board", "power", "pick"]].to_numpy().tolist() if seating else []
    return Snapshot(
        [*_games(event.scored), *_sit_outs(event.scored)],
        _setting_values(event.settings, _BEAR_ON_TOTALS)
        | _rules(event)
        | _round_settings(event)
        | _adjustments(event),
        _setting_values(event.settings, _BEAR_ON_RANKS) | _player_rank_settings(event),
        {
            name: Standing(total, None if rank is None else int(rank))
            for name, total, rank in zip(players["name"], totals, ranks, strict=True)
        },
        round_title(seating.round) if seating else "",
        [(player, _text(board), _text(power) or _text(pick)) for player, board, power, pick in seated],
    )


def unread_files(event: RankedEvent) -> set[str]:
    """The files that a season lacks just now."""
    if not any(entry.problem.code == "season-file-unread" for entry in event.logged):
        return set()
    return set(event.digests) - set(shown_values(event.scored, "file"))


def game_heading(file: str | None, word: Phrase, round_: str | None, board: str | None) -> str:
    return ", ".join(filter(None, (file, game_title(word, round_ or None, board or None))))


def _known(value: float) -> float | None:
    return None if math.isnan(value) else float(value)


def _text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return "" if math.isnan(value) else plain_number(value, 9)
    if isinstance(value, Map):
        return value.name
    if isinstance(value, tuple):
        return ", ".join(map(_text, value))
    return "" if value is None else str(value)


def _games(scored: ScoredGames) -> Iterator[GameSnapshot]:
    seats, headers = scored.seats, scored.shown
    texts = {key: mapped(shown_values(scored, key), _text).tolist() for key in headers if key != "finish"}
    for key in texts.keys() & _IMPLIED:
        is_typed = (scored.cells.get(key) or absent(len(seats))).filled
        texts[key] = [text if typed else "" for text, typed in zip(texts[key], is_typed, strict=True)]
    left_out = {*_SHOWN_APART, *(field.key for field in scored.spec.fields if field.kind is Kind.WORKED_OUT)}
    values = {headers[key]: column for key, column in texts.items() if key not in left_out}
    for header, column in scored.own.items():
        if own_key(header) in seats:  # A formula reads it, or it holds the places.
            values[header] = mapped(column.values, _text).tolist()
    powers = texts.get("power", [""] * len(seats))
    scores, is_unlabelled = list(map(_known, seats["official"])), seats["is_unlabelled"].tolist()
    rows_of_games = defaultdict(list)
    for row, game in enumerate(seats["game"].tolist()):
        rows_of_games[game].append(row)
    for rows in rows_of_games.values():
        labels = {key: texts[key][rows[0]] or "" for key in _LABELS if key in texts}
        board = None if is_unlabelled[rows[0]] and len(rows) == 1 else labels["board"]
        title = game_heading(labels.get("file"), scored.spec.board_header, labels.get("round"), board)
        if is_unlabelled[rows[0]]:
            del labels["board"]
        yield GameSnapshot(
            title,
            {headers[key]: label for key, label in labels.items() if label},
            not is_unlabelled[rows[0]],
            {
                headers[key]: ", ".join(sorted({texts[key][row] for row in rows} - {None, ""}))
                for key in _OF_THE_GAME
                if key in texts
            },
            [
                SeatSnapshot(
                    texts["player"][row] or "",
                    powers[row] or "",
                    {header: column[row] for header, column in values.items() if column[row]},
                    scores[row],
                )
                for row in rows
            ],
            any(scores[row] is not None for row in rows),
        )


def _sit_outs(scored: ScoredGames) -> Iterator[GameSnapshot]:
    """Each is a result too, and so is taken down as a game of one."""
    for player, round_id in zip(scored.sit_outs["player"], scored.sit_outs["round_id"], strict=True):
        title, seat = (
            scored.rounds["english_title"][round_id],
            SeatSnapshot(player, "", {SAT_OUT: "yes"}, None),
        )
        yield GameSnapshot(title, {ROUND.header: title, SAT_OUT: player}, True, {}, [seat], True)


def _setting_values(settings: Settings, keys: Collection[str]) -> dict[str, str]:
    """As they were understood, so that typing out a default changes nothing."""
    found: dict[str, str] = {}
    for setting in SETTINGS.values():
        if setting.key in keys:
            given = settings.given.get(setting.key) if setting.key in settings.broken else None
            found[setting.name] = given.text if given else _text(getattr(settings, setting.key))
    return found


def _rules(event: RankedEvent) -> dict[str, str]:
    settings, own = event.settings, event.scored.event_system
    found: dict[str, str] = {
        Phrase("Official system"): own[0] if own else listed(event.scored.official_names)
    }
    tables = settings.place_points.tables if settings.place_points else {}
    found[PLACE_POINTS] = "; ".join(
        f"{size} players: {_text(points)}" if size else _text(points)
        for size, points in sorted(tables.items(), key=lambda table: table[0] or 0)
    )
    for name in event.scored.official_names:
        lines = []
        if rule := settings.house_rules.get(fold(name)):
            lines = [rule.based_on.text] if rule.based_on else []
            lines += sorted(f"{parameter.text} = {_text(values)}" for parameter, values, _ in rule.changes)
        elif formulas := settings.formulas.get(fold(name)):
            lines = [
                f"{line.part if line.is_named else f'part {number}'} ({line.counts_in}) = {line.formula}"
                for number, line in enumerate(formulas.lines, 1)
            ]
        found[f"{name}: {OF_A_SYSTEM}"] = "; ".join(lines)
    return found


def _round_settings(event: RankedEvent) -> dict[str, str]:
    """Only the rounds that have scores: setting up the next one changes no result."""
    seats, found = event.scored.seats, dict[str, str]()
    begun = event.rounds.loc[seats["round_id"][seats["official"].notna()].unique()]
    for key, title in begun.loc[begun["is_named"], ["key", "english_title"]].to_numpy():
        entry = event.settings.rounds.get(key) or RoundEntry(title, 0)
        found |= {
            f"{title}: System": entry.system.text if entry.system else "",
            f"{title}: Weight": _text(1 if entry.weight is None else entry.weight),
            f"{title}: Always counts": _text(bool(entry.always_counts)),
            f"{title}: Team round": _text(bool(entry.team_round)),
        }
    return found


def _player_entries(event: RankedEvent) -> Iterator[PlayerEntry]:
    for name in event.players["name"][event.players["total"].notna()]:
        yield event.settings.players.get(name_key(name)) or PlayerEntry(name, 0)


def _adjustments(event: RankedEvent) -> dict[str, str]:
    found = {f"{entry.name}: Adjustment": _text(entry.adjustment or None) for entry in _player_entries(event)}
    teams = zip(event.teams["name"], event.teams["adjustment"], strict=True)
    return found | {f"{name}: Team adjustment": _text(amount) for name, amount in teams}


def _player_rank_settings(event: RankedEvent) -> dict[str, str]:
    found = {}
    for entry in _player_entries(event):
        found[f"{entry.name}: Unranked"] = _text(bool(entry.unranked))
        found[f"{entry.name}: Tie order"] = _text(entry.tie_order)
    return found
