"""What happens the same way in every game."""
