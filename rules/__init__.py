"""What the games say: pure rules, and the catalogs that admins edit."""

from rules import moved_names

moved_names.install(__name__)
