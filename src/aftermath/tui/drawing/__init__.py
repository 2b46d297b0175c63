"""From the state of the screen to rows of styled text. Nothing here changes anything, or knows a game."""
