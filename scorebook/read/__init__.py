"""The read step. `guess` says how a workbook is understood, as a `Plan`, and `extract` makes its seats."""
