"""The clock, what falls due, and letting time pass."""
