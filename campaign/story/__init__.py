"""Prose, and the markups that it is written out in."""
