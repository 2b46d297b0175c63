"""Pools, damage and lasting harm."""
