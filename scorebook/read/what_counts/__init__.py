"""Which cells count as results. `rules.py` decides, and `judging.py` puts the steps together."""
