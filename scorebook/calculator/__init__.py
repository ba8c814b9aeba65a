"""The calculator: an event as live formulas. Only the pipeline imports it."""
