"""The GM's own random tables."""
