"""Seats the next round, from the roll call and the seats in the results."""
