"""Rapid Aging: an add-on for any campaign. It knows no sheet, and acts only through the engine."""
