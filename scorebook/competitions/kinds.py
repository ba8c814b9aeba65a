"""The kinds of competition."""

from typing import Any

from scorebook.competitions.archive.archive import Archive
from scorebook.competitions.circuit.circuit import Circuit
from scorebook.competitions.competition import Competition
from scorebook.competitions.season import Season

COMPETITIONS: dict[str, type[Competition[Any]]] = {"circuit": Circuit, "season": Season, "archive": Archive}
"""By the key of the setting that asks for each, and gives its title."""
