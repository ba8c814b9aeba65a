"""Finding inputs, skipping unchanged ones, locking and publishing. Imports pandas only to score."""
