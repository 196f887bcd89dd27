"""A result as sentences, tables and charts: for the terminal, for HTML, and as data."""
