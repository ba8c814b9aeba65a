"""The Changes table."""

from scorebook.core.arrays import objects
from scorebook.core.language import Phrase
from scorebook.model.event import RankedEvent
from scorebook.report.tables.table import Role, Table, TableColumn


def changes_table(event: RankedEvent) -> Table | None:
    if not event.changes:
        return None
    columns = zip(("When", "What", "Was", "Now", "Effect"), zip(*event.changes, strict=True), strict=True)
    return Table(
        Phrase("Changes"), [TableColumn(header, objects(texts), Role.TEXT) for header, texts in columns]
    )
