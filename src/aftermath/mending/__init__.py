"""Mending the past: `fix` and `omit` go back, start a branch, and play the later steps again."""
