"""A turn as it stands, what it does to a roll, and how it reads on a card and on a forum."""
