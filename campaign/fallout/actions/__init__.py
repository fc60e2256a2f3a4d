"""What can be done at a Fallout table, each action beside its card."""
