"""The questions that any event can raise, whatever its layout. `checks.py` lists them."""
