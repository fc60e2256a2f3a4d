"""A turn's actions, from the GM's options through answers and casualties to its outcome."""
