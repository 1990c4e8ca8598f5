"""A module per menu."""
