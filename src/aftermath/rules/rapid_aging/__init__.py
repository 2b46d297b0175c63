"""Rapid Aging: an add-on for any campaign. It knows no sheet, and acts only through the engine."""

from aftermath.rules.rapid_aging import results, withering, witnesses

MODULES = (results, withering, witnesses)
