"""The table language: from a typed line to a command, and from keys and prompts to a line."""
