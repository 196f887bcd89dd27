"""Charts: what to show of a result, and drawing it. Only `drawing` and `pictures` load matplotlib."""
