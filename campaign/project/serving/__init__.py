"""`shirma serve` is daphne, its workers, and what stands between the network and Django."""
