"""When a night runs, in every game that sleeps."""

from aftermath.engine.time.clock import DAY, HOUR

BEDTIME = 22 * HOUR
NIGHT = 8 * HOUR
# The least that counts as a night's sleep.
FULL_SLEEP = 6 * HOUR
DAWN = BEDTIME + NIGHT - DAY
