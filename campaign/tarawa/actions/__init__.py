"""What can be done at a Tarawa table, each action beside its card."""
