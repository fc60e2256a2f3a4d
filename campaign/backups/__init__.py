"""This package makes, keeps and restores copies of the whole installation."""
