"""A place, a winner's mark and a bye, as people type them."""

import re

from scorebook.core.language import Phrase
from scorebook.core.parsing import Unreadable, as_text, cleaned, one_of
from scorebook.core.spelling import fold

TIE = r"(?:=|t|tied?|joint|eq|ex[ -]?(?:ae|æ)quo|geteilt)"
_PLACE = re.compile(
    rf"(?i)#?(?:{TIE}[ .-]*)?(\d{{1,6}})(?:[.,]0| ?[-–] ?\d+)?(?:st|nd|rd|th|er|[eè]?re|[eè]me|e|º|°)?\.?"
    rf"(?: ?\(?{TIE}\.?\)?| place| platz)?"
)
_SPELT = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
TICKS = ("✓", "✔", "☑", "✅", "√")
_WON = (
    "yes, y, x, 1, true, w, win, won, winner, oui, ja, vrai, wahr, sieg, sieger, gagnant, victoire, "
    "vainqueur, gagné, gewonnen"
)
_LOST = "no, n, 0, false, l, loss, lost, non, nein, faux, falsch, défaite, perdu, niederlage, verloren"
_EVERYONE = (
    "all, everyone, everybody, us, players, the players, tous, tout le monde, les joueurs, alle, die Spieler"
)
_NOBODY = "nobody, no one, none, game, the game, personne, aucun, le jeu, niemand, keiner, das Spiel"
_DRAWN = ("draw", "drawn", "tie", "tied", "d", "nul", "nulle", "egalite", "remis", "unentschieden")
_won_in_words = one_of(
    dict.fromkeys(_WON.split(", "), True) | dict.fromkeys(_LOST.split(", "), False),
    ("x", Phrase("yes"), Phrase("no")),
)


def parse_place(value: object) -> float:
    text = _without_remark(value)
    if shared := re.fullmatch(r"([1-9]\d?)[.,]5", text):  # The mean of two places.
        return int(shared[1]) + 0.5
    if fold(text) in _SPELT:
        return _SPELT.index(fold(text)) + 1
    if not (found := _PLACE.fullmatch(text)) or not int(found[1]):
        raise Unreadable("bad-value", Phrase("is not a place. Type one such as 3, 3rd or =3."))
    return int(found[1])


def parse_won(value: object) -> bool:
    text = _without_remark(value)
    return text.rstrip("\ufe0f") in (*TICKS, "*", "★", "⭐", "🏆") or _won_in_words(text)


def is_draw(value: object) -> bool:
    return isinstance(value, str) and fold(value) in _DRAWN


def says_everyone(value: object) -> bool:
    return fold(as_text(value)) in map(fold, _EVERYONE.split(", "))


def says_nobody(value: object) -> bool:
    return fold(as_text(value)) in map(fold, _NOBODY.split(", "))


def _without_remark(value: object) -> str:
    """Such as "1st (tie-break)"."""
    return re.sub(r"(?<=\S) ?\([^\d()]*\)$", "", cleaned(value))


def is_bye(value: object) -> bool:
    return isinstance(value, str) and len(value) < 12 and fold(value) in ("bye", "exempt", "freilos")


def names_in(value: object) -> list[str]:
    """The names in a cell such as "Ana, Bo and Cy"."""
    return [name.strip() for name in re.split(r"[,;/&+]| (?:and|et|und) ", as_text(value))]
