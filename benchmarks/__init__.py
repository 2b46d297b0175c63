"""Speed, size and memory, measured on the real program. Run with `make bench`."""
