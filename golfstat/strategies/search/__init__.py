"""`search` and the adviser, which judge a move by playing the hole out on guessed cards."""
