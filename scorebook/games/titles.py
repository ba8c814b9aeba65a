"""The line of Checks that says under which rule each title was played."""

from collections.abc import Iterator

from scorebook.core.arrays import Bools, first_rows, mapped
from scorebook.core.language import Phrase, translated
from scorebook.core.wording import listed, say
from scorebook.model.checks import Check, Finding
from scorebook.model.seats import Seats
from scorebook.model.settings import Settings
from scorebook.model.side_sheets import TITLES, title_key


def check_titles(seats: Seats, settings: Settings) -> Iterator[Check]:
    if not (settings.titles and seats.has_titles):
        return
    first = first_rows(seats["game"])
    titles = seats["title"][first]

    def named(chosen: Bools) -> str:
        return listed(sorted(set(titles[chosen].tolist()) - {None}, key=title_key), most=30)

    is_cooperative = seats.are_cooperative(settings)[first]
    unlisted = named(mapped(titles, lambda title: title_key(title) not in settings.titles).astype(bool))
    sentences = {
        Phrase("The lowest score wins {titles}."): named((seats["score_sign"][first] < 0) & ~is_cooperative),
        Phrase("All win or lose together at {titles}."): named(is_cooperative),
        Phrase("The Titles sheet has no line for {titles}."): unlisted,
    }
    count = say(
        "{plays:play} of {titles:title}.", plays=len(first), titles=len(set(titles.tolist()) - {None})
    )
    details = (say(sentence, titles=names) for sentence, names in sentences.items() if names)
    yield Check(translated(TITLES), Finding.LOOK if unlisted else Finding.OK, " ".join([count, *details]))
