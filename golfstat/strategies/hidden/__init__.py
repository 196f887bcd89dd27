"""The same strategies, for the games with hidden cards."""
