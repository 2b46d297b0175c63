"""Tags, and the conditions that a GM defines for them."""
