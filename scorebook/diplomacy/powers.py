"""The seven powers, as people type them."""

from scorebook.sheets.cells import Unreadable, cleaned
from scorebook.spelling import fold, suggestion

_SPELLINGS = {
    "Austria": (
        "Austria-Hungary, Austria and Hungary, Austro-Hungary, Austro-Hungarian Empire, Autriche, "
        "Autriche-Hongrie, Österreich, Oesterreich, Österreich-Ungarn, Oesterreich-Ungarn, AUS, AUT, ÖST, "
        "AH"
    ),
    "England": (
        "Britain, Great Britain, United Kingdom, Angleterre, Grande-Bretagne, Royaume-Uni, "
        "Großbritannien, ENG, ANG, GBR, BRI, UK, GB"
    ),
    "France": "Frankreich, FRA",
    "Germany": "German Empire, Allemagne, Deutschland, Deutsches Reich, GER, ALL, DEU",
    "Italy": "Italie, Italien, ITA",
    "Russia": "Russian Empire, Russie, Russland, RUS",
    "Turkey": (
        "Ottoman, Ottomans, Ottoman Empire, Türkiye, Turquie, Empire ottoman, Türkei, Tuerkei, "
        "Osmanisches Reich, TUR, OTT"
    ),
}
POWERS = tuple(_SPELLINGS)
_NAMES = {name: power for power, others in _SPELLINGS.items() for name in (power, *others.split(", "))}
_BY_NAME = {fold(name): POWERS.index(power) for name, power in _NAMES.items()}
_BY_INITIAL = {power[0].lower(): index for index, power in enumerate(POWERS)}


def power_named(value: object, *, initials: bool = True) -> int:
    """The power's position in POWERS, or -1."""
    key = fold(value) if isinstance(value, str) else ""
    return _BY_NAME.get(key, _BY_INITIAL.get(key, -1) if initials else -1)


def parse_power(value: object) -> int:
    text = cleaned(value)
    if (power := power_named(text)) < 0:
        advice = suggestion(
            text, (name for name in _NAMES if len(name) > 3), f"Type one of {', '.join(POWERS)}."
        )
        raise Unreadable("power-unknown", f"is not one of the seven powers. {advice}")
    return power
