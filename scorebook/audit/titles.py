"""The checks on what was played: scores of different titles in one total, and a title that is misspelt."""

import pandas as pd

from scorebook.audit.context import Audit
from scorebook.core.answers import CONFIRM, READ_AS, Way
from scorebook.core.arrays import first_rows, present
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.spelling import is_typo
from scorebook.model.event import RankedEvent
from scorebook.model.setting import RECORDED, WORKBOOK
from scorebook.model.side_sheets import TITLES, title_key


def titles_added_up(event: RankedEvent, log: Log) -> None:
    seats = event.scored.seats
    if not present(seats["title"].to_numpy()).any():
        return
    titles_at_odds(seats, log)
    summed = seats[seats["title"].notna() & (seats["system"] == RECORDED) & seats["score"].notna()]
    others = summed[~summed["title"].map(title_key).duplicated()]
    if len(others) < 2:
        return
    message = Phrase(
        "The scores of {titles:and} were added up. To count the games won, add a sheet called Titles, with "
        "the headers Title, Best score and Co-operative, and a line for each title. To pay for places, add "
        "Place points."
    )
    ways = [Way(Phrase("If those only name the tables, or should be added up"), CONFIRM, Phrase("Game"))]
    at = event.scored.cells["title"].at[others.index[1]]
    log.add("titles-added", message, at, titles=others["title"], ways=ways)


def titles_at_odds(seats: pd.DataFrame, log: Log) -> None:
    """For the seats of several files."""
    titled = seats.dropna(subset="title")
    ways = titled.groupby(titled["title"].map(title_key))["score_sign"].transform("nunique")
    if len(titles := titled["title"][ways > 1].unique()):
        message = Phrase(
            "The files don't agree whether the lowest score wins {titles:and}. Put one Titles sheet in "
            "their settings.xlsx."
        )
        log.add("title-unlisted", message, titles=titles)


def misspelt_titles(audit: Audit) -> None:
    seats, listed = audit.seats, audit.settings.titles
    if not (listed and seats.spec.takes("best_score")):
        return
    if not seats.has_titles:
        ruled = (entry.name for entry in listed.values() if entry.best_score or entry.is_cooperative)
        if (name := next((name for name in ruled if name.origin == WORKBOOK), None)) is not None:
            message = Phrase(
                "The results don't say what was played, so {title} never got its rule. Add a column Game."
            )
            audit.log.add("title-unlisted", message, name.at, title=name.text, if_own=TITLES)
        return
    rows = {seats["title"][row]: row for row in first_rows(seats["game"])[::-1].tolist()}
    for title in (title for title in rows if title and title_key(title) not in listed):
        for entry in (entry for key, entry in listed.items() if _is_misspelling(title_key(title), key)):
            message = Phrase("{title} is not on the Titles sheet, and may be {other}.")
            ways = [Way(Phrase("If so"), READ_AS, f"{title} = {entry.name.text}")]
            at = seats.at("title")[rows[title]]
            audit.log.add(
                "title-unlisted", message, at, title=title, other=entry.name.text, ways=ways, about=title
            )


def _is_misspelling(one: str, other: str) -> bool:
    return len(other) > 3 and is_typo(one, other)
