"""`shirma serve`: daphne, its workers, and what stands between the network and Django."""
