"""The user's keys and themes."""
