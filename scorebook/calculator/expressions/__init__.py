"""Spreadsheet formulas that stand in for arrays, so that the code which scores also writes the calculator."""
