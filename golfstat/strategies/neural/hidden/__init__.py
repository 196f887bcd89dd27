"""The expert's beliefs, inputs, moves and self-play with hidden cards."""
