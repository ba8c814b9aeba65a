"""The labels of rounds and games."""

Label = int | str


def label_key(label: Label) -> str:
    return "".join(str(label).casefold().split())


def titled(word: str, label: object) -> str:
    """ "Round 1" for a number, and a name such as "Final" as it is."""
    return f"{word} {label}" if len(str(label)) < 3 or str(label)[0].isdigit() else str(label)


def game_title(word: str, round_: Label | None, board: Label | None) -> str:
    return " ".join(titled(w, label) for w, label in (("Round", round_), (word, board)) if label is not None)


def label_order(label: Label) -> str:
    """A sort key that puts 2 before 10."""
    return str(label).zfill(12)
