"""GMs and admins have accounts. Players need none."""
