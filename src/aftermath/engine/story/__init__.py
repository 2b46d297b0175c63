"""The chronicle, what the players are told, and the commands that mend the past."""
