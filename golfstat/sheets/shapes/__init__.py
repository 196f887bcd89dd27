"""The shapes that a table of scores can have, and the role of each of its columns."""
