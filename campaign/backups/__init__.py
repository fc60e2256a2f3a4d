"""Copies of the whole installation: making, keeping and restoring them."""
