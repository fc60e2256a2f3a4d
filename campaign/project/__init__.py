"""This package holds the Django project and the `shirma` command."""
