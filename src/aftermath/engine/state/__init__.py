"""Everything that is saved: the campaign, its characters, their timers, what is owed, and the log."""
