"""Totals, tie-breaks, awards, teams and seasons. Knows players and scores, and no game's rules."""
