"""Calendars as other tools save them."""
