"""Charts: what to show of a result, and drawing it. Only `drawing`, `pictures` and `fonts` load matplotlib."""
