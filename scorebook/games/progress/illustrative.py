"""Made-up point tables for the template and the example.

No source at hand gives the game's own tables, so scoring never falls back on these. The four-player
tracks fit the one published example; the rest only show the shape.
"""

from scorebook.core.language import Phrase
from scorebook.games.progress import TRACKS

LABEL = Phrase("Illustrative only: check these against the game's own board.")

POPULATION, PRESTIGE, ARMY = TRACKS
TRACK_POINTS: dict[tuple[str, int], tuple[float, ...]] = {
    (POPULATION, 2): (8, 3),
    (POPULATION, 3): (9, 5, 1),
    (POPULATION, 4): (10, 6, 3, 1),
    (POPULATION, 5): (11, 7, 4, 2, 1),
    (PRESTIGE, 2): (7, 4),
    (PRESTIGE, 3): (8, 5, 2),
    (PRESTIGE, 4): (9, 7, 5, 2),
    (PRESTIGE, 5): (10, 8, 6, 4, 2),
    (ARMY, 2): (9, 2),
    (ARMY, 3): (11, 5, 1),
    (ARMY, 4): (12, 7, 4, 1),
    (ARMY, 5): (13, 9, 5, 3, 1),
}
SKILL_POINTS: dict[str, dict[float, float]] = {
    Phrase("Actions"): {2: 0, 3: 2, 4: 4, 5: 7},
    Phrase("Hand size"): {5: 0, 6: 1, 7: 2, 8: 4},
    Phrase("Research"): {1: 0, 2: 1, 3: 3, 4: 5},
}
