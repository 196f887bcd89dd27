"""A person's game against strategies: all that the terminal and the browser share."""
