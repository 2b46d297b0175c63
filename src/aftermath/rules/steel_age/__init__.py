"""Steel Age, chapter eight: injury, death and retirement. One module for each procedure of the book."""

from aftermath.rules.steel_age.ruleset import SteelAge

RULES = SteelAge()
