"""What the app can show. Each scene takes keys and draws a frame."""
