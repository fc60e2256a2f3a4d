"""This package holds the chronicle, and the markups that it is written out in."""
