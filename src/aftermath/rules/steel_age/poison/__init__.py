"""Poison and sickness."""
