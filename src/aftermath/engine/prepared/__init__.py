"""What the GM has prepared for every campaign of a rule set."""
