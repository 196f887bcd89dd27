"""What the best move is and why: advice on a typed position, and a person's hints, tutor and reviews."""
