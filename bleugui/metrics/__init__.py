"""Metrics as per-segment statistics that can be summed, and the scores made from the sums."""
