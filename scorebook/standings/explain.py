"""How each total came about, in words. Each function gives a text for each player."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from scorebook.core.arrays import Objects, group_text, in_words, mapped
from scorebook.core.phrases import counted, listed, number, with_sign
from scorebook.core.problems import IS_PROVISIONAL
from scorebook.model.frames import look_up
from scorebook.model.scored import ScoredGames
from scorebook.model.settings import FOLDER, Settings
from scorebook.standings.top_board import TopBoard


def _by_player(results: pd.DataFrame, texts: Objects, count: int, between: str) -> Objects:
    return group_text(results["player"].to_numpy(), texts, count, between)


def _joined(between: str, first: Objects, *others: Objects) -> Objects:
    for other in others:
        first = np.where((first == "") | (other == ""), first + other, first + between + other)
    return first


def _enclosed(before: str, texts: Objects, after: Objects | str = "") -> Objects:
    return np.where(texts == "", texts, before + texts + after)


def total_working(
    scored: ScoredGames, results: pd.DataFrame, players: pd.DataFrame, settings: Settings
) -> Objects:
    """All "" if every total is a plain sum, which the results beside it already show."""
    results, count = results.dropna(subset="value"), len(players)
    factors = np.append(scored.seats["factor"], 1.0)[results["seat"]]  # A sit-out's seat is -1.
    is_plain = (results["weight"] == 1) & (factors * results["share"] == 1)
    if is_plain.all() and settings.divide_plus is None and (players["adjustment"] == 0).all():
        return np.full(count, "", dtype=object)
    game_values = np.append(scored.seats["game_value"], settings.sit_out_points)[results["seat"]]
    results = results.assign(factor=factors, game_value=game_values)

    def term(weight: float, share: float, factor: float, game_value: float, title: str, is_game: bool) -> str:
        multipliers = "".join(f"{number(m, 4)} × " for m in (weight or 1, share, factor) if m != 1)
        return f"{multipliers}{number(game_value)} ({title}{'' if is_game else ', sat out'})"

    terms = in_words(term, results.join(scored.rounds["title"], on="round_id"))

    def listing(chosen: "pd.Series[bool]", between: str) -> Objects:
        return _by_player(results[chosen], terms[chosen], count, between)

    in_rest = results["rest_id"].notna()
    rest_count = results.groupby("player")["rest_id"].nunique().reindex(players.index).to_numpy()
    rest = _enclosed(
        f"{number(settings.rest_weight, 4)} × (",
        listing(in_rest, " + "),
        ") / " + mapped(np.nan_to_num(rest_count), number),
    )
    text = _joined(" + ", listing(results["weight"] > 0, " + "), rest)
    text[text == ""] = "0"
    if (plus := settings.divide_plus) is not None:

        def divided(games: int) -> str:
            if games + plus < settings.least_divisor:
                return f") / {number(settings.least_divisor)}"
            return f") / ({games} + {number(plus)})" if plus else f") / {games}"

        text = "(" + text + mapped(players["games"].to_numpy(), divided)
    adjustments, totals = (players[column].fillna(0).to_numpy() for column in ("adjustment", "total"))
    text += mapped(adjustments, lambda amount: f" {with_sign(amount)} adjustment" if amount else "")
    text += " = " + mapped(totals, number)
    dropped = _enclosed("Dropped: ", listing(results["is_dropped"], ", "))
    return np.where(players["total"].isna(), "", _joined(". ", text, dropped))


def player_notes(
    scored: ScoredGames, results: pd.DataFrame, players: pd.DataFrame, settings: Settings
) -> Objects:
    """Blank scores, the Players sheet's entries, overrides, adjustments, sit-outs and replacements."""

    def own(has_error: bool, unranked: bool, has_enough: bool, adjustment: float, reason: str | None) -> str:
        notes = [IS_PROVISIONAL] if has_error else []
        if unranked or not has_enough:
            notes += [
                "Unranked"
                if unranked
                else f"Unranked: fewer than {counted(settings.minimum_games, scored.traits.unit)}"
            ]
        notes += [f"Adjustment {with_sign(adjustment)}"] if abs(adjustment) > 0 else []
        return "; ".join(notes) + (f" ({reason})" if reason and notes else "")

    def change(title: str, is_game: bool, override: float, adjustment: float, reason: str | None) -> str:
        changes = [] if is_game else ["sat out"]
        changes += [] if np.isnan(override) else [f"override {number(override)}"]
        changes += [] if np.isnan(adjustment) else [f"adjustment {with_sign(adjustment)}"]
        return f"{title}: {', '.join(changes)}" + (
            f" ({reason})" if isinstance(reason, str) and reason else ""
        )

    results = results.join(scored.rounds["title"], on="round_id")
    results = results.join(look_up(scored.seats[["override", "adjustment", "reason"]], results["seat"]))
    blank = results[results["value"].isna()]
    changed = results[results["override"].notna() | results["adjustment"].notna() | ~results["is_game"]]
    return _joined(
        "; ",
        _enclosed(
            "Provisional: no score yet for ", _by_player(blank, blank["title"].to_numpy(), len(players), ", ")
        ),
        in_words(own, players),
        _by_player(changed, in_words(change, changed), len(players), "; "),
        _replacements(scored, players, settings),
    )


def _replacements(scored: ScoredGames, players: pd.DataFrame, settings: Settings) -> Objects:
    if scored.seats["substitute"].isna().all():
        return np.full(len(players), "", dtype=object)
    rules = {"pro rata": "split pro rata", "nobody": "scored to nobody"}
    rule = rules.get(settings.replacements, f"scored to the {settings.replacements}")

    def note(title: str, substitute: str, player: str | None) -> str:
        return f"{title}: {substitute} replaced {player or 'nobody'} ({rule})"

    seats = scored.seats.dropna(subset="substitute").join(scored.rounds["title"], on="round_id")
    who = pd.Index(players["name"]).get_indexer(pd.Index(pd.concat([seats["player"], seats["substitute"]])))
    return group_text(who[who >= 0], np.tile(in_words(note, seats), 2)[who >= 0], len(players), "; ")


def rank_remarks(players: pd.DataFrame, top_board: TopBoard) -> Iterator[str]:
    """Lines for the title on what else decides the ranks, since the Notes column may not be printed."""
    if top_board.seats.any():
        places = "first place" if top_board.places == 1 else f"the first {top_board.places} places"
        yield f"The top board decides {places}."
    adjusted = players[players["adjustment"].abs() > 0]
    if len(adjusted):
        amounts = map("{} {}".format, adjusted["name"], map(with_sign, adjusted["adjustment"]))
        yield f"Totals include adjustments: {listed(amounts)}."


def folder_remarks(scored: ScoredGames, players: pd.DataFrame, settings: Settings) -> tuple[str, ...]:
    """What a folder set for its season or circuit, where it changes one file's own standings too."""
    if not (settings.season or settings.circuit) or scored.is_pooled:
        return ()
    remarks, minimum = [], settings.given.get("Minimum games")
    if minimum and minimum.origin == FOLDER and (short := int((~players["has_enough"]).sum())):
        remarks.append(
            f"The folder's Minimum games of {settings.minimum_games} applies here too, and leaves "
            f"{counted(short, 'player')} unranked. To rank them, set it to 0 in this file."
        )
    adjusted = [e.name for e in settings.players.values() if e.adjustment and e.adjustment_origin == FOLDER]
    if names := players["name"][players["name"].isin(adjusted)].tolist():
        remarks.append(
            f"The folder's Adjustment for {listed(names)} applies here too. To leave it out, set it "
            f"to 0 in this file."
        )
    return tuple(remarks)
