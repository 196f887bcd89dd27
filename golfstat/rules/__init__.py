"""Cards, the `Rules` value, and reading both as people write them."""
