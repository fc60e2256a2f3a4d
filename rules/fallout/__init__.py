"""Fallout PnP: a house rule for fate points and saved games."""
