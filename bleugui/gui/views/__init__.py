"""The views above the sentences."""
