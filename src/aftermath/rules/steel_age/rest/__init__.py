"""Rest Segments, sleep and natural healing."""
