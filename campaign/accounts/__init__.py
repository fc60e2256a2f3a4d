"""Accounts for GMs and admins. Players need none."""
