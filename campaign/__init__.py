"""This package holds what happens at a table: seats, scenes, the log, live push, pages and the API."""
