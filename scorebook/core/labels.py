"""The labels of rounds and games."""

from scorebook.core.language import Phrase, translated

Label = int | str


def label_key(label: Label) -> str:
    return "".join(str(label).casefold().split())


def titled(word: Phrase, label: object) -> str:
    """ "Round 1" for a number, and a name such as "Final" as it is."""
    return f"{translated(word)} {label}" if len(str(label)) < 3 or str(label)[0].isdigit() else str(label)


def round_title(label: object) -> str:
    return titled(Phrase("Round"), label)


def game_title(word: Phrase, round_: Label | None, board: Label | None) -> str:
    labels = ((Phrase("Round"), round_), (word, board))
    return " ".join(titled(*pair) for pair in labels if pair[1] is not None)


def label_order(label: Label) -> str:
    """A sort key that puts 2 before 10."""
    return str(label).zfill(12)
