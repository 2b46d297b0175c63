"""Rewriting the records of format 2."""

from aftermath.engine.old_formats import Record, Then


def campaign(record: Record) -> None:
    """It needs nothing."""


def character(record: Record, then: Then) -> None:
    died_at = record.pop("died_at", 0)
    if record["status"] == "dead":
        record["away_since"] = died_at
    record["collapse"] = None if record["vigor"] else record["last_fall"]
