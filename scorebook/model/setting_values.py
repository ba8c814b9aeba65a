"""How the values of settings are taken apart and read."""

import re
from collections.abc import Sequence

from scorebook.core.labels import Label, board_label, read_caption, round_label
from scorebook.core.language import LANGUAGE_NAMES, LANGUAGES, Phrase
from scorebook.core.numbers import decimal_number
from scorebook.core.parsing import Parser, Unreadable, as_text, one_of, plain_text
from scorebook.core.spelling import fold, suggestion
from scorebook.core.wording import say
from scorebook.model.maps import MAPS, STANDARD, Map


def split_words(value: object) -> Sequence[object]:
    return list(filter(None, map(str.strip, re.split("[,;]", value)))) if isinstance(value, str) else [value]


def split_numbers(value: object) -> Sequence[object]:
    """The numbers in one cell.

    A comma with no space after it may be a decimal comma, and a lone slash a fraction: neither splits.
    """
    if not isinstance(value, str):
        return [value]
    return [
        word for word in re.split(r",\s+|;" + ("|/" if value.count("/") > 1 else ""), value) if word.strip()
    ]


def parse_result_weight(value: object) -> float:
    if (weight := decimal_number(least=0)(value)) >= 10:
        message = Phrase("would multiply a result by {weight:g}. Type {weight:g}% or {share:g}.")
        raise Unreadable("bad-number", message, weight=weight, share=weight / 100)
    return weight


def one_value_a_cell(parse: Parser[object]) -> Parser[object]:
    """A parser for a list that fills only one cell, where "1,1" could be two numbers or one with a decimal
    comma."""

    def checked(value: object) -> object:
        if isinstance(value, str) and "," in value and not re.fullmatch(r"\s*0,\d+\s*", value):
            message = Phrase(
                "could be a list or one number. Put each value in a cell of its own, or use a point for "
                "decimals."
            )
            raise Unreadable("bad-number", message)
        return parse(value)

    return checked


def split_board(value: object) -> Sequence[object]:
    caption = read_caption(value)
    if caption and caption.round is not None and caption.board is not None:
        return [caption.round, caption.board]
    return split_words(value)


def round_and_board(values: Sequence[str]) -> tuple[Label, Label]:
    if len(values) != 2:
        raise Unreadable(
            "bad-value",
            Phrase("is not a round and a board. Put the round in one cell and the board in the next."),
        )
    return round_label(values[0]), board_label(values[1])


def parse_map(value: object) -> Map:
    by_name = {fold(on.name): on for on in MAPS} | {"classic": STANDARD}
    if (key := fold(as_text(value))) not in by_name:
        names = [on.name for on in MAPS]
        advice = suggestion(as_text(value), names, say("Type one of {names:commas}.", names=names))
        raise Unreadable("bad-value", Phrase("is not a known map. {advice}"), advice=advice)
    return by_name[key]


parse_language = one_of(
    {word: code for code, words in LANGUAGE_NAMES.items() for word in words},
    [language.name for language in LANGUAGES.values()],
)


def parse_encoding(value: object) -> str:
    try:
        b"a".decode(name := as_text(value), "ignore")
    except (LookupError, ValueError):
        message = Phrase("is not a known encoding. Type one such as cp1252, mac_roman, cp1250 or cp1251.")
        raise Unreadable("bad-value", message) from None
    return name


def parse_link(value: object) -> str:
    if not re.fullmatch(r"(?i)https://[\w.-]+(?::\d+)?(?:[/?#][^\s<>\"]*)?", link := as_text(value)):
        raise Unreadable(
            "bad-value", Phrase("is not an address that starts with https://. Copy the form's own.")
        )
    return link


def header_and_meaning(text: str) -> tuple[str, str]:
    theirs, _, ours = text.rpartition("=")
    return theirs.strip().strip('"'), ours.strip().strip('"')


def parse_read_as(value: object) -> str:
    if not all(header_and_meaning(text := plain_text(value))):
        raise Unreadable("bad-value", Phrase("is not your header and ours. Type it as in Member = Player."))
    return text


def split_read_as(value: object) -> Sequence[object]:
    return split_words(as_text(value).replace("|", ";")) if as_text(value).count("=") > 1 else [value]


def split_ranges(value: object) -> Sequence[object]:
    """The sheets or ranges in one cell.

    A sheet's name may have a comma in it, so only ranges are taken apart.
    """
    return split_words(value) if as_text(value).count("!") > 1 else [value]
