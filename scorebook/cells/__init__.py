"""Parses what people type in a cell."""
