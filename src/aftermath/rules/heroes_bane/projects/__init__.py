"""Crafting, brewing, repairing, taming and enchanting, and the gear that comes of them."""
