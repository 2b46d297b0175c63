"""Heroes Bane's downtime: rest, injuries, madness, training and projects. One module for each procedure of the book."""

from aftermath.rules.heroes_bane.ruleset import HeroesBane

RULES = HeroesBane()
