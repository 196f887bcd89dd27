"""The table of `golfstat play`: what the person sees, what they may type, and the game that joins the two."""
