"""A pack is one file with a table's preparation and none of its play."""
