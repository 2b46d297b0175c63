"""Random tables as books, spreadsheets and other tools lay them out."""
