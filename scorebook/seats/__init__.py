"""A seat is one player's part in one game. This is what both games check about who sat where."""
