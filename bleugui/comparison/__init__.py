"""A corpus and settings, and everything that follows from them."""
