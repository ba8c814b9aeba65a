"""Formulas as in Excel, on whole arrays. Whoever uses them says what their names mean."""
