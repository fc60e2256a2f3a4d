"""The rows that admins edit. Each game declares its own kinds of them, and this package knows no game."""
