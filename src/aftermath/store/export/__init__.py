"""A whole campaign as JSON, out and in: its state, its chronicle and all its history. Neither holds it in memory."""
