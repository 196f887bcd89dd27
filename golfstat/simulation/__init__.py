"""Batches, and the executors that play them."""
