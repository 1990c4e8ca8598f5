"""Bytes to columns of text, and columns to an aligned corpus."""
