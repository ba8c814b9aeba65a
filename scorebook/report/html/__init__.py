"""The page for the players: one public file, drawn from the same tables as the workbook."""
