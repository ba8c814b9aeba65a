"""Finds the tables on a grid, and turns them into rows."""
