"""Tarawa's part of the player's page and of the dashboard."""
