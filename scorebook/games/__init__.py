"""Checks and scores each game's results. `game.py` is the interface, and `registry.py` lists the games."""
