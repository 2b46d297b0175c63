"""Aftermath: a session tracker for injury, death and downtime rules."""
