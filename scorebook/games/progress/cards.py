"""Card points, from the Cards sheet."""

import numpy as np
import pandas as pd

from scorebook.cells.headers import Vocabulary
from scorebook.cells.labels import board_label, round_label
from scorebook.cells.listing import BrokenListing, read_listing
from scorebook.cells.numbers import decimal_number
from scorebook.cells.parsing import one_of, parse_column, parse_numbers, plain_text, yes_or_no
from scorebook.core.arrays import Bools, Floats, Ints, group_ids, group_sum, last_marked, mapped, present
from scorebook.core.labels import label_key
from scorebook.core.log import Log
from scorebook.core.names import name_key
from scorebook.core.parts import Part
from scorebook.core.phrases import number, quoted
from scorebook.core.spelling import suggestion
from scorebook.files.grid import Grid
from scorebook.games.progress import CARD_TYPES
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.tables import PROGRESS_HEADERS
from scorebook.model.rows import Rows

CARD_HEADERS = Vocabulary(
    {name: PROGRESS_HEADERS[name] for name in ("Round", "Game")}
    | {"Player": "Player name, Joueur, Spieler", "Card": "Card name, Carte, Karte", "Type": "Card type, Typ"}
    | {"Points": "VP, Victory points, Punkte", "Active": "Aktiv", "Counts": ""}
)
_CARDS_A_POINT = 5
_parse_type = one_of({name: index for index, name in enumerate(CARD_TYPES)})


def card_parts(
    checker: ProgressChecker, grid: Grid | None, known_names: dict[str, str], *, industrial_age: bool | None
) -> list[Part]:
    """`industrial_age` is None if that setting has an error."""
    typed = checker.read_total("Card points")
    nobody = np.zeros(len(checker.rows), dtype=bool)
    try:
        totalled = ("Round", "Game", "Player", "Card")
        cards = read_listing(grid, CARD_HEADERS, ("Player", "Points"), checker.log, totalled=totalled)
    except BrokenListing:
        return checker.details_or_typed("Card points", [], nobody, typed)
    if cards is None and typed.blank.all():
        return checker.left_out("the cards", "List them on a Cards sheet, or type Card points.")
    details: list[Part] = []
    holds = doubtful = nobody
    if cards is not None:
        seats, doubtful = _owners(checker, cards, known_names)
        holds = np.isin(np.arange(len(nobody)), seats)
        details = _details(cards, seats, doubtful, checker.log, industrial_age)
    lacking = typed.blank & ~holds & ~doubtful
    others_hold = checker.games.anywhere(holds)
    checker.report_same(
        lacking & others_hold,
        "cards-none",
        "Player",
        "has no cards on the Cards sheet, and so 0 card points.",
    )
    message = "has neither cards nor Card points. List the cards, or type the total."
    checker.report_same(lacking & ~others_hold, "value-missing", "Card points", message)
    return checker.details_or_typed("Card points", details, holds | typed.blank & others_hold, typed)


def _card(row: int) -> str:
    return "This card"


def _owners(checker: ProgressChecker, cards: Rows, known_names: dict[str, str]) -> tuple[Ints, Bools]:
    """Each card's row in the results or -1; and the rows whose game has a card that found no owner."""
    games, log = checker.games, checker.log
    keys = []
    for name, parser, labels in (("Round", round_label, games.rounds), ("Game", board_label, games.boards)):
        cards.fill_down(name)
        if cards[name].filled.any():
            typed = parse_column(cards[name], parser, log, name, _card).values
            keys.append(mapped(np.concatenate([labels, typed]), label_key))
    count = len(games.ids)
    game_keys = group_ids(*keys) if keys else np.zeros(count + len(cards), dtype=np.int64)
    # A player's name carries down like the game's, but not into the next game.
    starts_game = np.diff(game_keys[count:], prepend=-1) != 0
    if not cards["Player"].filled.all():
        cards.fields["Player"] = cards["Player"][last_marked(cards["Player"].filled | starts_game)]
    owners = parse_column(cards["Player"], plain_text, log, "Player", _card)
    names = owners.values
    players = np.concatenate(
        [checker.players, mapped(names, lambda name: known_names.get(name_key(name), name))]
    )
    seat_keys = group_ids(game_keys, mapped(players, name_key))
    # A label that fits several games, as Game 1 of each round does, settles nothing.
    single = pd.Series(games.ids).groupby(game_keys[:count]).transform("nunique").to_numpy() == 1
    row_of = np.full(seat_keys.max() + 1, -1)
    usable = np.flatnonzero(single & present(checker.players))
    row_of[seat_keys[usable]] = usable
    seats = row_of[seat_keys[count:]]
    for card in np.flatnonzero((seats < 0) & ~owners.bad).tolist():
        rows = np.flatnonzero(game_keys[:count] == game_keys[count + card])
        if not len(rows) or not single[rows[0]]:
            unknown = "is for a game that isn't in the results. Correct it."
            why = "fits several games. Give its Round and Game." if len(rows) else unknown
            log.add("card-unmatched", f"This card {why}", cards.at("Game")[card])
        elif names[card] is None:
            log.add("value-missing", "This card has no Player. Fill it in.", cards["Player"].at[card])
        else:
            advice = suggestion(
                names[card], filter(None, checker.players[rows]), "Correct the name or the game."
            )
            log.add(
                "card-unmatched",
                f"{quoted(names[card])} is not in {games.title(rows[0])}. {advice}",
                cards["Player"].at[card],
            )
    return seats, np.isin(game_keys[:count], game_keys[count:][seats < 0])


def _details(cards: Rows, seats: Ints, doubtful: Bools, log: Log, industrial_age: bool | None) -> list[Part]:
    points = parse_numbers(cards["Points"], decimal_number(cards["Points"].values), log, "Points", _card)
    kind, counts = (parse_numbers(cards[name], _parse_type, log, name, _card) for name in ("Type", "Counts"))
    activity = parse_numbers(cards["Active"], yes_or_no, log, "Active", _card)
    active = (activity.or_else(1) == 1) & (seats >= 0)
    negative = active & (points.values < 0)

    def per_seat(values: Floats | Bools) -> Floats:
        return group_sum(seats + 1, values, len(doubtful) + 1)[1:]

    def report(mask: Bools, code: str, name: str, message: str) -> Bools:
        log.add_each(
            mask, code, cards.at(name), lambda card: message.format(points=number(points.values[card]))
        )
        return mask

    bad = activity.bad | active & (points.bad | kind.bad | counts.bad)
    message = "This card has no Points. Type them; 0 if it has none."
    bad |= report(active & points.blank, "value-missing", "Points", message)
    if industrial_age:
        types = ", ".join(CARD_TYPES)
        message = (
            f"This Industrial Age card doesn't say which type it counts. Put one of {types} under Counts."
        )
        bad |= report(negative & counts.blank, "card-counts-missing", "Counts", message)
        counted_for = np.append(per_seat(negative), 0)[seats] > 0
        message = "This card has no Type, which an Industrial Age card of the player's needs."
        bad |= report(
            active & kind.blank & counted_for, "value-missing", "Type", f"{message} Type one of {types}."
        )
    elif industrial_age is None:
        bad |= negative
    else:
        message = "This card's {points} was subtracted, since Industrial Age is off."
        advice = "If the variant was played, set Industrial Age to yes."
        report(negative, "card-subtracted", "Points", f"{message} {advice}")

    plain = active & (points.values >= 0)
    printed = np.where(doubtful | (per_seat(bad) > 0), np.nan, per_seat(np.where(plain, points.values, 0)))
    parts = [Part("cards", printed, "{points} for {0:active card}", (per_seat(plain),))]
    if not industrial_age:
        subtracted = per_seat(np.where(negative, points.values, 0))
        return [*parts, Part("cards", subtracted, "{points} for {0:negative card}", (per_seat(negative),))]
    for index, name in enumerate(CARD_TYPES):
        held = per_seat(active & (kind.values == index))
        counting = per_seat(negative & (counts.values == index))
        words = "{points} for {0:Industrial Age card} ({1} {name} cards / {2}, rounded down)"
        parts.append(Part(name, counting * (held // _CARDS_A_POINT), words, (counting, held, _CARDS_A_POINT)))
    return parts
