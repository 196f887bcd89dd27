"""A guide as words, as data, and as one page of HTML or PDF."""
