"""Injuries: their treatment, their healing, and what goes wrong."""
