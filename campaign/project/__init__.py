"""The Django project and the `shirma` command."""
