"""The catalogs of the base game."""
