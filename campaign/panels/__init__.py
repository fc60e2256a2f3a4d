"""This package says what is drawn on a live page, and which parts of it an entry outdates."""
