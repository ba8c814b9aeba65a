"""Progress: Evolution of Technology: its tables, its three parts and their checks."""

from scorebook.core.language import Phrase

ID = "progress"
NAME = "Progress"
RULE = Phrase(
    "The sum of three parts. On each of Population, Prestige and Army, players are placed by level and "
    "get the Tracks table's points; tied players get the mean of their places, rounded down. Each skill's "
    "level is looked up in the Skills table. Active cards add their points; with Industrial Age on, a "
    "negative card instead adds a fifth of the player's active cards of one type, rounded down."
)
SOURCE = Phrase("developer notes of an online edition of the game (NSKN Games, 2014)")
TRACKS = (Phrase("Population"), Phrase("Prestige"), Phrase("Army"))
CARD_TYPES = (Phrase("science"), Phrase("engineering"), Phrase("culture"))
MOST_PLAYERS = 5
