"""How each total came about, in words. Each function gives a text for each player."""

from collections.abc import Collection, Iterator, Mapping

import numpy as np
import pandas as pd

from scorebook.core.arrays import Objects, group_text, in_words, mapped
from scorebook.core.language import Phrase, translated
from scorebook.core.log import Log
from scorebook.core.problems import IS_PROVISIONAL
from scorebook.core.wording import commas, counted, labelled, listed, number, say, with_sign
from scorebook.model.frames import MOST_RESULTS_LISTED, look_up
from scorebook.model.scored import ScoredGames
from scorebook.model.setting import FOLDER, RECORDED
from scorebook.model.settings import Settings
from scorebook.standings.totals import Totalling

_SAT_OUT = Phrase("sat out")
_REPLACEMENT_RULES = {
    "starter": Phrase("scored to the starter"),
    "finisher": Phrase("scored to the finisher"),
    "nobody": Phrase("scored to nobody"),
    "pro rata": Phrase("split pro rata"),
}


def _by_player(results: pd.DataFrame, texts: Objects, count: int, between: str) -> Objects:
    return group_text(results["player"].to_numpy(), texts, count, between)


def _joined(between: str, first: Objects, *others: Objects) -> Objects:
    for other in others:
        first = np.where((first == "") | (other == ""), first + other, first + between + other)
    return first


def _enclosed(before: str, texts: Objects, after: Objects | str = "") -> Objects:
    return np.where(texts == "", texts, before + texts + after)


def _filled_in(template: Phrase, texts: Objects) -> Objects:
    """The template with each text as its `results`, and "" for no text."""
    before, _, after = translated(template).partition("{results}")
    return _enclosed(before, texts, after)


def total_working(
    results: pd.DataFrame, rounds: pd.DataFrame, players: pd.DataFrame, how: Totalling
) -> Objects:
    """All "" if every total is a plain sum, which the results beside it already show."""
    results, count = results.dropna(subset="value"), len(players)
    is_plain = (results["weight"] == 1) & (results["factor"] * results["share"] == 1)
    if is_plain.all() and how.divide_plus is None and (players["adjustment"] == 0).all():
        return np.full(count, "", dtype=object)

    def term(weight: float, share: float, factor: float, game_value: float, title: str, is_game: bool) -> str:
        multipliers = "".join(f"{number(m, 4)} × " for m in (weight or 1, share, factor) if m != 1)
        return f"{multipliers}{number(game_value)} ({title if is_game else commas([title, _SAT_OUT])})"

    terms = in_words(term, results.join(rounds["title"], on="round_id"))

    def listing(chosen: "pd.Series[bool]", between: str) -> Objects:
        return _by_player(results[chosen], terms[chosen], count, between)

    in_rest = results["rest_id"].notna()
    rest_count = results.groupby("player")["rest_id"].nunique().reindex(players.index).to_numpy()
    rest = _enclosed(
        f"{number(how.rest_weight, 4)} × (",
        listing(in_rest, " + "),
        ") / " + mapped(np.nan_to_num(rest_count), number),
    )
    is_summed = is_plain & (is_plain.groupby(results["player"]).transform("sum") > MOST_RESULTS_LISTED)
    text = _joined(
        " + ",
        _in_short(results[is_summed], count),
        listing((results["weight"] > 0) & ~is_summed, " + "),
        rest,
    )
    text[text == ""] = "0"
    if (plus := how.divide_plus) is not None:

        def divided(games: int) -> str:
            if games + plus < how.least_divisor:
                return f") / {number(how.least_divisor)}"
            return f") / ({games} + {number(plus)})" if plus else f") / {games}"

        text = "(" + text + mapped(players["games"].to_numpy(), divided)
    adjustments, totals = (players[column].fillna(0).to_numpy() for column in ("adjustment", "total"))
    text = _joined(" ", text, mapped(adjustments, _adjustment_term))
    text += " = " + mapped(totals, number)
    is_many = results["is_dropped"].groupby(results["player"]).transform("sum") > MOST_RESULTS_LISTED
    dropped = listing(results["is_dropped"] & ~is_many, ", ") + _in_short(
        results[results["is_dropped"] & is_many], count
    )
    dropped = _filled_in(Phrase("Dropped: {results}"), dropped)
    return np.where(players["total"].isna(), "", _joined(". ", text, dropped))


def _adjustment_term(amount: float) -> str:
    return say("{amount} adjustment", amount=with_sign(amount)) if amount else ""


def _in_short(results: pd.DataFrame, count: int) -> Objects:
    sums = results.groupby("player")["value"].agg(["sum", "size"])
    texts = np.full(count, "", dtype=object)
    texts[sums.index] = [
        say("{sum} from {count} results", sum=sum_, count=int(size)) for sum_, size in sums.to_numpy()
    ]
    return texts


def player_notes(results: pd.DataFrame, rounds: pd.DataFrame, players: pd.DataFrame, least: str) -> Objects:
    """Blank scores, and the Players sheet's entries. `least` is what a rank needs, such as "2 games"."""

    def own(has_error: bool, unranked: bool, has_enough: bool, adjustment: float, reason: str | None) -> str:
        notes = [say(IS_PROVISIONAL)] if has_error else []
        if unranked:
            notes.append(say("Unranked"))
        elif not has_enough:
            notes.append(say("Unranked: fewer than {least}", least=least))
        if abs(adjustment) > 0:
            notes.append(say("Adjustment {amount}", amount=with_sign(adjustment)))
        return "; ".join(notes) + (f" ({reason})" if reason and notes else "")

    blank = results[results["value"].isna()]
    awaited = _by_player(blank, rounds["title"].to_numpy()[blank["round_id"]], len(players), ", ")
    provisional = _filled_in(Phrase("Provisional: no score yet for {results}"), awaited)
    return _joined("; ", provisional, in_words(own, players))


def event_notes(
    scored: ScoredGames, results: pd.DataFrame, players: pd.DataFrame, settings: Settings
) -> Objects:
    """Each player's notes: those of `player_notes`, and then overrides, adjustments, sit-outs and
    replacements."""

    def change(title: str, is_game: bool, override: float, adjustment: float, reason: str | None) -> str:
        changes = [] if is_game else [say(_SAT_OUT)]
        changes += [] if np.isnan(override) else [say("override {score}", score=override)]
        changes += [] if np.isnan(adjustment) else [say("adjustment {amount}", amount=with_sign(adjustment))]
        why = f" ({reason})" if isinstance(reason, str) and reason else ""
        return labelled(title, commas(changes) + why)

    notes = [player_notes(results, scored.rounds, players, counted(settings.minimum_games, "game"))]
    is_changed = scored.seats["override"].notna() | scored.seats["adjustment"].notna()
    if len(changed := results[np.append(is_changed, True)[results["seat"]]]):  # A sit-out's seat is -1.
        changed = changed.join(look_up(scored.seats[["override", "adjustment", "reason"]], changed["seat"]))
        changed = changed.join(scored.rounds["title"], on="round_id")
        notes.append(_by_player(changed, in_words(change, changed), len(players), "; "))
    return _joined("; ", *notes, _replacements(scored, players, settings))


def _replacements(scored: ScoredGames, players: pd.DataFrame, settings: Settings) -> Objects:
    if scored.seats["substitute"].isna().all():
        return np.full(len(players), "", dtype=object)
    rule = _REPLACEMENT_RULES[settings.replacements]

    def note(title: str, substitute: str, player: str | None) -> str:
        message = (
            Phrase("{round}: {substitute} replaced {player} ({rule})")
            if player
            else Phrase("{round}: {substitute} replaced nobody ({rule})")
        )
        return say(message, round=title, substitute=substitute, player=player, rule=rule)

    seats = (
        scored.seats[["player", "substitute", "round_id"]]
        .dropna(subset="substitute")
        .join(scored.rounds["title"], on="round_id")
    )
    who = pd.Index(players["name"]).get_indexer(pd.Index(pd.concat([seats["player"], seats["substitute"]])))
    return group_text(who[who >= 0], np.tile(in_words(note, seats), 2)[who >= 0], len(players), "; ")


def direction_remarks(scored: ScoredGames, settings: Settings) -> Iterator[str]:
    if scored.sign < 0:
        yield say("The lowest total wins.")
    elif scored.spec.score_sign(settings) < 0:
        yield say("The lowest score wins a table, and the highest total wins the event.")


def title_remarks(scored: ScoredGames) -> Iterator[str]:
    is_compared = (
        any(system.name == RECORDED for system in scored.systems) and RECORDED not in scored.official_names
    )
    if is_compared and scored.seats["title"].nunique() > 1:
        yield say("The column Recorded adds up the scores of different titles.")


def blank_system_remarks(
    totals: Mapping[str, "pd.Series[float]"], official: Collection[str], log: Log
) -> Iterator[str]:
    """Says why a system that is only compared has blank totals."""
    blank = [name for name, sums in totals.items() if name not in official and sums.hasnans]
    if blank and any(entry.problem.code == "year-missing" for entry in log.entries):
        yield say(
            "Totals under {systems} are blank where they need years that were not typed: see Problems.",
            systems=listed(blank, most=4),
        )


def adjustment_remarks(players: pd.DataFrame) -> Iterator[str]:
    adjusted = players[players["adjustment"].abs() > 0]
    if len(adjusted):
        amounts = map("{} {}".format, adjusted["name"], map(with_sign, adjusted["adjustment"]))
        yield say("Totals include adjustments: {amounts:and}.", amounts=amounts)


def folder_remarks(scored: ScoredGames, players: pd.DataFrame, settings: Settings) -> Iterator[str]:
    """What a folder set for its season or circuit, where it changes one file's own standings too."""
    if not (settings.season or settings.circuit) or scored.is_pooled:
        return
    minimum = settings.given.get("minimum_games")
    if minimum and minimum.origin == FOLDER and (short := int((~players["has_enough"]).sum())):
        message = Phrase(
            "The folder's Minimum games of {games} applies here too, and leaves {players} unranked. To have "
            "it apply to the season alone, use Season minimum games."
        )
        yield say(message, games=settings.minimum_games, players=counted(short, "player"))
    adjusted = [e.name for e in settings.players.values() if e.adjustment and e.adjustment_origin == FOLDER]
    if names := players["name"][players["name"].isin(adjusted)].tolist():
        message = Phrase(
            "The folder's Adjustment for {names:and} applies here too. To leave it out, set it to 0 in this "
            "file."
        )
        yield say(message, names=names)
