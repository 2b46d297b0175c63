"""Whole copies of a campaign file: making, thinning and restoring them, and saving steps from a lost file."""
