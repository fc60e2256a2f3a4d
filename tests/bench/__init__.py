"""Benchmarks, run by `make bench`. They start real servers, on loopback only."""
