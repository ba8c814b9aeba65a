"""Other programs' JSON files. Each becomes the sheets that a workbook of that event would have had."""
