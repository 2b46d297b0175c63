"""Going without water or food."""
