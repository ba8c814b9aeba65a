"""Final centres and game years: given, or following from yearly counts."""

import numpy as np

from scorebook.core.arrays import Array, Bools, Floats, group_max
from scorebook.core.language import Phrase
from scorebook.core.wording import Template
from scorebook.games.checker import Checker
from scorebook.games.diplomacy.facts import sum_on_board, wins_by_count
from scorebook.model.seats import Result
from scorebook.model.spec import is_year


def settle_counts(checker: Checker, not_played: Bools) -> Floats:
    """Fills in `centres`, `eliminated` and `final_year`, and adds `centres_at` and `is_unfinished`.

    Returns the yearly counts, of shape (seats, years), from the map's first year.
    """
    seats, on = checker.seats, checker.settings.map
    years = [field.key for field in seats.spec.fields if is_year(field.key)]
    unread = np.logical_or.reduce([seats.unreadable(key) for key in ("centres", *years)])
    checker.has_error |= unread | seats.unreadable("eliminated") | seats.unreadable("final_year")
    yearly = np.full((len(seats), int(years[-1]) - on.first_year + 1 if years else 0), np.nan)
    for year in years:
        # A year of nothing but zeros is one that the game never reached.
        was_reached = seats.anywhere((seats[year] > 0) | seats.unreadable(year))
        yearly[:, int(year) - on.first_year] = np.where(was_reached & ~not_played, seats[year], np.nan)

    centres, eliminated = (
        np.where(not_played, 0, seats["centres"]),
        np.where(not_played, np.nan, seats["eliminated"]),
    )
    has_fallen = ~np.isnan(eliminated) | seats.unreadable("eliminated")
    final_year = group_max(seats["game"], seats["final_year"])
    message = Phrase("{game} has two final years, {one} and {other}. Keep the right one.")
    differs = seats.first(seats["final_year"] < final_year)
    checker.reject(
        differs, "years-out-of-order", message, "final_year", one=seats["final_year"], other=final_year
    )
    begun = seats.anywhere((centres > 0) | unread | (yearly > 0).any(axis=1)) | ~seats.anywhere(~has_fallen)
    checker.update(
        centres=centres,
        eliminated=eliminated,
        final_year=final_year,
        centres_at=seats.at("centres"),
        is_unfinished=~begun,
    )
    if years:
        _follow_yearly(checker, yearly, ~seats.anywhere(unread))

    is_out = has_fallen | (seats["result"] == Result.ELIMINATED) | (seats["result"] == Result.DEFEATED)
    centres = checker.seats["centres"]
    checker.update(centres=(centres := np.where(np.isnan(centres) & ~unread & is_out, 0, centres)))
    is_explained = unread | checker.seats["is_unfinished"] | (seats.anywhere(unread) & bool(years))
    message = Phrase("{seat} has no centre count. Type it; 0 if the power was eliminated.")
    checker.reject(np.isnan(centres) & ~is_explained, "value-missing", message, checker.seats["centres_at"])
    message = Phrase(
        "{seat} is eliminated in {year}, but its count is {count}. Clear the year, or make the count 0."
    )
    is_both = (centres > 0) & ~np.isnan(eliminated)
    checker.reject(is_both, "eliminated-with-centres", message, "eliminated", year=eliminated, count=centres)
    return yearly


def check_years(checker: Checker) -> None:
    out, final = checker.seats["eliminated"], checker.seats["final_year"]
    message = Phrase("{seat} is eliminated in {out}, after the final year, {final}. Correct one of the two.")
    checker.reject(out > final, "years-out-of-order", message, "eliminated", out=out, final=final)


def _follow_yearly(checker: Checker, yearly: Floats, readable: Bools) -> None:
    """Fills in what the yearly counts imply, and reports where they contradict themselves or the rest."""
    seats, on = checker.seats, checker.settings.map
    centres, eliminated, final_year = seats["centres"], seats["eliminated"], seats["final_year"]
    years = np.arange(yearly.shape[1]) + on.first_year
    at = np.column_stack([seats.at(str(year)) for year in years])
    each = np.arange(len(seats))

    def in_year(table: Array, year: Floats) -> Array:
        return table[each, np.clip(np.nan_to_num(year) - on.first_year, 0, len(years) - 1).astype(np.intp)]

    def first_year(mask: Bools) -> Floats:
        return np.where(mask.any(axis=1) & readable, years[mask.argmax(axis=1)], np.nan)

    def fault(mask: Bools, year: Floats, message: Template, code: str = "counts-disagree") -> None:
        checker.reject(mask, code, message, in_year(at, year), year=year, most=on.centres)

    held = yearly > 0
    last_held = np.where(held.any(axis=1) & readable, years[-1] - held[:, ::-1].argmax(axis=1), np.nan)
    last = group_max(seats["game"], last_held)
    first_zero = first_year(yearly == 0)
    solo_year = first_year(np.column_stack([wins_by_count(seats, year, on) for year in yearly.T]))
    over = first_year(np.column_stack([sum_on_board(seats, np.nan_to_num(y)) for y in yearly.T]) > on.centres)

    message = Phrase("{game} has more than {most} centres in {year}. Correct a count.")
    fault(seats.first(over < last), over, message, "centres-over")
    message = Phrase("{seat} has no centres in {year}, but has some later. Correct a count.")
    fault(first_zero < last_held, first_zero, message)
    message = Phrase(
        "{seat} has a solo in {year}, but the counts go on. Correct it, or clear the later years."
    )
    fault(solo_year < last, solo_year, message)
    message = Phrase("{game} has counts for {year}, after its final year. Correct one or the other.")
    fault(seats.first(last > final_year), last, message, "years-out-of-order")
    fell_earlier, held_later = first_zero < eliminated, (last_held >= eliminated) & (last_held < last)
    message = Phrase(
        "{seat} has a count in {year} that doesn't fit its elimination year. Correct one or the other."
    )
    fault(fell_earlier | held_later, np.where(fell_earlier, first_zero, last_held), message)
    is_unfinished = seats["is_unfinished"] | (last < final_year)
    latest = np.where(np.isnan(last), np.nan, np.where(np.isnan(first_zero), in_year(yearly, last), 0))
    message = Phrase(
        "{seat} has a count in {year}, the last year given, that differs from Centres. Correct one or the "
        "other."
    )
    fault((np.abs(centres - latest) > 0) & ~is_unfinished, last, message)

    follows = np.isnan(centres) & ~np.isnan(last)
    has_no_cell = seats.cells["centres"].at == 0 if "centres" in seats.cells else True
    # After a gap in the counts, the first 0 doesn't show when the power fell.
    dated = (first_zero == on.first_year) | (last_held == first_zero - 1)
    checker.update(
        centres=np.where(follows & ~is_unfinished, latest, centres),
        centres_at=np.where(follows | has_no_cell, in_year(at, last), seats["centres_at"]),
        eliminated=np.where(np.isnan(eliminated) & dated, first_zero, eliminated),
        final_year=np.where(np.isnan(final_year), last, final_year),
        is_unfinished=is_unfinished,
    )
