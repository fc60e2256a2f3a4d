"""Open pages hold sockets, and the hub pushes updates to them."""
