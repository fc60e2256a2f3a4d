"""This package decides who may read an entry, and how it reads as a card."""
