"""A game of which nothing is known but its players, and their typed scores, places or wins."""
