"""The map that a game is played on. A power goes by its English name until it is shown."""

from dataclasses import dataclass

from scorebook.core.language import Phrase, translated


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

    @property
    def is_standard_sized(self) -> bool:
        return (len(self.powers), self.centres, self.to_win) == (
            len(STANDARD.powers),
            STANDARD.centres,
            STANDARD.to_win,
        )

    def full_year(self, last_digits: int) -> int:
        """The game year that ends in those digits. On the standard map, 5 gives 1905."""
        return self.first_year - 1 + (last_digits - self.first_year + 1) % 100


def _map(name: str, centres: int, to_win: int, first_year: int, powers: str) -> Map:
    return Map(name, tuple(powers.split()), centres, to_win, first_year)


_GREAT_POWERS = "Austria England France Germany Italy Russia Turkey"
MAPS = (
    _map("Standard", 34, 18, 1901, _GREAT_POWERS),
    _map("Ancient Mediterranean", 34, 18, 1, "Carthage Egypt Greece Persia Rome"),
    _map("Modern", 64, 33, 1994, "Britain Egypt France Germany Italy Poland Russia Spain Turkey Ukraine"),
    _map("Colonial", 58, 30, 1870, "Britain China France Holland Japan Russia Turkey"),
    _map(
        "Youngstown Redux",
        81,
        28,
        1901,
        "Austria Britain China France Germany India Italy Japan Russia Turkey",
    ),
    _map("1900", 39, 18, 1900, "Austria-Hungary Britain France Germany Italy Russia Turkey"),
    _map("Fleet Rome", 34, 18, 1901, _GREAT_POWERS),
    _map(
        "Chaos",
        34,
        18,
        1901,
        "Ankara Belgium Berlin Brest Budapest Bulgaria Constantinople Denmark Edinburgh Greece "
        "Holland Kiel Liverpool London Marseilles Moscow Munich Naples Norway Paris Portugal Rome "
        "Rumania Serbia Sevastopol Smyrna Spain St-Petersburg Sweden Trieste Tunis Venice Vienna Warsaw",
    ),
    _map("France vs Austria", 34, 18, 1901, "Austria France"),
    _map("Germany vs Italy", 34, 18, 1901, "Germany Italy"),
    _map("Cold War", 27, 17, 1960, "NATO USSR"),
    _map(
        "World",
        86,
        44,
        2000,
        "Argentina Brazil China Europe Frozen-Antarctica Ghana India Kenya Libya Near-East Oz "
        "Pacific-Russia Quebec Russia South-Africa USA Western-Canada",
    ),
    _map("Pure", 7, 4, 1901, _GREAT_POWERS),
    _map(
        "Known World 901",
        109,
        55,
        901,
        "Arabia Axum Byzantium China Denmark Egypt France Germany India Khazaria Russia Spain "
        "Srivijaya Turan Wagadu",
    ),
    _map(
        "Crowded",
        35,
        18,
        1901,
        "Austria Balkan England France Germany Italy Lowland Norway Russia Spain Turkey",
    ),
)
"""The figures are from the map files of webDiplomacy, vDiplomacy, zond/godip and diplomacy/diplomacy."""
STANDARD = MAPS[0]
MOST_POWERS = 50


POWER_NAMES: dict[object, Phrase] = {
    name: name
    for name in (
        Phrase("Ankara"), Phrase("Arabia"), Phrase("Argentina"), Phrase("Austria"), Phrase("Austria-Hungary"),
        Phrase("Axum"), Phrase("Balkan"), Phrase("Belgium"), Phrase("Berlin"), Phrase("Brazil"),
        Phrase("Brest"), Phrase("Britain"), Phrase("Budapest"), Phrase("Bulgaria"), Phrase("Byzantium"),
        Phrase("Carthage"), Phrase("China"), Phrase("Constantinople"), Phrase("Denmark"), Phrase("Edinburgh"),
        Phrase("Egypt"), Phrase("England"), Phrase("Europe"), Phrase("France"), Phrase("Frozen-Antarctica"),
        Phrase("Germany"), Phrase("Ghana"), Phrase("Greece"), Phrase("Holland"), Phrase("India"),
        Phrase("Italy"), Phrase("Japan"), Phrase("Kenya"), Phrase("Khazaria"), Phrase("Kiel"),
        Phrase("Libya"), Phrase("Liverpool"), Phrase("London"), Phrase("Lowland"), Phrase("Marseilles"),
        Phrase("Moscow"), Phrase("Munich"), Phrase("NATO"), Phrase("Naples"), Phrase("Near-East"),
        Phrase("Norway"), Phrase("Oz"), Phrase("Pacific-Russia"), Phrase("Paris"), Phrase("Persia"),
        Phrase("Poland"), Phrase("Portugal"), Phrase("Quebec"), Phrase("Rome"), Phrase("Rumania"),
        Phrase("Russia"), Phrase("Serbia"), Phrase("Sevastopol"), Phrase("Smyrna"), Phrase("South-Africa"),
        Phrase("Spain"), Phrase("Srivijaya"), Phrase("St-Petersburg"), Phrase("Sweden"), Phrase("Trieste"),
        Phrase("Tunis"), Phrase("Turan"), Phrase("Turkey"), Phrase("USA"), Phrase("USSR"), Phrase("Ukraine"),
        Phrase("Venice"), Phrase("Vienna"), Phrase("Wagadu"), Phrase("Warsaw"), Phrase("Western-Canada"),
    )
}  # fmt: skip


def power_name(power: object) -> str:
    """A power's name in the language spoken. A power that the user has made up keeps its name."""
    return translated(POWER_NAMES.get(power, power))
