"""Problems and their log, places, parts and wording. Knows no game and no file."""
