"""The sockets of open pages, and the hub that pushes updates to them."""
