"""Falls, crushing, fire and deep water."""
