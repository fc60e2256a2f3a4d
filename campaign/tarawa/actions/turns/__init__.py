"""A turn goes from the GM's options through answers and casualties to its outcome."""
