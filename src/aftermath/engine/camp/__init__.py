"""Where each character is, their supplies, and their sleep and watches."""
