"""From rows to sums, and from sums to figures with their intervals."""
