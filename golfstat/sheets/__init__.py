"""Reading the score sheets that people keep: file → cells → the games on them."""
