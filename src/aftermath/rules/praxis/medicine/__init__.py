"""Bleeding, injuries and sickness, and who tends them."""
