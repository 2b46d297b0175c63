"""Dice, checks and formulas."""
