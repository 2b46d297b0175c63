"""Rewriting the records of format 2."""

from aftermath.engine.old_formats import Record, Then


def campaign(record: Record) -> None:
    """It needs nothing."""


def character(record: Record, then: Then) -> None:
    exposure = record.pop("exposure", None)
    record["collapse"] = record.get("doom") or exposure
