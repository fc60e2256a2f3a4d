"""The rules of a table's own game are that table's data."""
