"""The map that a game is played on."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Map:
    name: str
    powers: tuple[str, ...]
    centres: int
    to_win: int
    first_year: int

    @property
    def years(self) -> range:
        """The game years that may be typed: few enough that two digits name only one of them."""
        return range(self.first_year, self.first_year + 99)

    def full_year(self, last_digits: int) -> int:
        """On the standard map, 5 gives 1905."""
        return self.first_year - 1 + (last_digits - self.first_year + 1) % 100


STANDARD = Map(
    "Standard", ("Austria", "England", "France", "Germany", "Italy", "Russia", "Turkey"), 34, 18, 1901
)
