"""This package says how a turn stands, what it does to a roll, and how it reads on a card and on a forum."""
