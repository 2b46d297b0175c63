"""Praxis: damage, hazards and privation. One module for each procedure of the book."""

from aftermath.rules.praxis.ruleset import Praxis

RULES = Praxis()
