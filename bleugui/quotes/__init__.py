"""Quotation marks: their roles, normalization, styles, defects and repair."""
