"""Iron & Myth: HP, Injuries, Wounds and death. One module for each procedure of the rules."""

from aftermath.rules.iron_and_myth.ruleset import IronAndMyth

RULES = IronAndMyth()
