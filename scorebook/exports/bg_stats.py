"""A backup of BG Stats: its plays, titles and winners, as a Recorded event.

The app is closed, so the meaning of its fields is inferred from public exports. Nothing else in the file is
looked at, such as its owner's details.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from scorebook.core.wording import say
from scorebook.model.side_sheets import title_key
from scorebook.model.source import MAX_RESULT_ROWS, too_large


def sheets_of(data: Mapping[str, Any]) -> dict[str, Sequence[Sequence[object]]]:
    people = [player for player in data["players"] if not player.get("isAnonymous")]
    names = {player["id"]: None for player in data["players"]} | _distinct_names(people)
    titles, games = _distinct_names(data["games"]), {game["id"]: game for game in data["games"]}
    plays = sorted(
        (
            play
            for play in data["plays"]
            if not play.get("ignored")
            and any(names[seat["playerRefId"]] for seat in play.get("playerScores") or ())
        ),
        key=lambda play: play["playDate"],
    )
    if sum(len(play["playerScores"]) for play in plays) > MAX_RESULT_ROWS:
        raise too_large(say("has more than {most:,} result rows", most=MAX_RESULT_ROWS))
    results: list[list[object]] = [["Date", "Game", "Title", "Player", "Score", "Place", "Winner"]]
    times: Counter[str] = Counter()
    for play in plays:
        date, title, seats = play["playDate"][:10], titles[play["gameRefId"]], play["playerScores"]
        times[label := f"{title}, {date}"] += 1
        label += f" ({times[label]})" * (times[label] > 1)
        won, seated = (
            [bool(seat.get("winner")) for seat in seats],
            [names[seat["playerRefId"]] for seat in seats],
        )
        for seat, name, place, is_winner in zip(seats, seated, _places(seats, won), won, strict=True):
            results.append(
                [date, label, title, name, _score(seat.get("score")), place, "yes" if is_winner else "no"]
            )
    played = {play["gameRefId"]: games[play["gameRefId"]] for play in plays}
    rules = (
        [titles[key], "highest" if game.get("highestWins", True) else "lowest", bool(game.get("cooperative"))]
        for key, game in played.items()
    )
    # Its winners decide, even against the scores, and a seat may be anonymous. So no play is asked about.
    confirmed = (["Confirm", titles[key]] for key in played)
    return {
        "Results": results,
        "Titles": [["Title", "Best score", "Co-operative"], *rules],
        "Players": [["Player"], *([name] for name in names.values() if name)],
        "Settings": [["Official system", "Recorded"], ["Shared wins", "whole"], *confirmed],
    }


def _distinct_names(things: Iterable[Mapping[str, Any]]) -> dict[object, str]:
    """By id. Two may have one name, and a semicolon would say that one player replaced another."""
    times: Counter[str] = Counter()
    names = {}
    for thing in things:
        name = " ".join(re.sub("[;/]", " ", thing["name"]).split()) or f"#{thing['id']}"
        times[key := title_key(name)] += 1
        names[thing["id"]] = name + f" ({times[key]})" * (times[key] > 1)
    return names


def _score(score: object) -> object:
    """The winners decide, so a score that is no number or sum can be left out."""
    if not isinstance(score, str):
        return score
    if not re.fullmatch(r"[+-]?\d+(?:[.,]\d+)?(?:[+-]\d+(?:[.,]\d+)?)*", score := score.replace(" ", "")):
        return None
    return (
        f"{score.removeprefix('+')}+0" if "-" in score[1:] else score
    )  # In a workbook, 10-5-12 might be a date.


def _places(seats: Sequence[Mapping[str, Any]], won: Sequence[bool]) -> list[int | None]:
    """The winners are first, whatever their ranks. With no winner, or a rank lacking, there are none."""
    if not any(won) or not all(seat.get("rank") for seat in seats):
        return [None] * len(seats)
    keys = [0 if is_winner else seat["rank"] for seat, is_winner in zip(seats, won, strict=True)]
    return [1 + sum(other < key for other in keys) for key in keys]
