"""Tables become the workbook. The only place that styles a cell."""
