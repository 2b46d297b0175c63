"""What the prompt line can be asking for."""
