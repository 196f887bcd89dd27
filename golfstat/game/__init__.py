"""A game in plain Python, one move at a time. Action codes and engine records go no higher than this."""
