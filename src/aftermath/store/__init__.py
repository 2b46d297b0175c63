"""Files: campaigns, their backups, and what the GM prepares for them."""
