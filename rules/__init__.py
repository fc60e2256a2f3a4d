"""This package holds what the games say: pure rules, and the catalogs that admins edit."""
