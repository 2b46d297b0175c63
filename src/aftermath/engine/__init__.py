"""What every game shares: characters, the clock, dice, owed rolls and the log. No I/O."""
