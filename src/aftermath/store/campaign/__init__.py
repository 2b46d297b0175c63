"""One campaign's SQLite file."""
