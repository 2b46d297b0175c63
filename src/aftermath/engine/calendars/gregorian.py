"""The one calendar that comes with the tracker."""

from aftermath.engine.calendars import leaps
from aftermath.engine.calendars.calendar import Calendar, Stretch
from aftermath.engine.calendars.moons import Moon

GREGORIAN = Calendar(
    "Gregorian",
    (
        Stretch("January", 31),
        Stretch("February", 28),
        Stretch("February", 1, leaps.GREGORIAN),
        Stretch("March", 31),
        Stretch("April", 30),
        Stretch("May", 31),
        Stretch("June", 30),
        Stretch("July", 31),
        Stretch("August", 31),
        Stretch("September", 30),
        Stretch("October", 31),
        Stretch("November", 30),
        Stretch("December", 31),
    ),
    ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"),
    turn=5,
    # The mean month, from the new moon on the evening of 6 January 2000.
    moons=(Moon("Moon", 29.530589, 730_490.26),),
)
