"""`random`: a player who makes any legal move."""
