"""Checks the names given to --official and --systems before anything is scored under them."""

from collections.abc import Iterable
from contextlib import suppress

from scorebook import progress
from scorebook.diplomacy.systems import BUILT_IN, UnknownSystem
from scorebook.flags import Flags
from scorebook.log import Log
from scorebook.problems import InvalidResults
from scorebook.settings.model import RECORDED
from scorebook.settings.reading import WORKBOOK, read_settings
from scorebook.sheets.book import open_book
from scorebook.source import Source
from scorebook.spelling import fold


def unknown_system(flags: Flags, sources: Iterable[Source]) -> str | None:
    """What is wrong with the first name that is neither built in nor a house rule of some input."""
    names = [name for name in flags.systems or () if fold(name) != "all"] + (
        [] if flags.official is None else [flags.official]
    )
    unknown = [
        name for name in names if name not in BUILT_IN and fold(name) not in (progress.ID, fold(RECORDED))
    ]
    for source in sources if unknown else ():
        with suppress(InvalidResults):
            log = Log()
            rules = read_settings([(WORKBOOK, open_book(source, log))], Flags(), log).house_rules
            unknown = [name for name in unknown if fold(name) not in rules]
        if not unknown:
            break
    try:
        for name in unknown:
            BUILT_IN.find(name)
    except UnknownSystem as error:
        return str(error)
    return None
