"""This package answers HTTP: the pages, the API, and the checks on who asks."""
