"""A file of any format, or some frames, become grids of cells."""
