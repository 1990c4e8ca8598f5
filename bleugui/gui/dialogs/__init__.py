"""A module per dialog."""
