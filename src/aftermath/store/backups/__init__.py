"""Whole copies of a campaign file, the journal of the steps between them, and getting a campaign back from both."""
