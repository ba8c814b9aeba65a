"""The Changes table."""

from scorebook.core.arrays import objects
from scorebook.core.language import Phrase
from scorebook.model.event import RankedEvent
from scorebook.report.tables.table import Role, Table, TableColumn

_HEADERS = (Phrase("When"), Phrase("What"), Phrase("Was"), Phrase("Now"), Phrase("Effect"))


def changes_table(event: RankedEvent) -> Table | None:
    if not event.changes:
        return None
    columns = zip(_HEADERS, zip(*event.changes, strict=True), strict=True)
    return Table(
        Phrase("Changes"), [TableColumn(header, objects(texts), Role.TEXT) for header, texts in columns]
    )
