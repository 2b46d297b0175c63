"""Rosters: a party as people and spreadsheets save it."""
