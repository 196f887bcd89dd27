"""`counter`: a player who counts cards and looks one move ahead."""
