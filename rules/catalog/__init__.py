"""Moves and other rows that admins edit."""
