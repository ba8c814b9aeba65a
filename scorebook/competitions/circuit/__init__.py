"""One ranking across tournaments, from their final places."""
