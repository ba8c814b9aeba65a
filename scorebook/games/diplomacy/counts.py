"""Final centres and game years: typed, or following from yearly counts."""

from dataclasses import dataclass

import numpy as np

from scorebook.cells.headers import is_year
from scorebook.cells.numbers import whole_number
from scorebook.cells.parsing import Parser
from scorebook.cells.years import game_year
from scorebook.core.arrays import Array, Bools, Floats, Ints
from scorebook.core.spelling import fold
from scorebook.games.diplomacy.checker import BoardChecker
from scorebook.model.maps import Map

_NO_CENTRES = ("eliminated", "elim", "defeated", "elimine", "ausgeschieden")
_UNITS = r"c|ctrs?|(?:supply[ -]?)?cent(?:re|er)(?:s|\(s\))?|scs?|dots?|(?:versorgungs)?zentr(?:en|um)|vzs?"


def count_parser(on: Map) -> Parser[int]:
    number = whole_number(0, on.centres, "bad-count", _UNITS)
    return lambda value: 0 if isinstance(value, str) and fold(value) in _NO_CENTRES else number(value)


@dataclass
class Counts:
    """A value for each row; NaN where it isn't known."""

    centres: Floats
    eliminated: Floats
    final_year: Floats
    yearly: Floats
    """Of shape (rows, years), from the map's first year."""
    centres_at: Ints
    unfinished: Bools


def read_counts(checker: BoardChecker, is_out: Bools, not_played: Bools) -> Counts:
    """`is_out` marks the rows whose result says that they have no centres. Those `not_played` have none."""
    rows, games, on = checker.rows, checker.games, checker.settings.map
    centres = checker.read("Centres", parse_count := count_parser(on))
    eliminated, final = (checker.read(name, game_year(on)) for name in ("Eliminated", "Final year"))
    years = sorted(int(name) for name in rows.fields if is_year(name))
    yearly = np.full((len(rows), years[-1] - on.first_year + 1 if years else 0), np.nan)
    unread = centres.bad.copy()
    for year in years:
        count = checker.read(str(year), parse_count)
        unread |= count.bad
        # A year of nothing but zeros is one that the game never reached.
        yearly[:, year - on.first_year] = np.where(
            games.anywhere((count.values > 0) | count.bad), count.values, np.nan
        )

    if not_played.any():
        yearly[not_played] = np.nan
        centres = centres._replace(values=np.where(not_played, 0, centres.values))
        eliminated = eliminated._replace(values=np.where(not_played, np.nan, eliminated.values))
    final_year = checker.board_max(final.values)
    checker.report_error(
        games.first(final.values < final_year),
        "years-out-of-order",
        "Final year",
        lambda r: (
            f"{games.title(r)} has two final years, {final.values[r]:.0f} and {final_year[r]:.0f}. Keep "
            "the right one."
        ),
    )
    begun = games.anywhere((centres.values > 0) | unread | (yearly > 0).any(axis=1)) | ~games.anywhere(
        eliminated.blank
    )
    counts = Counts(centres.values, eliminated.values, final_year, yearly, rows.at("Centres"), ~begun)
    if years:
        _follow_yearly(checker, counts, ~games.anywhere(unread))
    counts.centres = np.where(
        np.isnan(counts.centres) & ~unread & (is_out | ~eliminated.blank), 0, counts.centres
    )

    checker.report_error(
        np.isnan(counts.centres) & ~unread & ~counts.unfinished & ~(games.anywhere(unread) & bool(years)),
        "value-missing",
        counts.centres_at,
        lambda r: f"{checker.subject(r)} has no centre count. Type it; 0 if the power was eliminated.",
    )
    checker.report_error(
        (counts.centres > 0) & ~np.isnan(eliminated.values),
        "eliminated-with-centres",
        "Eliminated",
        lambda r: (
            f"{checker.subject(r)} is eliminated in {eliminated.values[r]:.0f}, but its count is "
            f"{counts.centres[r]:.0f}. Clear the year, or make the count 0."
        ),
    )
    return counts


def check_years(checker: BoardChecker, counts: Counts) -> None:
    checker.report_error(
        counts.eliminated > counts.final_year,
        "years-out-of-order",
        "Eliminated",
        lambda r: (
            f"{checker.subject(r)} is eliminated in {counts.eliminated[r]:.0f}, after the final year, "
            f"{counts.final_year[r]:.0f}. Correct one of the two."
        ),
    )


def _follow_yearly(checker: BoardChecker, counts: Counts, readable: Bools) -> None:
    """Fills in what the yearly counts imply, and reports where they contradict themselves or the rest."""
    rows, games, yearly, on = checker.rows, checker.games, counts.yearly, checker.settings.map
    years = np.arange(yearly.shape[1]) + on.first_year
    at = np.column_stack([rows.at(str(year)) for year in years])
    each = np.arange(len(rows))

    def in_year(table: Array, year: Floats) -> Array:
        return table[each, np.clip(np.nan_to_num(year) - on.first_year, 0, len(years) - 1).astype(np.intp)]

    def first_year(mask: Bools) -> Floats:
        return np.where(mask.any(axis=1) & readable, years[mask.argmax(axis=1)], np.nan)

    def fault(mask: Bools, year: Floats, message: str, code: str = "counts-disagree") -> None:
        def filled(row: int) -> str:
            return message.format(power=checker.subject(row), board=games.title(row), year=f"{year[row]:.0f}")

        checker.report_error(mask, code, in_year(at, year), filled)

    held = yearly > 0
    last_held = np.where(held.any(axis=1) & readable, years[-1] - held[:, ::-1].argmax(axis=1), np.nan)
    last = checker.board_max(last_held)
    first_zero = first_year(yearly == 0)
    solo_year = first_year(np.column_stack([checker.wins_by_count(year) for year in yearly.T]))
    over = first_year(
        np.column_stack([checker.board_sum(np.nan_to_num(year)) for year in yearly.T]) > on.centres
    )

    mend = "Correct one or the other."
    message = f"{{board}} has more than {on.centres} centres in {{year}}. Correct a count."
    fault(games.first(over < last), over, message, "centres-over")
    message = "{power} has no centres in {year}, but has some later. Correct a count."
    fault(first_zero < last_held, first_zero, message)
    message = "{power} has a solo in {year}, but the counts go on. Correct it, or clear the later years."
    fault(solo_year < last, solo_year, message)
    message = "{board} has counts for {year}, after its final year. " + mend
    fault(games.first(last > counts.final_year), last, message, "years-out-of-order")
    fell_earlier, held_later = (
        first_zero < counts.eliminated,
        (last_held >= counts.eliminated) & (last_held < last),
    )
    message = "{power} has a count in {year} that doesn't fit its elimination year. " + mend
    fault(fell_earlier | held_later, np.where(fell_earlier, first_zero, last_held), message)
    counts.unfinished |= last < counts.final_year
    latest = np.where(np.isnan(last), np.nan, np.where(np.isnan(first_zero), in_year(yearly, last), 0))
    message = "{power} has a count in {year}, the last year given, that differs from Centres. " + mend
    fault((np.abs(counts.centres - latest) > 0) & ~counts.unfinished, last, message)

    follows = np.isnan(counts.centres) & ~np.isnan(last)
    counts.centres_at = np.where(follows | (rows["Centres"].at == 0), in_year(at, last), counts.centres_at)
    counts.centres = np.where(follows & ~counts.unfinished, latest, counts.centres)
    # After a gap in the counts, the first 0 doesn't show when the power fell.
    dated = (first_zero == on.first_year) | (last_held == first_zero - 1)
    counts.eliminated = np.where(np.isnan(counts.eliminated) & dated, first_zero, counts.eliminated)
    counts.final_year = np.where(np.isnan(counts.final_year), last, counts.final_year)
