"""A club's history: `entry.py` takes what it needs from each file, and `archive.py` puts those together."""
