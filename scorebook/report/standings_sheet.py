"""The Standings sheet."""

from dataclasses import replace

import numpy as np

from scorebook.arrays import Ints, first_rows, group_ids, mapped, position_in_group, present
from scorebook.phrases import listed, number
from scorebook.report.contents import Contents
from scorebook.report.sheet import Field, Sheet, bold, columns_that_print, score_field
from scorebook.report.styles import (
    ALERT,
    CENTRED,
    GREY,
    OFFICIAL_HEADER,
    PALE_GOLD,
    SEVERITY_FILLS,
    SUBTITLE,
    TEXT,
    TITLE,
    Style,
    decimals_apart,
    decimals_for,
    figures,
)

_MOST_ROUND_COLUMNS = 12
_MOST_RESULT_CELLS = 1_000_000
_MOST_RESULT_COLUMNS = 1000


def standings_sheet(contents: Contents) -> Sheet:
    standings, order = contents.standings, contents.standings.order
    totals = standings.totals[order]
    waiting = mapped(standings.notes[order], lambda note: note.startswith("Provisional")).astype(bool)
    lead = [
        Field("Rank", standings.ranking.ranks[order], CENTRED),
        Field("Player", standings.ledger.players[order]),
        bold(
            Field(
                "Total", totals, figures(decimals_apart(totals, contents.official_decimals)), OFFICIAL_HEADER
            )
        ),
        Field("Games", standings.tally.games[order], CENTRED),
    ]
    for column in lead:
        column.marks.append((standings.ranking.ranks[order] == 1, {"bold": True, "fill": PALE_GOLD}))
    lead[1].style = replace(lead[1].style, bold=True)
    lead[1].marks.append((waiting, {"fill": SEVERITY_FILLS["warning"], "italic": True}))
    tie_break, notes, team, working = (
        [Field(header, texts[order], TEXT, widest=widest)]
        if texts is not None and (present(texts) & (texts != "")).any()
        else []
        for header, texts, widest in (
            ("Tie-break", standings.ranking.reasons, 26),
            ("Notes", standings.notes, 40),
            ("Team", standings.teams_of, 30),
            ("Working", standings.working, 80),
        )
    )
    systems = [
        score_field(s.name, standings.compared[s.name].totals[order], s.decimals)
        for s in contents.scored.scorings
    ]
    results = _result_fields(contents, order)
    # What would shrink the printed page past reading goes last, outside the print area.
    before, after = (results, []) if len(results) <= _MOST_ROUND_COLUMNS else ([], results)
    needed = lead + before + tie_break + notes + team
    printed = columns_that_print(needed, working, systems)
    return Sheet(
        "Standings",
        needed + working + systems + after,
        _title(contents),
        frozen_columns=2,
        printed_columns=printed,
    )


def _title(contents: Contents) -> list[tuple[str, Style]]:
    system = f"Official system: {contents.scored.official}"
    leaders = contents.leaders
    if contents.standings.provisional:
        status = (
            f"PROVISIONAL: errors or unfinished games can still change this; see Problems. {system}",
            ALERT,
        )
        first = "Leading"
    else:
        status = f"Final standings. {system}", SUBTITLE
        first = "Winner" if len(leaders) == 1 else "Joint winners"
    lines = [f"{first}: {listed(leaders)}"] if leaders else []
    return [
        (contents.title, TITLE),
        status,
        ("\n".join([*lines, *contents.scored.notices]), replace(SUBTITLE, bold=True)),
    ]


def _result_fields(contents: Contents, order: Ints) -> list[Field]:
    """A column for each round or, where rounds are many and mostly missed, for each player's nth result."""
    ledger, tally = contents.standings.ledger, contents.standings.tally
    count = len(ledger.players)
    nth = position_in_group(ledger.who)
    rounds = len(ledger.rounds)
    few = _MOST_ROUND_COLUMNS if ledger.rounds["named"].all() else _MOST_ROUND_COLUMNS // 2
    if rounds <= few or rounds <= min(2 * (nth.max(initial=0) + 1), 50):
        # A player's games in one round go best first, so that the order of the rows doesn't show.
        by_value = np.argsort(-tally.values, kind="stable")
        nth[by_value] = position_in_group(group_ids(ledger.who, ledger.round)[by_value])
        slots = np.unique(ledger.of_rounds("order") * (nth.max(initial=0) + 1) + nth, return_inverse=True)[1]
        first = first_rows(slots)
        headers = [
            title + (f", game {n + 1}" if n else "")
            for title, n in zip(ledger.of_rounds("title")[first], nth[first], strict=True)
        ]
    else:
        slots, headers = nth, [f"Result {n + 1}" for n in range(nth.max(initial=-1) + 1)]
    if len(headers) > _MOST_RESULT_COLUMNS or len(headers) * count > _MOST_RESULT_CELLS:
        contents.log.add(
            "output-shortened",
            "Players have too many results to list on Standings. Filter Scores by Player to see them.",
        )
        return []

    style = figures(decimals_for(tally.values, contents.official_decimals))
    rows = np.argsort(order)[ledger.who]
    blank = np.isnan(tally.values)
    suffixes = np.where(ledger.is_game, "", " sat out").astype(object) + mapped(
        tally.weights, lambda w: "" if w in (0, 1) else f" ×{number(w, 4)}"
    )
    fields = []
    for header, lines in zip(
        headers, np.split(np.argsort(slots, kind="stable"), np.cumsum(np.bincount(slots))[:-1]), strict=False
    ):
        values = np.full(count, np.nan)
        values[rows[lines]] = tally.values[lines]
        column = Field(header, values, style)
        column.marks.append(
            (rows[lines[(tally.weights[lines] == 0) & ~blank[lines]]], {"strike": True, "colour": GREY})
        )
        column.marks.append((rows[lines[blank[lines]]], {"fill": SEVERITY_FILLS["warning"]}))
        for suffix in sorted(set(suffixes[lines]) - {""})[:8]:
            column.marks.append(
                (rows[lines[suffixes[lines] == suffix]], {"format": f'{style.format}"{suffix}"'})
            )
        fields.append(column)
    return fields
