"""An event that lies in several files: its workbook, a file for each round, and results that were sent in."""
