"""`expert`: a small network, its weights, and its training by self-play."""
