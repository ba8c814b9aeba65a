"""Bytes become grids, grids become rows that know their cells, and the settings are read."""
