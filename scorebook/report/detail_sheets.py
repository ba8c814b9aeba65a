"""The Boards, Working, Awards and Teams sheets."""

from dataclasses import replace

import numpy as np

from scorebook.arrays import group_sum, mapped, objects, present
from scorebook.report.contents import Contents
from scorebook.report.sheet import (
    Field,
    Sheet,
    bold,
    columns_that_print,
    frame_fields,
    plain_field,
    score_field,
)
from scorebook.report.styles import (
    OFFICIAL_HEADER,
    PALE_BLUE,
    PALE_GOLD,
    SEVERITY_FILLS,
    decimals_apart,
    figures,
)
from scorebook.standings.worth import official_working

MOST_WORKED_SCORES = 100_000


def boards_sheet(contents: Contents) -> Sheet:
    scored = contents.scored
    facts = frame_fields(scored.boards, always=("Round", scored.word, "Ending", "Winners"))
    endings = next(column for column in facts if column.header == "Ending")
    endings.marks.append((np.isin(endings.values, ("Solo", "Concession")), {"bold": True, "fill": PALE_BLUE}))
    endings.marks.append(
        (
            mapped(endings.values, lambda text: text.startswith("Error")).astype(bool),
            {"fill": SEVERITY_FILLS["error"]},
        )
    )
    for column in facts:
        column.widest = 36
    games = scored.seats["game"].to_numpy()
    totals = [score_field(s.name, group_sum(games, s.scores), s.decimals) for s in scored.scorings]
    printed = columns_that_print(facts + totals[:1], totals[1:])
    return Sheet(
        "Boards",
        facts + totals,
        frozen_columns=facts.index(next(c for c in facts if c.header == scored.word)) + 1,
        printed_columns=printed,
    )


def working_sheet(contents: Contents) -> Sheet | None:
    scored = contents.scored
    if (count := len(scored.seats) * len(scored.scorings)) > MOST_WORKED_SCORES:
        contents.log.add(
            "output-shortened",
            f"The Working sheet was left out, since {count:,} scores are more than {MOST_WORKED_SCORES:,}. "
            "`scorebook board` explains any one board.",
        )
        return None
    names = objects([*(scoring.name for scoring in scored.scorings), "Official"])
    scores = np.column_stack([*(scoring.scores for scoring in scored.scorings), scored.seats["official"]])
    texts = np.column_stack(
        [*(scoring.working() for scoring in scored.scorings), official_working(scored.seats)]
    )
    rows, systems = np.nonzero(present(texts))
    if not len(rows):
        return None
    who = [
        plain_field(h, c.values[rows])
        for h, c in scored.shown.items()
        if h in ("File", "Round", scored.word, "Power", "Player")
    ]
    score = score_field("Score", scores[rows, systems], 0)
    fields = [
        *who,
        Field("System", names[systems]),
        score,
        Field("Working", texts[rows, systems], widest=110),
    ]
    return Sheet("Working", fields, frozen_columns=len(who), ruled=False)


def awards_sheet(contents: Contents) -> Sheet | None:
    awards = contents.standings.awards
    if awards.empty:
        return None
    fields = frame_fields(awards)
    fields = [
        score_field("Score", c.values, contents.official_decimals) if c.header == "Score" else c
        for c in fields
    ]
    return Sheet("Awards", [bold(c) if c.header == "Player" else c for c in fields], frozen_columns=2)


def teams_sheet(contents: Contents) -> Sheet | None:
    teams = contents.standings.teams
    if teams.empty:
        return None
    fields = frame_fields(teams, always=("Rank", "Total"))
    total = fields[2]
    total.style = replace(figures(decimals_apart(total.values, contents.official_decimals)), bold=True)
    total.header_style = OFFICIAL_HEADER
    for column in (fields[0], bold(fields[1]), total):
        column.marks.append((fields[0].values == 1, {"fill": PALE_GOLD}))
    return Sheet("Teams", fields, frozen_columns=2)
