"""Admins edit these rows. Each game declares its own kinds of them, and adds its columns to the shared list of gear."""
