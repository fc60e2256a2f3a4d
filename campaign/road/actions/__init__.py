"""What can be done at a Road Shooters table, each action beside its card."""
