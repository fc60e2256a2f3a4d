"""Road Shooters is a game of 2d6 moves, gunfights and cars."""
