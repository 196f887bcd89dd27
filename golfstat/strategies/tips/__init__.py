"""`tips`: a player who follows a few printed tips, and counts no unseen cards."""
