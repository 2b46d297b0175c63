"""Characters joining, changing, helping one another and dying."""
