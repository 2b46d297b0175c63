"""The parts of a frame. Each draws rows from the desk, and knows no game."""
