"""Rosters: parties, encounters and bestiaries, as people and their programs save them."""
