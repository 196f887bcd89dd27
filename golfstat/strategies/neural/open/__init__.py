"""The expert's inputs, moves and self-play in the open forms."""
