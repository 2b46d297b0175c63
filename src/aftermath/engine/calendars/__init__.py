"""The world's own calendar: its months, weeks, leap years and moons, as a view over the days played."""
