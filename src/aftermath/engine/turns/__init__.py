"""Fights, rounds, initiative and turns."""
