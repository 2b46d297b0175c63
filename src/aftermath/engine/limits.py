"""Bounds on input, each well above real use. Past one, the refusal is immediate."""

NAME_LENGTH = 60
LINE_LENGTH = 2_000
NUMBER = 99_999
FORMULA_LENGTH = 100
# The tracker's own numbers, for owed items and chronicle entries.
ID = 2**62
IN_PLAY = 500
TAGS = 50
OWN_FIELDS = 200
# The text of one, from a file. A dragon's actions run to thousands of characters.
FIELD_LENGTH = 10_000
# Conditions with damage or a save, on one character. Exact odds double in cost with each.
TICKING = 8
TABLE_ROWS = 1_000
# A record keeps the latest results that someone has drawn. Their chronicle keeps them all.
MENDED_MARKS = 30
DRAWN = 100
ROUNDS_AT_ONCE = 1_000
SKIP_DAYS = 7_300
LAST_DAY = 9_999_999
FREE_DICE = 100
FREE_SIDES = 1_000
# Exact odds grow with count times sides, and are worked out between two keys.
CHECK_DICE = 10
CHECK_SIDES = 100
# A skip pauses after this many timers in one line, so that no line runs for minutes.
TIMERS_AT_ONCE = 150_000
FILE_BYTES = 5_000_000
# The templates may be a whole bestiary.
TEMPLATES_BYTES = 20_000_000
MONTHS = 100
MONTH_DAYS = 999
WEEKDAYS = 100
MOONS = 20
LAST_YEAR = 999_999
# The years after which a leap rule repeats.
LEAP_CYCLE = 20_000
