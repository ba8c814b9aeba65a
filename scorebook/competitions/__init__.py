"""Seasons, circuits and archives: a folder's files, ranked together. `competition.py` is the protocol."""
