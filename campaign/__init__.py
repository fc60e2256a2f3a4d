"""What happens at a table: seats, scenes, the log, live push, pages and the API."""

from rules import moved_names

moved_names.install(__name__)
