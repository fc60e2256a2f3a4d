"""Road Shooters: 2d6 moves, gunfights and cars."""
