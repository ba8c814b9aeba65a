"""Any other table game: its typed scores, and systems of its own on the Formulas sheet."""
