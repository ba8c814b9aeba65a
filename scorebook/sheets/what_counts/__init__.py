"""Which tables count as results, and what is said of the cells that do not."""
