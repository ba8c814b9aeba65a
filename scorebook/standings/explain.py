"""How each total came about, in words."""

import numpy as np
import pandas as pd

from scorebook.arrays import (
    Bools,
    Floats,
    Ints,
    Objects,
    described,
    first_rows,
    group_sum,
    group_text,
    mapped,
    present,
)
from scorebook.phrases import number
from scorebook.settings.model import Settings
from scorebook.standings.ledger import Ledger
from scorebook.standings.totals import Tally
from scorebook.standings.worth import signed


def _by_player(ledger: Ledger, lines: Ints, texts: Objects, between: str) -> Objects:
    return group_text(ledger.who[lines], texts, len(ledger.players), between)


def _joined(between: str, first: Objects, *others: Objects) -> Objects:
    for other in others:
        first = np.where((first == "") | (other == ""), first + other, first + between + other)
    return first


def _prefixed(before: str, texts: Objects) -> Objects:
    return np.where(texts == "", texts, before + texts)


def total_working(
    ledger: Ledger, seats: pd.DataFrame, tally: Tally, adjustments: Floats, totals: Floats, settings: Settings
) -> Objects | None:
    """None if every total is a plain sum, which the results beside it already show."""
    factor, known = ledger.of_seats(seats["factor"].to_numpy(), 1.0), ~np.isnan(tally.values)
    is_plain = (tally.weights * factor * ledger.share)[known] == 1
    if (
        is_plain.all()
        and (tally.weights[known] == 1).all()
        and settings.divide_plus is None
        and not adjustments.any()
    ):
        return None

    def term(weight: float, share: float, factor: float, base: float, title: str, is_game: bool) -> str:
        multipliers = "".join(f"{number(m, 4)} × " for m in (weight or 1, share, factor) if m != 1)
        return f"{multipliers}{number(base)} ({title}{'' if is_game else ', sat out'})"

    base = ledger.of_seats(seats["base"].to_numpy(), float(settings.sit_out_points))
    terms = described(
        term, tally.weights, ledger.share, factor, base, ledger.of_rounds("title"), ledger.is_game
    )

    def listing(chosen: Bools, between: str) -> Objects:
        return _by_player(ledger, np.flatnonzero(chosen), terms[chosen], between)

    text = listing(tally.weights > 0, " + ")
    dropped = known & (tally.weights == 0)
    if settings.rest_weight:
        dropped &= ~tally.in_rest
        firsts = first_rows(tally.results)
        count = group_sum(
            ledger.who[firsts], group_sum(tally.results, tally.in_rest) > 0, len(ledger.players)
        )
        rest = listing(tally.in_rest, " + ")
        text = _joined(
            " + ",
            text,
            np.where(
                rest == "",
                rest,
                f"{number(settings.rest_weight, 4)} × (" + rest + ") / " + mapped(count, number),
            ),
        )
    text[text == ""] = "0"
    if settings.divide_plus is not None:
        text = (
            "("
            + text
            + ") / "
            + mapped(
                tally.games,
                lambda n: f"({n} + {number(settings.divide_plus)})" if settings.divide_plus else str(n),
            )
        )
    text += mapped(
        np.nan_to_num(adjustments), lambda amount: f" {signed(amount)} adjustment" if amount else ""
    )
    text += " = " + mapped(np.nan_to_num(totals), number)
    return np.where(np.isnan(totals), "", _joined(". ", text, _prefixed("Dropped: ", listing(dropped, ", "))))


def player_notes(
    ledger: Ledger, seats: pd.DataFrame, tally: Tally, own: Objects, settings: Settings
) -> Objects:
    """Blank scores, overrides, adjustments, sit-outs and replacements. `own` has each player's own notes."""
    titles = ledger.of_rounds("title")
    blank = np.flatnonzero(np.isnan(tally.values))
    waiting = _prefixed("Provisional: no score yet for ", _by_player(ledger, blank, titles[blank], ", "))

    def change(title: str, is_game: bool, override: float, adjustment: float, reason: str | None) -> str:
        changes = [] if is_game else ["sat out"]
        changes += [] if np.isnan(override) else [f"override {number(override)}"]
        changes += [] if np.isnan(adjustment) else [f"adjustment {signed(adjustment)}"]
        return f"{title}: {', '.join(changes)}" + (f" ({reason})" if reason else "")

    override, adjustment = (
        ledger.of_seats(seats[column].to_numpy(), np.nan) for column in ("override", "adjustment")
    )
    lines = np.flatnonzero(~np.isnan(override) | ~np.isnan(adjustment) | ~ledger.is_game)
    facts = (titles, ledger.is_game, override, adjustment, ledger.of_seats(seats["reason"].to_numpy(), None))
    changes = _by_player(ledger, lines, described(change, *(fact[lines] for fact in facts)), "; ")
    return _joined("; ", waiting, own, changes, _replacements(ledger, seats, settings))


def _replacements(ledger: Ledger, seats: pd.DataFrame, settings: Settings) -> Objects:
    replaced = seats[present(seats["substitute"].to_numpy())]
    starters, substitutes = replaced["player"].fillna("nobody").to_numpy(), replaced["substitute"].to_numpy()
    rule = (
        "split pro rata"
        if settings.replacements == "pro rata"
        else (
            "scored to "
            f"{settings.replacements.replace('starter', 'the starter').replace('finisher', 'the finisher')}"
        )
    )
    texts = (
        ledger.rounds["title"].to_numpy()[replaced["round_id"]]
        + ": "
        + substitutes
        + " replaced "
        + starters
        + f" ({rule})"
    )
    who = pd.Index(ledger.players, dtype=object).get_indexer(
        pd.Index(np.append(replaced["player"].to_numpy(), substitutes), dtype=object)
    )
    return group_text(
        who[who >= 0].astype(np.int64), np.tile(texts, 2).astype(object)[who >= 0], len(ledger.players), "; "
    )
