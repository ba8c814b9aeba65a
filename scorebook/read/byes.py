"""Takes the byes out of the results. A bye is a sit-out, and never a table or a player.

Round  Table  Player  Score
1      bye    Ana            as the table
1      4      Bo             as the opponent
1      4      bye
1      5      Cy      bye    as the score
"""

import numpy as np

from scorebook.cells.columns import is_zero
from scorebook.cells.places import is_bye
from scorebook.core.answers import Way
from scorebook.core.arrays import Bools, group_any, group_sum, mapped
from scorebook.core.labels import round_label
from scorebook.core.language import Phrase
from scorebook.core.log import Log
from scorebook.core.parsing import as_text
from scorebook.model.fields import NAMES
from scorebook.model.rows import Column, Rows
from scorebook.model.seats import Bye
from scorebook.model.settings import Settings
from scorebook.model.spec import GameSpec
from scorebook.read.grouping import form_games
from scorebook.read.survey import lenient_number

_OPPONENTS = (
    "opponent",
    "opponents",
    "vs",
    "versus",
    "against",
    "adversaire",
    "gegner",
    "pod",
    "result",
    "resultat",
    "ergebnis",
)


def without_byes(rows: Rows, spec: GameSpec, settings: Settings, log: Log) -> tuple[Rows, tuple[Bye, ...]]:
    scores = rows["typed_score"]
    own = (column for key, column in rows.own.items() if key.word in _OPPONENTS)
    marked = (rows["board"], scores, *(rows[key] for key in spec.results), *own)
    has_bye, is_nobody = np.any(list(map(_says_bye, marked)), axis=0), _says_bye(rows["player"])
    if not (has_bye.any() or is_nobody.any()):
        return rows, ()
    if is_nobody.any():
        # Someone called Bye has scores.
        has_score = scores.filled & ~mapped(scores.values, lambda v: is_zero(v) or is_bye(v)).astype(bool)
        is_nobody &= not (has_score & is_nobody).any()
        games = form_games(rows, spec, settings.map, Log(log.sheets))["game"]
        has_bye |= group_any(games, is_nobody) & (group_sum(games, ~is_nobody)[games] == 1)
    byes, paid = [], list[tuple[str, int]]()
    for row in np.flatnonzero(has_bye & ~is_nobody).tolist():
        pieces = (as_text(rows[key].values[row]) for key in ("first_name", "player", "last_name"))
        if name := " ".join(filter(None, pieces)):
            round_ = round_label(rows["round"].values[row]) if rows["round"].filled[row] else None
            byes.append(Bye(round_, name, max(int(rows[key].at[row]) for key in NAMES)))
            paid += [(name, row)] if abs(lenient_number(scores.values[row])) > 0 else []
    if paid and "sit_out_points" not in settings.given:
        _ask_about_score(*paid[0], scores, log)
    return rows.take(~has_bye & ~is_nobody), tuple(byes)


def _says_bye(column: Column) -> Bools:
    codes, found = column.coded
    return np.array(list(map(is_bye, found)))[codes]


def _ask_about_score(name: str, row: int, scores: Column, log: Log) -> None:
    typed, setting = lenient_number(scores.values[row]), Phrase("Sit-out points")
    message = Phrase("{name} has a bye, which is worth the Sit-out points, so this {typed} was not counted.")
    ways = [Way(Phrase("If each bye is worth that"), setting, typed), Way(Phrase("If not"), setting, 0)]
    log.add("column-passed-over", message, scores.at[row], name=name, typed=typed, ways=ways)
