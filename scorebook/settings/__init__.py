"""An event's settings: from its own workbook, its folder's settings.xlsx and the flags."""
