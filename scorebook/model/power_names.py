"""The built-in maps' powers, as they are shown. Everywhere else, a power goes by its English name."""

from scorebook.core.language import Phrase, translated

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
    """In the language spoken. A power that the user has made up keeps its name."""
    return translated(POWER_NAMES.get(power, power))
