"""The lines that every rule set understands."""
