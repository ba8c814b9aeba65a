"""Card points, from the Cards sheet."""

from functools import partial

import numpy as np
import pandas as pd

from scorebook.core.answers import Way
from scorebook.core.arrays import Bools, Floats, Ints, group_ids, group_sum, mapped, present
from scorebook.core.labels import label_key
from scorebook.core.language import Phrase, Plural
from scorebook.core.log import Log
from scorebook.core.parts import Part
from scorebook.core.spelling import name_key, suggestion
from scorebook.core.wording import Template, say
from scorebook.games.progress import CARD_TYPES
from scorebook.games.progress.checker import ProgressChecker
from scorebook.games.progress.spec import CARD_POINTS, chosen
from scorebook.model.roster import listed_names
from scorebook.model.seats import ParsedTable, Seats
from scorebook.model.setting import YES_NO
from scorebook.model.settings import Settings

_CARDS_A_POINT = 5


def card_parts(checker: ProgressChecker) -> list[Part]:
    seats = checker.seats
    cards, has_total = seats.extra.get("cards"), seats.filled("card_points")
    holds = doubtful = np.zeros(len(seats), dtype=bool)
    details: list[Part] = []
    if cards:
        owners, doubtful = _owners(seats, cards, listed_names(checker.settings), checker.log)
        holds = np.isin(np.arange(len(seats)), owners)
        details = _details(cards, owners, doubtful, checker.log, checker.settings)
    elif "cards" in seats.extra:  # The sheet's fault has been reported.
        return checker.details_or_total(CARD_POINTS, [], holds)
    elif not has_total.any():
        return checker.left_out(
            Phrase(
                "There is no input for the cards, so the scores are without that part. List them on a Cards "
                "sheet, or type Card points."
            ),
            CARD_POINTS.header,
        )
    lacking, others_hold = ~has_total & ~holds & ~doubtful, seats.anywhere(holds)
    message = Phrase("{seat} has no cards on the Cards sheet, and so 0 card points.")
    seats.ask(checker.log, lacking & others_hold & checker.reportable, "cards-none", message, "player")
    message = Phrase("{seat} has neither cards nor Card points. List the cards, or type the total.")
    checker.report(lacking & ~others_hold, "value-missing", message, "card_points")
    return checker.details_or_total(CARD_POINTS, details, holds | ~has_total & others_hold)


def _owners(seats: Seats, cards: ParsedTable, known_names: dict[str, str], log: Log) -> tuple[Ints, Bools]:
    """Each card's row in the results or -1; and the rows whose game has a card that found no owner."""
    count, names = len(seats), cards["player"]
    labels = [key for key in ("round", "board") if cards.filled(key).any()]
    keys = [mapped(np.concatenate([seats[key], cards[key]]), label_key) for key in labels]
    game_keys = group_ids(*keys) if keys else np.zeros(count + len(cards), dtype=np.int64)
    players = np.concatenate(
        [seats["player"], mapped(names, lambda name: known_names.get(name_key(name), name))]
    )
    seat_keys = group_ids(game_keys, mapped(players, name_key))
    # A label that fits several games, as Game 1 of each round does, settles nothing.
    single = pd.Series(seats["game"]).groupby(game_keys[:count]).transform("nunique").to_numpy() == 1
    row_of = np.full(seat_keys.max() + 1, -1)
    usable = np.flatnonzero(single & present(seats["player"]))
    row_of[seat_keys[usable]] = usable
    owners, game_at, player_at = row_of[seat_keys[count:]], cards.at("board"), cards.at("player")
    for card in np.flatnonzero((owners < 0) & ~cards.unreadable("player")).tolist():
        rows = np.flatnonzero(game_keys[:count] == game_keys[count + card])
        if not len(rows):
            log.add(
                "card-unmatched",
                Phrase("This card is for a game that isn't in the results. Correct it."),
                game_at[card],
            )
        elif not single[rows[0]]:
            log.add(
                "card-unmatched",
                Phrase("This card fits several games. Give its Round and Game."),
                game_at[card],
            )
        elif names[card] is None:
            log.add("value-missing", Phrase("This card has no Player. Fill it in."), player_at[card])
        else:
            advice = suggestion(
                names[card], filter(None, seats["player"][rows]), say("Correct the name or the game.")
            )
            message, game = Phrase("{name:quoted} is not in {game}. {advice}"), seats.title(rows[0])
            log.add("card-unmatched", message, player_at[card], name=names[card], game=game, advice=advice)
    return owners, np.isin(game_keys[:count], game_keys[count:][owners < 0])


def _details(cards: ParsedTable, owners: Ints, doubtful: Bools, log: Log, settings: Settings) -> list[Part]:
    """The parts that each player's cards earn."""
    industrial_age = None if "industrial_age" in settings.broken else settings.industrial_age
    points = cards["points"]
    active = ((cards["active"] == 1) | ~cards.filled("active")) & (owners >= 0)
    negative = active & (points < 0)

    def per_seat(values: Floats | Bools) -> Floats:
        return group_sum(owners + 1, values, len(doubtful) + 1)[1:]

    def report(mask: Bools, code: str, message: Template, key: str) -> Bools:
        log.add_each(mask, code, message, cards.at(key), points=points, types=CARD_TYPES)
        return mask

    bad = cards.unreadable("active")
    bad |= active & (cards.unreadable("points") | cards.unreadable("type") | cards.unreadable("counts"))
    message = Phrase("This card has no Points. Type them; 0 if it has none.")
    bad |= report(active & ~cards.filled("points"), "value-missing", message, "points")
    if industrial_age:
        message = Phrase(
            "This Industrial Age card doesn't say which type it counts. Put one of {types:commas} under "
            "Counts."
        )
        bad |= report(negative & ~cards.filled("counts"), "card-counts-missing", message, "counts")
        counted_for = np.append(per_seat(negative), 0)[owners] > 0
        message = Phrase(
            "This card has no Type, which an Industrial Age card of the player's needs. Type one of "
            "{types:commas}."
        )
        bad |= report(active & ~cards.filled("type") & counted_for, "value-missing", message, "type")
    elif industrial_age is None:
        bad |= negative
    elif negative.any() and "industrial_age" not in settings.given:
        message, row = (
            Phrase("This card's {points} was subtracted, since Industrial Age is off."),
            negative.argmax(),
        )
        setting, (yes, no) = Phrase("Industrial Age"), YES_NO
        ways = [Way(Phrase("If the variant was played"), setting, yes), Way(Phrase("If not"), setting, no)]
        log.add("card-subtracted", message, cards.at("points")[row], points=points[row], ways=ways)

    plain = active & (points >= 0)
    printed = np.where(doubtful | (per_seat(bad) > 0), np.nan, per_seat(np.where(plain, points, 0)))
    parts = [Part(Phrase("cards"), printed, Phrase("{points} for {0:active card}"), (per_seat(plain),))]
    if not industrial_age:
        subtracted = per_seat(np.where(negative, points, 0))
        return [
            *parts,
            Part(
                Phrase("cards"), subtracted, Phrase("{points} for {0:negative card}"), (per_seat(negative),)
            ),
        ]
    for index, name in enumerate(CARD_TYPES):
        held = per_seat(active & (chosen(cards["type"], CARD_TYPES) == index))
        counting = per_seat(negative & (chosen(cards["counts"], CARD_TYPES) == index))
        words = partial(_industrial_working, name)
        parts.append(Part(name, counting * (held // _CARDS_A_POINT), words, (counting, held)))
    return parts


def _industrial_working(card_type: Phrase, points: float, count: float, held: float) -> str:
    words = Plural(
        "{points} for {count} Industrial Age card ({held} {type} cards / {each}, rounded down)",
        "{points} for {count} Industrial Age cards ({held} {type} cards / {each}, rounded down)",
    )
    return say(words, points=points, count=count, held=held, type=card_type, each=_CARDS_A_POINT)
