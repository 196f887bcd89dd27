"""A laboratory for the card game Golf."""

__version__ = "0.1.0"
