"""Draws the tables as a workbook. The only place that styles a cell."""
